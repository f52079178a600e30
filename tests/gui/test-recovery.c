/* Autosave, and recovery after the editor is killed. */
#include "steps.h"

#define OFFER "AdwMessageDialog:Recover Unsaved Changes?"
#define KILLS (g_test_slow() ? 50 : 5)

/* The parts in all recovery copies together, each of which must be whole. */
static int count_autosaved_parts(void)
{
    g_autofree char *root = g_build_filename(gui_home(), ".local/state/dejeweled/recovery", NULL);
    g_autoptr(GDir) dir = g_dir_open(root, 0, NULL);
    int count = 0;

    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(root, name, "unsaved.djlevel", NULL);
        g_autoptr(DjLevel) level = dj_level_load(test_registry(), path, NULL);
        count += level ? dj_level_n_parts(level) : 0;
    }
    return count;
}

static const char *edit_and_get_killed(void)
{
    gui_setting("autosave-interval", "0.1");
    const char *path = gui_start_level(ONE_PARTICLE);

    place_particle(1, 1);
    gui_wait(count_autosaved_parts() == 2);
    gui_kill();
    return path;
}

static void test_recovers_each_tab(void)
{
    gui_setting("autosave-interval", "0.1");
    test_file("sky.png", "picture");
    const char *path = gui_start_level("<acme.backdrop id='sky' image-file='sky.png'/>");

    place_particle(1, 1);
    const char *edited = gui_level_xml();
    gui_key("ctrl+n");
    place_particle(2, 2);
    gui_wait(count_autosaved_parts() == 3);
    gui_kill();

    gui_start(path, NULL);
    assert_contains(gui_text(OFFER), "level.djlevel");
    assert_contains(gui_text(OFFER), "Untitled");
    gui_screenshot("recovery", NULL);
    gui_answer("Recover");
    g_assert_cmpint(count_tabs(), ==, 2);
    if (shows_level("Untitled"))
        gui_key("ctrl+Page_Down");
    g_assert_cmpstr(gui_level_xml(), ==, edited);
    g_assert_true(is_marked_unsaved());
    g_assert_cmpint(count_saved_parts(path), ==, 1);

    gui_save(path);
    gui_wait(count_autosaved_parts() == 1);
    gui_key("ctrl+q");
    gui_answer("Discard");
    gui_wait_exit();
    g_assert_cmpint(count_autosaved_parts(), ==, 0);
}

static void test_offer_stands_until_answered(void)
{
    edit_and_get_killed();
    gui_start(NULL);
    gui_box(OFFER);
    gui_key("Escape ctrl+q");
    gui_wait_exit();

    gui_start(NULL);
    gui_answer("Recover");
    gui_kill();

    gui_start(NULL);
    gui_answer("Discard");
    g_assert_cmpint(count_autosaved_parts(), ==, 0);
}

static void test_undoing_all_leaves_no_copy(void)
{
    gui_setting("autosave-interval", "0.1");
    gui_start_level(ONE_PARTICLE);
    place_particle(1, 1);
    gui_wait(count_autosaved_parts() == 2);
    gui_key("ctrl+z");
    gui_wait(count_autosaved_parts() == 0);
}

static void test_file_changed_since_the_kill(void)
{
    edit_and_get_killed();
    write_level("level.djlevel", "Newer");
    gui_start(NULL);
    gui_answer("Recover");
    g_assert_cmpint(gui_count_parts("particle"), ==, 2);
    gui_wait(gui_exists("~Another program has changed"));
}

/* Each kill falls at a random moment around an autosave. What was seen autosaved is never lost, and
 * nothing is recovered that was not drawn. */
static void test_random_kills(void)
{
    int autosaved = 2, drawn = 2;

    edit_and_get_killed();
    for (int kill = 0; kill < KILLS; kill++) {
        gui_start(NULL);
        gui_answer("Recover");
        g_assert_cmpint(count_tabs(), ==, 1);
        int recovered = gui_count_parts("particle");
        g_assert_cmpint(recovered, >=, autosaved);
        g_assert_cmpint(recovered, <=, drawn);

        int row = kill / 10, column = kill % 10;
        place_particle(-2.5 + 0.5 * column, 3.5 - 0.5 * row);
        autosaved = recovered + 1;
        gui_wait(count_autosaved_parts() == autosaved);
        gui_click_at(gui_at(-2.5 + 0.5 * column, -0.5 - 0.25 * row));
        drawn = autosaved + 1;
        g_usleep((gulong)g_test_rand_int_range(0, 120000));
        gui_kill();
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/recovery/recovers-each-tab", test_recovers_each_tab);
    gui_add("/recovery/offer-stands-until-answered", test_offer_stands_until_answered);
    gui_add("/recovery/undoing-all-leaves-no-copy", test_undoing_all_leaves_no_copy);
    gui_add("/recovery/file-changed-since-the-kill", test_file_changed_since_the_kill);
    gui_add("/recovery/random-kills", test_random_kills);
    return gui_run();
}
