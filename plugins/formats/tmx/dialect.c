#include "dialect.h"

#include "common/importing.h"
#include "common/scan.h"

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

static DjVec carry(DjVec point, DjBox from, const DjTransform *to)
{
    DjVec size = dj_box_size(from);
    DjVec share = {size.x > 0 ? (point.x - from.min.x) / size.x : 0.5,
                   size.y > 0 ? (point.y - from.min.y) / size.y : 0.5};
    return import_round_point(dj_transform_point(to, share));
}

static void carry_positions(DjPart *part, DjBox from, const DjTransform *to)
{
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    for (int i = 0; i < count; i++) {
        if (!is_position(part, &properties[i]))
            continue;
        g_autoptr(GArray) array = get_points(part, &properties[i]);
        DjVec *points = (DjVec *)array->data;
        for (guint j = 0; j < array->len; j++)
            points[j] = carry(points[j], from, to);
        dj_part_set(part, properties[i].name,
                    properties[i].kind == DJ_POINTS
                        ? (DjValue){.points = points, .count = (int)array->len}
                        : (DjValue){.vector = points[0]});
    }
}

static bool is_frame_of(DjBox box, const DjTransform *frame, double slack)
{
    return dj_vec_distance(box.min, frame->origin) <= slack &&
           dj_vec_distance(box.max, dj_transform_point(frame, dj_vec(1, 1))) <= slack;
}

static bool is_slanted(DjVec side, double slack)
{
    return fabs(side.x) > slack && fabs(side.y) > slack;
}

static bool has_two_corners(const DjPart *part)
{
    int count, n_corners = 0;
    const DjProperty *properties = dj_part_properties(part, &count);
    for (int i = 0; i < count; i++)
        n_corners += is_position(part, &properties[i]) && properties[i].kind == DJ_VECTOR;
    return n_corners == 2;
}

static DjTransform upright_bounds(const DjTransform *frame)
{
    DjVec size = {fabs(frame->x_axis.x) + fabs(frame->y_axis.x),
                  fabs(frame->x_axis.y) + fabs(frame->y_axis.y)};
    DjVec centre = dj_transform_point(frame, dj_vec(0.5, 0.5));
    return (DjTransform){{size.x, 0}, {0, size.y}, dj_vec_add_scaled(centre, size, -0.5)};
}

bool tmx_set_part_frame(DjPart *part, DjTransform frame, double slack)
{
    DjBox before = tmx_part_box(part);
    if (dj_box_is_empty(before) || is_frame_of(before, &frame, slack))
        return true;

    double radius =
        import_round(fmax(dj_vec_length(frame.x_axis), dj_vec_length(frame.y_axis)) / 2);
    bool is_exact = !has_two_corners(part) ||
                    !(is_slanted(frame.x_axis, slack) || is_slanted(frame.y_axis, slack));
    if (!is_exact)
        frame = upright_bounds(&frame);
    carry_positions(part, before, &frame);
    if (dj_part_is_particle(part) && radius > 0)
        dj_part_set_number(part, "radius", radius);
    return is_exact;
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

bool tmx_type_holds(const char *type, const char *value)
{
    double number;
    if (g_str_equal(type, "int"))
        return g_ascii_string_to_signed(value, 10, -G_MAXINT32, G_MAXINT32, NULL, NULL);
    if (g_str_equal(type, "float"))
        return scan_only_number(value, &number);
    if (g_str_equal(type, "bool"))
        return g_str_equal(value, "true") || g_str_equal(value, "false");
    if (g_str_equal(type, "color")) {
        size_t n_digits = *value == '#' ? strspn(value + 1, "0123456789abcdefABCDEF") : 0;
        return (n_digits == 6 || n_digits == 8) && !value[1 + n_digits];
    }
    return true;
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
