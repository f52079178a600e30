#include "gui.h"
#include "installed.h"

static void test_from_new_plugin_to_the_pointer(void)
{
    g_autofree char *editor = g_build_filename(install(), "bin", "dejeweled", NULL);

    installed_run("dejeweled-cli new-plugin acme.tie; cd acme.tie; meson setup build; meson "
                  "install -C build");
    gui_setenv("DEJEWELED_TEST_EDITOR", editor);
    gui_setenv("LD_LIBRARY_PATH", NULL);
    const char *path = gui_start_level("<particle id='top' at='0 3' fixed='true'/>");

    gui_click("DjPalette > Tie");
    gui_drag(gui_at(0, 3), gui_at(2, 3));
    gui_wait(gui_count_parts("acme.tie") == 1);
    gui_wait(gui_says("DjInspector", "Length"));
    gui_screenshot("installed-editor", NULL);
    gui_save(path);

    g_auto(GStrv) bob = g_strsplit(
        installed_run("dejeweled-cli simulate '%s' --seconds 0.7 | tail -1", path), ",", -1);
    DjVec at = dj_vec(g_ascii_strtod(bob[2], NULL), g_ascii_strtod(bob[3], NULL));
    assert_near(dj_vec_distance(at, dj_vec(0, 3)), 2, 0.02);
    g_assert_cmpfloat(at.y, <, 2);
}

/* A real install would write outside the test's folder, and one under DESTDIR leaves this out. */
static void test_installing_registers_the_types(void)
{
    g_auto(TestResult) result =
        test_spawn("meson", "install", "--no-rebuild", "--dry-run", "-C", BUILD_ROOT, NULL);

    assert_contains(result.out, "update-mime-database " PREFIX "/share/mime");
    assert_contains(result.out, "update-desktop-database -q " PREFIX "/share/applications");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/install/new-plugin-to-pointer", test_from_new_plugin_to_the_pointer);
    gui_add("/install/registers-the-types", test_installing_registers_the_types);
    return gui_run();
}
