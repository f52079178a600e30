/* Making, placing, editing and unlinking a prefab in the window. */
#include <stdio.h>

#include "editing.h"

static const char *prefab_beside(const char *level)
{
    g_autofree char *folder = g_path_get_dirname(level);
    char *path = g_build_filename(folder, "prefabs", "Corner.djlevel", NULL);

    g_test_queue_free(path);
    return path;
}

/* Leaves instances whose tips are at (1, 2) and (1, -0.5). */
static const char *start_with_two_instances(void)
{
    const char *path = gui_start_level(CORNER);

    gui_key("ctrl+a");
    make_prefab("Corner");
    gui_click("DjPalette > Corner");
    click(0, -1);
    gui_key("Escape");
    particle_at(1, -0.5);
    return path;
}

static void test_edit_and_follow(void)
{
    g_autofree char *folder = g_path_get_dirname(prefab_beside(start_with_two_instances()));
    g_autofree char *other = g_build_filename(folder, "Other.djlevel", NULL);

    gui_key("v");
    click(0, -1.5);
    gui_wait(gui_says("#prefab_section", "No overrides"));
    gui_screenshot("prefab-instance", NULL);

    gui_click("#prefab_section > Edit");
    gui_wait(dj_level_n_parts(gui_level()) == 5);
    g_assert_false(gui_exists("DjPalette > Corner"));
    gui_look_at(0, 1, 80);
    drag(1, 0.5, 2, 1);
    gui_key("ctrl+s ctrl+w");
    gui_wait(gui_exists("~its instances have followed"));
    particle_at(2, 2.5);
    particle_at(2, 0);
    gui_screenshot("prefab-followed", NULL);

    gui_key("ctrl+z");
    particle_at(1, 2);

    /* Other news from the folder leaves that undone. */
    g_assert_true(g_file_set_contents(other, "<level version='1'>" CORNER "</level>", -1, NULL));
    gui_wait(gui_exists("DjPalette > Other"));
    particle_at(1, 2);
}

static void test_override_revert_and_unlink(void)
{
    const char *prefab = prefab_beside(start_with_two_instances());
    const char *linked = gui_level_xml();

    gui_key("v Escape");
    gui_double_click(gui_at(1, 2));
    gui_enter("GtkListBoxRow:Mass > GtkText", "4");
    gui_wait(gui_says("#prefab_section", "c: Mass"));
    gui_screenshot("prefab-override", NULL);
    gui_click("#prefab_section > Revert");
    assert_level_is(linked);

    gui_click("#prefab_section > Unlink");
    gui_wait(!gui_exists("#prefab_section"));

    g_autofree char *stored = test_read(prefab);
    g_autoptr(GString) changed = g_string_new(stored);
    g_assert_cmpint(g_string_replace(changed, "at=\"1 0.5\"", "at=\"2 1\"", 0), ==, 1);
    g_assert_true(g_file_set_contents(prefab, changed->str, -1, NULL));
    gui_wait(gui_exists("~its instances have followed"));
    particle_at(2, 0);
    particle_at(1, 2);
}

static void test_follows_on_opening(void)
{
    test_file("prefabs/toy.djlevel",
              "<level version='1'><particle id='b' at='0 0' mass='5'/></level>");
    gui_start(test_file("one.djlevel",
                        "<level version='1'><prefab name='toy' source-file='prefabs/toy.djlevel'>"
                        "<particle id='b' at='0 0'/></prefab>"
                        "<particle id='p' at='1 1' prefab-part='toy/1/b'/></level>"),
              NULL);
    gui_wait(gui_exists("~its instances have followed"));
    g_assert_cmpfloat(dj_part_number(test_part(gui_level(), "p"), "mass"), ==, 5);
    gui_key("ctrl+z");
    g_assert_cmpfloat(dj_part_number(test_part(gui_level(), "p"), "mass"), ==, 1);
}

static void test_missing(void)
{
    const char *path = start_with_two_instances();

    g_assert_cmpint(remove(prefab_beside(path)), ==, 0);
    gui_wait(!gui_exists("DjPalette > Corner"));
    gui_key("v Escape Escape");
    gui_wait(gui_exists("~the prefab “Corner” cannot be followed"));
    gui_screenshot("prefab-missing", NULL);
    g_assert_cmpint(dj_level_n_parts(gui_save(path)), ==, 10);
}

static void test_saved_elsewhere(void)
{
    const char *prefab = test_file("project/prefabs/Dot.djlevel",
                                   "<level version='1'><particle id='p' at='0 0'/></level>");
    g_autofree char *xml =
        g_strdup_printf("<level version='1'><prefab name='Dot' source-file='%s'><particle id='p' "
                        "at='0 0'/></prefab>"
                        "<particle id='p' at='0 1' prefab-part='Dot/1/p'/></level>",
                        prefab);

    gui_start(test_file("project/one.djlevel", xml), NULL);
    save_as(test_path("project/two.djlevel"));
    gui_wait(gui_says("#title", "two"));
    assert_xml("prefab-part");

    save_as(test_path("three.djlevel"));
    gui_wait(gui_exists("~it is unlinked"));
    gui_wait(gui_says("DjChecksList", "No problems found"));
    g_assert_false(gui_says("#title", "•"));

    g_autofree char *saved = test_read(test_path("three.djlevel"));
    assert_contains(saved, "<particle id=\"p\" at=\"0 1\"/>");
    g_assert_null(strstr(saved, "prefab"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/prefabs/edit-and-follow", test_edit_and_follow);
    gui_add("/prefabs/override-revert-and-unlink", test_override_revert_and_unlink);
    gui_add("/prefabs/follows-on-opening", test_follows_on_opening);
    gui_add("/prefabs/missing", test_missing);
    gui_add("/prefabs/saved-elsewhere", test_saved_elsewhere);
    return gui_run();
}
