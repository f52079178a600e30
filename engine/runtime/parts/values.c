#include "parts/values.h"

#include <dejeweled/runtime/level.h>

DjValue dj_value_copy(DjKind kind, DjValue value)
{
    if (dj_kind_is_text(kind)) {
        value.text = dj_utf8_repair(value.text ? value.text : "");
    } else if (kind == DJ_POINTS) {
        value.points = dj_duplicate(value.points, value.count * sizeof(DjVec));
    } else if (kind == DJ_REFS) {
        char **refs = DJ_NEW(char *, value.count + 1);
        for (int i = 0; i < value.count; i++)
            refs[i] = dj_text_copy(value.refs[i]);
        value.refs = (const char *const *)refs;
    }
    return value;
}

void dj_value_clear(DjKind kind, DjValue *value)
{
    if (dj_kind_is_text(kind))
        free((char *)value->text);
    else if (kind == DJ_POINTS)
        free((DjVec *)value->points);
    else if (kind == DJ_REFS)
        dj_words_free((char **)value->refs);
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
                              : !dj_text_equal(a.refs[i], b.refs[i]))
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
        return dj_text_equal(a.text, b.text);
    }
}

static void append_vector(DjText *text, DjVec vector)
{
    char buffer[DJ_NUMBER_SIZE];

    dj_text_append(text, dj_format_number(buffer, vector.x));
    dj_text_append(text, " ");
    dj_text_append(text, dj_format_number(buffer, vector.y));
}

void dj_value_append(DjText *text, DjKind kind, DjValue value)
{
    char buffer[DJ_NUMBER_SIZE];

    switch (kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        dj_text_append(text, dj_format_number(buffer, value.number));
        break;
    case DJ_FLAG:
        dj_text_append(text, value.flag ? "true" : "false");
        break;
    case DJ_COLOR:
        if ((value.color & 0xff) == 0xff)
            dj_text_append_printf(text, "#%06x", value.color >> 8);
        else
            dj_text_append_printf(text, "#%08x", value.color);
        break;
    case DJ_VECTOR:
        append_vector(text, value.vector);
        break;
    case DJ_POINTS:
    case DJ_REFS:
        for (int i = 0; i < value.count; i++) {
            if (i > 0)
                dj_text_append(text, " ");
            if (kind == DJ_POINTS)
                append_vector(text, value.points[i]);
            else
                dj_text_append(text, value.refs[i]);
        }
        break;
    default:
        dj_text_append(text, value.text);
    }
}

char *dj_value_format(DjKind kind, DjValue value)
{
    DJ_AUTOFREE DjText text = {0};

    dj_value_append(&text, kind, value);
    return dj_text_copy(text.items ? text.items : "");
}

DjValue dj_property_default(const DjProperty *property)
{
    DjValue value = property->fallback;

    if (dj_kind_is_text(property->kind) && !value.text)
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
    if (dj_text_ends_with(name, "-ref"))
        return DJ_REFS;
    return dj_text_ends_with(name, "-file") ? DJ_ASSET : DJ_TEXT;
}
