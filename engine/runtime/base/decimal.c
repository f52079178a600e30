/* Numbers as text. The C library reads and writes the decimal mark of the program's locale, and
 * not every system has a way to ask it for another. */
#include <dejeweled/runtime/level.h>
#include <stdio.h>

#include "base/text.h"

/* Beyond this every number is 0 or infinite, however many digits a file can give it. */
#define MOST_EXPONENT 999999999

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Reads "-12", and moves *text past it. */
static bool take_exponent(const char **text, const char *end, int64_t *exponent)
{
    const char *next = *text;
    bool is_negative = next < end && *next == '-';

    next += next < end && (is_negative || *next == '+');
    const char *digits = next;
    for (; next < end && is_digit(*next); next++)
        *exponent = DJ_MIN(*exponent * 10 + (*next - '0'), MOST_EXPONENT);
    *exponent = is_negative ? -*exponent : *exponent;
    *text = next;
    return next > digits;
}

static char *put_exponent(char *out, int64_t exponent)
{
    int64_t place = 1;

    *out++ = 'e';
    if (exponent < 0)
        *out++ = '-';
    exponent = exponent < 0 ? -exponent : exponent;
    while (place * 10 <= exponent)
        place *= 10;
    for (; place > 0; place /= 10)
        *out++ = (char)('0' + exponent / place % 10);
    return out;
}

/* "1.25e3" is given to strtod() as "125e1", which has no decimal mark. */
bool dj_decimal_read(const char *text, size_t length, double *number)
{
    enum { ROOM_FOR_EXPONENT = 16 };
    char little[64];
    size_t size = length + ROOM_FOR_EXPONENT;
    DJ_AUTOFREE char *large = size > sizeof little ? dj_alloc(size, 1) : NULL;
    char *plain = large ? large : little, *out = plain;
    const char *end = text + length;
    int64_t n_decimals = 0, exponent = 0;
    bool has_point = false, has_digits = false;

    if (text < end && (*text == '-' || *text == '+'))
        *out++ = *text++;
    for (; text < end && (is_digit(*text) || (*text == '.' && !has_point)); text++) {
        if (*text == '.') {
            has_point = true;
            continue;
        }
        *out++ = *text;
        has_digits = true;
        n_decimals += has_point;
    }
    if (text < end && (*text == 'e' || *text == 'E')) {
        text++;
        if (!take_exponent(&text, end, &exponent))
            return false;
    }
    if (!has_digits || text != end)
        return false;
    *put_exponent(out, exponent - n_decimals) = '\0';
    *number = strtod(plain, NULL) + 0.0; /* Adding zero turns -0 into 0. */
    return isfinite(*number);
}

void dj_decimal_use_points(char *printed)
{
    char half[16];
    int length = snprintf(half, sizeof half, "%.1f", 0.5) - 2;
    const char *mark = half + 1;

    if (*mark == '.')
        return;
    for (char *at = printed; *at; at++)
        if (is_digit(at[0]) && strncmp(at + 1, mark, length) == 0 && is_digit(at[1 + length])) {
            at[1] = '.';
            memmove(at + 2, at + 1 + length, strlen(at + 1 + length) + 1);
        }
}

/* Any decimal of up to 15 digits survives a trip through a double, so if one that short reads
 * back, "%.15g" finds it. */
const char *dj_format_number(char buffer[DJ_NUMBER_SIZE], double number)
{
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(buffer, DJ_NUMBER_SIZE, "%.*g", digits, number + 0.0);
        if (strtod(buffer, NULL) == number)
            break;
    }
    if (buffer[strspn(buffer, "0123456789.e+-")])
        dj_decimal_use_points(buffer);
    return buffer;
}
