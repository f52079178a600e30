/* Reads property values from text, and says what is wrong with those that do not fit. */
#include <dejeweled/runtime/level.h>

#include "base/i18n.h"
#include "parts/values.h"

static bool refuse(DjFault *fault, const DjProperty *property, const char *text, const char *why)
{
    enum { MOST_QUOTED = 40 };
    const char *end = text;

    for (int i = 0; i < MOST_QUOTED && *end; i++)
        dj_utf8_next(&end);
    return dj_fail(fault, DJ_ERROR_INVALID, "%s=\"%.*s%s\": %s", property->name, (int)(end - text),
                   text, *end ? "…" : "", why);
}

/* Moves *text past one finite decimal and the spaces after it. */
static bool take_number(const char **text, double *number)
{
    const char *end = *text + strspn(*text, "0123456789+-.eE");

    if (!dj_decimal_read(*text, end - *text, number))
        return false;
    *text = end + strspn(end, DJ_SPACES);
    return *text > end || *end == '\0';
}

static const char *why_not_numbers(const char *text, const char *usual)
{
    return strchr(text, ',') ? _("write decimals with a point, and put spaces between numbers")
                             : usual;
}

static char *range_fault(const DjProperty *property, double number)
{
    char limit[DJ_NUMBER_SIZE];
    bool above = property->flags & DJ_ABOVE_MIN;

    if (property->kind == DJ_INTEGER && (number != floor(number) || fabs(number) > INT32_MAX))
        return dj_text_copy(_("expected a whole number"));
    if (above && number <= property->min)
        return dj_text_printf(_("must be above %s"), dj_format_number(limit, property->min));
    if (property->min == 0 && property->max == 0)
        return NULL;
    if (number < property->min)
        return dj_text_printf(_("must be at least %s"), dj_format_number(limit, property->min));
    if (number > property->max)
        return dj_text_printf(_("must be at most %s"), dj_format_number(limit, property->max));
    return NULL;
}

static bool parse_number(const DjProperty *property, const char *text, DjValue *value,
                         DjFault *fault)
{
    const char *rest = text;

    if (!take_number(&rest, &value->number) || *rest)
        return refuse(fault, property, text, why_not_numbers(text, _("expected a number")));
    DJ_AUTOFREE char *why = range_fault(property, value->number);
    return !why || refuse(fault, property, text, why);
}

static bool parse_vector(const DjProperty *property, const char *text, DjValue *value,
                         DjFault *fault)
{
    const char *rest = text;

    if (take_number(&rest, &value->vector.x) && take_number(&rest, &value->vector.y) && !*rest)
        return true;
    return refuse(fault, property, text,
                  why_not_numbers(text, _("expected two numbers, such as \"1.5 -2\"")));
}

static bool parse_points(const DjProperty *property, const char *text, DjValue *value,
                         DjFault *fault)
{
    DJ_AUTOFREE DJ_ARRAY(DjVec) points = {0};

    for (const char *rest = text; *rest;) {
        DjVec point;
        if (!take_number(&rest, &point.x) || !take_number(&rest, &point.y))
            return refuse(fault, property, text,
                          why_not_numbers(text, _("expected pairs of numbers")));
        DJ_ARRAY_PUSH(points) = point;
    }
    *value = dj_value_copy(DJ_POINTS, (DjValue){.points = points.items, .count = points.count});
    return true;
}

static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* In any case, and with any spaces after it. */
static bool is_word(const char *text, const char *word)
{
    for (; *word; text++, word++)
        if (lower_case(*text) != lower_case(*word))
            return false;
    return !text[strspn(text, DJ_SPACES)];
}

static bool parse_flag(const DjProperty *property, const char *text, DjValue *value, DjFault *fault)
{
    value->flag = is_word(text, "true") || is_word(text, "1");
    return value->flag || is_word(text, "false") || is_word(text, "0") ||
           refuse(fault, property, text, _("expected true or false"));
}

static bool parse_choice(const DjProperty *property, const char *text, DjValue *value,
                         DjFault *fault)
{
    DJ_AUTOFREE DjText names = {0};

    for (const DjChoice *choice = property->choices; choice->name; choice++) {
        if (is_word(text, choice->name)) {
            value->text = dj_text_copy(choice->name);
            return true;
        }
        dj_text_append_printf(&names, "%s%s", names.count ? ", " : "", choice->name);
    }
    DJ_AUTOFREE char *why = dj_text_printf(_("expected one of: %s"), names.items);
    return refuse(fault, property, text, why);
}

static bool parse_color(const DjProperty *property, const char *text, DjValue *value,
                        DjFault *fault)
{
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;

    if ((digits != 6 && digits != 8) || !is_word(text + 1 + digits, ""))
        return refuse(fault, property, text, _("expected a colour, such as \"#1c8cee\""));
    DjColor color = (DjColor)strtoul(text + 1, NULL, 16);
    value->color = digits == 6 ? color << 8 | 0xff : color;
    return true;
}

bool dj_value_parse(const DjProperty *property, const char *text, DjValue *value, DjFault *fault)
{
    const char *trimmed = text + strspn(text, DJ_SPACES);

    *value = (DjValue){0};
    switch (property->kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        return parse_number(property, trimmed, value, fault);
    case DJ_FLAG:
        return parse_flag(property, trimmed, value, fault);
    case DJ_CHOICE:
        return parse_choice(property, trimmed, value, fault);
    case DJ_COLOR:
        return parse_color(property, trimmed, value, fault);
    case DJ_VECTOR:
        return parse_vector(property, trimmed, value, fault);
    case DJ_POINTS:
        return parse_points(property, trimmed, value, fault);
    case DJ_REFS:
        value->refs = (const char *const *)dj_words_split(text);
        while (value->refs[value->count])
            value->count++;
        return true;
    case DJ_TEXT:
    case DJ_ASSET:
        value->text = dj_text_copy(text);
        return true;
    }
    return false;
}

static bool is_finite(DjVec v)
{
    return isfinite(v.x) && isfinite(v.y);
}

bool dj_value_is_valid(const DjProperty *property, DjValue value)
{
    if (dj_kind_is_number(property->kind)) {
        DJ_AUTOFREE char *why = isfinite(value.number) ? range_fault(property, value.number) : NULL;
        return isfinite(value.number) && !why;
    }
    if (property->kind == DJ_CHOICE) {
        for (const DjChoice *choice = property->choices; choice->name; choice++)
            if (dj_text_equal(choice->name, value.text))
                return true;
        return false;
    }
    for (int i = 0; property->kind == DJ_POINTS && i < value.count; i++)
        if (!is_finite(value.points[i]))
            return false;
    return property->kind != DJ_VECTOR || is_finite(value.vector);
}
