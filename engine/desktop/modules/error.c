#include "modules/error.h"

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

bool dj_fail_with(GError **error, const char *file, const DjFault *fault)
{
    if (file)
        dj_fail_at(error, file, fault->line, "%s", fault->message);
    else
        g_set_error_literal(error, DJ_ERROR, fault->code, fault->message);
    if (error)
        (*error)->code = fault->code;
    return false;
}

bool dj_refuse(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(DJ_ERROR, DJ_ERROR_USAGE, format, arguments));
    va_end(arguments);
    return false;
}

bool dj_part_parse(DjPart *part, const char *name, const char *text, GError **error)
{
    DjFault fault;

    return dj_part_read(part, name, text, &fault) || dj_fail_with(error, NULL, &fault);
}
