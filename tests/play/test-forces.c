/* Pushing, moving and reweighing, and asking what lies in a region. */
#include "boundary.h"

static void test_a_force_acts_through_the_frame(void)
{
    g_autoptr(DjWorld) world = test_world(WEIGHTLESS "<particle id='p' at='0 0' mass='4'/>");

    for (int i = 0; i < 60; i++) {
        dj_actor_apply_force(test_actor(world, "p"), dj_vec(6, 0), dj_vec(0, 0));
        dj_actor_apply_force(test_actor(world, "p"), dj_vec(2, -4), dj_vec(0, 0));
        advance(world);
    }
    /* An impulse at the start of each frame would have taken it 1.7% further. */
    assert_near(centre_of(world, "p").x, 1, 1e-3);
    assert_near(centre_of(world, "p").y, -0.5, 1e-3);
    test_run(world, 1);
    assert_near(velocity_of(world, "p").x, 2, 1e-3);
}

static void test_a_force_off_centre_turns_a_body(void)
{
    g_autoptr(DjWorld) world = test_world(WEIGHTLESS BOX(0, 0, 1, 1));
    const double inertia = 10.0 / 6;

    dj_actor_apply_force(test_actor(world, "b"), dj_vec(0, 60), dj_vec(1, 0));
    dj_actor_apply_torque(test_actor(world, "box"), 12);
    advance(world);
    assert_near(velocity_of(world, "box").y, 60 * DJ_FRAME_TIME / 10, 1e-5);
    assert_near(dj_actor_spin(test_actor(world, "box")), (30 + 12) * DJ_FRAME_TIME / inertia, 1e-4);
}

static void test_drag_gives_the_terminal_velocity(void)
{
    static const double rates[] = {2, 30, 1e5};

    for (int i = 0; i < DJ_COUNT(rates); i++) {
        g_autoptr(DjWorld) world = test_world("<physics sleep='false'/>" BOX(0, 0, 1, 1));

        for (int frame = 1; frame <= 480; frame++) {
            dj_actor_apply_drag(test_actor(world, "box"), rates[i], dj_vec(3, 0));
            advance(world);
            if (frame == 30)
                assert_near(velocity_of(world, "box").x, 3 * (1 - exp(-rates[i] / 2)), 2e-3);
        }
        assert_near(velocity_of(world, "box").y * rates[i], -GRAVITY, 0.01);
    }
}

static double push_box(DjWorld *world, double force, int n_frames)
{
    for (int i = 0; i < n_frames; i++) {
        dj_actor_apply_force(test_actor(world, "box"), dj_vec(force, 0),
                             dj_vec(centre_of(world, "box").x, 0.1));
        advance(world);
    }
    return velocity_of(world, "box").x;
}

static void test_a_steady_force_lets_it_sleep_and_a_change_wakes_it(void)
{
    g_autoptr(DjWorld) world = test_world(FLOOR BOX(0, 0, 1, 1));
    const double grip = 0.5 * 10 * GRAVITY;

    push_box(world, 0.8 * grip, 180);
    assert_near(centre_of(world, "box").x, 0.5, 1e-3);
    g_assert_cmpfloat(velocity_of(world, "box").x, ==, 0);
    assert_near(push_box(world, 1.2 * grip, 60), 0.2 * grip / 10, 0.02);
}

static void test_reweighing_changes_the_load(void)
{
    g_autoptr(DjWorld) world = test_world(
        FLOOR BOX(0, 0, 1, 1) "<particle id='top' at='5 3' fixed='true'/>"
                              "<particle id='bob' at='5 2'/><rod id='arm' on='top bob'/>");

    test_run(world, 2);
    dj_actor_set_mass(test_actor(world, "bob"), 7);
    dj_actor_set_mass(test_actor(world, "a"), 40);
    test_run(world, 0.5);
    assert_near(dj_actor_force(test_actor(world, "arm")), 7 * GRAVITY, 0.05);
    g_assert_cmpfloat(dj_actor_mass(test_actor(world, "box")), ==, 40);
    assert_near(centre_of(world, "box").y, 0.5, 1e-3);
    assert_near(push_box(world, 300, 60), 300.0 / 40 - 0.5 * GRAVITY, 0.03);
}

static void test_a_moved_body_keeps_its_motion(void)
{
    g_autoptr(DjWorld) world = test_world(FLOOR BOX(0, 0, 1, 1));
    DjActor box = test_actor(world, "box");
    unsigned jumps = dj_actor_n_jumps(box);

    test_run(world, 2);
    dj_actor_set_velocity(box, 0, dj_vec(2, 0));
    dj_actor_set_velocity(box, 2, dj_vec(2, 0));
    dj_actor_move(box, &(DjTransform){{0, 1}, {-1, 0}, {10, 3}});
    g_assert_cmpuint(dj_actor_n_jumps(box), !=, jumps);
    assert_near(dj_vec_distance(test_position(world, "b"), dj_vec(10, 4)), 0, 1e-3);
    assert_near(velocity_of(world, "box").y, 2, 1e-3);

    DjTransform motion = dj_actor_motion(box);
    assert_near(dj_vec_distance(dj_transform_point(&motion, dj_vec(1, 1)), dj_vec(9, 4)), 0, 1e-3);
    test_run(world, 3);
    assert_near(dj_vec_distance(centre_of(world, "box"), dj_vec(9.5, 0.5)), 0, 5e-3);
}

static void meddle(DjWorld *world)
{
    int frame = dj_world_frame(world);
    DjActor box = test_actor(world, "box");

    dj_actor_apply_torque(box, frame % 40 < 20 ? 80 : 0);
    dj_actor_set_surface_speed(test_actor(world, "floor"), frame % 90 < 60);
    if (frame % 25 == 0)
        dj_actor_set_mass(box, 5 + frame % 7);
    if (frame % 70 == 0)
        dj_actor_move(box, &(DjTransform){{1, 0}, {0, 1}, {1, 0.5}});
}

static void test_snapshots_cover_it_all(void)
{
    g_autoptr(DjLevel) level = test_level(FLOOR BOX(0, 0, 1, 1));
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    for (int i = 0; i < 110; i++) {
        meddle(world);
        advance(world);
    }
    dj_actor_apply_force(test_actor(world, "box"), dj_vec(500, 0), dj_vec(0, 0));
    assert_replays(world, level, 150, meddle);
}

static void test_a_region_holds_what_a_walk_finds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(GString) xml = g_string_new(WEIGHTLESS);

    for (int i = 0; i < 300; i++) {
        int vy = g_rand_int_range(random, -5, 6);
        int vx = g_rand_int_range(random, -5, 6);

        g_string_append_printf(xml,
                               "<particle id='p%d' at='%d %d' velocity='%d %d' solid='false'/>", i,
                               i % 20, i / 20, vx, vy);
    }

    g_autoptr(DjWorld) world = test_world("%s", xml->str);
    int n_found = 0;

    for (int frame = 0; frame < 60; frame++, advance(world)) {
        DjVec corner = {g_rand_double_range(random, -3, 18), g_rand_double_range(random, -3, 13)};
        DjBox box = {corner, dj_vec_add(corner, dj_vec(4, 3))};
        int count, next = 0;
        const int *found = dj_actor_find_in(test_actor(world, "p0"), box, &count);

        dj_level_foreach(dj_world_level(world), slot) {
            if (dj_box_contains(dj_box_grow(box, 0.05),
                                dj_actor_position(dj_world_actor(world, slot), 0))) {
                g_assert_cmpint(next, <, count);
                g_assert_cmpint(found[next++], ==, slot);
            }
        }
        g_assert_cmpint(next, ==, count);
        n_found += count;
    }
    g_assert_cmpint(n_found, >, 200);
}

static void test_a_region_holds_plates_and_walls_but_no_points(void)
{
    g_autoptr(DjWorld) world = test_world(FLOOR BOX(0, 0, 1, 1));
    DjActor box = test_actor(world, "box");
    int count;
    const int *found = dj_actor_find_in(box, (DjBox){{0.9, -1}, {3, 0.1}}, &count);

    g_assert_cmpint(count, ==, 2);
    g_assert_cmpint(found[0], ==, test_actor(world, "floor").slot);
    g_assert_cmpint(found[1], ==, box.slot);
    dj_actor_find_in(box, (DjBox){{1.1, 0.1}, {3, 3}}, &count);
    g_assert_cmpint(count, ==, 0);
    dj_actor_remove_whole(box);
    dj_actor_find_in(test_actor(world, "floor"), (DjBox){{0, 0.1}, {3, 3}}, &count);
    g_assert_cmpint(count, ==, 0);
    g_assert_false(dj_actor_exists(test_actor(world, "c")));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/forces/through-the-frame", test_a_force_acts_through_the_frame);
    g_test_add_func("/forces/off-centre", test_a_force_off_centre_turns_a_body);
    g_test_add_func("/forces/drag", test_drag_gives_the_terminal_velocity);
    g_test_add_func("/forces/sleep", test_a_steady_force_lets_it_sleep_and_a_change_wakes_it);
    g_test_add_func("/forces/reweigh", test_reweighing_changes_the_load);
    g_test_add_func("/forces/move", test_a_moved_body_keeps_its_motion);
    g_test_add_func("/forces/snapshots", test_snapshots_cover_it_all);
    g_test_add_func("/region/particles", test_a_region_holds_what_a_walk_finds);
    g_test_add_func("/region/shapes", test_a_region_holds_plates_and_walls_but_no_points);
    return g_test_run();
}
