/* Wires, drawn with the pointer and watched in the live pane. */
#include "../paint/quarters.h"
#include "editing.h"

#define CAR \
    "<particle id='w' at='-3 -1' fixed='true'/><particle id='e' at='3 -1' fixed='true'/>" \
    "<wall id='wall1' on='w e' endless='true' friction='1'/>" \
    "<particle id='a' at='-2.5 -0.5'/><particle id='b' at='-0.5 -0.5'/>" \
    "<particle id='c' at='-0.5 0.25'/><particle id='d' at='-2.5 0.25'/>" \
    "<particle id='rear' at='-2.25 -0.6'/><particle id='rear-rim' at='-2.25 -0.2'/>" \
    "<particle id='front' at='-0.75 -0.6'/><particle id='front-rim' at='-0.75 -0.2'/>" \
    "<polygon id='polygon1' on='a b c d' carries-ref='rear front'/><disc id='disc1' on='rear " \
    "rear-rim' friction='1'/>" \
    "<disc id='disc2' on='front front-rim'/><motor id='motor' on='rear d rear-rim' speed='180'/>"

static void take_tool(const char *name)
{
    g_autofree char *selector = g_strconcat("DjPalette > #", name, NULL);

    gui_click(selector);
}

static void test_two_clicks_drive_a_car(void)
{
    const char *path = gui_start_level(CAR);

    take_tool("drive");
    click(-2.25, -0.6);
    g_assert_cmpint(gui_count_parts("key"), ==, 1);
    g_assert_cmpint(gui_count_parts("wire"), ==, 1);
    gui_click_at(gui_in("DjLivePane", 2, 3));
    gui_key_down("Right");
    int pressed_at = gui_frame();
    gui_wait(gui_frame() > pressed_at + 30);
    gui_screenshot("wires-driving", NULL);
    gui_key_up("Right");

    /* 180°/s on a wheel of 0.4 m. */
    g_autoptr(DjWorld) world = saved_world(path);
    dj_world_add_input(world, &(DjInput){.action = "key-right", .value = 1});
    test_run(world, 2);
    assert_near(dj_actor_velocity(test_actor(world, "front"), 0).x, 0.4 * DJ_PI, 0.03);

    gui_click("#undo_button");
    g_assert_cmpint(gui_count_parts("key") + gui_count_parts("wire"), ==, 0);
}

static void assert_selected_wire(const char *from, const char *to, const char *input)
{
    g_assert_cmpstr(dj_part_get(selected_part(), "from-ref").refs[0], ==, from);
    g_assert_cmpstr(dj_part_get(selected_part(), "to-ref").refs[0], ==, to);
    g_assert_cmpstr(dj_part_text(selected_part(), "input"), ==, input);
}

static void test_dragging(void)
{
    gui_start_level(CAR
                    "<timer id='timer' at='-2 3' repeats='true'/><counter id='counter' at='0 3'/>"
                    "<key id='key' at='-1 2'/><goal id='goal' from='1.5 0' to='2.5 2'/>");
    take_tool("wire");
    drag(-2, 3, 0, 3);
    assert_selected_wire("timer", "counter", "in");
    /* Two clicks do as well, and anywhere in an area will do. */
    click(0, 3);
    click(2, 1);
    assert_selected_wire("counter", "goal", "active");

    /* Neither a drag to nowhere nor one from what has no output makes a wire. */
    drag(-1, 2, 0.5, 1);
    drag(-1.5, 0, 0, 3);
    g_assert_cmpint(gui_count_parts("wire"), ==, 2);

    drag(-1, 2, 0, 3);
    assert_selected_wire("key", "counter", "in");
    gui_click("DjSidePanel > #input > GtkDropDown");
    gui_click("GtkPopover > Reset");
    gui_wait(g_str_equal(dj_part_text(selected_part(), "input"), "reset"));
    gui_screenshot("wires-drawn", NULL);

    take_tool("select");
    click(0, 3);
    assert_selection("counter");
    gui_wait(gui_says("#wires_section", "key → counter: Reset"));
    gui_screenshot("wires-listed", NULL);
    gui_click("#wires_section > ~counter → goal");
    assert_selected_wire("counter", "goal", "active");
    click(0, 3);
    gui_key("Delete");
    g_assert_cmpint(gui_count_parts("wire"), ==, 0);
}

/* A hub is a particle, which a wire could release, but whoever aims there means the motor. */
static void test_aiming_at_a_hub(void)
{
    gui_start_level(CAR "<key id='key' at='-1 2'/>");
    take_tool("wire");
    drag(-1, 2, -2.25, -0.6);
    assert_selected_wire("key", "motor", "speed");
    drag(-1, 2, -0.75, -0.6);
    assert_selected_wire("key", "front", "release");
}

static void test_aiming_through_pictures(void)
{
    write_quarters(64, 64);
    gui_start_level(CAR "<key id='key' at='-1 2'/><goal id='goal' from='1 0' to='2 1'/>"
                        "<picture id='tyre' image-file='quarters.png' from='-2.65 -0.6' "
                        "to='-1.85 -0.6' rides-ref='disc1'/>"
                        "<picture id='barn' image-file='quarters.png' from='0.5 1' to='2.5 1'/>");
    take_tool("drive");
    click(-2.1, -0.9);
    assert_xml("to-ref=\"motor\" input=\"speed\"");

    take_tool("wire");
    drag(-1, 2, -2.25, -0.6);
    assert_selected_wire("key", "motor", "speed");
    drag(-1, 2, 1.5, 0.5);
    assert_selected_wire("key", "goal", "active");
    drag(-1, 2, 1.5, 1.5);
    assert_selected_wire("key", "barn", "cell");
    click(-1, 2);
    click_holding("alt", -2.1, -0.9);
    assert_selected_wire("key", "tyre", "cell");
}

/* Each sound is played from a temporary file, which stays open while its voice is kept. */
static int count_voices(void)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/fd", gui_pid());
    g_autoptr(GDir) descriptors = g_dir_open(folder, 0, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const char *name; (name = g_dir_read_name(descriptors));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *file = g_file_read_link(path, NULL);

        if (file && strstr(file, "dejeweled-sound-"))
            g_hash_table_add(files, g_steal_pointer(&file));
    }
    return (int)g_hash_table_size(files);
}

static void test_sounds(void)
{
    g_autoptr(GFile) waltz =
        g_file_new_for_path(test_source_path("data/packs/bright-ideas/tune/waltz.wav"));
    g_autoptr(GFile) copy = g_file_new_for_path(test_path("waltz.wav"));

    g_assert_true(g_file_copy(waltz, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
    gui_start_level("<timer id='t' at='0 2' delay='0.3' repeats='true'/>"
                    "<sound id='s' at='2 2' sound-file='waltz.wav'/>"
                    "<wire id='w' from-ref='t' to-ref='s' input='play'/>");
    gui_wait(count_voices() > 0);
    gui_command("Mute");
    gui_wait(count_voices() == 0);
    gui_command("Mute");
    gui_wait(count_voices() > 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/wires/two-clicks", test_two_clicks_drive_a_car);
    gui_add("/wires/dragging", test_dragging);
    gui_add("/wires/hub", test_aiming_at_a_hub);
    gui_add("/wires/pictures", test_aiming_through_pictures);
    gui_add("/wires/sounds", test_sounds);
    return gui_run();
}
