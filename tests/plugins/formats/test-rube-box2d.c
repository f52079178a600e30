/* Scenes and levels must move here as they do in Box2D, whichever way they were converted. */
#include "box2d.h"
#include "converting.h"

/* Enough for Box2D's first-order error in a second of falling to be 5 mm. */
#define FINE_STEPS 16

#define XY(x, y) "{'x':" #x ",'y':" #y "}"
#define BOX(w, h) \
    "'polygon':{'vertices':{'x':[" #w "," #w ",-" #w ",-" #w "],'y':[-" #h "," #h "," #h ",-" #h \
    "]}}"
#define BALL(r) "'circle':{'center':0,'radius':" #r "}"
/* `more` starts with a comma. */
#define BODY(name, type, x, y, more, shape) \
    "{'name':'" name "','type':" #type ",'position':" XY(x, y) more \
        ",'fixture':[{'density':2,'friction':0.6," shape "}]}"
#define GROUND BODY("ground", 0, 0, -3, "", BOX(20, 0.5))
#define JOINT(type, a, b, more) "{'type':'" type "','bodyA':" #a ",'bodyB':" #b more "}"
/* At the origin, for a joint whose A is the ground. */
#define AT_ORIGIN ",'anchorA':" XY(0, 3)

typedef struct {
    const char *name;
    /* Metres and radians: after importing, and after exporting that again. 0 if it cannot be. */
    double tolerance, export_tolerance;
    const char *bodies, *joints;
} Case;

/* Box2D's polygons have skins, so they rest 15 mm apart. That is in each tolerance of 0.03. */
// clang-format off
static const Case cases[] = {
    {"flight", 0.01, 0.01,
     BODY("a", 2, 1, 2, ",'angle':0.5,'angularVelocity':2,'linearVelocity':" XY(3, 4),
          "'circle':{'center':" XY(0.5, 0) ",'radius':0.3}"), ""},
    {"rolling", 0.03, 0.03,
     "{'fixture':[{'friction':1,'chain':{'vertices':{'x':[-2,0,9],'y':[0.4,-0.6,-3]}}}]},"
     BODY("a", 2, -1, 0.46, "", BALL(0.5)), ""},
    {"bounce", 0.08, 0.08, GROUND "," BODY("a", 2, 0, 0, "", "'restitution':0.6," BALL(0.5)), ""},
    {"pieces", 0.01, 0.01,
     GROUND ",{'name':'a','type':2,'fixture':[{'density':1," BOX(1, 0.1) "},"
     "{'density':5,'circle':{'center':" XY(2, 0) ",'radius':0.3}},{" BALL(0.4) "}]}",
     JOINT("revolute", 0, 1, AT_ORIGIN)},
    {"stated-mass", 0.01, 0.01,
     GROUND "," BODY("a", 2, 0, 0, ",'massData-mass':3,'massData-I':9,'massData-center':" XY(1, 0), BALL(0.2)),
     JOINT("revolute", 0, 1, AT_ORIGIN)},
    {"fixed-rotation", 0.01, 0.01,
     GROUND "," BODY("a", 2, 1, 0, ",'fixedRotation':true", BOX(1, 0.1)),
     JOINT("distance", 0, 1, ",'anchorA':" XY(0, 4) ",'anchorB':" XY(1, 0) ",'length':2.236068")},
    {"damping", 0.01, 0.01,
     BODY("a", 2, 0, 0, ",'linearDamping':2,'angularDamping':3,'angularVelocity':6,'linearVelocity':" XY(5, 0),
          BOX(1, 0.5)), ""},
    {"gravity-scale", 0.01, 0.01,
     BODY("a", 2, 0, 0, ",'gravityScale':0", BALL(0.5)) "," BODY("b", 2, 3, 0, ",'gravityScale':-0.5", BALL(1)), ""},
    {"kinematic-spin", 0.01, 0.01, BODY("a", 1, 0, 0, ",'angularVelocity':2", BOX(1, 0.2)), ""},
    {"kinematic-lift", 0.03, 0,
     GROUND "," BODY("a", 1, 0, -3, ",'linearVelocity':" XY(0, 1), BOX(1, 0.6)) ","
     BODY("b", 2, 0, -1.885, "", BOX(0.5, 0.5)), ""},
    {"groups", 0.03, 0.03,
     GROUND "," BODY("a", 2, 0, -2, "", "'filter-groupIndex':-3," BALL(0.5)) ","
     BODY("b", 2, 0.2, 0, "", "'filter-groupIndex':-3," BALL(0.5)), ""},
    {"masks", 0.03, 0.03,
     GROUND "," BODY("a", 2, 0, -2, "", "'filter-categoryBits':2,'filter-maskBits':1," BALL(0.5)) ","
     BODY("b", 2, 0.2, 0, "", "'filter-categoryBits':2,'filter-maskBits':1," BALL(0.5)) ","
     BODY("c", 2, 4, -1, "", "'filter-maskBits':0," BALL(0.5)) ","
     BODY("d", 2, 6, -1, "", "'sensor':true," BALL(0.5)), ""},
    {"double-pendulum", 0.02, 0.02,
     GROUND "," BODY("a", 2, 0.5, 0, "", BOX(0.6, 0.1)) "," BODY("b", 2, 1.5, 0, "", BOX(0.6, 0.1)),
     JOINT("revolute", 0, 1, AT_ORIGIN ",'anchorB':" XY(-0.5, 0)) ","
     JOINT("revolute", 1, 2, ",'anchorA':" XY(0.5, 0) ",'anchorB':" XY(-0.5, 0))},
    {"bare-anchors", 0.01, 0.01,
     "{}," BODY("a", 2, 1, 0, "", BOX(1, 0.1)) "," BODY("b", 2, 6, 0, "", BOX(1, 0.1)),
     JOINT("revolute", 0, 1, ",'anchorB':" XY(-1, 0)) ","
     JOINT("revolute", 2, 0, ",'anchorA':" XY(-1, 0) ",'anchorB':" XY(5, 0))},
    {"hinge-inside-ground", 0.01, 0.01,
     "{'fixture':[{" BOX(1, 1) "},{'circle':{'center':" XY(0, -2) ",'radius':0.5}}]},"
     BODY("a", 2, 1, 0, "", BOX(1.2, 0.1)),
     JOINT("revolute", 0, 1, ",'anchorB':" XY(-1, 0))},
    {"hinge-that-collides", 0.03, 0.03,
     GROUND "," BODY("a", 2, 1, -2, "", BOX(1, 0.1)),
     JOINT("revolute", 0, 1, ",'collideConnected':true,'anchorA':" XY(0, 1) ",'anchorB':" XY(-1, 0))},
    {"limits", 0.04, 0.04,
     GROUND "," BODY("a", 2, 0.877583, 0.479426, ",'angle':0.5", BOX(1, 0.1)),
     JOINT("revolute", 0, 1, AT_ORIGIN ",'anchorB':" XY(-1, 0) ",'refAngle':0.2,'enableLimit':true,"
           "'lowerLimit':-0.7,'upperLimit':1")},
    {"weak-motor", 0.01, 0.01,
     GROUND "," BODY("a", 2, 0, 0, "", BALL(1)),
     JOINT("revolute", 0, 1, AT_ORIGIN ",'enableMotor':true,'motorSpeed':-2,'maxMotorTorque':10")},
    {"spring", 0.01, 0.01,
     GROUND "," BODY("a", 2, 1, -1, "", BALL(0.3)),
     JOINT("distance", 0, 1, AT_ORIGIN ",'length':1,'frequency':1,'dampingRatio':0.2")},
    {"rope", 0.02, 0.02,
     GROUND "," BODY("a", 2, 1, 0, "", BALL(0.3)), JOINT("rope", 0, 1, AT_ORIGIN ",'maxLength':1.5")},
    {"weld", 0.01, 0.01,
     GROUND "," BODY("a", 2, 0.5, 0, "", BOX(0.5, 0.1)) "," BODY("b", 2, 1.2, 0, "", BALL(0.3)),
     JOINT("revolute", 0, 1, AT_ORIGIN ",'anchorB':" XY(-0.5, 0)) "," JOINT("weld", 1, 2, ",'anchorA':" XY(0.7, 0))},
    {"soft-weld", 0.01, 0.01,
     GROUND "," BODY("a", 2, 1, 0, "", BOX(1, 0.1)),
     JOINT("weld", 0, 1, AT_ORIGIN ",'anchorB':" XY(-1, 0) ",'refAngle':0.3,'frequency':1.5,'dampingRatio':0.3")},
    {"prismatic", 0.01, 0.01,
     GROUND "," BODY("a", 2, 1, 0, "", BOX(1, 0.1)),
     JOINT("prismatic", 0, 1, AT_ORIGIN ",'anchorB':" XY(-1, 0) ",'localAxisA':" XY(0.8, -0.6))},
    {"prismatic-motor", 0.01, 0.01,
     GROUND "," BODY("a", 2, 0, 0, "", BOX(1, 0.1)) "," BODY("b", 2, 5, 0, "", BOX(1, 0.1)),
     JOINT("prismatic", 0, 1, AT_ORIGIN ",'localAxisA':" XY(0, 1) ",'enableMotor':true,'motorSpeed':2,"
           "'maxMotorForce':1000,'enableLimit':true,'lowerLimit':-1,'upperLimit':1.5") ","
     JOINT("prismatic", 0, 2, ",'anchorA':" XY(5, 3) ",'localAxisA':" XY(1, 0) ",'enableMotor':true,"
           "'motorSpeed':-9,'maxMotorForce':2")},
    /* The wheels turn 9 radians, on a radius that the skin changes by 1%. */
    {"car", 0.12, 0.12,
     GROUND "," BODY("a", 2, 0, -1.5, "", BOX(1.5, 0.4)) "," BODY("b", 2, -1, -2.09, "", BALL(0.4)) ","
     BODY("c", 2, 1, -2.09, "", BALL(0.4)),
     JOINT("wheel", 1, 2, ",'anchorA':" XY(-1, -0.59) ",'localAxisA':" XY(0, 1) ",'springFrequency':4,"
           "'springDampingRatio':0.7,'enableMotor':true,'motorSpeed':-20,'maxMotorTorque':6") ","
     JOINT("wheel", 1, 3, ",'anchorA':" XY(1, -0.59) ",'localAxisA':" XY(0, 1) ",'springFrequency':4,"
           "'springDampingRatio':0.7")},
    {"pulley", 0.01, 0.01,
     BODY("a", 2, -1, 0, "", BALL(0.4)) "," BODY("b", 2, 1, 0, "", BALL(0.5)),
     JOINT("pulley", 0, 1, ",'groundAnchorA':" XY(-1, 4) ",'groundAnchorB':" XY(1, 4) ",'lengthA':4,'lengthB':4,'ratio':2")},
    {"gears", 0.01, 0.01,
     GROUND "," BODY("a", 2, 0, 0, "", BALL(0.5)) "," BODY("b", 2, 1.4, 0, "", BALL(1)),
     JOINT("gear", 1, 2, ",'joint1':1,'joint2':2,'ratio':2") ","
     JOINT("revolute", 0, 1, AT_ORIGIN ",'enableMotor':true,'motorSpeed':9,'maxMotorTorque':3") ","
     JOINT("revolute", 0, 2, ",'anchorA':" XY(1.4, 3))},
    {"rack", 0.01, 0,
     GROUND "," BODY("a", 2, 0, 0, "", BALL(1)) "," BODY("b", 2, 1.3, 0, "", BOX(0.2, 1)),
     JOINT("revolute", 0, 1, AT_ORIGIN) ","
     JOINT("prismatic", 0, 2, ",'anchorA':" XY(1.3, 3) ",'localAxisA':" XY(0, 1)) ","
     JOINT("gear", 1, 2, ",'joint1':0,'joint2':1,'ratio':-1")},
    {"friction", 0.05, 0,
     GROUND "," BODY("a", 2, 0, 0, ",'angularVelocity':2,'linearVelocity':" XY(0, 8), BALL(0.5)),
     JOINT("friction", 0, 1, ",'maxForce':20,'maxTorque':0.5")},
    {"motor", 0.03, 0,
     GROUND "," BODY("a", 2, 0, 0, "", BOX(0.5, 0.5)),
     JOINT("motor", 0, 1, ",'linearOffset':" XY(1, 3.5) ",'refAngle':0.5,'maxForce':1000,'maxTorque':1000,"
           "'correctionFactor':0.3")},
    {"mouse", 0.01, 0,
     GROUND "," BODY("a", 2, 0, 0, "", BALL(0.5)),
     JOINT("mouse", 0, 1, ",'target':" XY(2, 1) ",'maxForce':1e5,'frequency':1,'dampingRatio':0.7")},
};

typedef struct {
    const char *name;
    double tolerance;
    const char *parts;
} Machine;

#define FLOOR "<particle id='f' at='-9 0' fixed='true'/><particle id='g' at='9 0' fixed='true'/><wall id='w' on='f g'/>"
#define NAIL "<particle id='n' at='0 3' fixed='true'/>"

static const Machine machines[] = {
    {"particles", 0.02,
     NAIL "<particle id='a' at='1 3' mass='3'/><particle id='b' at='1 2' velocity='1 0'/><rod id='r' on='n a'/>"
     "<rod id='s' on='a b' stiffness='40' damping='1'/><physics drag='0.5'/>"},
    {"concave", 0.03,
     FLOOR "<particle id='p' at='-1 0.1'/><particle id='q' at='1 0.1'/><particle id='r' at='1 1.5'/>"
     "<particle id='s' at='0.7 1.5'/><particle id='t' at='0.7 0.4'/><particle id='u' at='-0.7 0.4'/>"
     "<particle id='v' at='-0.7 1.5'/><particle id='x' at='-1 1.5'/><polygon id='cup' on='p q r s t u v x'/>"
     "<particle id='ball' at='0 2' radius='0.3'/>"},
    {"solid-rods", 0.04,
     NAIL "<particle id='m' at='4 3' fixed='true'/><particle id='a' at='2 2.5'/>"
     "<rod id='left' on='n a' solid='true'/><rod id='right' on='a m' solid='true'/>"
     "<particle id='c' at='1 3.15'/><particle id='d' at='1.3 3.15'/><disc id='ball' on='c d' friction='1'/>"},
    {"crank", 0.02,
     NAIL "<particle id='m' at='1 3' fixed='true' solid='false'/><particle id='a' at='0 4'/><rod id='r' on='n a'/>"
     "<particle id='b' at='2 3'/><rod id='s' on='a b'/><slider id='t' on='b n m' max='5'/>"
     "<motor id='drive' on='n m a' speed='-80'/>"},
    {"springy-door", 0.02,
     NAIL "<particle id='m' at='0 4' fixed='true'/><particle id='a' at='1 3'/><rod id='r' on='n a'/>"
     "<door id='d' on='n a m' angle='80' stiffness='30' damping='2'/>"},
    {"cart", 0.05,
     FLOOR "<particle id='a' at='-1 0.6'/><particle id='b' at='1 0.6'/><particle id='c' at='0 1'/>"
     "<particle id='h' at='-1 0.41'/><particle id='i' at='-0.6 0.41'/><particle id='j' at='1 0.41'/>"
     "<particle id='k' at='1.4 0.41'/><polygon id='chassis' on='a b c' carries-ref='h j'/>"
     "<disc id='back' on='h i' friction='1'/><disc id='front' on='j k'/>"
     "<motor id='drive' on='h b i' speed='-180' torque='10'/>"},
};
// clang-format on

static DjWorld *run_a_second(const DjLevel *level)
{
    DjWorld *world = test_world_of(level);

    test_run(world, 1);
    return world;
}

/* The greater of the metres and the radians by which the part ends apart from the body. */
static double gap_between(DjActor actor, const Box2dTrack *track)
{
    DjTransform motion = dj_actor_motion(actor);
    double turn = atan2(motion.x_axis.y, motion.x_axis.x);

    return fmax(dj_vec_distance(dj_transform_point(&motion, track->from), track->to),
                fabs(remainder(turn - track->turn, 2 * G_PI)));
}

static double gap_of_import(DjWorld *world, const GArray *tracks, guint index)
{
    const Box2dTrack *track = &g_array_index(tracks, Box2dTrack, index);
    g_autofree char *id = g_strdup_printf("body%u", index);

    return track->moves ? gap_between(test_actor(world, id), track) : 0;
}

/* A body of an export has the name or the id of its first part, or that of its group. */
static void assert_export_moves_alike(const DjLevel *level, DjWorld *world, double tolerance)
{
    g_autofree char *notes = export_level("rube", level, test_path("out.json"));
    g_autoptr(GArray) tracks = box2d_run(test_path("out.json"), 1, FINE_STEPS);
    int n_compared = 0;

    g_assert_null(strstr(notes, "cannot hold"));
    for (guint i = 0; i < tracks->len; i++) {
        const Box2dTrack *track = &g_array_index(tracks, Box2dTrack, i);
        dj_level_foreach(level, slot) {
            const DjPart *part = dj_level_get(level, slot);
            bool is_named = dj_actor_is_plate(dj_world_actor(world, slot)) &&
                            (g_str_equal(track->name, dj_part_text(part, "name")) ||
                             g_str_equal(track->name, dj_part_text(part, "group")));
            if (track->moves && (is_named || g_str_equal(track->name, dj_part_id(part)))) {
                double gap = gap_between(dj_world_actor(world, slot), track);
                g_test_message("exported %s: %.4f", track->name, gap);
                g_assert_cmpfloat(gap, <, tolerance);
                n_compared++;
            }
        }
    }
    g_assert_cmpint(n_compared, >, 0);
}

static void test_case(const void *data)
{
    const Case *scene = data;
    g_autofree char *text = g_strdup_printf("{'gravity':" XY(0, -10) ",'body':[%s],'joint':[%s]}",
                                            scene->bodies, scene->joints);
    const char *path = test_file("in.json", g_strdelimit(text, "'", '"'));
    g_auto(Imported) imported = import("rube", path, NULL);
    g_autoptr(DjWorld) world = run_a_second(imported.level);
    g_autoptr(GArray) tracks = box2d_run(path, 1, FINE_STEPS);

    for (guint i = 0; i < tracks->len; i++) {
        g_test_message("body %u: %.4f", i, gap_of_import(world, tracks, i));
        g_assert_cmpfloat(gap_of_import(world, tracks, i), <, scene->tolerance);
    }
    if (scene->export_tolerance > 0)
        assert_export_moves_alike(imported.level, world, scene->export_tolerance);
}

static void test_machine(const void *data)
{
    const Machine *machine = data;
    g_autoptr(DjLevel) level = test_level("%s", machine->parts);
    g_autoptr(DjWorld) world = run_a_second(level);

    assert_export_moves_alike(level, world, machine->tolerance);
}

/* A second's fall is 5 m, so a body that goes much further has been flung by a bad joint. */
static void test_examples_hold_together(void)
{
    const char *folder = test_source_path("data/examples");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int n_moved = 0;

    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".djlevel"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_auto(TestResult) result = test_cli("convert", path, "--unverified", "--format=rube", "-o",
                                             test_path("out.json"), NULL);
        g_test_message("%s", name);
        g_assert_cmpint(result.status, ==, 0);

        g_autoptr(GArray) tracks = box2d_run(test_path("out.json"), 1, 1);
        for (guint i = 0; i < tracks->len; i++) {
            const Box2dTrack *track = &g_array_index(tracks, Box2dTrack, i);
            g_assert_cmpfloat(dj_vec_distance(track->from, track->to), <, 10);
            n_moved += dj_vec_distance(track->from, track->to) > 0.1;
        }
    }
    g_assert_cmpint(n_moved, >, 0);
}

/* Where Box2D agrees with itself at two sizes of step, the only difference is that of five skins in
 * a stack. Elsewhere, as in a tumbling heap, the mean is judged against Box2D's own. */
static void assert_sample_moves_alike(const DjLevel *level, const char *path)
{
    g_autoptr(DjWorld) world = run_a_second(level);
    g_autoptr(GArray) fine = box2d_run(path, 1, FINE_STEPS);
    g_autoptr(GArray) coarse = box2d_run(path, 1, 1);
    double our_mean = 0, own_mean = 0;

    for (guint i = 0; i < fine->len; i++) {
        const Box2dTrack *a = &g_array_index(fine, Box2dTrack, i);
        const Box2dTrack *b = &g_array_index(coarse, Box2dTrack, i);
        double own = fmax(dj_vec_distance(a->to, b->to), fabs(a->turn - b->turn));

        if (own < 0.01)
            g_assert_cmpfloat(gap_of_import(world, fine, i), <, 5 * 0.015 + 0.01);
        our_mean += gap_of_import(world, fine, i) / fine->len;
        own_mean += own / fine->len;
    }
    g_test_message("%s: %.4f from Box2D, which is %.4f from itself", path, our_mean, own_mean);
    g_assert_cmpfloat(our_mean, <, 1.5 * own_mean + 0.01);
}

static void test_samples(void)
{
    g_auto(GStrv) samples = list_samples("rube/");

    for (char **sample = samples; sample && *sample; sample++) {
        g_auto(Imported) imported = import("rube", test_sample_path(*sample), NULL);

        g_assert_cmpint(test_count_parts(imported.level, "picture"), ==,
                        sample_count(*sample, "images"));
        assert_sample_moves_alike(imported.level, test_sample_path(*sample));
        g_free(export_level("rube", imported.level, test_path("out.json")));

        g_auto(Imported) again = import("rube", test_path("out.json"), NULL);
        assert_sample_moves_alike(again.level, test_path("out.json"));
    }
}

/* The sample's motor starts as a brake. With a speed, the car covers the ground that it does in
 * Box2D. */
static void test_the_car_drives(void)
{
    const char *sample = test_sample_path("rube/andengine-car.json");
    if (!sample)
        return;

    g_autofree char *text = test_read(sample);
    g_autoptr(GRegex) speed =
        g_regex_new("(\"maxMotorTorque\" : 20.0,\\s*\"motorSpeed\" :) 0", 0, 0, NULL);
    g_autofree char *driven = g_regex_replace(speed, text, -1, 0, "\\1 -15", 0, NULL);
    const char *path = test_file("car.json", driven);
    g_auto(Imported) imported = import("rube", path, NULL);
    g_autoptr(DjWorld) world = run_a_second(imported.level);
    g_autoptr(GArray) tracks = box2d_run(path, 2, 2);
    const Box2dTrack *chassis = &g_array_index(tracks, Box2dTrack, 1);

    test_run(world, 1);
    g_test_message("%.3f m, to within %.3f", chassis->to.x - chassis->from.x,
                   gap_of_import(world, tracks, 1));
    g_assert_cmpfloat(chassis->to.x - chassis->from.x, >, 5);
    g_assert_cmpfloat(gap_of_import(world, tracks, 1), <, 0.03 * (chassis->to.x - chassis->from.x));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *path = g_strconcat("/rube-box2d/scene/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    for (int i = 0; i < DJ_COUNT(machines); i++) {
        g_autofree char *path = g_strconcat("/rube-box2d/machine/", machines[i].name, NULL);
        g_test_add_data_func(path, &machines[i], test_machine);
    }
    g_test_add_func("/rube-box2d/examples-hold-together", test_examples_hold_together);
    g_test_add_func("/rube-box2d/samples", test_samples);
    g_test_add_func("/rube-box2d/the-car-drives", test_the_car_drives);
    return g_test_run();
}
