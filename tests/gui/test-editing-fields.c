/* Gears, fields and spawners, placed with the pointer as a designer would, and then run. */
#include "editing.h"

#define GROUND \
    "<particle id='west' at='-9 -1.5' fixed='true'/>" \
    "<particle id='east' at='9 -1.5' fixed='true'/>" \
    "<wall id='floor' on='west east' endless='true'/>"

static void test_gear_in_two_clicks(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("c");
    drag(-1, 1, -1, 2);
    drag(0.5, 1, 0.5, 1.5);
    gui_command("Gear");
    click(2.5, 3);
    g_assert_cmpint(gui_count_parts("particle"), ==, 4);
    click(-1.4, 0.7);
    click(0.7, 0.8);
    g_assert_cmpfloat(dj_part_number(selected_part(), "ratio"), ==, -2);
    gui_key("m");
    click(-1, 1);
    gui_screenshot("editing-gears", NULL);

    /* The motor gives the large wheel a quarter turn a second. */
    g_autoptr(DjWorld) world = saved_world(path);
    test_run(world, 1);
    assert_near(dj_actor_spin(test_actor(world, particle_at(0.5, 1.5))), -G_PI, 0.01);
}

/* The drag ends beyond the box, which carries both ends all the same. */
static void test_thruster_on_a_body(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("b");
    drag(-0.5, 0, 0.5, 0.25);
    gui_key("b");
    drag(1.5, 0, 2, 0.5);
    gui_command("Thruster");
    drag(1.75, 0.25, 1.75, 1);

    g_autoptr(DjWorld) world = saved_world(path);
    test_run(world, 1);
    DjVec velocity = dj_actor_velocity(test_actor(world, particle_at(1.75, 1)), 0);
    assert_near(dj_vec_distance(velocity, dj_vec(0, 40 / 2.5 - 9.81)), 0, 0.02);
}

static int n_spawned_by(DjWorld *world, const char *spawner)
{
    return (int)dj_actor_output(test_actor(world, spawner));
}

/* The timeline shows ten seconds, between margins of 14 pixels. */
static void scrub_to(double seconds)
{
    DjBox track = dj_box_grow(gui_box("#timeline"), -14);

    gui_click_at(dj_vec(track.min.x + dj_box_size(track).x * seconds / 10, dj_box_centre(track).y));
    gui_wait(abs(gui_frame() - (int)(seconds * DJ_FRAME_RATE)) < 6);
}

static void test_spawners(void)
{
    const char *path = gui_start_level(
        GROUND "<particle id='a' at='1.5 3'/><particle id='b' at='2.5 3'/>"
               "<particle id='c' at='2.5 3.3'/><particle id='d' at='1.5 3.3'/>"
               "<polygon id='chassis' on='a b c d'/><particle id='rim1' at='1.5 2.8'/>"
               "<disc id='back' on='a rim1' friction='1'/><particle id='rim2' at='2.5 2.8'/>"
               "<disc id='front' on='b rim2' friction='1'/>"
               "<motor id='drive' on='a b rim1' speed='-720' torque='1'/>");

    gui_key("g");
    click(-2.25, 1.75);
    gui_command("Spawner");
    drag(-0.25, 0, -1, 0.25);
    click(-2.25, 2.85);
    gui_key("Return");
    const char *dolls = gui_selection();
    set_row("Speed", "2");

    gui_command("Spawner");
    drag(1, 1, 1, 0.25);
    click(2, 3.15);
    gui_key("Return");
    const char *cars = gui_selection();
    scrub_to(2.5);
    gui_screenshot("editing-spawners", NULL);
    scrub_to(0.5);
    gui_screenshot("editing-spawners-scrubbed-back", NULL);

    g_autoptr(DjWorld) world = saved_world(path);
    test_run(world, 2.5);
    g_assert_cmpint(n_spawned_by(world, dolls), >=, 2);
    g_assert_cmpint(n_spawned_by(world, cars), >=, 2);
    g_assert_false(dj_actor_exists(test_actor(world, "front")));
    g_assert_cmpfloat(dj_actor_centre(dj_actor_next_copy(test_actor(world, "chassis"))).x, >, 2);

    gui_key("ctrl+z");
    g_assert_false(dj_part_is_set(test_part(gui_level(), cars), "pattern-ref"));
}

static void test_spawner_of_a_prefab(void)
{
    const char *path = gui_start_level(CORNER);

    gui_key("ctrl+a");
    make_prefab("Corner");
    gui_command("Spawner");
    drag(-2, 0, -1, -0.5);
    click(0, 1);
    gui_key("Return");

    g_autoptr(DjWorld) world = saved_world(path);
    test_run(world, 1.5);
    g_assert_cmpint(n_spawned_by(world, gui_selection()), ==, 2);
    g_assert_true(dj_actor_exists(dj_actor_next_copy(test_actor(world, particle_at(1, 2)))));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/fields/gear-in-two-clicks", test_gear_in_two_clicks);
    gui_add("/editing/fields/thruster-on-a-body", test_thruster_on_a_body);
    gui_add("/editing/fields/spawners", test_spawners);
    gui_add("/editing/fields/spawner-of-a-prefab", test_spawner_of_a_prefab);
    return gui_run();
}
