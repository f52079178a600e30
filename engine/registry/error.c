#include <dejeweled/level.h>

GQuark dj_error_quark(void)
{
    return g_quark_from_static_string("dj-error-quark");
}

bool dj_fail_at(GError **error, const char *file, int line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    if (line > 0)
        g_set_error(error, DJ_ERROR, DJ_ERROR_INVALID, "%s:%d: %s", file, line, what);
    else
        g_set_error(error, DJ_ERROR, DJ_ERROR_INVALID, "%s: %s", file, what);
    return false;
}
