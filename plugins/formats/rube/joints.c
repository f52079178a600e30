/* Reads the joints, and composes those that turn about a point or keep a distance. */
#include "joints.h"

#include <glib/gi18n-lib.h>

#include "moments.h"

/* Box2D leaves joints out by a few times its slop, which is 5 mm and 2°. */
#define ANCHOR_TOLERANCE 0.01
#define ANGLE_TOLERANCE (2 * DJ_DEGREE)

void set_spring(Scene *scene, DjPart *part, double mass, double hertz, double damping_ratio,
                const Item *source)
{
    double omega = 2 * DJ_PI * hertz;

    scene_set(scene, part, "stiffness", mass * omega * omega, source);
    scene_set(scene, part, "damping", 2 * mass * damping_ratio * omega, source);
}

/* A frequency of 0 leaves the part rigid. */
static void read_spring(Scene *scene, DjPart *part, double mass, const Item *source)
{
    double hertz = get_number(scene, source, "frequency", 0);

    if (hertz > 0)
        set_spring(scene, part, mass, hertz, get_number(scene, source, "dampingRatio", 0), source);
}

double joint_mass(const Scene *scene, const Joint *joint)
{
    return reduced_mass(scene->bodies.items[joint->a].mass, scene->bodies.items[joint->b].mass);
}

double joint_angle(Scene *scene, const Joint *joint)
{
    return scene->bodies.items[joint->b].angle - scene->bodies.items[joint->a].angle -
           get_number(scene, joint->source, "refAngle", 0);
}

void add_motor(Scene *scene, const Joint *joint, int stator, double speed, double torque)
{
    if (torque <= 0)
        return;

    int rotor = scene_arm(scene, joint->b, joint->anchor_b, joint->source);
    DjPart *motor = SCENE_ADD(scene, "motor", joint->source, joint->hub, stator, rotor);
    scene_set(scene, motor, "speed", speed / DJ_DEGREE, joint->source);
    scene_set(scene, motor, "torque", torque, joint->source);
}

DjPart *add_door(Scene *scene, const Joint *joint, int stator, DjVec pivot, double *zero)
{
    int rotor = scene_arm(scene, joint->b, joint->anchor_b, joint->source);

    *zero = dj_angle_between(dj_vec_sub(scene->points.items[stator].at, pivot),
                             dj_vec_sub(scene->points.items[rotor].at, joint->anchor_b)) -
            joint_angle(scene, joint);
    return SCENE_ADD(scene, "door", joint->source, joint->hub, stator, rotor);
}

DjPart *add_pin(Scene *scene, int point, int body, DjVec at, const Item *source)
{
    int foot = scene_add_hidden(scene, body, at, source), arm = scene_arm(scene, body, at, source);
    DjPart *pin = SCENE_ADD(scene, "pin", source, point, foot, arm);

    scene_set(scene, pin, "fraction", 0, source);
    scene_set(scene, pin, "distance", 0, source);
    return pin;
}

static bool anchors_meet(const Joint *joint)
{
    return dj_vec_distance(joint->anchor_a, joint->anchor_b) <= ANCHOR_TOLERANCE;
}

/* A third body on the same point would pass through the others too, so each pair has its own. */
static void share_hub(Scene *scene, Joint *joint)
{
    int a = scene_weld_root(scene, joint->a), b = scene_weld_root(scene, joint->b);
    g_autofree char *key = g_strdup_printf("%d and %d", MIN(a, b), MAX(a, b));
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(scene->by_place, key)) - 1;

    joint->shares_points = true;
    if (earlier >= 0 &&
        dj_vec_distance(scene->points.items[earlier].at, joint->anchor_b) <= ANCHOR_TOLERANCE) {
        joint->hub = earlier;
        return;
    }
    if (scene->points.items[joint->hub].is_shared)
        joint->hub = scene_add_point(scene, joint->b, joint->anchor_b, joint->source);
    scene_share(scene, joint->a, joint->hub);
    g_hash_table_insert(scene->by_place, g_steal_pointer(&key), GINT_TO_POINTER(joint->hub + 1));
}

/* Bodies that share a point pass through each other, and those that a pin joins collide. */
static void make_hinge(Scene *scene, Joint *joint)
{
    if (anchors_meet(joint) && !get_flag(scene, joint->source, "collideConnected", false))
        share_hub(scene, joint);
    else
        add_pin(scene, joint->hub, joint->a, joint->anchor_a, joint->source);
}

static void add_limits(Scene *scene, const Joint *joint, int stator)
{
    double lower = get_number(scene, joint->source, "lowerLimit", 0);
    double upper = get_number(scene, joint->source, "upperLimit", 0);
    double play = fabs(upper - lower) / 2, zero;

    if (play > 0.9999 * DJ_PI) {
        scene_remark(scene, N_("Limits that are a whole turn or more apart were left out"),
                     joint->source);
        return;
    }

    DjPart *door = add_door(scene, joint, stator, joint->anchor_a, &zero);
    double middle = remainder(zero + (lower + upper) / 2, 2 * DJ_PI);
    scene_set(scene, door, "min", (middle - play) / DJ_DEGREE, joint->source);
    scene_set(scene, door, "max", (middle + play) / DJ_DEGREE, joint->source);
}

static void make_revolute(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    bool has_limits = get_flag(scene, source, "enableLimit", false);
    double torque = get_flag(scene, source, "enableMotor", false)
                        ? get_number(scene, source, "maxMotorTorque", 0)
                        : 0;

    make_hinge(scene, joint);
    if (!has_limits && torque <= 0)
        return;

    int stator = scene_arm(scene, joint->a, joint->anchor_a, source);
    if (has_limits)
        add_limits(scene, joint, stator);
    add_motor(scene, joint, stator, get_number(scene, source, "motorSpeed", 0), torque);
}

/* Two shared points make one body. A weld that gives, or starts out of place, needs a door. */
static void make_weld(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    Body *a = &scene->bodies.items[joint->a], *b = &scene->bodies.items[joint->b];
    double zero;

    if (anchors_meet(joint) && get_number(scene, source, "frequency", 0) <= 0 &&
        fabs(joint_angle(scene, joint)) <= ANGLE_TOLERANCE) {
        share_hub(scene, joint);
        scene_share(scene, joint->a, scene_arm(scene, joint->b, joint->anchor_b, source));
        scene->bodies.items[scene_weld_root(scene, joint->b)].welded_to =
            scene_weld_root(scene, joint->a);
        return;
    }
    make_hinge(scene, joint);

    int stator = scene_arm(scene, joint->a, joint->anchor_a, source);
    DjPart *door = add_door(scene, joint, stator, joint->anchor_a, &zero);
    scene_set(scene, door, "angle", remainder(zero, 2 * DJ_PI) / DJ_DEGREE, source);
    read_spring(scene, door, reduced_mass(a->inertia, b->inertia), source);
}

static DjPart *add_line(Scene *scene, const Joint *joint, const char *type_name, double length)
{
    int end = scene_point_at(scene, joint->a, joint->anchor_a, joint->source);
    DjPart *line = SCENE_ADD(scene, type_name, joint->source, end, joint->hub);

    scene_set(scene, line, "length", length, joint->source);
    return line;
}

/* A rod of no length has no direction, where a pin needs none. */
static void make_distance(Scene *scene, Joint *joint)
{
    double length = get_number(scene, joint->source, "length", 0);

    if (length < ANCHOR_TOLERANCE && get_number(scene, joint->source, "frequency", 0) <= 0)
        make_hinge(scene, joint);
    else
        read_spring(scene,
                    length < ANCHOR_TOLERANCE
                        ? add_pin(scene, joint->hub, joint->a, joint->anchor_a, joint->source)
                        : add_line(scene, joint, "rod", length),
                    joint_mass(scene, joint), joint->source);
}

static void make_rope(Scene *scene, Joint *joint)
{
    add_line(scene, joint, "rope", get_number(scene, joint->source, "maxLength", 0));
}

static void make_pulley(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    DjVec wheel_a = get_vector(scene, source, "groundAnchorA");
    DjVec wheel_b = get_vector(scene, source, "groundAnchorB");
    double ratio = get_number(scene, source, "ratio", 1);
    double length =
        get_number(scene, source, "lengthA", dj_vec_distance(wheel_a, joint->anchor_a)) +
        dj_vec_distance(wheel_a, wheel_b) +
        ratio * get_number(scene, source, "lengthB", dj_vec_distance(wheel_b, joint->anchor_b));
    int end = scene_point_at(scene, joint->a, joint->anchor_a, source);
    int first = scene_point_at(scene, -1, wheel_a, source);
    int second = scene_point_at(scene, -1, wheel_b, source);
    DjPart *pulley = first == second
                         ? SCENE_ADD(scene, "pulley", source, end, first, joint->hub)
                         : SCENE_ADD(scene, "pulley", source, end, first, second, joint->hub);

    scene_set(scene, pulley, "ratio", ratio, source);
    scene_set(scene, pulley, "length", length, source);
    scene_remark(scene, N_("A pulley’s rope can go slack here, where in Box2D it also pushes"),
                 source);
}

static void make_mouse(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    DjPart *pin = add_pin(scene, joint->hub, -1, get_vector(scene, source, "target"), source);

    set_spring(scene, pin, scene->bodies.items[joint->b].mass,
               get_number(scene, source, "frequency", 0),
               get_number(scene, source, "dampingRatio", 0), source);
    scene_remark(scene, N_("Mouse joints became springs to their targets, with no limit of force"),
                 source);
}

/* Welds come first, since they decide which bodies there are, and gears last. */
static const struct {
    const char *type;
    void (*make)(Scene *scene, Joint *joint);
    int round;
} kinds[] = {
    {"weld", make_weld, 0},
    {"revolute", make_revolute, 1},
    {"distance", make_distance, 1},
    {"rope", make_rope, 1},
    {"pulley", make_pulley, 1},
    {"mouse", make_mouse, 1},
    {"prismatic", make_prismatic, 1},
    {"wheel", make_wheel, 1},
    {"friction", make_friction, 1},
    {"motor", make_motor_joint, 1},
    {"gear", NULL, 2},
};
#define N_ROUNDS 3

static int find_kind(const char *type)
{
    for (int i = 0; i < DJ_COUNT(kinds); i++)
        if (g_str_equal(kinds[i].type, type))
            return i;
    return -1;
}

static Joint read_joint(Scene *scene, const Item *source)
{
    Joint joint = {source, get_text(scene, source, "type"),
                   get_index(scene, source, "bodyA", scene->bodies.count),
                   get_index(scene, source, "bodyB", scene->bodies.count), .hub = -1};

    if (scene->error)
        return joint;

    const DjTransform *place = &scene->bodies.items[joint.a].place;
    const char *axis = item_get(source, "localAxisA") ? "localAxisA" : "localAxis1";
    joint.anchor_a = dj_transform_point(place, get_vector(scene, source, "anchorA"));
    joint.anchor_b = dj_transform_point(&scene->bodies.items[joint.b].place,
                                        get_vector(scene, source, "anchorB"));
    joint.axis = dj_transform_vector(place, dj_vec_unit(get_vector(scene, source, axis)));
    if (find_kind(joint.type) < 0)
        scene_remark(scene, N_("Joints of unknown types were left out"), source);
    return joint;
}

static bool can_act(Scene *scene, const Joint *joint)
{
    const Body *a = &scene->bodies.items[joint->a], *b = &scene->bodies.items[joint->b];

    if ((a->kind == BODY_DYNAMIC || b->kind == BODY_DYNAMIC) &&
        scene_weld_root(scene, joint->a) != scene_weld_root(scene, joint->b))
        return get_flag(scene, a->source, "active", true) &&
               get_flag(scene, b->source, "active", true);
    scene_remark(scene, N_("Joints that have nothing to move were left out"), joint->source);
    return false;
}

/* Its properties go on the first of its parts, or else on the point that stands for it. */
static void keep_properties(Scene *scene, const Joint *joint, guint n_parts_before)
{
    if (scene->parts->len > n_parts_before)
        attach_properties(scene, scene->parts->pdata[n_parts_before], joint->source, NULL);
    else if (joint->hub >= 0)
        scene->points.items[joint->hub].joint = joint->source;
}

static void make_joint(Scene *scene, Joint *joints, int count, Joint *joint, int kind)
{
    guint n_parts_before = scene->parts->len;

    if (!kinds[kind].make) {
        make_gear(scene, joint, &joints[get_index(scene, joint->source, "joint1", count)],
                  &joints[get_index(scene, joint->source, "joint2", count)]);
    } else if (can_act(scene, joint)) {
        joint->hub = scene_point_at(scene, joint->b, joint->anchor_b, joint->source);
        kinds[kind].make(scene, joint);
    }
    keep_properties(scene, joint, n_parts_before);
    if (scene->parts->len > n_parts_before && !joint->shares_points &&
        !get_flag(scene, joint->source, "collideConnected", false))
        DJ_ARRAY_PUSH(scene->exclusions) = (Exclusion){joint->a, joint->b, joint->source};
}

void read_joints(Scene *scene, const Item *list)
{
    DJ_AUTOFREE DJ_ARRAY(Joint) joints = {0};

    scene_has_room(scene, item_count(list), list);
    item_foreach(list, source)
        if (!scene->error)
            DJ_ARRAY_PUSH(joints) = read_joint(scene, source);
    for (int round = 0; round < N_ROUNDS; round++)
        for (int i = 0; i < joints.count && !scene->error; i++) {
            int kind = find_kind(joints.items[i].type);
            if (kind >= 0 && kinds[kind].round == round)
                make_joint(scene, joints.items, joints.count, &joints.items[i], kind);
        }
}
