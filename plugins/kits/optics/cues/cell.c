#include "cell.h"

#include <glib.h>

#include "common/scan.h"

#define DIGITS "0123456789"
#define LONGEST_CELL 100
#define VALUE_DIGITS 6

Unit unit_named(const char *word)
{
    static const struct {
        Unit unit;
        const char *names[8];
    } units[] = {
        {SECONDS, {"s", "sec", "secs", "second", "seconds"}},
        {MILLISECONDS,
         {"ms", "msec", "msecs", "millis", "millisec", "millisecond", "milliseconds"}},
        {MICROSECONDS, {"us", "\u00b5s", "\u03bcs", "usec", "microsecond", "microseconds"}},
        {MINUTES, {"min", "mins", "minute", "minutes"}},
        {FRAMES, {"frame", "frames", "sample", "samples"}},
    };

    for (int i = 0; i < (int)G_N_ELEMENTS(units); i++)
        if (g_strv_contains(units[i].names, word))
            return units[i].unit;
    return NO_UNIT;
}

static Mark mark_of(gunichar character)
{
    return character == '.' ? POINT : character == ',' ? COMMA : NO_MARK;
}

/* Copies the whole part of a number without the signs between its thousands, which must all be
 * alike. Returns how many there were, and moves past them. */
static int copy_whole_part(const char **cursor, char **plain, gunichar *sign)
{
    size_t n_digits = strspn(*cursor, DIGITS);
    bool can_group = n_digits >= 1 && n_digits <= 3 && **cursor != '0';

    for (int n_signs = 0;; n_signs++) {
        *plain = mempcpy(*plain, *cursor, n_digits);
        *cursor += n_digits;

        gunichar next = g_utf8_get_char(*cursor);
        bool is_sign = n_signs > 0 ? next == *sign
                                   : mark_of(next) || g_unichar_isspace(next) || next == '\'' ||
                                         next == 0x2019;
        if (!can_group || !is_sign || strspn(g_utf8_next_char(*cursor), DIGITS) != 3)
            return n_signs;
        *sign = next;
        *cursor = g_utf8_next_char(*cursor);
        n_digits = 3;
    }
}

/* Moves past a number, which may have a decimal comma and signs between its thousands. */
static bool scan_written_number(const char **cursor, Reading *reading)
{
    char plain[LONGEST_CELL + 2], *end = plain;
    gunichar sign = 0;

    if (**cursor == '-' || **cursor == '+')
        *end++ = *(*cursor)++;
    int n_signs = copy_whole_part(cursor, &end, &sign);
    const char *rest = end;
    g_strlcpy(end, *cursor, sizeof plain - (end - plain));
    reading->decimal = mark_of(*end);
    if (reading->decimal)
        *end = '.';
    const char *after = plain;
    if (!scan_number(&after, &reading->number) ||
        (n_signs > 0 && reading->decimal && reading->decimal == mark_of(sign)))
        return false;
    *cursor += after - rest;

    if (n_signs != 1 || reading->decimal || !mark_of(sign)) {
        reading->thousands = mark_of(sign);
        return true;
    }
    /* An exponent shows that the mark was a decimal mark. */
    *(after > rest ? &reading->decimal : &reading->doubtful) = mark_of(sign);
    memmove(end - 2, end - 3, strlen(end - 3) + 1);
    end[-3] = '.';
    after = plain;
    return scan_number(&after, &reading->number);
}

/* Minutes and seconds, perhaps after hours: "1:02.25" or "0:01:02,250". */
static bool read_clock(const char *text, Reading *reading)
{
    double minutes = 0;

    for (int field = 0; field < 2 && strchr(text, ':'); field++) {
        size_t n_digits = strspn(text, DIGITS);
        if (n_digits == 0 || text[n_digits] != ':' || (field > 0 && (n_digits != 2 || *text > '5')))
            return false;
        minutes = 60 * minutes + g_ascii_strtod(text, NULL);
        text += n_digits + 1;
    }
    g_autofree char *seconds = g_strdelimit(g_strdup(text), ",", '.');
    if (strspn(text, DIGITS) != 2 || *text > '5' || seconds[strspn(seconds, DIGITS ".")] ||
        !scan_only_number(seconds, &reading->number))
        return false;
    reading->number += 60 * minutes;
    reading->unit = SECONDS;
    return true;
}

bool cell_read(const char *cell, Reading *reading)
{
    /* An East Asian keyboard types wide digits. */
    g_autofree char *narrow = (guchar)*cell > 0x7f && g_unichar_isdigit(g_utf8_get_char(cell)) &&
                                      strnlen(cell, LONGEST_CELL) < LONGEST_CELL
                                  ? g_utf8_normalize(cell, -1, G_NORMALIZE_NFKC)
                                  : NULL;

    cell = narrow ? narrow : cell;
    *reading = (Reading){0};
    if (!*cell || !strchr(DIGITS "+-.,", *cell) || strnlen(cell, LONGEST_CELL) == LONGEST_CELL)
        return false;
    if (strchr(cell, ':'))
        return read_clock(cell, reading);
    if (!scan_written_number(&cell, reading))
        return false;
    if (!*cell)
        return true;

    while (g_unichar_isspace(g_utf8_get_char(cell)))
        cell = g_utf8_next_char(cell);
    g_autofree char *word = g_ascii_strdown(cell, -1);
    reading->unit = unit_named(word);
    return reading->unit != NO_UNIT && reading->unit != FRAMES;
}

bool cell_is_number(const char *cell)
{
    Reading reading;

    return cell_read(cell, &reading) && !reading.unit;
}

bool cell_is_seconds(const char *cell)
{
    Reading reading;

    if (!cell_read(cell, &reading) || reading.unit || !reading.decimal)
        return false;

    const char *mark = strchr(cell, reading.decimal == POINT ? '.' : ',');
    if (!mark)
        return false;
    int decimals = (int)strspn(mark + 1, DIGITS);
    int digits = 0;
    for (const char *c = cell + strspn(cell, "+-0.,"); c <= mark + decimals; c++)
        digits += g_ascii_isdigit(*c);
    return digits > VALUE_DIGITS || decimals == 9;
}
