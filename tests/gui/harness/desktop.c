#include <glib-unix.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "gui-private.h"

#define SCREEN "2880x1800x24" /* Room for a window at twice the scale. */

static struct {
    GPid server, window_manager;
    GTestDBus *bus;
    GDBusConnection *connection;
} desktop;

void die_with_parent(void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* Starts a program that writes a line once it is ready, and gives that line. */
static char *start_and_hear(const char *const *arguments, GPid *pid)
{
    g_autoptr(GError) error = NULL;
    char *line = NULL;
    int output;

    g_spawn_async_with_pipes(NULL, (char **)arguments, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                 G_SPAWN_STDERR_TO_DEV_NULL,
                             die_with_parent, NULL, pid, NULL, &output, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(output);
    g_io_channel_read_line(channel, &line, NULL, NULL, NULL);
    if (!line)
        g_error("%s did not start", arguments[0]);
    return g_strchomp(line);
}

void desktop_start(void)
{
    g_autofree char *rules = g_test_build_filename(G_TEST_DIST, "gui/harness/openbox.xml", NULL);
    g_autoptr(GError) error = NULL;

    desktop.bus = g_test_dbus_new(G_TEST_DBUS_NONE);
    g_test_dbus_up(desktop.bus);
    desktop.connection =
        g_dbus_connection_new_for_address_sync(g_test_dbus_get_bus_address(desktop.bus),
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               NULL, NULL, &error);
    g_assert_no_error(error);

    /* -r: a key that a loaded machine holds for long must not repeat. */
    g_autofree char *number =
        start_and_hear((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-dpi",
                                        "96", "-noreset", "-nolisten", "tcp", "-r", NULL},
                       &desktop.server);
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_unsetenv("WAYLAND_DISPLAY");
    g_free(start_and_hear((const char *[]){"env", "XDG_CACHE_HOME=/dev/null", "openbox",
                                           "--sm-disable", "--config-file", rules, "--startup",
                                           "echo ready", NULL},
                          &desktop.window_manager));
}

static void stop(GPid pid)
{
    kill(pid, SIGTERM);
    waitpid(pid, NULL, 0);
}

void desktop_stop(void)
{
    stop(desktop.window_manager);
    stop(desktop.server);
    g_object_unref(desktop.connection);
    g_test_dbus_down(desktop.bus);
    g_object_unref(desktop.bus);
}

GDBusConnection *desktop_bus(void)
{
    return desktop.connection;
}
