/* The Import and Export dialogs, projects, and packs that are opened for editing. */
#include <dejeweled/pack.h>
#include <glib/gstdio.h>

#include "steps.h"

#define DIALOG "DjJobDialog"
#define SVG_START "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='400'>"
#define TRIANGLE "<polygon points='0,0 300,0 300,200'/>"
/* Nothing moves the particle into the area. */
#define HOPELESS \
    ONE_PARTICLE "<goal id='far' from='2 2' to='3 3' parts-ref='first'/><rules time-limit='1'/>"

static void start_import(const char *svg)
{
    gui_key("ctrl+i");
    gui_choose_file(test_file("drawing.svg", svg));
    assert_contains(gui_text(DIALOG " > #format_row"), "SVG");
}

static void export_to(const char *path)
{
    gui_click(DIALOG " > #accept_button");
    gui_choose_file(path);
}

static void test_import_is_one_edit(void)
{
    gui_start_level(ONE_PARTICLE);
    const char *before = gui_level_xml();

    start_import(SVG_START TRIANGLE "</svg>");
    gui_screenshot("import", NULL);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click("#accept_button");
    gui_wait(!gui_exists(DIALOG));
    g_assert_cmpint(count_tabs(), ==, 1);
    g_assert_cmpint(gui_count_parts("wall"), ==, 3);
    g_auto(GStrv) selected = g_strsplit(gui_selection(), " ", -1);
    g_assert_cmpint(g_strv_length(selected), ==, 6);

    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, before);
}

static void test_import_as_new_level_with_notes(void)
{
    gui_start_level(ONE_PARTICLE);
    start_import(SVG_START TRIANGLE "<text>Hello</text></svg>");
    pick("Into", "A new level");
    gui_click("#accept_button");
    assert_contains(gui_text("#result_heading"), "with Notes");
    assert_contains(gui_text("#result_text"), "text");
    gui_click(DIALOG " > Close");
    g_assert_cmpint(count_tabs(), ==, 2);
    g_assert_true(shows_level("drawing"));
    g_assert_cmpint(dj_level_n_parts(gui_level()), ==, 6);
}

static void test_failed_import_changes_nothing(void)
{
    gui_start_level(ONE_PARTICLE);
    start_import(SVG_START TRIANGLE "\n<g></svg>");
    gui_click("#accept_button");
    assert_contains(gui_text("#result_text"), "drawing.svg:2");
    gui_key("Escape Escape");
    gui_wait(!gui_exists(DIALOG));
    g_assert_false(is_marked_unsaved());
}

/* Saving must never write a level over the file that was imported. */
static void test_opened_format_has_no_file(void)
{
    gui_start(test_file("drawing.svg", SVG_START TRIANGLE "<text>Hello</text></svg>"), NULL);
    g_assert_cmpint(gui_count_parts("wall"), ==, 3);
    gui_click("Details");
    assert_contains(gui_text("AdwMessageDialog"), "text");
    gui_answer("Close");
    gui_key("ctrl+s");
    g_assert_cmpstr(gui_text("GtkFileChooserEntry"), ==, "drawing.djlevel");
}

static void test_export_takes_its_options(void)
{
    const char *path = test_path("picture.png");

    gui_start_level(ONE_PARTICLE);
    gui_click("@win.export");
    pick("Format", "PNG picture");
    gui_enter(DIALOG " > GtkListBoxRow:Width > GtkText", "321");
    gui_screenshot("export", NULL);
    export_to(path);
    assert_contains(gui_text("#result_heading"), "with Notes");
    gui_key("Escape");
    cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_image_surface_get_width(picture), ==, 321);
    cairo_surface_destroy(picture);

    gui_key("ctrl+e");
    assert_contains(gui_text(DIALOG " > #format_row"), "PNG");
}

static void test_export_can_be_cancelled(void)
{
    const char *path = test_file("run.gif", "old");

    gui_start_level("<particle id='a' at='0 0' fixed='true'/><particle id='b' at='1 0'/>"
                    "<rod id='arm' on='a b'/><physics substeps='1000'/>");
    gui_key("ctrl+e");
    pick("Format", "Animated GIF");
    gui_enter(DIALOG " > GtkListBoxRow:Length > GtkText", "60");
    gui_enter(DIALOG " > GtkListBoxRow:Width > GtkText", "2000");
    gui_enter(DIALOG " > GtkListBoxRow:Height > GtkText", "2000");
    export_to(path);
    gui_wait(g_ascii_strtod(gui_property("#progress_bar", "fraction"), NULL) > 0);
    gui_click(DIALOG " > Cancel");
    gui_box("#options_page");
    g_autofree char *contents = test_read(path);
    g_assert_cmpstr(contents, ==, "old");
}

static void test_failed_export_says_why(void)
{
    gui_start_level(ONE_PARTICLE);
    g_mkdir(test_path("locked"), 0555);
    gui_key("ctrl+e");
    export_to(test_path("locked/level.djpack"));
    assert_contains(gui_text("#result_text"), "Permission denied");
    g_assert_false(gui_exists("#override_button"));
}

static void test_unproven_pack_needs_an_override(void)
{
    const char *path = test_path("hopeless.djpack");

    gui_start_level(HOPELESS);
    gui_key("ctrl+e");
    export_to(path);
    assert_contains(gui_text("#result_text"), "level.djlevel");
    gui_screenshot("unproven", NULL);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    gui_click("#override_button");
    gui_wait(g_file_test(path, G_FILE_TEST_EXISTS));
}

static const char *write_project(void)
{
    write_level("source/one.djlevel", "One");
    write_level("source/two.djlevel", "Two");
    return test_file("source/pair.djproject",
                     "<project version='1' title='Pair'><level file='one.djlevel'/>"
                     "<level file='two.djlevel'/></project>");
}

static void test_private_file_needs_including(void)
{
    const char *path = test_path("out.djpack");

    test_file("notes.txt", "private");
    gui_start(test_file("a.djlevel", "<level version='1'><particle id='a' at='0 0' "
                                     "note-file='notes.txt'/></level>"),
              NULL);
    gui_key("ctrl+e");
    pick("Format", "Dejeweled pack");
    export_to(path);
    assert_contains(gui_text("#result_text"), "notes.txt: no property declares");
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    gui_screenshot("export-include", NULL);
    gui_click("#include_button");
    gui_wait(!gui_exists(DIALOG));
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void test_export_spares_what_was_imported(void)
{
    const char *svg = SVG_START TRIANGLE "</svg>";

    gui_start_level(ONE_PARTICLE);
    start_import(svg);
    gui_click("#accept_button");
    gui_wait(!gui_exists(DIALOG));
    gui_key("ctrl+e");
    pick("Format", "SVG drawing");
    export_to(test_path("drawing.svg"));
    assert_contains(gui_text("#result_text"), "one of its own inputs");

    g_autofree char *kept = test_read(test_path("drawing.svg"));
    g_assert_cmpstr(kept, ==, svg);
}

static void test_foreign_file_gets_the_list(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_key("ctrl+i");
    gui_choose_file(test_file("foreign.xml", "<!DOCTYPE model><model/>"));
    gui_click("#accept_button");
    assert_contains(gui_text("#result_text"), "this is not a format that I read");
}

static void test_pack_holds_unsaved_tabs(void)
{
    const char *path = test_path("pair.djpack");

    write_project();
    gui_start(test_path("source/two.djlevel"), NULL);
    assert_contains(gui_text("#title"), "Pair · level 2 of 2");
    place_particle(1, 1);
    gui_key("ctrl+e");
    export_to(path);
    gui_wait(!gui_exists(DIALOG));

    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), path, NULL);
    g_assert_cmpint(dj_pack_n_levels(pack), ==, 2);
    g_assert_cmpint(dj_level_n_parts(dj_pack_level(pack, 0)), ==, 1);
    g_assert_cmpint(dj_level_n_parts(dj_pack_level(pack, 1)), ==, 2);
}

static void test_pack_opens_for_editing(void)
{
    const char *path = export_pack_to(write_project(), "pair.djpack");

    g_mkdir_with_parents(test_path("work/pair"), 0777);
    gui_start(NULL);
    gui_key("ctrl+o");
    gui_choose_file(path);
    gui_answer("Edit a Copy…");
    gui_choose_file(test_path("work"));
    gui_wait(shows_level("One"));
    assert_contains(gui_text("#title"), "Pair · level 1 of 2");
    g_assert_cmpstr(gui_property("DjSidePanel", "page"), ==, "pack");
    g_assert_true(g_file_test(test_path("work/pair-2"), G_FILE_TEST_IS_DIR));
}

static void test_pack_that_was_zipped_again(void)
{
    const char *path = export_pack_to(write_project(), "pair.djpack");

    g_assert_cmpint(rename(path, test_path("pair.zip")), ==, 0);
    gui_start(test_path("pair.zip"), NULL);
    gui_box("DjPlayerWindow");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/convert/import-is-one-edit", test_import_is_one_edit);
    gui_add("/convert/import-as-new-level-with-notes", test_import_as_new_level_with_notes);
    gui_add("/convert/failed-import-changes-nothing", test_failed_import_changes_nothing);
    gui_add("/convert/opened-format-has-no-file", test_opened_format_has_no_file);
    gui_add("/convert/export-takes-its-options", test_export_takes_its_options);
    gui_add("/convert/export-can-be-cancelled", test_export_can_be_cancelled);
    gui_add("/convert/failed-export-says-why", test_failed_export_says_why);
    gui_add("/convert/unproven-pack-needs-an-override", test_unproven_pack_needs_an_override);
    gui_add("/convert/private-file-needs-including", test_private_file_needs_including);
    gui_add("/convert/export-spares-what-was-imported", test_export_spares_what_was_imported);
    gui_add("/convert/foreign-file-gets-the-list", test_foreign_file_gets_the_list);
    gui_add("/convert/pack-holds-unsaved-tabs", test_pack_holds_unsaved_tabs);
    gui_add("/convert/pack-opens-for-editing", test_pack_opens_for_editing);
    gui_add("/convert/pack-that-was-zipped-again", test_pack_that_was_zipped_again);
    return gui_run();
}
