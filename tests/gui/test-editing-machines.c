/* Two machines, built from an empty level as a new user would, and then run. */
#include "editing.h"

static void test_trebuchet(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("w");
    drag(-2.75, -1, 2.75, -1);
    gui_key("r");
    drag(-0.5, -1, 0.5, 2);
    drag(1.5, -1, 0.5, 2);
    drag(-1, 1, 1.25, 2.5);
    gui_key("n");
    click(0.5, 2);
    click(-0.25, 1.5);
    gui_key("r");
    drag(1.25, 2.5, 1.25, 1.75);
    gui_key("v");
    click(1.25, 1.75);
    set_row("Mass", "80");
    /* The arm proves too short. Its pivot must stay on it. */
    drag(-1, 1, -1.75, 0.5);
    gui_click("DjPalette > #rope");
    drag(-1.75, 0.5, -0.75, -0.25);
    gui_screenshot("editing-trebuchet", NULL);

    /* Falling 1.4 m, the counterweight could reach 5.3 m/s; the sling must far outrun that. */
    g_autoptr(DjWorld) world = saved_world(path);
    const char *shot = particle_at(-0.75, -0.25), *pivot = particle_at(0.5, 2);
    double fastest = 0, highest = 0;
    for (int frame = 0; frame < 90; frame++) {
        g_assert_true(dj_world_step(world, NULL));
        fastest = fmax(fastest, dj_vec_length(dj_actor_velocity(test_actor(world, shot), 0)));
        highest = fmax(highest, test_position(world, shot).y);
    }
    g_assert_cmpfloat(fastest, >, 2 * 5.3);
    g_assert_cmpfloat(highest, >, 4);
    assert_near(dj_vec_distance(test_position(world, pivot), dj_vec(0.5, 2)), 0, 0.01);
}

static void test_truss_bridge(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("w");
    drag(-2.75, 0, -2, 0);
    drag(2, 0, 2.75, 0);
    gui_key("r");
    drag(-2, 0, -1, 0);
    drag(-2, 0, -1.5, 0.75);
    drag(-1.5, 0.75, -1, 0);
    drag(-1.5, 0.75, -0.5, 0.75);
    drag(-1, 0, -0.5, 0.75);

    /* A copy of the bay is dropped on it, by the corner that was on the bank. Further copies repeat
     * that move. */
    gui_key("v");
    drag(-2.25, 1.25, 0, -0.5);
    gui_key("ctrl+d");
    drag(-1.75, 0.25, -1, 0);
    gui_key("ctrl+d ctrl+d Escape");
    click(2.5, 0.75);
    gui_key("Delete");
    /* Those corners were fixed, as the end of the bank is. */
    for (int joint = -1; joint <= 1; joint++) {
        click(joint, 0);
        gui_key("shift+f");
    }
    gui_screenshot("editing-bridge", NULL);

    /* A determinate truss of 9 joints has 2 * 9 - 3 members. */
    g_assert_cmpint(gui_count_parts("rod"), ==, 15);
    g_assert_cmpint(gui_count_parts("particle"), ==, 9 + 2);
    g_assert_false(dj_part_flag(test_part(gui_level(), particle_at(0, 0)), "fixed"));
    g_autoptr(DjWorld) world = saved_world(path);
    test_run(world, 3);
    assert_near(test_position(world, particle_at(0, 0)).y, 0, 0.005);
}

static void test_door_on_empty_points(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("w");
    drag(-2.75, -1, 2.75, -1);
    gui_key("d");
    click(0, 1);
    click(-1, 0);
    click(1, 0);
    gui_screenshot("editing-door", NULL);

    /* It falls on its two arms and stands there, with its hinge still 1 m above their ends. */
    g_autoptr(DjWorld) world = saved_world(path);
    test_run(world, 3);
    DjVec hinge = test_position(world, particle_at(0, 1));
    DjVec left = test_position(world, particle_at(-1, 0));
    assert_near(hinge.y - left.y, 1, 0.01);
    assert_near(dj_vec_distance(left, test_position(world, particle_at(1, 0))), 2, 0.01);

    gui_key("ctrl+z");
    g_assert_cmpint(dj_level_n_parts(gui_level()), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/machines/trebuchet", test_trebuchet);
    gui_add("/editing/machines/truss-bridge", test_truss_bridge);
    gui_add("/editing/machines/door-on-empty-points", test_door_on_empty_points);
    return gui_run();
}
