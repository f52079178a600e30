/* Sleep, touches, events and the changes that may be made between frames. */
#include "building.h"

static DjSolverShape add_floor(DjSolver *solver)
{
    DjColliderDef def = dj_collider_def();
    int west = add_disc(solver, -10, 0, 0);
    int east = add_disc(solver, 10, 0, 0);

    def.replaces_ends = true;
    return (DjSolverShape){dj_solver_add_collider(solver, &def, west, east, 0), false};
}

static void test_pile_sleeps(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    int last = 0;

    add_floor(solver);
    for (int i = 0; i < 200; i++) {
        int row = i / 20;

        last = add_disc(solver, 0.11 * (i % 20) + 0.013 * row, 0.1 + 0.11 * row, 1);
    }
    dj_solver_prepare(solver);
    run(solver, 6);

    guint64 hash = dj_solver_hash(solver);

    for (int i = 2; i <= last; i++)
        g_assert_true(dj_solver_is_asleep(solver, i));
    run(solver, 1);
    g_assert_cmphex(dj_solver_hash(solver), ==, hash);
}

static void test_touch_wakes_one_island(void)
{
    g_autoptr(DjSolver) solver = solver_new(0);
    int struck = add_disc(solver, 0, 0, 1);
    int towed = add_disc(solver, 1, 0, 1);
    int aside = add_disc(solver, 0, 3, 1);
    int ball = add_disc(solver, -6, 0, 1);

    add_link(solver, length_def(&rod_kernel, 1), struck, towed);
    dj_solver_prepare(solver);
    dj_solver_set_velocity(solver, ball, dj_vec(3, 0));
    run(solver, 1.5);
    g_assert_true(dj_solver_is_asleep(solver, towed));
    run(solver, 1);
    assert_near(dj_solver_velocity(solver, towed).x, 1, 0.02);
    g_assert_true(dj_solver_is_asleep(solver, aside));
}

static void test_losing_support_wakes(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    DjSolverShape floor = add_floor(solver);
    int hook = add_disc(solver, 20, 1, 0);
    int hanging = add_disc(solver, 20, 0, 2);
    int rod = add_link(solver, length_def(&rod_kernel, 1), hook, hanging);

    add_disc(solver, 0, 0.05, 1);

    int top = add_disc(solver, 0, 0.15, 1);

    dj_solver_prepare(solver);
    run(solver, 2);
    g_assert_true(dj_solver_is_asleep(solver, top) && dj_solver_is_asleep(solver, hanging));
    assert_near(dj_solver_force(solver, rod), 2 * G, 0.01);

    dj_solver_set_enabled(solver, rod, true);
    dj_solver_set_solid(solver, floor, true);
    dj_solver_set_parameter(solver, rod, 0, 1, 0);
    g_assert_true(dj_solver_is_asleep(solver, top) && dj_solver_is_asleep(solver, hanging));

    dj_solver_set_enabled(solver, rod, false);
    dj_solver_set_solid(solver, floor, false);
    run(solver, 1);
    assert_near(dj_solver_velocity(solver, top).y, -G, 0.01);
    assert_near(dj_solver_velocity(solver, hanging).y, -G, 0.01);
}

static void test_slow_swing_stays_awake(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    int hook = add_disc(solver, 0, 0, 0);
    int bob = add_disc(solver, 0, -4, 1);

    add_link(solver, length_def(&rod_kernel, 4), hook, bob);
    dj_solver_prepare(solver);
    dj_solver_set_velocity(solver, bob, dj_vec(0.01, 0));
    run(solver, 20);
    g_assert_false(dj_solver_is_asleep(solver, bob));
}

static DjSolverTouch only_touch(const DjSolver *solver)
{
    int count;
    const DjSolverTouch *touches = dj_solver_touches(solver, &count);

    g_assert_cmpint(count, ==, 1);
    return touches[0];
}

static void test_touches(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    DjSolverShape floor = add_floor(solver);
    int disc = add_disc(solver, 3, 0.06, 2);

    add_disc(solver, -3, 0.05, 1);
    dj_solver_watch(solver, (DjSolverShape){disc, true});
    dj_solver_prepare(solver);
    dj_solver_set_velocity(solver, disc, dj_vec(0, -5));
    run(solver, DJ_FRAME_TIME);

    DjSolverTouch touch = only_touch(solver);

    g_assert_true(touch.a.is_disc && touch.a.index == disc && !touch.b.is_disc &&
                  touch.b.index == floor.index);
    assert_near(touch.impulse, 2 * (5 + G * DJ_FRAME_TIME), 1e-3);
    assert_near(touch.normal.y, -1, 1e-6);
    assert_near(dj_vec_distance(touch.point, dj_vec(3, 0)), 0, 1e-6);

    run(solver, 2);
    g_assert_true(dj_solver_is_asleep(solver, disc));
    assert_near(only_touch(solver).impulse, 2 * G * DJ_FRAME_TIME, 1e-3);
}

static void assert_event(const DjSolver *solver, DjSolverEventKind kind)
{
    int count;
    const DjSolverEvent *events = dj_solver_events(solver, &count);

    g_assert_cmpint(count, ==, 1);
    g_assert_cmpint(events[0].kind, ==, kind);
}

static void test_lost(void)
{
    g_autoptr(DjSolver) solver = solver_new(0);
    int stray = add_disc(solver, 49.9, 0, 1);

    dj_solver_prepare(solver);
    dj_solver_set_velocity(solver, stray, dj_vec(12, 0));
    run(solver, DJ_FRAME_TIME);
    assert_event(solver, DJ_SOLVER_LOST);
    run(solver, 1);
    g_assert_true(dj_solver_is_lost(solver, stray));
    assert_near(dj_solver_position(solver, stray).x, 50.1, 1e-5);
}

static void test_crowded(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);

    for (int i = 0; i < 1000; i++)
        add_disc(solver, 0, 0, 1);
    dj_solver_prepare(solver);
    g_assert_false(dj_solver_step(solver));
    assert_event(solver, DJ_SOLVER_CROWDED);
}

/* Its bounding circles would overlap far too many others unless the search made them tight. */
static void test_fast_flock_is_not_crowded(void)
{
    g_autoptr(DjSolver) solver = solver_new(0);

    for (int i = 0; i < 2500; i++) {
        int row = i / 50;

        add_disc(solver, 0.11 * (i % 50), 0.11 * row, 1);
    }
    dj_solver_prepare(solver);
    for (int i = 0; i < 2500; i++)
        dj_solver_set_velocity(solver, i, dj_vec(500, 0));
    run(solver, DJ_FRAME_TIME);
    assert_near(dj_solver_position(solver, 0).x, 500 * DJ_FRAME_TIME, 1e-4);
}

static void test_mouse_joint(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    int held = add_disc(solver, 0, 0, 1);
    int load = add_disc(solver, -1, 0, 5);

    add_link(solver, length_def(&rod_kernel, 1), held, load);
    dj_solver_prepare(solver);
    for (int frame = 1; frame <= 60; frame++) {
        dj_solver_hold(solver, held, dj_vec(2 * frame * DJ_FRAME_TIME, 0));
        run(solver, DJ_FRAME_TIME);
    }
    assert_near(dj_vec_distance(dj_solver_position(solver, held), dj_vec(2, 0)), 0, 0.1);
    assert_near(dj_solver_velocity(solver, held).x, 2, 0.3);
    dj_solver_hold(solver, -1, dj_vec(0, 0));
    run(solver, 1);
    g_assert_cmpfloat(dj_solver_position(solver, held).y, <, -2);
}

static void test_mouse_joint_cannot_pull_through_a_wall(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);

    add_floor(solver);

    int held = add_disc(solver, 0, 1, 1);

    dj_solver_prepare(solver);
    dj_solver_hold(solver, held, dj_vec(0, -40));
    run(solver, 2);
    assert_near(dj_solver_position(solver, held).y, 0.05, 1e-4);
}

/* A heavy load makes the solver solve the two links directly. */
static void test_parameter_and_switch(const void *mass)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    int hook = add_disc(solver, 0, 0, 0);
    int ring = add_disc(solver, 0, -1, 1);
    int load = add_disc(solver, 0, -2, GPOINTER_TO_INT(mass));
    int winch = add_link(solver, length_def(&rod_kernel, 1), hook, ring);
    int catch = add_link(solver, length_def(&rod_kernel, 1), ring, load);

    dj_solver_prepare(solver);
    dj_solver_set_parameter(solver, winch, 0, 1, -3);
    run(solver, DJ_FRAME_TIME);
    assert_near(dj_solver_velocity(solver, load).y, 3, 0.03);
    run(solver, 0.5);
    assert_near(dj_solver_position(solver, load).y, -1.95, 1e-4);
    dj_solver_set_enabled(solver, catch, false);
    run(solver, 0.5);
    assert_near(dj_solver_velocity(solver, load).y, -G / 2, 0.01);
    assert_near(dj_solver_force(solver, winch), G, 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sleep/pile", test_pile_sleeps);
    g_test_add_func("/sleep/touch-wakes-one-island", test_touch_wakes_one_island);
    g_test_add_func("/sleep/losing-support-wakes", test_losing_support_wakes);
    g_test_add_func("/sleep/slow-swing-stays-awake", test_slow_swing_stays_awake);
    g_test_add_func("/news/touches", test_touches);
    g_test_add_func("/news/lost", test_lost);
    g_test_add_func("/news/crowded", test_crowded);
    g_test_add_func("/news/fast-flock-is-not-crowded", test_fast_flock_is_not_crowded);
    g_test_add_func("/mouse-joint/carries", test_mouse_joint);
    g_test_add_func("/mouse-joint/cannot-pull-through-a-wall",
                    test_mouse_joint_cannot_pull_through_a_wall);
    g_test_add_data_func("/changes/light", GINT_TO_POINTER(1), test_parameter_and_switch);
    g_test_add_data_func("/changes/heavy", GINT_TO_POINTER(100), test_parameter_and_switch);
    return g_test_run();
}
