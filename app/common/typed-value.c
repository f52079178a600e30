#include "common/typed-value.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>

#include "modules/error.h"
#include "modules/modules.h"
#include "parts/values.h"

enum { LONGEST_EXACT = 8, ROUNDED_DIGITS = 4 };

static const char *decimal_mark(void)
{
    return nl_langinfo(RADIXCHAR);
}

static char *exact_text(double number)
{
    char buffer[DJ_NUMBER_SIZE];
    GString *text = g_string_new(dj_format_number(buffer, number));

    g_string_replace(text, ".", decimal_mark(), 1);
    return g_string_free(text, FALSE);
}

char *dj_number_to_text(double number)
{
    char buffer[DJ_NUMBER_SIZE];

    if (!isfinite(number))
        return g_strdup(number < 0 ? "−∞" : "∞");
    if (strlen(dj_format_number(buffer, number)) <= LONGEST_EXACT)
        return exact_text(number);
    int whole_digits = (int)log10(fabs(number)) + 1;
    return g_strdup_printf("%.*g", CLAMP(whole_digits + 1, ROUNDED_DIGITS, 15), number);
}

/* Full-width digits, no-break spaces and the minus sign become their plain forms. */
static GString *plain_form(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *plain = g_string_new(normal ? g_strstrip(normal) : "");

    g_string_replace(plain, "−", "-", 0);
    return plain;
}

const char *dj_unit_to_text(const char *unit)
{
    if (!unit)
        return "";
    return g_str_has_prefix(unit, "1/") ? unit + 1 : unit;
}

static void drop_unit(GString *text, const char *unit)
{
    g_autoptr(GString) suffix = plain_form(dj_unit_to_text(unit));

    if (g_str_has_suffix(text->str, suffix->str))
        g_string_truncate(text, text->len - suffix->len);
    g_string_truncate(text, strlen(g_strchomp(text->str)));
}

bool dj_number_from_text(const char *text, const char *unit, double *number, GError **error)
{
    g_autoptr(GString) plain = plain_form(text);

    drop_unit(plain, unit);
    if (!strstr(plain->str, decimal_mark()) &&
        g_regex_match_simple("^[-+]?[1-9][0-9]{0,2}([.,][0-9]{3})+$", plain->str, 0, 0))
        return dj_refuse(error,
                         _("“%s” can be read in two ways. Write thousands without a separator, "
                           "and decimals after “%s”."),
                         plain->str, decimal_mark());
    g_string_replace(plain, decimal_mark(), ".", 0);
    g_string_replace(plain, ",", ".", 0);
    if (!g_regex_match_simple("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$", plain->str,
                              0, 0))
        return dj_refuse(error, _("“%s” is not a number."), text);
    *number = g_ascii_strtod(plain->str, NULL);
    return isfinite(*number) || dj_refuse(error, _("“%s” is too large."), text);
}

void dj_property_range(const DjProperty *property, double *min, double *max)
{
    bool open = property->min == 0 && property->max == 0;

    *min = open && !(property->flags & DJ_ABOVE_MIN) ? -INFINITY : property->min;
    *max = open ? INFINITY : property->max;
}

static bool excludes_min(const DjProperty *property, double min)
{
    return (property->flags & DJ_ABOVE_MIN) && min == property->min;
}

char *dj_range_to_text(const DjProperty *property, double min, double max)
{
    g_autofree char *low = dj_number_to_text(min);
    g_autofree char *high = dj_number_to_text(max);

    if (isinf(min))
        return isinf(max) ? NULL : g_strdup_printf(_("It must be at most %s."), high);
    if (excludes_min(property, min))
        return isinf(max)
                   ? g_strdup_printf(_("It must be more than %s."), low)
                   : g_strdup_printf(_("It must be more than %s and at most %s."), low, high);
    return isinf(max) ? g_strdup_printf(_("It must be at least %s."), low)
                      : g_strdup_printf(_("It must be from %s to %s."), low, high);
}

/* The error says what the range is. */
static bool is_in_range(const DjProperty *property, double number, double min, double max,
                        GError **error)
{
    if (number >= min && number <= max && !(number == min && excludes_min(property, min)))
        return true;
    g_autofree char *range = dj_range_to_text(property, min, max);
    return dj_refuse(error, "%s", range);
}

static bool number_in_range(const DjProperty *property, const char *text, double min, double max,
                            double *number, GError **error)
{
    if (!dj_number_from_text(text, property->unit, number, error))
        return false;
    if (property->kind == DJ_INTEGER && *number != floor(*number))
        return dj_refuse(error, _("“%s” is not a whole number."), text);
    return is_in_range(property, *number, min, max, error);
}

static void append_points(GString *text, const DjVec *points, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *x = exact_text(points[i].x);
        g_autofree char *y = exact_text(points[i].y);
        g_string_append_printf(text, "%s%s %s", i > 0 ? "; " : "", x, y);
    }
}

char *dj_value_to_text(DjKind kind, DjValue value)
{
    if (kind == DJ_NUMBER || kind == DJ_INTEGER)
        return dj_number_to_text(value.number);
    if (kind != DJ_POINTS && kind != DJ_VECTOR)
        return dj_value_format(kind, value);

    GString *text = g_string_new(NULL);
    if (kind == DJ_POINTS)
        append_points(text, value.points, value.count);
    else
        append_points(text, &value.vector, 1);
    return g_string_free(text, FALSE);
}

/* A list of coordinates in the form that level files use. */
static char *coordinates_for_file(const char *text, GError **error)
{
    bool comma_is_mark = g_str_equal(decimal_mark(), ",");
    g_auto(GStrv) words = g_strsplit_set(text, comma_is_mark ? " \t\n;()" : " \t\n;(),", -1);
    g_autoptr(GString) list = g_string_new(NULL);
    int count = 0;

    for (char **word = words; *word; word++) {
        char buffer[DJ_NUMBER_SIZE];
        double number = 0;

        if (!**word)
            continue;
        if (!dj_number_from_text(*word, NULL, &number, error))
            return NULL;
        g_string_append_printf(list, "%s%s", count++ ? " " : "", dj_format_number(buffer, number));
    }
    if (count % 2 == 0)
        return g_strdup(list->str);
    dj_refuse(error, _("Each point needs two numbers, as in “0 0; 1 2”."));
    return NULL;
}

static char *text_for_file(DjKind kind, const char *text, GError **error)
{
    if (kind == DJ_POINTS || kind == DJ_VECTOR)
        return coordinates_for_file(text, error);

    g_autofree char *stripped = g_strstrip(g_strdup(text));
    if (kind == DJ_REFS)
        g_strdelimit(stripped, ",;", ' ');
    if (kind == DJ_COLOR && stripped[0] != '#')
        return g_strconcat("#", stripped, NULL);
    return g_strdup(kind == DJ_TEXT ? text : stripped);
}

/* XML cannot hold most control characters, so a level with one could not be opened again. */
bool dj_text_is_storable(const char *text, GError **error)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if ((c < ' ' && !strchr("\t\n\r", (int)c)) || c == 0xfffe || c == 0xffff)
            return dj_refuse(error,
                             _("The text holds a control character, which cannot be saved."));
    }
    return true;
}

bool dj_value_from_text(const DjProperty *property, const char *text, double min, double max,
                        DjValue *value, GError **error)
{
    *value = (DjValue){0};
    if (property->kind == DJ_NUMBER || property->kind == DJ_INTEGER)
        return number_in_range(property, text, min, max, &value->number, error);
    if (!dj_text_is_storable(text, error))
        return false;

    g_autofree char *stored = text_for_file(property->kind, text, error);
    if (stored && property->kind == DJ_ASSET && property->extensions &&
        !dj_path_has_extension(stored, property->extensions))
        return dj_refuse(error, _("The file must be of one of these kinds: %s."),
                         property->extensions);

    DjFault fault;
    return stored &&
           (dj_value_parse(property, stored, value, &fault) || dj_fail_with(error, NULL, &fault));
}
