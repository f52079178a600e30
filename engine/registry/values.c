#include "registry/values.h"

#include <dejeweled/level.h>

static bool is_text(DjKind kind)
{
    return kind == DJ_TEXT || kind == DJ_CHOICE || kind == DJ_ASSET;
}

DjValue dj_value_copy(DjKind kind, DjValue value)
{
    if (is_text(kind)) {
        value.text = g_utf8_make_valid(value.text ? value.text : "", -1);
    } else if (kind == DJ_POINTS) {
        value.points = g_memdup2(value.points, value.count * sizeof(DjVec));
    } else if (kind == DJ_REFS) {
        char **refs = g_new0(char *, value.count + 1);
        for (int i = 0; i < value.count; i++)
            refs[i] = g_strdup(value.refs[i]);
        value.refs = (const char *const *)refs;
    }
    return value;
}

void dj_value_clear(DjKind kind, DjValue *value)
{
    if (is_text(kind))
        g_free((char *)value->text);
    else if (kind == DJ_POINTS)
        g_free((DjVec *)value->points);
    else if (kind == DJ_REFS)
        g_strfreev((char **)value->refs);
    *value = (DjValue){0};
}

static bool vectors_equal(DjVec a, DjVec b)
{
    return a.x == b.x && a.y == b.y;
}

static bool lists_equal(DjKind kind, DjValue a, DjValue b)
{
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (kind == DJ_POINTS ? !vectors_equal(a.points[i], b.points[i])
                              : !g_str_equal(a.refs[i], b.refs[i]))
            return false;
    return true;
}

bool dj_value_equal(DjKind kind, DjValue a, DjValue b)
{
    switch (kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        return a.number == b.number;
    case DJ_FLAG:
        return a.flag == b.flag;
    case DJ_COLOR:
        return a.color == b.color;
    case DJ_VECTOR:
        return vectors_equal(a.vector, b.vector);
    case DJ_POINTS:
    case DJ_REFS:
        return lists_equal(kind, a, b);
    default:
        return g_strcmp0(a.text, b.text) == 0;
    }
}

/* Any decimal of up to 15 digits survives a trip through a double, so if one that short reads
 * back, "%.15g" finds it. */
const char *dj_format_number(char buffer[DJ_NUMBER_SIZE], double number)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};

    for (int i = 0; i < DJ_COUNT(formats); i++) {
        g_ascii_formatd(buffer, DJ_NUMBER_SIZE, formats[i], number + 0.0);
        if (g_ascii_strtod(buffer, NULL) == number)
            break;
    }
    return buffer;
}

static void append_vector(GString *text, DjVec vector)
{
    char buffer[DJ_NUMBER_SIZE];

    g_string_append(text, dj_format_number(buffer, vector.x));
    g_string_append_c(text, ' ');
    g_string_append(text, dj_format_number(buffer, vector.y));
}

void dj_value_append(GString *text, DjKind kind, DjValue value)
{
    char buffer[DJ_NUMBER_SIZE];

    switch (kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        g_string_append(text, dj_format_number(buffer, value.number));
        break;
    case DJ_FLAG:
        g_string_append(text, value.flag ? "true" : "false");
        break;
    case DJ_COLOR:
        if ((value.color & 0xff) == 0xff)
            g_string_append_printf(text, "#%06x", value.color >> 8);
        else
            g_string_append_printf(text, "#%08x", value.color);
        break;
    case DJ_VECTOR:
        append_vector(text, value.vector);
        break;
    case DJ_POINTS:
    case DJ_REFS:
        for (int i = 0; i < value.count; i++) {
            if (i > 0)
                g_string_append_c(text, ' ');
            if (kind == DJ_POINTS)
                append_vector(text, value.points[i]);
            else
                g_string_append(text, value.refs[i]);
        }
        break;
    default:
        g_string_append(text, value.text);
    }
}

DjValue dj_property_default(const DjProperty *property)
{
    DjValue value = property->fallback;

    if (is_text(property->kind) && !value.text)
        value.text = property->kind == DJ_CHOICE ? property->choices[0].name : "";
    return value;
}

const char *dj_kind_name(DjKind kind)
{
    static const char *const names[] = {
        [DJ_NUMBER] = "number", [DJ_INTEGER] = "integer", [DJ_FLAG] = "flag",
        [DJ_TEXT] = "text",     [DJ_CHOICE] = "choice",   [DJ_COLOR] = "color",
        [DJ_VECTOR] = "vector", [DJ_POINTS] = "points",   [DJ_REFS] = "references",
        [DJ_ASSET] = "asset",
    };
    return names[kind];
}

DjKind dj_kind_by_name_ending(const char *name)
{
    if (g_str_has_suffix(name, "-ref"))
        return DJ_REFS;
    return g_str_has_suffix(name, "-file") ? DJ_ASSET : DJ_TEXT;
}
