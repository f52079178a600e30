/* Opening and saving, and all that could lose work on the way. */
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <utime.h>

#include "steps.h"

#define DIALOG "AdwMessageDialog"

static void test_undo_and_redo(void)
{
    gui_start_level(ONE_PARTICLE);
    g_assert_cmpstr(gui_property("#undo_button", "sensitive"), ==, "false");
    place_particle(1, 1);
    g_assert_true(is_marked_unsaved());
    gui_click("#undo_button");
    g_assert_cmpint(gui_count_parts("particle"), ==, 1);
    g_assert_false(is_marked_unsaved());
    gui_key("ctrl+shift+z");
    g_assert_cmpint(gui_count_parts("particle"), ==, 2);
    g_assert_true(is_marked_unsaved());
    g_assert_cmpstr(gui_property("#redo_button", "sensitive"), ==, "false");
}

static void test_saving_ends_a_drag(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);
    const char *before = gui_level_xml();

    gui_begin_drag(gui_at(0, 0), gui_at(1, 1));
    gui_save(path);
    gui_release(1);
    g_autofree char *saved = test_read(path);
    g_assert_cmpstr(saved, ==, before);
    g_assert_cmpstr(gui_level_xml(), ==, before);
}

static void test_saving_takes_what_is_typed(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    gui_click("DjSidePanel > GtkListBoxRow:Title > GtkText");
    gui_type("Not entered");
    g_assert_cmpstr(dj_level_title(gui_save(path)), ==, "Not entered");
}

static void test_closing_a_tab_asks(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    place_particle(1, 1);
    gui_key("ctrl+w");
    gui_answer("Cancel");
    g_assert_cmpint(gui_count_parts("particle"), ==, 2);
    gui_key("ctrl+w");
    gui_answer("Discard");
    gui_box("DjStartPage");
    g_assert_cmpint(count_saved_parts(path), ==, 1);

    gui_open(path);
    place_particle(1, 1);
    gui_key("ctrl+w");
    gui_answer("Save");
    gui_box("DjStartPage");
    g_assert_cmpint(count_saved_parts(path), ==, 2);
}

static void test_quitting_asks_about_each_tab(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    place_particle(1, 1);
    gui_key("ctrl+n");
    place_particle(1, 1);
    gui_key("ctrl+q");
    gui_answer("Save");
    gui_wait(gui_exists(DIALOG ":~Untitled"));
    g_assert_cmpint(count_saved_parts(path), ==, 2);

    /* Backing out of the file chooser backs out of quitting. */
    gui_answer("Save");
    gui_click("GtkFileChooserDialog > Cancel");
    gui_wait(!gui_exists("GtkFileChooserDialog"));
    g_assert_true(is_marked_unsaved());

    gui_click("DjWindow > GtkWindowControls > .close");
    gui_answer("Save");
    gui_box("GtkFileChooserDialog");
    gui_choose_file(test_path("second.djlevel"));
    gui_wait_exit();
    g_assert_cmpint(count_saved_parts(test_path("second.djlevel")), ==, 1);
}

static void test_typed_name_gets_its_extension(void)
{
    const char *other = write_level("other.djlevel", "Other");

    gui_start_level(ONE_PARTICLE);
    place_particle(1, 1);
    save_as(test_path("other"));
    gui_answer("Cancel");
    g_assert_cmpint(count_saved_parts(other), ==, 1);
    save_as(test_path("other"));
    gui_answer("Replace");
    gui_wait(!is_marked_unsaved());
    g_assert_cmpint(count_saved_parts(other), ==, 2);
}

static void assert_picture_resolves(const char *path)
{
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), path, NULL);
    const char *asset = dj_part_text(test_part(level, "sky"), "image-file");
    g_autoptr(GBytes) picture = dj_level_read_asset(level, asset, NULL);

    g_assert_false(g_path_is_absolute(asset));
    g_assert_nonnull(picture);
}

static void test_save_as_keeps_assets(void)
{
    const char *elsewhere = write_level("far/away/level.djlevel", "Old");

    test_file("sky.png", "picture");
    gui_start_level("<acme.backdrop id='sky' image-file='sky.png'/>");
    save_as(elsewhere);
    gui_wait(gui_says("#title", "far/away"));
    assert_picture_resolves(elsewhere);

    place_particle(1, 1);
    gui_save(elsewhere);
    assert_picture_resolves(elsewhere);
    gui_command("Reload from Disk");
    save_as(test_path("far/back.djlevel"));
    gui_wait(gui_says("#title", "back.djlevel"));
    assert_picture_resolves(test_path("far/back.djlevel"));
}

/* Tries to save, which must fail and lose nothing. The dialog is left open. */
static void assert_save_fails(const char *path, const char *reason)
{
    g_autofree char *before = test_read(path);

    gui_key("ctrl+s");
    assert_contains(gui_text(DIALOG), "Could Not Save the Level");
    assert_contains(gui_text(DIALOG), reason);
    g_autofree char *after = test_read(path);
    g_assert_cmpstr(after, ==, before);
    g_assert_true(is_marked_unsaved());
}

static void test_read_only_folder(void)
{
    const char *path = write_level("locked/level.djlevel", "Locked");

    gui_start(path, NULL);
    place_particle(1, 1);
    g_chmod(test_path("locked"), 0555);
    assert_save_fails(path, "Permission denied");
    g_chmod(test_path("locked"), 0755);
    gui_answer("Save Elsewhere…");
    gui_choose_file(test_path("rescued.djlevel"));
    gui_wait(!is_marked_unsaved());
    g_assert_cmpint(count_saved_parts(test_path("rescued.djlevel")), ==, 2);
}

static void limit_file_size(rlim_t bytes)
{
    g_assert_cmpint(prlimit(gui_pid(), RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}, NULL),
                    ==, 0);
}

static void test_disk_fills_midway(void)
{
    /* The limit is above any log that the editor's messages may be going to. */
    g_autofree char *filler = g_strnfill(2000000, 'x');
    const char *path = gui_start_level("<acme.note id='long' text='%s'/>", filler);

    limit_file_size(1000000);
    place_particle(1, 1);
    gui_wait(gui_exists("~Autosave failed"));
    assert_save_fails(path, "File too large");
    gui_answer("Cancel");

    limit_file_size(RLIM_INFINITY);
    g_assert_cmpint(dj_level_n_parts(gui_save(path)), ==, 2);
}

static void change_on_disk(const char *path)
{
    g_assert_true(g_file_set_contents(
        path, "<level version='1' title='Theirs'><particle id='theirs' at='2 2'/></level>", -1,
        NULL));
    gui_wait(gui_exists("~Another program has changed"));
}

static void test_reload_changed_file(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    place_particle(1, 1);
    gui_save(path);
    place_particle(2, 1);
    g_assert_false(gui_exists("#banner_label"));
    const char *mine = gui_level_xml();

    change_on_disk(path);
    gui_screenshot("changed-on-disk", NULL);
    gui_click("#reload_button");
    g_assert_true(shows_level("Theirs"));
    g_assert_cmpint(dj_level_n_parts(gui_level()), ==, 1);
    g_assert_false(is_marked_unsaved());
    gui_wait(!gui_exists("#banner_label"));

    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, mine);
    g_assert_true(is_marked_unsaved());
}

static void test_saving_over_a_changed_file_asks(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    place_particle(1, 1);
    change_on_disk(path);
    gui_key("ctrl+s");
    gui_answer("Cancel");
    g_assert_cmpint(count_saved_parts(path), ==, 1);
    gui_key("ctrl+s");
    gui_answer("Overwrite");
    gui_wait(!is_marked_unsaved());
    g_assert_cmpint(count_saved_parts(path), ==, 2);

    change_on_disk(path);
    gui_click("Keep This Version");
    g_assert_true(is_marked_unsaved());
    g_assert_cmpint(dj_level_n_parts(gui_save(path)), ==, 2);
}

static void test_deleted_file_is_unsaved(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    g_unlink(path);
    gui_wait(gui_exists("~has been moved or deleted"));
    g_assert_true(is_marked_unsaved());
    g_assert_cmpint(dj_level_n_parts(gui_save(path)), ==, 1);
    gui_wait(!gui_exists("#banner_label"));
}

static void test_bad_file_names_its_line(void)
{
    const char *bad = test_file("bad.djlevel", "<level version='1'>\n<particle id='a'/></level>");

    gui_start(bad, write_level("good.djlevel", "Good"), test_path("absent.djlevel"), NULL);
    assert_contains(gui_text(DIALOG), "bad.djlevel:2: ");
    assert_contains(gui_text(DIALOG), "absent.djlevel");
    gui_answer("Close");
    g_assert_true(shows_level("Good"));
}

static void test_folder_of_any_script(void)
{
    const char *path = write_level("développement 日本/départ.djlevel", "<b>R&D</b>");
    const char *copy = test_path("développement 日本/写し_1.djlevel");
    const char *pack = test_path("développement 日本/écrin.djpack");

    gui_start(NULL);
    gui_key("ctrl+o");
    gui_choose_file(path);
    gui_wait(shows_level("<b>R&D</b>"));
    place_particle(1, 1);
    save_as(copy);
    gui_wait(!is_marked_unsaved());
    gui_key("ctrl+w");

    gui_click("#open_button");
    gui_click("GtkPopover > 写し_1.djlevel in développement 日本");
    g_assert_cmpint(gui_count_parts("particle"), ==, 2);
    gui_key("ctrl+e");
    gui_click("#accept_button");
    gui_choose_file(pack);
    gui_wait(gui_exists("Exported “écrin.djpack”."));
    g_auto(TestResult) result = test_cli("verify", pack, NULL);
    g_assert_cmpint(result.status, ==, 0);
}

/* Draws, saves and exports as JSON. Gives the bytes of both files. */
static char *draw_and_write(void)
{
    const char *path = gui_start_level("<particle id='first' at='0.25 1.5' mass='2.5'/>");

    gui_key("r");
    gui_drag(gui_at(0.25, 1.5), gui_at(1.5, 2.5));
    gui_save(path);
    gui_key("ctrl+e");
    gui_click("DjJobDialog > #format_row");
    gui_click("GtkPopover > ~JSON");
    gui_click("#accept_button");
    gui_choose_file(test_path("level.json"));
    gui_wait(g_file_test(test_path("level.json"), G_FILE_TEST_EXISTS));
    gui_kill();

    g_autofree char *level = test_read(path);
    g_autofree char *json = test_read(test_path("level.json"));
    g_unlink(test_path("level.json"));
    return g_strconcat(level, json, NULL);
}

static void test_german_locale_writes_the_same_bytes(void)
{
    g_autofree char *plain = draw_and_write();

    if (!gui_use_german())
        return;
    g_autofree char *german = draw_and_write();
    assert_contains(german, "mass=\"2.5\"");
    g_assert_cmpstr(german, ==, plain);
}

/* Saving looks at the disk at once, and would ask before overwriting a changed file. */
static void test_same_contents_are_no_change(void)
{
    const char *path = gui_start_level(ONE_PARTICLE);

    place_particle(1, 1);
    g_assert_cmpint(g_utime(path, NULL), ==, 0);
    g_assert_cmpint(dj_level_n_parts(gui_save(path)), ==, 2);

    g_autofree char *saved = test_read(path);
    change_on_disk(path);
    g_assert_true(g_file_set_contents(path, saved, -1, NULL));
    gui_wait(!gui_exists("#banner_label"));
    g_assert_false(is_marked_unsaved());
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/files/undo-and-redo", test_undo_and_redo);
    gui_add("/files/saving-ends-a-drag", test_saving_ends_a_drag);
    gui_add("/files/saving-takes-what-is-typed", test_saving_takes_what_is_typed);
    gui_add("/files/closing-a-tab-asks", test_closing_a_tab_asks);
    gui_add("/files/quitting-asks-about-each-tab", test_quitting_asks_about_each_tab);
    gui_add("/files/typed-name-gets-its-extension", test_typed_name_gets_its_extension);
    gui_add("/files/save-as-keeps-assets", test_save_as_keeps_assets);
    gui_add("/files/read-only-folder", test_read_only_folder);
    gui_add("/files/disk-fills-midway", test_disk_fills_midway);
    gui_add("/files/reload-changed-file", test_reload_changed_file);
    gui_add("/files/saving-over-a-changed-file-asks", test_saving_over_a_changed_file_asks);
    gui_add("/files/deleted-file-is-unsaved", test_deleted_file_is_unsaved);
    gui_add("/files/bad-file-names-its-line", test_bad_file_names_its_line);
    gui_add("/files/folder-of-any-script", test_folder_of_any_script);
    gui_add("/files/german-locale", test_german_locale_writes_the_same_bytes);
    gui_add("/files/same-contents-are-no-change", test_same_contents_are_no_change);
    return gui_run();
}
