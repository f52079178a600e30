/* The editor's process: its surroundings, its start and end, and the line to its probe. */
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "gui-private.h"
#include "locales.h"
#include "probe.h"

#define PATIENCE (120 * G_TIME_SPAN_SECOND)
#define POLL_INTERVAL (25 * G_TIME_SPAN_MILLISECOND)
#define SETTINGS_GROUP "org/dejeweled/Editor"

static struct {
    GStrv environment;
    GPid pid;
    int status;
} editor;

const char *gui_home(void)
{
    return g_environ_getenv(editor.environment, "HOME");
}

GPid gui_pid(void)
{
    return editor.pid;
}

void gui_setenv(const char *name, const char *value)
{
    editor.environment = value ? g_environ_setenv(editor.environment, name, value, TRUE)
                               : g_environ_unsetenv(editor.environment, name);
}

static void set_in_key_file(const char *file, const char *group, const char *key, const char *value)
{
    g_autofree char *path = g_build_filename(gui_home(), ".config", file, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GKeyFile) keys = g_key_file_new();

    g_mkdir_with_parents(folder, 0700);
    g_key_file_load_from_file(keys, path, G_KEY_FILE_NONE, NULL);
    g_key_file_set_value(keys, group, key, value);
    g_assert_true(g_key_file_save_to_file(keys, path, NULL));
}

void gui_setting(const char *key, const char *value)
{
    set_in_key_file("glib-2.0/settings/keyfile", SETTINGS_GROUP, key, value);
}

void gui_use_font(const char *font)
{
    set_in_key_file("gtk-4.0/settings.ini", "Settings", "gtk-font-name", font);
}

bool gui_use_german(void)
{
    const char *folder = test_german_locale("UTF-8");

    if (!folder)
        return false;
    gui_setenv("LOCPATH", folder);
    gui_setenv("LC_ALL", "de_DE.UTF-8");
    return true;
}

static void prepare_surroundings(void)
{
    static const char *const variables[][2] = {
        {"ADW_DISABLE_PORTAL", "1"},
        {"GDK_BACKEND", "x11"},
        {"GDK_DEBUG", "gl-disable"},
        {"GDK_SCALE", NULL},
        {"GIO_EXTRA_MODULES", PROBE_FOLDER},
        {"GIO_USE_VFS", "local"},
        {"GIO_USE_VOLUME_MONITOR", "unix"},
        {"GSETTINGS_BACKEND", "keyfile"},
        {"GSK_RENDERER", "cairo"},
        {"GTK_A11Y", "test"},
        {"GTK_IM_MODULE", "simple"},
        {"GTK_THEME", NULL},
        {"G_DEBUG", "fatal-warnings"},
        {"LANGUAGE", NULL},
        {"LC_ALL", "C.UTF-8"},
        {"XDG_CACHE_HOME", NULL},
        {"XDG_CONFIG_HOME", NULL},
        {"XDG_DATA_HOME", NULL},
        {"XDG_STATE_HOME", NULL},
    };
    /* Nothing may hang on how long a loaded machine takes. */
    static const char *const toolkit[][2] = {
        {"gtk-cursor-blink", "false"},
        {"gtk-double-click-time", "600000"},
        {"gtk-enable-animations", "false"},
        {"gtk-long-press-time", "600000"},
    };

    editor.environment = g_get_environ();
    gui_setenv("HOME", test_path("home"));
    for (int i = 0; i < DJ_COUNT(variables); i++)
        gui_setenv(variables[i][0], variables[i][1]);
    for (int i = 0; i < DJ_COUNT(toolkit); i++)
        set_in_key_file("gtk-4.0/settings.ini", "Settings", toolkit[i][0], toolkit[i][1]);
    gui_use_font("Cantarell 11");
    gui_setting("window-width", "1440");
    gui_setting("window-height", "860");
}

bool editor_is_running(void)
{
    if (editor.pid && waitpid(editor.pid, &editor.status, WNOHANG) == editor.pid)
        editor.pid = 0;
    return editor.pid != 0;
}

/* For SIGABRT, which only a failed assertion raises, so it may do all that the test may. */
static void record_failure(int number)
{
    if (!editor_is_running())
        return;
    g_autofree char *name = g_strconcat("failed", g_test_get_path(), NULL);
    const char *picture = gui_screenshot(g_strdelimit(name, "/", '-'), NULL);
    g_autofree char *listing = g_strconcat(picture, ".txt", NULL);

    g_file_set_contents(listing, gui_tree(), -1, NULL);
    g_printerr("The screen is in %s, and its widgets in %s\n", picture, listing);
}

void gui_fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_assertion_message(NULL, __FILE__, __LINE__, G_STRFUNC, message);
    abort();
}

/* GUI_PATIENCE, in seconds, shortens the wait for a test that is being written. */
static gint64 patience(void)
{
    const char *seconds = g_getenv("GUI_PATIENCE");

    return seconds ? g_ascii_strtoll(seconds, NULL, 10) * G_TIME_SPAN_SECOND : PATIENCE;
}

void gui_keep_waiting(gint64 since, const char *for_what)
{
    if (g_get_monotonic_time() - since > patience())
        gui_fail("Waited in vain for %s", for_what);
    g_usleep(POLL_INTERVAL);
}

GVariant *probe_try(const char *question, const char *argument)
{
    g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
        desktop_bus(), PROBE_NAME, PROBE_PATH, PROBE_NAME, "Ask",
        g_variant_new("(ss)", question, argument), G_VARIANT_TYPE("(v)"), G_DBUS_CALL_FLAGS_NONE,
        (int)(patience() / G_TIME_SPAN_MILLISECOND), NULL, NULL);
    GVariant *answer = NULL;

    if (reply)
        g_variant_get(reply, "(v)", &answer);
    else if (!editor_is_running() && editor.status != 0)
        gui_fail("The editor ended with wait status %d", editor.status);
    return answer;
}

GVariant *probe_ask(const char *question, const char *argument)
{
    g_autofree char *what = g_strdup_printf("an answer to %s(%s)", question, argument);
    gint64 since = g_get_monotonic_time();
    GVariant *answer;

    while (!(answer = probe_try(question, argument))) {
        if (!editor_is_running())
            gui_fail("The editor ended before giving %s", what);
        gui_keep_waiting(since, what);
    }
    return answer;
}

void probe_tell(const char *question, const char *argument)
{
    g_variant_unref(probe_ask(question, argument));
}

/* The editor must meet what an ordinary user does: permissions that bind even under root, and a
 * write past the size limit that fails as it would on a full disk. */
static void set_up_child(void *data)
{
    die_with_parent(NULL);
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    (void)signal(SIGXFSZ, SIG_IGN);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* Standard output is the test's report. */
}

static char *editor_program(void)
{
    const char *other = g_environ_getenv(editor.environment, "DEJEWELED_TEST_EDITOR");

    return (char *)(other ? other : EDITOR_PROGRAM);
}

void gui_start(const char *first, ...)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    va_list arguments;

    g_assert_false(editor_is_running());
    g_ptr_array_add(words, editor_program());
    va_start(arguments, first);
    for (const char *word = first; word; word = va_arg(arguments, const char *))
        g_ptr_array_add(words, (char *)word);
    va_end(arguments);
    g_ptr_array_add(words, NULL);
    editor.status = 0;
    g_spawn_async(gui_home(), (char **)words->pdata, editor.environment, G_SPAWN_DO_NOT_REAP_CHILD,
                  set_up_child, NULL, &editor.pid, &error);
    g_assert_no_error(error);
    probe_tell("focused", "");
    gui_wait(!gui_exists("DjWindow > #spinner"));
    gui_settle();
}

const char *gui_start_level(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *parts = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *xml = g_strdup_printf("<level version=\"1\">%s</level>\n", parts);
    const char *path = test_file("level.djlevel", xml);

    gui_start(path, NULL);
    gui_look_at(0, 1, 80);
    return path;
}

void gui_open(const char *path)
{
    g_auto(GStrv) unprobed = g_environ_unsetenv(g_strdupv(editor.environment), "GIO_EXTRA_MODULES");
    int status;

    g_assert_true(g_spawn_sync(NULL, (char *[]){editor_program(), (char *)path, NULL}, unprobed,
                               G_SPAWN_DEFAULT, set_up_child, NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    gui_wait(!gui_exists("DjWindow > #spinner"));
    gui_settle();
}

static bool bus_has_editor(void)
{
    g_autoptr(GVariant) owner = g_dbus_connection_call_sync(
        desktop_bus(), "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
        "GetNameOwner", g_variant_new("(s)", "org.dejeweled.Editor"), NULL, G_DBUS_CALL_FLAGS_NONE,
        -1, NULL, NULL);

    return owner != NULL;
}

void gui_kill(void)
{
    g_assert_true(editor_is_running());
    kill(editor.pid, SIGKILL);
    waitpid(editor.pid, NULL, 0);
    editor.pid = 0;
    input_reset();
    gui_wait(!bus_has_editor());
}

void gui_wait_exit(void)
{
    gui_wait(!editor_is_running() && !bus_has_editor());
    g_assert_cmpint(editor.status, ==, 0);
}

static void run_test(const void *data)
{
    void (*test)(void) = (void (*)(void))data;

    prepare_surroundings();
    editor.status = 0;
    test();
    if (editor_is_running())
        gui_settle();
    if (editor_is_running())
        gui_kill();
    g_assert_cmpint(editor.status, ==, 0);
    g_clear_pointer(&editor.environment, g_strfreev);
}

void gui_add(const char *path, void (*test)(void))
{
    g_test_add_data_func(path, (const void *)test, run_test);
}

int gui_run(void)
{
    desktop_start();
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = record_failure, .sa_flags = SA_RESETHAND},
              NULL);
    int status = g_test_run();
    desktop_stop();
    return status;
}
