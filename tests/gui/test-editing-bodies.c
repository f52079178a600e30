/* Bodies, built from an empty level as a new user would, and then run. */
#include "../edit/bodies.h"
#include "editing.h"

/* How far the particle that was drawn here has gone after so many seconds. */
static DjVec travel(const char *path, double x, double y, double seconds)
{
    g_autoptr(DjWorld) world = saved_world(path);

    test_run(world, seconds);
    return dj_vec_sub(test_position(world, particle_at(x, y)), dj_vec(x, y));
}

static void test_ball_on_a_ramp(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("y");
    click(-2.5, -1);
    click(2.5, -1);
    gui_move(gui_at(-2.5, 0));
    gui_screenshot("bodies-polygon", NULL);
    click(-2.5, 0);
    click(-2.5, -1);
    gui_key("e");
    gui_move(gui_at(-1.5, -0.5));
    gui_screenshot("bodies-scenery", NULL);
    click(-1.5, -0.5);
    gui_key("c");
    gui_begin_drag(gui_at(-2, 0.5), gui_at(-1.5, 0.5));
    gui_screenshot("bodies-ball", NULL);
    gui_release(1);

    /* It drops 9 cm. On a slope of 1 in 5 a disc rolls at 2/3 g sin = 1.28 m/s². */
    assert_near(travel(path, -2, 0.5, 2).x, 1.28 * 2 * 2 / 2 * 0.98, 0.15);
    gui_key("v");
    click(-2, 0.5);
    gui_wait(gui_exists("DjSidePanel > GtkListBoxRow:Velocity"));
    g_assert_false(gui_exists("DjSidePanel > GtkListBoxRow:Mass"));
    g_assert_false(gui_exists("DjSidePanel > GtkListBoxRow:Radius"));
}

static void test_stack(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("w");
    drag(-2.75, -1, 2.75, -1);
    gui_key("b");
    drag(-1, -1, 1, 0);
    drag(-1, 0, 0.5, 1);
    drag(1.5, 2, 2.5, 2.75);
    gui_key("v");
    drag(1.75, 2.25, -0.5, 1.25);
    gui_screenshot("bodies-stack", NULL);
    g_assert_cmpint(census_of(gui_level()).n_bodies, ==, 3);
    assert_near(dj_vec_length(travel(path, 0.25, 1.75, 3)), 0, 0.01);

    gui_begin_drag(gui_at(0.25, 1.75), gui_at(-1.5, 1.5));
    gui_screenshot("bodies-crossed", NULL);
    gui_release(1);
    assert_near(census_of(gui_level()).area, 2 + 1.5 + 0.75, 1e-9);
}

static void test_car(void)
{
    const char *path = gui_start_level("%s", "");

    gui_key("w");
    drag(-2.75, -1, 2.75, -1);
    gui_key("b");
    drag(-2.5, -0.5, -0.5, 0);
    gui_key("c");
    drag(-2.25, -0.5, -2.25, -1);
    drag(-0.75, -0.5, -0.75, -1);
    gui_key("m");
    gui_move(gui_at(-2.5, -0.75));
    gui_screenshot("bodies-motor", NULL);
    click(-2.5, -0.75);
    set_row("Speed", "-90");
    gui_screenshot("bodies-car", NULL);

    /* Once the driven wheel grips: a quarter turn a second, at a radius of 0.5 m. */
    assert_near(travel(path, -0.75, -0.5, 3).x - travel(path, -0.75, -0.5, 2).x, 0.5 * DJ_PI / 2,
                0.01);
}

static void test_motor_on_a_sprung_wheel(void)
{
    const char *path = gui_start_level(
        "%s", "<particle id='w' at='-3 -1' fixed='true'/><particle id='e' at='3 -1' fixed='true'/>"
              "<wall id='floor' on='w e' endless='true' friction='1'/>"
              "<particle id='a' at='-2 0.25'/><particle id='b' at='0 0'/>"
              "<particle id='c' at='2 0.25'/><particle id='d' at='0 0.75'/>"
              "<polygon id='chassis' on='a b c d'/>"
              "<particle id='rear' at='-1.5 -0.5'/><particle id='rim' at='-2 -0.5'/>"
              "<particle id='front' at='1.5 -0.5'/><particle id='rim2' at='2 -0.5'/>"
              "<disc id='driven' on='rear rim'/><disc id='idle' on='front rim2'/>"
              "<rod id='arm' on='b rear'/><rod id='arm2' on='b front'/>"
              "<rod id='spring' on='a rear' stiffness='3000' damping='300'/>"
              "<rod id='spring2' on='c front' stiffness='3000' damping='300'/>");

    gui_key("m");
    click(-1.5, -0.75);
    assert_xml("on=\"rear b rim\"");
    click(-1.5, -0.75);
    g_assert_cmpint(gui_count_parts("motor"), ==, 1);
    /* A quarter turn a second anticlockwise, at a radius of 0.5 m. */
    assert_near(travel(path, 1.5, -0.5, 3).x - travel(path, 1.5, -0.5, 2).x, -0.5 * DJ_PI / 2,
                0.01);
}

static void test_hinge_unite_and_subtract(void)
{
    gui_start_level("%s", TEST_BOX("a", -2, 0, 1, 1, "") TEST_BOX("b", 0, 0, 1, 3, ""));

    gui_key("h");
    gui_move(gui_at(0.5, 0.5));
    gui_screenshot("bodies-hinge", NULL);
    click(0.5, 0.5);
    g_assert_cmpstr(carried_by(gui_level(), "a"), ==, particle_at(0.5, 0.5));
    gui_key("ctrl+a shift+u");
    assert_selection("a");
    assert_near(census_of(gui_level()).area, 5, 1e-9);
    gui_key("c");
    click(-1, 0.5);
    gui_key("v");
    click_holding("shift", 0.5, 2);
    gui_command("Subtract");
    gui_screenshot("bodies-subtract", NULL);
    assert_near(census_of(gui_level()).area, 5 - DJ_PI / 16, 0.002);
    g_assert_cmpint(census_of(gui_level()).n_bodies, ==, 1);
    gui_key("ctrl+z ctrl+z ctrl+z");
    assert_near(census_of(gui_level()).area, 6, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/bodies/ball-on-a-ramp", test_ball_on_a_ramp);
    gui_add("/editing/bodies/stack", test_stack);
    gui_add("/editing/bodies/car", test_car);
    gui_add("/editing/bodies/sprung-wheel", test_motor_on_a_sprung_wheel);
    gui_add("/editing/bodies/hinge-unite-and-subtract", test_hinge_unite_and_subtract);
    return gui_run();
}
