/* The joints along a line. A slider holds a point to the line and a piston drives it. Where only a
 * part that turns can do the job, it acts on a lever so long that its end moves almost straight. */
#include <glib/gi18n-lib.h>

#include "joints.h"
#include "moments.h"

#define LEVER 50.0 /* m. Over a travel of x, the error is x^3 / 3 LEVER^2. */
#define MARGIN 0.5 /* m between a stop and a point that the runner must not reach. */
#define MOST_RATIO 1000

static double translation(const Joint *joint)
{
    return dj_vec_dot(dj_vec_sub(joint->anchor_b, joint->anchor_a), joint->axis);
}

/* A hidden point of A. */
static int add_on_axis(Scene *scene, const Joint *joint, double distance)
{
    return scene_add_hidden(
        scene, joint->a, dj_vec_add_scaled(joint->anchor_a, joint->axis, distance), joint->source);
}

/* The track is a metre long, so its fractions are metres. */
DjPart *add_slider(Scene *scene, const Joint *joint, double least, double most)
{
    int start = add_on_axis(scene, joint, 0), end = add_on_axis(scene, joint, 1);
    DjPart *slider = SCENE_ADD(scene, "slider", joint->source, joint->hub, start, end);

    scene_set(scene, slider, "offset", 0, joint->source);
    scene_set(scene, slider, "min", least, joint->source);
    scene_set(scene, slider, "max", most, joint->source);
    return slider;
}

/* A push makes its stroke in half its period. */
DjPart *add_piston(Scene *scene, const Joint *joint, double least, double most, double speed)
{
    double now = translation(joint);
    double stroke = speed > 0 ? fmax(most - now, 0) : speed < 0 ? fmin(least - now, 0) : 0;
    int foot = add_on_axis(scene, joint, fmin(least, now) - MARGIN);
    DjPart *piston = SCENE_ADD(scene, "piston", joint->source, foot, joint->hub);

    scene_set_text(scene, piston, "drive", "push");
    scene_set(scene, piston, "stroke", stroke, joint->source);
    if (stroke != 0)
        scene_set(scene, piston, "period", 2 * stroke / speed, joint->source);
    return scene_hide(scene, piston);
}

/* A second point on the same line keeps B from turning. */
static void add_guide(Scene *scene, const Joint *joint, double least, double most)
{
    double lead = fmax(scene->bodies.items[joint->b].reach, MARGIN);
    DjVec along = dj_vec_turn(joint->axis, remainder(joint_angle(scene, joint), 2 * DJ_PI));
    Joint guide = *joint;

    guide.hub = scene_add_hidden(scene, joint->b, dj_vec_add_scaled(joint->anchor_b, along, lead),
                                 joint->source);
    scene_hide(scene, add_slider(scene, &guide, least - MARGIN, most + lead + MARGIN));
}

void make_prismatic(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    bool has_limits = get_flag(scene, source, "enableLimit", false);
    double lower = get_number(scene, source, "lowerLimit", 0);
    double upper = get_number(scene, source, "upperLimit", 0);
    double least = has_limits ? fmin(lower, upper) : translation(joint) - scene_span(scene);
    double most = has_limits ? fmax(lower, upper) : translation(joint) + scene_span(scene);
    double force = get_number(scene, source, "maxMotorForce", 0);
    DjPart *slider = add_slider(scene, joint, least, most);

    add_guide(scene, joint, least, most);
    if (!has_limits) {
        scene_hide(scene, slider);
        scene_remark(scene, N_("Joints that slide without limit were given distant stops"), source);
    }
    if (get_flag(scene, source, "enableMotor", false) && force > 0) {
        DjPart *piston =
            add_piston(scene, joint, least, most, get_number(scene, source, "motorSpeed", 0));
        scene_set(scene, piston, "force", force, source);
        scene_remark(scene, N_("Sliding motors became pistons, which catch up after a stall"),
                     source);
    }
}

static DjVec velocity_at(const Body *body, DjVec at)
{
    DjVec arm = dj_vec_sub(at, body->place.origin);

    return body->kind == BODY_STATIC
               ? dj_vec(0, 0)
               : dj_vec_add_scaled(body->velocity, dj_vec_left(arm), body->spin);
}

static DjVec relative_velocity(const Scene *scene, const Joint *joint)
{
    return dj_vec_sub(velocity_at(&scene->bodies.items[joint->b], joint->anchor_b),
                      velocity_at(&scene->bodies.items[joint->a], joint->anchor_b));
}

/* Well beyond where the weight of both bodies, or a landing at 10 m/s, takes the spring. */
static double spring_travel(const Scene *scene, const Joint *joint, double omega)
{
    const Body *a = &scene->bodies.items[joint->a], *b = &scene->bodies.items[joint->b];
    double weight = (a->mass + b->mass) * dj_vec_length(scene->gravity);
    double speed = 10 + dj_vec_length(relative_velocity(scene, joint));

    return fabs(translation(joint)) + 2 * b->reach + 2 * speed / omega +
           4 * weight / (joint_mass(scene, joint) * omega * omega);
}

/* The spring and the motor both act from a point of the axis beyond the wheel's travel. Seen from
 * the hub, that point keeps its direction in A. */
void make_wheel(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    double hertz = get_number(scene, source, "springFrequency", 0);
    double travel = fabs(translation(joint)) + scene_span(scene);

    if (hertz > 0)
        travel = fmin(ceil(spring_travel(scene, joint, 2 * DJ_PI * hertz)), travel);
    else
        scene_remark(scene, N_("Joints that slide without limit were given distant stops"), source);
    scene_hide(scene, add_slider(scene, joint, -travel, travel));

    int top = add_on_axis(scene, joint, travel + MARGIN);
    if (hertz > 0) {
        DjPart *spring = scene_hide(scene, SCENE_ADD(scene, "rod", source, top, joint->hub));
        scene_set(scene, spring, "length", travel + MARGIN, source);
        set_spring(scene, spring, joint_mass(scene, joint), hertz,
                   get_number(scene, source, "springDampingRatio", 0), source);
    }
    if (get_flag(scene, source, "enableMotor", false))
        add_motor(scene, joint, top, get_number(scene, source, "motorSpeed", 0),
                  get_number(scene, source, "maxMotorTorque", 0));
}

/* A point of A, a lever's length from B's anchor. */
static int add_far_point(Scene *scene, const Joint *joint, DjVec direction)
{
    return scene_add_hidden(scene, joint->a, dj_vec_add_scaled(joint->anchor_b, direction, LEVER),
                            joint->source);
}

/* A motor with no speed is a brake that slips. One acts along B's first motion and one across it,
 * so the friction is right for as long as B slides straight. */
void make_friction(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    double force = get_number(scene, source, "maxForce", 0);
    DjVec ahead = dj_vec_unit(relative_velocity(scene, joint));
    int start = scene_add_hidden(scene, joint->a, joint->anchor_b, source);
    int pivots[] = {add_far_point(scene, joint, ahead),
                    add_far_point(scene, joint, dj_vec_left(ahead))};

    for (int i = 0; force > 0 && i < DJ_COUNT(pivots); i++) {
        DjPart *brake = SCENE_ADD(scene, "motor", source, pivots[i], start, joint->hub);
        scene_set(scene, scene_hide(scene, brake), "speed", 0, source);
        scene_set(scene, brake, "torque", force * LEVER, source);
    }
    add_motor(scene, joint, pivots[0], 0, get_number(scene, source, "maxTorque", 0));
    scene_remark(scene,
                 N_("Friction joints became brakes along two axes, and so can be too strong"),
                 source);
}

/* Box2D closes a share of the error in each step, which a critically damped spring comes close to.
 * The joint acts on the bodies' origins, and older files give its offset as A's anchor. */
void make_motor_joint(Scene *scene, Joint *joint)
{
    const Item *source = joint->source;
    const Body *a = &scene->bodies.items[joint->a], *b = &scene->bodies.items[joint->b];
    double hertz = get_number(scene, source, "correctionFactor", 0.3) * DJ_FRAME_RATE / DJ_PI;
    double torque = get_number(scene, source, "maxTorque", 0), zero;
    DjVec target = item_get(source, "linearOffset")
                       ? dj_transform_point(&a->place, get_vector(scene, source, "linearOffset"))
                       : joint->anchor_a;
    DjVec ahead = dj_vec_unit(dj_vec_sub(target, b->place.origin));
    int feet[2];

    joint->anchor_b = b->place.origin;
    joint->hub = scene_point_at(scene, joint->b, joint->anchor_b, source);
    for (int i = 0; i < DJ_COUNT(feet); i++) {
        DjVec foot = dj_vec_add_scaled(target, i ? dj_vec_left(ahead) : ahead, LEVER);
        feet[i] = scene_add_hidden(scene, joint->a, foot, source);

        DjPart *piston = SCENE_ADD(scene, "piston", source, feet[i], joint->hub);
        scene_set_text(scene, scene_hide(scene, piston), "drive", "push");
        scene_set(scene, piston, "stroke", 0, source);
        scene_set(scene, piston, "length", LEVER, source);
        scene_set(scene, piston, "force", get_number(scene, source, "maxForce", 0), source);
        set_spring(scene, piston, joint_mass(scene, joint), hertz, 1, source);
    }
    if (fabs(joint_angle(scene, joint)) < DJ_DEGREE) {
        add_motor(scene, joint, feet[0], 0, torque);
    } else if (torque > 0) {
        /* A door's torque has no limit, so it is no stiffer than the limit allows at the start. */
        double inertia = reduced_mass(a->inertia, b->inertia);
        double most = sqrt(torque / (inertia * fabs(joint_angle(scene, joint)))) / (2 * DJ_PI);
        DjPart *door = scene_hide(scene, add_door(scene, joint, feet[0], target, &zero));
        scene_set(scene, door, "angle", remainder(zero, 2 * DJ_PI) / DJ_DEGREE, source);
        set_spring(scene, door, inertia, fmin(hertz, most), 1, source);
    }
    scene_remark(scene, N_("Motor joints became damped springs towards their offsets"), source);
}

static bool is_rack(const Joint *joint)
{
    return g_str_equal(joint->type, "prismatic");
}

static bool is_geared(const Joint *joint)
{
    return joint->hub >= 0 && (is_rack(joint) || g_str_equal(joint->type, "revolute"));
}

/* A rack is the rim of a wheel whose radius is a lever. */
static DjVec hub_of(const Joint *joint)
{
    return dj_vec_add_scaled(joint->anchor_b, dj_vec_left(joint->axis), is_rack(joint) ? LEVER : 0);
}

static bool share_a_carrier(Scene *scene, const Joint *first, const Joint *second)
{
    return scene_weld_root(scene, first->a) == scene_weld_root(scene, second->a) ||
           (scene->bodies.items[first->a].kind == BODY_STATIC &&
            scene->bodies.items[second->a].kind == BODY_STATIC);
}

/* Box2D holds q1 + ratio q2, where each q is an angle, or a rack's angle times its radius. */
void make_gear(Scene *scene, Joint *joint, const Joint *first, const Joint *second)
{
    const Item *source = joint->source;
    const Joint *wheels[] = {first, second};
    double ratio = -(is_rack(first) ? LEVER : 1) / (is_rack(second) ? LEVER : 1) /
                   get_number(scene, source, "ratio", 0);
    int points[4];

    if (!is_geared(first) || !is_geared(second) || !(fabs(ratio) <= MOST_RATIO) ||
        dj_vec_distance(hub_of(first), hub_of(second)) < 1e-3) {
        scene_remark(scene, N_("Gears without two separate axles and a usable ratio were left out"),
                     source);
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        const Joint *wheel = wheels[i];
        points[2 * i] =
            is_rack(wheel) ? scene_add_hidden(scene, wheel->a, hub_of(wheel), source) : wheel->hub;
        points[2 * i + 1] =
            is_rack(wheel) ? wheel->hub : scene_arm(scene, wheel->b, wheel->anchor_b, source);
    }

    DjPart *gear = scene_add_part(scene, "gear", source, points, DJ_COUNT(points));
    scene_set(scene, gear, "ratio", ratio, source);
    joint->a = first->b;
    joint->b = second->b;
    if (is_rack(first) || is_rack(second)) {
        scene_hide(scene, gear);
        scene_remark(scene, N_("Racks are geared as wheels of a very large radius"), source);
    }
    if (!share_a_carrier(scene, first, second))
        scene_remark(scene, N_("Gears on two different carriers turn as if on one"), source);
}
