#include "installed.h"

const char *install(void)
{
    g_auto(TestResult) result = test_spawn("meson", "install", "--no-rebuild", "-C", BUILD_ROOT,
                                           "--destdir", test_path("root"), NULL);

    g_assert_cmpstr(result.status == 0 ? "" : result.out, ==, "");
    return test_path("root" PREFIX);
}

/* A command line that runs the script in the bare environment. */
G_GNUC_PRINTF(1, 0) static GStrv bare_command(const char *format, va_list arguments)
{
    const char *prefix = test_path("root" PREFIX);
    g_autofree char *path = g_strdup_printf("PATH=%s/bin:%s", prefix, g_getenv("PATH"));
    g_autofree char *packages = g_strdup_printf("PKG_CONFIG_PATH=%s/" LIBDIR "/pkgconfig", prefix);
    g_autofree char *home = g_strconcat("HOME=", test_path("home"), NULL);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    const char *words[] = {"env", "-i",     "-C",   test_path(""),
                           path,  packages, home,   "LC_ALL=C.UTF-8",
                           "sh",  "-ec",    script, NULL};

    g_assert_no_errno(g_mkdir_with_parents(test_path("home"), 0700));
    return g_strdupv((char **)words);
}

const char *installed_run(const char *format, ...)
{
    char *out = NULL;
    g_autofree char *err = NULL;
    va_list arguments;
    int status;

    va_start(arguments, format);
    g_auto(GStrv) command = bare_command(format, arguments);
    va_end(arguments);

    g_assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                               &status, NULL));
    if (status != 0)
        g_error("%s\n%s%s", command[g_strv_length(command) - 1], out, err);
    g_test_queue_free(out);
    return out;
}

GPid installed_start(GSpawnChildSetupFunc set_up, const char *format, ...)
{
    g_autofree char *in_place = g_strconcat("exec >&2 env ", format, NULL);
    va_list arguments;
    GPid pid;

    va_start(arguments, format);
    g_auto(GStrv) command = bare_command(in_place, arguments);
    va_end(arguments);

    g_assert_true(g_spawn_async(NULL, command, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_up, NULL, &pid,
                                NULL));
    return pid;
}
