/* The mechanics of bodies, in Dejeweled and in Box2D with steps small enough to converge. It prints
 * each figure, and fails where Dejeweled's differs from Box2D 2.4's or from theory. Box2D 3's is
 * only shown, since its one pass of restitution loses some of a bounce off a loose box. */
#include <dejeweled/trig.h>

#include "engine.h"

#define GRAVITY 10.0
#define AGREEMENT 0.02

/* Of the scene's last shape. */
typedef enum { DISTANCE, ANGLE, REBOUND } Figure;

typedef struct {
    const char *name;
    /* Gives the figure that theory does, or NAN if there is no simple one. */
    double (*make)(BodyScene *scene, double seconds);
    double seconds;
    Figure figure;
} Question;

/* The slope runs down to the right through the origin, where the shape stands. */
static void put_on_slope(BodyScene *scene, BodyShape *shape, double slope, double friction)
{
    DjVec ends[] = {dj_vec_turn(dj_vec(-50, 0), -slope), dj_vec_turn(dj_vec(50, 0), -slope)};

    g_array_append_vals(scene->walls, ends, 2);
    shape->at = dj_vec_turn(dj_vec(0, shape->radius + shape->half.y), -slope);
    shape->angle = -slope;
    shape->friction = scene->wall_friction = friction;
}

/* The angle through which a body turns clockwise about a pivot, from rest at `lean` from upright.
 * Its centre is `arm` from the pivot, and `drag` is the torque that resists, for each kilogram. */
static double swing(double gyration, double arm, double drag, double lean, double seconds)
{
    enum { STEPS = 100000 };
    double angle = 0;
    double spin = 0;

    for (int i = 0; i < STEPS; i++) {
        spin +=
            (GRAVITY * arm * sin(lean + angle) - drag) / (gyration + arm * arm) * seconds / STEPS;
        angle += spin * seconds / STEPS;
    }
    return angle;
}

static double rolling(BodyScene *scene, double seconds)
{
    put_on_slope(scene, body_scene_add_disc(scene, dj_vec(0, 0), 0.5), 0.35, 0.6);
    return GRAVITY * sin(0.35) * seconds * seconds / 3;
}

static double slipping(BodyScene *scene, double seconds)
{
    put_on_slope(scene, body_scene_add_disc(scene, dj_vec(0, 0), 0.5), 0.6, 0.1);
    return -0.1 * GRAVITY * cos(0.6) / 0.5 * seconds * seconds;
}

static double sliding(BodyScene *scene, double seconds)
{
    put_on_slope(scene, body_scene_add_box(scene, dj_vec(0, 0), 2, 1), 0.5, 0.3);
    return GRAVITY * (sin(0.5) - 0.3 * cos(0.5)) * seconds * seconds / 2;
}

static double tipping(BodyScene *scene, double seconds)
{
    put_on_slope(scene, body_scene_add_box(scene, dj_vec(0, 0), 1, 4), 0.45, 1.5);
    return -swing(17.0 / 12, hypot(0.5, 2), 0, 0.45 - atan(0.25), seconds);
}

static double drop_on_box(BodyScene *scene, bool is_disc)
{
    DjVec at = {0, 5.5};

    body_scene_add_ground(scene, 10);
    body_scene_add_box(scene, dj_vec(0, 0.5), 2, 1);
    (is_disc ? body_scene_add_disc(scene, at, 0.5) : body_scene_add_box(scene, at, 1, 1))->bounce =
        0.8;
    return 0.8 * 0.8;
}

static double disc_on_box(BodyScene *scene, double seconds)
{
    return drop_on_box(scene, true);
}

static double box_on_box(BodyScene *scene, double seconds)
{
    return drop_on_box(scene, false);
}

#define ARM_INERTIA (4.25 / 12) /* About its centre. */

/* A level arm of 1 kg, whose weight is 10 N m about its hub. */
static void add_arm(BodyScene *scene, double speed, double torque)
{
    body_scene_add_box(scene, dj_vec(1, 0), 2, 0.5);
    body_scene_add_hinge(scene, (BodyHinge){{-1, 0}, {0, 0}, speed, torque});
}

/* It loses w^2 / 2a in getting up to speed. */
static double motor_lifts(BodyScene *scene, double seconds)
{
    add_arm(scene, 1, 20);
    return seconds - (1 + ARM_INERTIA) / (2 * (20 - 10));
}

static double motor_slips(BodyScene *scene, double seconds)
{
    add_arm(scene, 0, 7);
    return -swing(ARM_INERTIA, 1, 7, DJ_PI / 2, seconds);
}

static double pendulum(BodyScene *scene, double seconds)
{
    add_arm(scene, 0, 0);
    return -swing(ARM_INERTIA, 1, 0, DJ_PI / 2, seconds);
}

static double double_pendulum(BodyScene *scene, double seconds)
{
    add_arm(scene, 0, 0);
    body_scene_add_box(scene, dj_vec(3, 0), 2, 0.3);
    body_scene_add_hinge(scene, (BodyHinge){{0, 1}, {2, 0}});
    return NAN;
}

/* One wheel's torque drives 3 kg of chassis and two wheels, which count half as much again. */
static double cart(BodyScene *scene, double seconds)
{
    body_scene_add_ground(scene, 50);
    for (int i = 0; i < 2; i++) {
        body_scene_add_disc(scene, dj_vec(2 * i, 0.5), 0.5);
        body_scene_add_hinge(scene, (BodyHinge){{2, i}, {2 * i, 0.5}, -100, i ? 0 : 2});
    }
    body_scene_add_box(scene, dj_vec(1, 0.7), 2.5, 0.4)->density = 3;
    return 2 / 0.5 / (3 + 1.5 * DJ_PI / 2) * seconds * seconds / 2;
}

static const Question questions[] = {
    {"rolling", rolling, 2, DISTANCE},
    {"slipping", slipping, 2, ANGLE},
    {"sliding", sliding, 2, DISTANCE},
    {"tipping", tipping, 1, ANGLE},
    {"disc-on-box", disc_on_box, 2, REBOUND},
    {"box-on-box", box_on_box, 2, REBOUND},
    {"motor-lifts", motor_lifts, 2, ANGLE},
    {"motor-slips", motor_slips, 0.8, ANGLE},
    {"pendulum", pendulum, 1, ANGLE},
    {"double-pendulum", double_pendulum, 1.5, DISTANCE},
    {"cart", cart, 3, DISTANCE},
};

static double ask(const BodyEngine *engine, Effort effort, const Question *question,
                  const BodyScene *scene)
{
    guint last = scene->shapes->len - 1;
    g_autofree BodyPose *poses = g_new(BodyPose, scene->shapes->len);
    void *world = engine->build(scene, effort);
    double angle = 0;
    double peak = NAN;

    engine->read(world, poses);

    BodyPose start = poses[last];

    for (long frames = lround(question->seconds * DJ_FRAME_RATE); frames > 0; frames--) {
        BodyPose before = poses[last];

        engine->step(world);
        engine->read(world, poses);
        angle += dj_angle_between(before.axis, poses[last].axis);
        if (poses[last].at.y > before.at.y)
            peak = fmax(peak, poses[last].at.y);
    }
    engine->free(world);
    /* What is dropped falls 4 m. */
    if (question->figure == REBOUND)
        return 1 - (start.at.y - peak) / 4;
    return question->figure == ANGLE ? angle : dj_vec_distance(poses[last].at, start.at);
}

static void expect_agreement(double ours, double theirs)
{
    if (!(fabs(ours - theirs) <= AGREEMENT * fabs(theirs)))
        g_test_fail();
}

static void compare(const void *data)
{
    static const char *const figure_names[] = {"metres", "radians", "of its drop"};
    static const struct {
        const BodyEngine *engine;
        Effort effort;
    } peers[] = {
#ifdef HAVE_BOX2D3
        {&box2d3_bodies, {4, 8}},
#endif
        {&box2d2_bodies, {16, 50}},
    };
    const Question *question = data;
    g_autoptr(BodyScene) scene = body_scene_new();
    g_autoptr(GString) line = g_string_new(NULL);
    double theory = question->make(scene, question->seconds);
    double ours = ask(&dejeweled_bodies, (Effort){0}, question, scene);

    g_string_printf(line, "%-15s %-11s  Dejeweled %8.4f", question->name,
                    figure_names[question->figure], ours);
    for (int i = 0; i < DJ_COUNT(peers); i++) {
        double theirs = ask(peers[i].engine, peers[i].effort, question, scene);

        g_string_append_printf(line, "  %s %8.4f", peers[i].engine->name, theirs);
        if (peers[i].engine == &box2d2_bodies)
            expect_agreement(ours, theirs);
    }
    if (!isnan(theory)) {
        g_string_append_printf(line, "  theory %8.4f", theory);
        expect_agreement(ours, theory);
    }
    g_test_message("%s", line->str);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (int i = 0; i < DJ_COUNT(questions); i++) {
        g_autofree char *path = g_strconcat("/opinion/", questions[i].name, NULL);

        g_test_add_data_func(path, &questions[i], compare);
    }
    return g_test_run();
}
