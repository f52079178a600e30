#include "scan.h"

#include <glib.h>
#include <math.h>

void scan_spaces(const char **cursor)
{
    while (g_ascii_isspace(**cursor))
        (*cursor)++;
}

void scan_separator(const char **cursor)
{
    scan_spaces(cursor);
    if (**cursor == ',')
        (*cursor)++;
    scan_spaces(cursor);
}

bool scan_number(const char **cursor, double *number)
{
    /* strtod() alone would also take white space, hexadecimals, "inf" and "nan". */
    const char *digits = *cursor + (**cursor == '+' || **cursor == '-');
    if (!g_ascii_isdigit(digits[*digits == '.']))
        return false;
    if (digits[0] == '0' && g_ascii_tolower(digits[1]) == 'x')
        return false;

    char *end;
    *number = g_ascii_strtod(*cursor, &end);
    if (!isfinite(*number))
        return false;
    *cursor = end;
    return true;
}

bool scan_only_number(const char *text, double *number)
{
    scan_spaces(&text);
    if (!scan_number(&text, number))
        return false;
    scan_spaces(&text);
    return !*text;
}
