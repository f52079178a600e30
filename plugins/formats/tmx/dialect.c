#include "dialect.h"

#include "common/importing.h"

static bool is_position(const DjPart *part, const DjProperty *property)
{
    return dj_part_n_on(part) == 0 && (property->flags & DJ_POSITION);
}

bool tmx_box_shows(const DjPart *part, const DjProperty *property)
{
    return is_position(part, property) ||
           (dj_part_is_particle(part) && g_str_equal(property->name, "radius"));
}

/* A copy of the one point or the many that a position holds. */
static GArray *get_points(const DjPart *part, const DjProperty *property)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(DjVec));
    DjValue value = dj_part_get(part, property->name);
    return property->kind == DJ_POINTS ? g_array_append_vals(points, value.points, value.count)
                                       : g_array_append_val(points, value.vector);
}

DjBox tmx_part_box(const DjPart *part)
{
    if (dj_part_is_particle(part)) {
        DjVec at = dj_part_vector(part, "at");
        return dj_box_grow(dj_box(at, at), dj_part_number(part, "radius"));
    }
    DjBox box = dj_box_empty();
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    for (int i = 0; i < count; i++) {
        if (!is_position(part, &properties[i]))
            continue;
        g_autoptr(GArray) points = get_points(part, &properties[i]);
        for (guint j = 0; j < points->len; j++)
            box = dj_box_include(box, g_array_index(points, DjVec, j));
    }
    return box;
}

static DjVec carry(DjVec point, DjBox from, DjBox to)
{
    DjVec before = dj_box_size(from), after = dj_box_size(to);
    DjVec share = {before.x > 0 ? (point.x - from.min.x) / before.x : 0.5,
                   before.y > 0 ? (point.y - from.min.y) / before.y : 0.5};
    return dj_vec(import_round(to.min.x + share.x * after.x),
                  import_round(to.min.y + share.y * after.y));
}

void tmx_set_part_box(DjPart *part, DjBox box)
{
    DjBox before = tmx_part_box(part);
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    for (int i = 0; i < count; i++) {
        if (!is_position(part, &properties[i]))
            continue;
        g_autoptr(GArray) array = get_points(part, &properties[i]);
        DjVec *points = (DjVec *)array->data;
        for (guint j = 0; j < array->len; j++)
            points[j] = carry(points[j], before, box);
        dj_part_set(part, properties[i].name,
                    properties[i].kind == DJ_POINTS
                        ? (DjValue){.points = points, .count = (int)array->len}
                        : (DjValue){.vector = points[0]});
    }
    DjVec size = dj_box_size(box);
    double radius = import_round(fmax(size.x, size.y) / 2);
    if (dj_part_is_particle(part) && radius > 0)
        dj_part_set_number(part, "radius", radius);
}

/* Ours, then Tiled's. */
static const char *const type_names[][2] = {
    {"number", "float"}, {"integer", "int"},    {"flag", "bool"},
    {"color", "color"},  {"integer", "object"},
};

static const char *translate_type(const char *type, int from, const char *otherwise)
{
    for (int i = 0; i < DJ_COUNT(type_names); i++)
        if (g_str_equal(type, type_names[i][from]))
            return type_names[i][1 - from];
    return otherwise;
}

const char *tmx_type_to_tiled(const char *type)
{
    return translate_type(type, 0, "string");
}

const char *tmx_type_from_tiled(const char *type)
{
    return translate_type(type, 1, "text");
}

static bool has_opacity(const char *color)
{
    return strlen(color) == strlen("#rrggbbaa") && color[0] == '#' && g_str_is_ascii(color);
}

char *tmx_color_to_tiled(const char *color)
{
    return has_opacity(color) ? g_strdup_printf("#%s%.6s", color + 7, color + 1) : g_strdup(color);
}

char *tmx_color_from_tiled(const char *color)
{
    if (!has_opacity(color))
        return g_strdup(color);
    bool opaque = g_ascii_strncasecmp(color + 1, "ff", 2) == 0;
    return g_strdup_printf("#%s%.2s", color + 3, opaque ? "" : color + 1);
}
