#include "shell.h"

#define PRELUDE \
    "PHOTO=$1; export DEJEWELED_PLUGIN_PATH=$2; cli() { \"$0\" \"$@\"; };" \
    "level() { mkdir -p \"$(dirname \"$1\")\"; echo \"<level version='1'>$2</level>\" >\"$1\"; };" \
    "project() { { echo \"<project version='1'>\"; printf \"<level file='%s'/>\" \"${@:2}\";" \
    "              echo '</project>'; } >\"$1\"; };"

G_GNUC_PRINTF(2, 0) static const char *run(int status, const char *format, va_list arguments)
{
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    g_autofree char *script = g_strconcat(PRELUDE, command, NULL);
    g_auto(TestResult) result =
        test_spawn("env", "-C", test_path(""), "bash", "-eo", "pipefail", "-c", script,
                   test_cli_path(), test_source_path("data/packs/picture-box/balloons.jpg"),
                   g_test_get_filename(G_TEST_BUILT, "exports", NULL), NULL);

    if (result.status != status)
        g_error("%s\nexited with %d:\n%s%s", command, result.status, result.out, result.err);

    char *text = g_strdup(status == 0 ? result.out : result.err);
    g_test_queue_free(text);
    return text;
}

const char *shell(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = run(0, format, arguments);
    va_end(arguments);
    return text;
}

const char *refused(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = run(1, format, arguments);
    va_end(arguments);
    return text;
}
