/* Surfaces that run, and walls that are solid from one side. */
#include "boundary.h"

#define LEDGE \
    "<particle id='l' at='-2 2' fixed='true'/><particle id='r' at='2 2' fixed='true'/>" \
    "<test.ledge id='ledge' on='l r'/>"

static void build_ledge(DjActor self)
{
    DjColliderDef def = dj_collider_def();

    def.one_way = def.replaces_ends = true;
    dj_actor_add_collider(self, &def, 0, 1);
}

static const DjPartType ledge = {"test.ledge", .min_particles = 2, .max_particles = 2,
                                 .build = build_ledge};

enum { POLYGON, DISC, ROD, PARTICLE, N_KINDS };

/* Each is called `it`, has the half height 0.25, and is centred on 0, y with a vertical speed. */
static char *thing(int kind, double y, double speed)
{
    static const DjVec corners[] = {{-0.5, -0.25}, {0.5, -0.25}, {0.5, 0.25}, {-0.5, 0.25}};
    static const DjVec disc[] = {{0, 0}, {0.25, 0}}, ends[] = {{-0.5, 0}, {0.5, 0}};
    static const char *const parts[] = {
        "<polygon id='it' on='p0 p1 p2 p3'/>", "<disc id='it' on='p0 p1'/>",
        "<rod id='it' on='p0 p1' solid='true' thickness='0.5'/>", ""};
    const DjVec *points = kind == POLYGON ? corners : kind == ROD ? ends : disc;
    GString *xml = g_string_new(parts[kind]);
    char numbers[3][DJ_NUMBER_SIZE];

    for (int i = 0; i < (kind == POLYGON ? 4 : kind == PARTICLE ? 1 : 2); i++)
        g_string_append_printf(
            xml, "<particle id='%s%s' at='%s %s' velocity='0 %s' radius='0.25'/>",
            kind == PARTICLE ? "it" : "p",
            kind == PARTICLE ? "" : (const char[]){(char)('0' + i), 0},
            dj_format_number(numbers[0], points[i].x),
            dj_format_number(numbers[1], points[i].y + y), dj_format_number(numbers[2], speed));
    return g_string_free(xml, FALSE);
}

static void test_a_belt_drags_by_friction(void)
{
    for (int kind = 0; kind < N_KINDS; kind++) {
        g_autofree char *xml = thing(kind, 0.25, 0);
        g_autoptr(DjWorld) world = test_world(FLOOR "%s", xml);

        /* It has gone to sleep. */
        test_run(world, 2);
        dj_actor_set_surface_speed(test_actor(world, "floor"), -3);
        test_run(world, 0.1);
        assert_near(velocity_of(world, "it").x, -0.5 * GRAVITY * 0.1, 0.01);
        test_run(world, 2);
        /* A disc keeps its angular momentum about the belt, so it rolls at a third of its speed. */
        assert_near(velocity_of(world, "it").x, kind == DISC ? -1 : -3, 0.01);
        dj_actor_set_surface_speed(test_actor(world, "floor"), 0);
        test_run(world, 2);
        assert_near(velocity_of(world, "it").x, 0, 0.01);
    }
}

static void test_both_faces_of_a_wall_run_the_same_way(void)
{
    for (int kind = 0; kind < N_KINDS; kind++) {
        g_autofree char *xml = thing(kind, -0.25, 0);
        g_autoptr(DjWorld) world = test_world("<physics gravity='0 9.81'/>" FLOOR "%s", xml);

        dj_actor_set_surface_speed(test_actor(world, "floor"), 3);
        test_run(world, 2);
        assert_near(velocity_of(world, "it").x, kind == DISC ? 1 : 3, 0.01);
    }
}

/* Its underside runs to the left, as a tank's track does. */
static void test_a_body_with_a_running_surface_drives_itself(void)
{
    g_autoptr(DjWorld) world = test_world(FLOOR BOX(0, 0, 1, 1));

    dj_actor_set_surface_speed(test_actor(world, "box"), 2);
    test_run(world, 2);
    assert_near(velocity_of(world, "box").x, 2, 0.01);
}

static void test_things_rise_through_a_ledge_and_land_on_it(void)
{
    for (int kind = 0; kind < N_KINDS; kind++) {
        g_autofree char *high = thing(kind, 0.5, 7);
        g_autofree char *low = thing(kind, 0.5, 5.5);
        g_autofree char *fast = thing(kind, 30, -500);
        g_autoptr(DjLevel) level = test_level(FLOOR LEDGE "%s", high);
        g_autoptr(DjWorld) cleared = dj_world_new(level, NULL);
        g_autoptr(DjWorld) half_way = test_world(FLOOR LEDGE "%s", low);
        g_autoptr(DjWorld) thrown_down = test_world(FLOOR LEDGE "%s", fast);

        test_run(cleared, 0.3);
        assert_replays(cleared, level, 12, NULL);
        assert_near(velocity_of(cleared, "it").y, 7 - GRAVITY / 2, 1e-3);
        test_run(cleared, 2);
        test_run(half_way, 2);
        test_run(thrown_down, 2);
        assert_near(centre_of(cleared, "it").y, 2.25, 2e-3);
        assert_near(centre_of(half_way, "it").y, 0.25, 2e-3);
        assert_near(centre_of(thrown_down, "it").y, 2.25, 2e-3);
    }
}

static void test_a_ledge_passes_what_comes_at_its_end(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS LEDGE BOX(-4, 1.5, -3, 2.5) "<particle id='p' at='4 5'/>");
    DjHit hit;

    g_assert_true(dj_actor_cast_ray(test_actor(world, "p"), dj_vec(0, 3), dj_vec(0, 1), &hit));
    g_assert_false(dj_actor_cast_ray(test_actor(world, "p"), dj_vec(0, 1), dj_vec(0, 3), &hit));
    dj_actor_set_velocity(test_actor(world, "box"), 0, dj_vec(4, 0));
    dj_actor_set_velocity(test_actor(world, "box"), 2, dj_vec(4, 0));
    test_run(world, 2);
    assert_near(dj_vec_distance(centre_of(world, "box"), dj_vec(4.5, 2)), 0, 1e-3);
}

/* Two belts of 1.5 and 2 m/s run into a gap that is too narrow for a light hand. They may shake the
 * arm, but cannot throw the trunk at several times their own speed. */
static void test_belts_do_not_fling_what_they_pinch(void)
{
    for (int millimetres = 350; millimetres < 500; millimetres += 15) {
        g_autoptr(DjWorld) world =
            test_world("<particle id='a' at='-6.9 0.4' fixed='true'/><particle id='b' at='-4.2 "
                       "0.4' fixed='true'/>"
                       "<particle id='c' at='-1.7 2.%d' fixed='true'/><particle id='d' at='-3.97 "
                       "0.%d' fixed='true'/>"
                       "<wall id='in' on='a b' speed='1.5' thickness='0.14' friction='1'/>"
                       "<wall id='back' on='c d' speed='2' thickness='0.14' friction='1'/>"
                       "<particle id='hand' at='-4.6 0.53' radius='0.06' mass='0.6'/>"
                       "<particle id='elbow' at='-4.8 0.8' radius='0.06'/>"
                       "<particle id='trunk' at='-5.1 0.53' radius='0.06' mass='10'/>"
                       "<rod id='forearm' on='hand elbow' solid='true' thickness='0.12'/>"
                       "<rod id='arm' on='elbow trunk' solid='true' thickness='0.12'/>"
                       "<rod id='muscle' on='hand trunk' stiffness='50'/>",
                       millimetres - 70, millimetres);
        DjActor trunk = test_actor(world, "trunk");

        for (int frame = 0; frame < 3 * DJ_FRAME_RATE && dj_actor_position(trunk, 0).y > 0;
             frame++) {
            test_run(world, DJ_FRAME_TIME);
            g_assert_cmpfloat(dj_vec_length(dj_actor_velocity(trunk, 0)), <, 3 * 2);
        }
    }
}

int main(int argc, char **argv)
{
    static const DjPartType *const types[] = {&ledge, NULL};

    g_test_init(&argc, &argv, NULL);
    add_types(types);
    g_test_add_func("/belt/friction", test_a_belt_drags_by_friction);
    g_test_add_func("/belt/underside", test_both_faces_of_a_wall_run_the_same_way);
    g_test_add_func("/belt/track", test_a_body_with_a_running_surface_drives_itself);
    g_test_add_func("/belt/pinch", test_belts_do_not_fling_what_they_pinch);
    g_test_add_func("/one-way/rise", test_things_rise_through_a_ledge_and_land_on_it);
    g_test_add_func("/one-way/end", test_a_ledge_passes_what_comes_at_its_end);
    return g_test_run();
}
