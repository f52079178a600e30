/* Drawing with each kind of tool. */
#include "editing.h"

static void test_snapping(void)
{
    gui_start_level(BEAM "<particle id='off' at='2.13 2.07'/>");
    gui_click("DjPalette > #rod");
    drag(2.2, 2, -2.2, 2.8);
    g_assert_cmpstr(dj_part_on(selected_part(), 0), ==, "off");
    g_assert_cmpstr(dj_part_on(selected_part(), 1), ==, particle_at(-2.25, 2.75));

    gui_begin_drag(gui_at(0, -1), gui_at(1.75, -0.05));
    gui_key_down("shift");
    gui_screenshot("editing-angle", "DjCanvas");
    gui_release(1);
    gui_key_up("shift");
    g_assert_cmpstr(dj_part_on(selected_part(), 1), ==, particle_at(sqrt(3), 0));

    drag(-2, 0, -0.31, 1.04);
    g_assert_cmpstr(dj_part_on(selected_part(), 1), ==, particle_at(-1.0 / 3, 1));
    g_assert_cmpint(gui_count_parts("pin"), ==, 1);
}

static void test_weld_and_split(void)
{
    gui_start_level(BEAM "<particle id='c' at='1 2'/><particle id='d' at='2 3'/>"
                         "<rod id='loose' on='c d'/>");
    drag(1, 2, 1.05, 1.05);
    assert_xml("id=\"loose\" on=\"b d\"");
    assert_selection("b");

    click(0.5, 1);
    gui_key("shift+x");
    g_assert_cmpstr(dj_part_on(test_part(gui_level(), "beam"), 1), ==, particle_at(0.5, 1));
    g_assert_cmpint(gui_count_parts("rod"), ==, 3);
}

static void test_wall_polyline(void)
{
    gui_start_level("%s", "");
    gui_key("w");
    click(-2, 1);
    click(-1, 0);
    click(0, -1);
    gui_key("BackSpace");
    click(1, 0);
    gui_double_click(gui_at(2, 1));
    g_assert_cmpint(gui_count_parts("wall"), ==, 3);
    g_assert_cmpint(gui_count_parts("particle"), ==, 4);
    g_assert_true(dj_part_flag(test_part(gui_level(), particle_at(1, 0)), "fixed"));
    gui_key("ctrl+z");
    g_assert_cmpint(dj_level_n_parts(gui_level()), ==, 0);

    click(0, 0);
    click(2, 0);
    click(1, 1);
    click(0, 0);
    g_assert_cmpint(gui_count_parts("wall"), ==, 3);
    g_assert_cmpint(gui_count_parts("particle"), ==, 3);
}

static void test_wall_freehand(void)
{
    gui_start_level("%s", "");
    gui_key("w");
    gui_click("DjCanvas > GtkListBoxRow:Freehand > GtkSwitch");
    gui_move(gui_at(-2, 1));
    gui_press(1);
    for (int i = 1; i <= 30; i++)
        gui_move(gui_at(-2 * cos(i * DJ_PI / 30), 1 - 2 * sin(i * DJ_PI / 30)));
    gui_release(1);
    gui_screenshot("editing-freehand", NULL);

    /* The pointer's own path turns by 6° at each of its 29 bends. */
    const DjLevel *level = gui_level();
    DjVec heading = {0, -1};
    g_assert_cmpint(gui_count_parts("wall"), <, 60);
    dj_level_foreach(level, slot) {
        const DjPart *wall = dj_level_get(level, slot);
        if (dj_part_is_particle(wall))
            continue;
        DjVec along = dj_vec_unit(dj_vec_sub(dj_particle_at(level, dj_end_slot(level, wall, 1)),
                                             dj_particle_at(level, dj_end_slot(level, wall, 0))));
        g_assert_cmpfloat(dj_vec_dot(along, heading), >, cos(9 * DJ_DEGREE));
        heading = along;
    }
    dj_level_foreach(level, slot)
        if (dj_part_is_particle(dj_level_get(level, slot)))
            assert_near(dj_vec_distance(dj_particle_at(level, slot), dj_vec(0, 1)), 2, 0.03);
}

static void test_escape_leaves_no_trace(void)
{
    gui_start_level(BEAM);
    const char *before = gui_level_xml();

    gui_key("r");
    gui_begin_drag(gui_at(1, 1), gui_at(2, 2));
    gui_key("Escape");
    gui_release(1);
    gui_key("w");
    click(0, 0);
    click(1, 0);
    gui_key("Escape d");
    click(-1, 1);
    click(0, 2);
    gui_key("Escape n");
    click(2, 2);
    gui_key("Escape");
    assert_level_is(before);
    g_assert_cmpstr(gui_property("@win.undo", "sensitive"), ==, "false");
    gui_key("Escape");
    g_assert_cmpstr(gui_property("DjCanvas", "tool"), ==, "select");
}

static void test_keyboard_alone(void)
{
    gui_start_level("%s", "");
    gui_move(gui_at(0, 1));
    gui_key("r Up Return shift+Right Return");
    g_assert_cmpstr(dj_part_on(selected_part(), 0), ==, particle_at(0, 1.25));
    g_assert_cmpstr(dj_part_on(selected_part(), 1), ==, particle_at(1, 1.25));

    gui_command("Build zone");
    gui_key("Up Return shift+Up shift+Right Return");
    assert_xml("from=\"1 1.5\" to=\"2 2.5\"");
}

static void test_stamp_options(void)
{
    gui_start_level("<particle id='axle' at='1 0' fixed='true'/>");
    gui_click("DjPalette > #wheel");
    gui_enter("DjCanvas > GtkListBoxRow:Radius > GtkText", "0.75");
    gui_move(gui_at(1, 0));
    gui_screenshot("editing-stamp", NULL);
    click(1, 0);

    const DjLevel *level = gui_level();
    g_assert_cmpstr(ids_of(level, dj_select_connected(level, &(int){DJ_FIRST_SLOT}, 1)), ==,
                    all_ids(level));
    g_autoptr(GArray) all = dj_slots_from(level, 0);
    assert_near(dj_box_size(dj_edit_extent(level, DJ_SLOTS(all))).x, 1.5, 0.1);
}

static void test_ragdoll(void)
{
    gui_start_level("%s", "");
    gui_look_at(0, 1, 160);
    gui_key("g");
    g_assert_cmpstr(gui_property("DjCanvas > GtkExpander", "expanded"), ==, "false");
    click(0, 0);
    gui_key("v Escape");

    /* Inside the group, a joint that is dragged poses the body instead of stretching it. */
    const DjLevel *before = gui_level();
    const DjPart *forearm = test_part(before, "limb5");
    DjVec elbow = dj_end_at(before, forearm, 0), hand = dj_end_at(before, forearm, 1);
    gui_double_click(gui_at(hand.x, hand.y));
    drag(hand.x, hand.y, 0.45, 1.65);
    const DjLevel *after = gui_level();
    assert_near(dj_end_at(after, forearm, 1).y, 1.65, 0.02);
    assert_near(dj_vec_distance(dj_end_at(after, forearm, 0), dj_end_at(after, forearm, 1)),
                dj_vec_distance(elbow, hand), 1e-4);
}

static void test_pose(void)
{
    gui_start_level("<particle id='s' at='0 0' fixed='true'/><particle id='e' at='0.6 -0.8'/>"
                    "<particle id='h' at='1.2 0'/><rod id='upper' on='s e'/>"
                    "<rod id='lower' on='e h'/>");
    gui_key("o");
    drag(1.2, 0, 1, 1);
    assert_near(dj_vec_distance(dj_part_vector(test_part(gui_level(), "e"), "at"), dj_vec(1, 0)), 0,
                0.03);
}

static void test_jewel_sits_in_a_limb(void)
{
    gui_start_level(BEAM);
    gui_key("j");
    click(0.3, 1);
    assert_xml("in-ref=\"beam\"");
}

static void test_stroke(void)
{
    gui_start_level("%s", "");
    gui_click("DjPalette > #balloon");
    gui_move(gui_at(1, 1));
    gui_press(1);
    for (int i = 1; i <= 24; i++)
        gui_move(gui_at(cos(i * DJ_PI / 12), 1 + sin(i * DJ_PI / 12)));
    gui_release(1);

    const DjLevel *level = gui_level();
    const DjPart *ring = selected_part();
    int count = dj_part_n_on(ring);
    g_assert_cmpint(count, >, 8);
    for (int i = 0; i < count; i++)
        assert_near(
            dj_vec_distance(dj_end_at(level, ring, i), dj_end_at(level, ring, (i + 1) % count)),
            2 * sin(DJ_PI / count), 0.03);
}

static void test_file_tool(void)
{
    const char *first = test_file("été.txt", "sun"), *second = test_file("rain.TXT", "rain");

    gui_setenv("DEJEWELED_PLUGIN_PATH", g_test_get_filename(G_TEST_BUILT, "gui", "poster", NULL));
    const char *path = gui_start_level("%s", "");
    gui_drop_file(first, gui_at(1, 2));
    gui_wait(gui_count_parts("test.poster") == 1);
    g_assert_cmpstr(gui_property("DjCanvas", "tool"), ==, "select");

    gui_click("DjPalette > #poster");
    click(-1, 0);
    gui_choose_file(second);
    gui_wait(gui_count_parts("test.poster") == 2);
    gui_save(path);
    g_autofree char *saved = test_read(path);
    assert_contains(saved, "at=\"1 2\"");
    assert_contains(saved, "text-file=\"été.txt\"");
    assert_contains(saved, "at=\"-1 0\"");
    assert_contains(saved, "text-file=\"rain.TXT\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/draw/snapping", test_snapping);
    gui_add("/editing/draw/weld-and-split", test_weld_and_split);
    gui_add("/editing/draw/wall-polyline", test_wall_polyline);
    gui_add("/editing/draw/wall-freehand", test_wall_freehand);
    gui_add("/editing/draw/escape-leaves-no-trace", test_escape_leaves_no_trace);
    gui_add("/editing/draw/keyboard-alone", test_keyboard_alone);
    gui_add("/editing/draw/stamp-options", test_stamp_options);
    gui_add("/editing/draw/ragdoll", test_ragdoll);
    gui_add("/editing/draw/pose", test_pose);
    gui_add("/editing/draw/jewel", test_jewel_sits_in_a_limb);
    gui_add("/editing/draw/stroke", test_stroke);
    gui_add("/editing/draw/file-tool", test_file_tool);
    return gui_run();
}
