/* Reads property values from text, and says what is wrong with those that do not fit. */
#include <dejeweled/level.h>
#include <glib/gi18n-lib.h>

#include "registry/values.h"

#define SPACES " \t\r\n"

static bool refuse(GError **error, const DjProperty *property, const char *text, const char *why)
{
    enum { MOST_QUOTED = 40 };
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    glong length = g_utf8_strlen(valid, -1);
    g_autofree char *start = g_utf8_substring(valid, 0, MIN(length, MOST_QUOTED));

    g_set_error(error, DJ_ERROR, DJ_ERROR_INVALID, "%s=\"%s%s\": %s", property->name, start,
                length > MOST_QUOTED ? "…" : "", why);
    return false;
}

/* Moves *text past one finite decimal and the spaces after it. */
static bool take_number(const char **text, double *number)
{
    size_t length = strspn(*text, "0123456789+-.eE");
    char *end;

    *number = g_ascii_strtod(*text, &end) + 0.0; /* Adding zero turns -0 into 0. */
    if (length == 0 || end != *text + length || !isfinite(*number))
        return false;
    *text = end + strspn(end, SPACES);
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
        return g_strdup(_("expected a whole number"));
    if (above && number <= property->min)
        return g_strdup_printf(_("must be above %s"), dj_format_number(limit, property->min));
    if (property->min == 0 && property->max == 0)
        return NULL;
    if (number < property->min)
        return g_strdup_printf(_("must be at least %s"), dj_format_number(limit, property->min));
    if (number > property->max)
        return g_strdup_printf(_("must be at most %s"), dj_format_number(limit, property->max));
    return NULL;
}

static bool parse_number(const DjProperty *property, const char *text, DjValue *value,
                         GError **error)
{
    const char *rest = text;

    if (!take_number(&rest, &value->number) || *rest)
        return refuse(error, property, text, why_not_numbers(text, _("expected a number")));
    g_autofree char *fault = range_fault(property, value->number);
    return !fault || refuse(error, property, text, fault);
}

static bool parse_vector(const DjProperty *property, const char *text, DjValue *value,
                         GError **error)
{
    const char *rest = text;

    if (take_number(&rest, &value->vector.x) && take_number(&rest, &value->vector.y) && !*rest)
        return true;
    return refuse(error, property, text,
                  why_not_numbers(text, _("expected two numbers, such as \"1.5 -2\"")));
}

static bool parse_points(const DjProperty *property, const char *text, DjValue *value,
                         GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(DjVec));

    for (const char *rest = text; *rest;) {
        DjVec point;
        if (!take_number(&rest, &point.x) || !take_number(&rest, &point.y))
            return refuse(error, property, text,
                          why_not_numbers(text, _("expected pairs of numbers")));
        g_array_append_val(points, point);
    }
    value->count = (int)points->len;
    value->points = g_array_steal(points, NULL);
    return true;
}

static bool is_word(const char *text, const char *word)
{
    size_t length = strlen(word);

    return g_ascii_strncasecmp(text, word, length) == 0 &&
           !text[length + strspn(text + length, SPACES)];
}

static bool parse_flag(const DjProperty *property, const char *text, DjValue *value, GError **error)
{
    value->flag = is_word(text, "true") || is_word(text, "1");
    return value->flag || is_word(text, "false") || is_word(text, "0") ||
           refuse(error, property, text, _("expected true or false"));
}

static bool parse_choice(const DjProperty *property, const char *text, DjValue *value,
                         GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (const DjChoice *choice = property->choices; choice->name; choice++) {
        if (is_word(text, choice->name)) {
            value->text = g_strdup(choice->name);
            return true;
        }
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", choice->name);
    }
    g_autofree char *why = g_strdup_printf(_("expected one of: %s"), names->str);
    return refuse(error, property, text, why);
}

static bool parse_color(const DjProperty *property, const char *text, DjValue *value,
                        GError **error)
{
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;

    if ((digits != 6 && digits != 8) || !is_word(text + 1 + digits, ""))
        return refuse(error, property, text, _("expected a colour, such as \"#1c8cee\""));
    DjColor color = (DjColor)g_ascii_strtoull(text + 1, NULL, 16);
    value->color = digits == 6 ? color << 8 | 0xff : color;
    return true;
}

bool dj_value_parse(const DjProperty *property, const char *text, DjValue *value, GError **error)
{
    const char *trimmed = text + strspn(text, SPACES);

    *value = (DjValue){0};
    switch (property->kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        return parse_number(property, trimmed, value, error);
    case DJ_FLAG:
        return parse_flag(property, trimmed, value, error);
    case DJ_CHOICE:
        return parse_choice(property, trimmed, value, error);
    case DJ_COLOR:
        return parse_color(property, trimmed, value, error);
    case DJ_VECTOR:
        return parse_vector(property, trimmed, value, error);
    case DJ_POINTS:
        return parse_points(property, trimmed, value, error);
    case DJ_REFS:
        value->refs = (const char *const *)dj_words_split(text);
        value->count = (int)g_strv_length((char **)value->refs);
        return true;
    case DJ_TEXT:
    case DJ_ASSET:
        value->text = g_strdup(text);
        return true;
    }
    g_return_val_if_reached(false);
}
