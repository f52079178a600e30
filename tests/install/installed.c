#include "installed.h"

const char *install(void)
{
    g_auto(TestResult) result = test_spawn("meson", "install", "--no-rebuild", "-C", BUILD_ROOT,
                                           "--destdir", test_path("root"), NULL);

    g_assert_cmpstr(result.status == 0 ? "" : result.out, ==, "");
    return test_path("root" PREFIX);
}

const char *installed_run(const char *format, ...)
{
    const char *prefix = test_path("root" PREFIX);
    g_autofree char *path = g_strdup_printf("PATH=%s/bin:%s", prefix, g_getenv("PATH"));
    g_autofree char *packages = g_strdup_printf("PKG_CONFIG_PATH=%s/" LIBDIR "/pkgconfig", prefix);
    g_autofree char *home = g_strconcat("HOME=", test_path("home"), NULL);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(TestResult) result = test_spawn("env", "-i", "-C", test_path(""), path, packages, home,
                                           "LC_ALL=C.UTF-8", "sh", "-ec", script, NULL);
    if (result.status != 0)
        g_error("%s\n%s%s", script, result.out, result.err);
    g_test_queue_free(result.out);
    return g_steal_pointer(&result.out);
}
