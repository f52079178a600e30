#include "transform.h"

#include <glib.h>

#include "common/scan.h"

#define MOST_ARGUMENTS 16

typedef enum { MATRIX, MATRIX_3D, TRANSLATE, SCALE, ROTATE, ROTATE_3D, SKEW } Action;

typedef struct {
    const char *name;
    Action action;
    int axis; /* That of its first argument, or the one that it turns about. */
    /* 'x', 'y' and 'z' are lengths along those axes, 'a' is an angle and 'n' is a number. */
    const char *arguments;
    int n_needed;
} Function;

static const Function functions[] = {
    {"matrix", MATRIX, 0, "nnnnnn", 6},   {"translate", TRANSLATE, 0, "xy", 1},
    {"rotate", ROTATE, 2, "axy", 1},      {"scale", SCALE, 0, "nn", 1},
    {"translateX", TRANSLATE, 0, "x", 1}, {"translateY", TRANSLATE, 1, "y", 1},
    {"translateZ", TRANSLATE, 2, "z", 1}, {"translate3d", TRANSLATE, 0, "xyz", 3},
    {"scaleX", SCALE, 0, "n", 1},         {"scaleY", SCALE, 1, "n", 1},
    {"scaleZ", SCALE, 2, "n", 1},         {"scale3d", SCALE, 0, "nnn", 3},
    {"rotateX", ROTATE, 0, "a", 1},       {"rotateY", ROTATE, 1, "a", 1},
    {"rotateZ", ROTATE, 2, "a", 1},       {"rotate3d", ROTATE_3D, 0, "nnna", 4},
    {"skew", SKEW, 0, "aa", 1},           {"skewX", SKEW, 0, "a", 1},
    {"skewY", SKEW, 1, "a", 1},           {"matrix3d", MATRIX_3D, 0, "nnnnnnnnnnnnnnnn", 16},
};

typedef struct {
    TransformSyntax syntax;
    const Metrics *metrics;
    DjVec box;
} Context;

SpaceMap space_identity(void)
{
    return (SpaceMap){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

DjTransform space_flatten(const SpaceMap *map)
{
    const double *x = map->m[0], *y = map->m[1];
    return (DjTransform){{x[0], y[0]}, {x[1], y[1]}, {x[3], y[3]}};
}

static SpaceMap multiply(const SpaceMap *outer, const SpaceMap *inner)
{
    SpaceMap product;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            product.m[row][column] = column == 3 ? outer->m[row][3] : 0;
            for (int k = 0; k < 3; k++)
                product.m[row][column] += outer->m[row][k] * inner->m[k][column];
        }
    }
    return product;
}

/* Rodrigues' formula: cos a I + sin a [u]× + (1 - cos a) u uᵀ, for the unit axis u. */
static SpaceMap rotation(const double axis[3], double degrees)
{
    SpaceMap map = space_identity();
    double length = hypot(hypot(axis[0], axis[1]), axis[2]);
    double c = cos(degrees * DJ_DEGREE), s = sin(degrees * DJ_DEGREE);
    for (int i = 0; i < 3 && length > 0; i++) {
        for (int j = 0; j < 3; j++) {
            double cross = i == j ? c : (j == (i + 1) % 3 ? -s : s) * axis[3 - i - j] / length;
            map.m[i][j] = cross + (1 - c) * (axis[i] / length) * (axis[j] / length);
        }
    }
    return map;
}

/* Arguments that were left out are 0. False for a matrix with perspective. */
static bool make_map(const Function *function, const double *n, int count, SpaceMap *map)
{
    int axis = function->axis;
    *map = space_identity();
    switch (function->action) {
    case MATRIX:
        *map = (SpaceMap){{{n[0], n[2], 0, n[4]}, {n[1], n[3], 0, n[5]}, {0, 0, 1, 0}}};
        break;
    case MATRIX_3D:
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                map->m[row][column] = n[4 * column + row] / n[15];
        return n[3] == 0 && n[7] == 0 && n[15] > 0;
    case TRANSLATE:
        for (int i = 0; i < count; i++)
            map->m[axis + i][3] = n[i];
        break;
    case SCALE:
        map->m[1][1] = function->arguments[1] ? n[0] : 1;
        for (int i = 0; i < count; i++)
            map->m[axis + i][axis + i] = n[i];
        break;
    case ROTATE:
        *map = rotation((double[]){axis == 0, axis == 1, axis == 2}, n[0]);
        for (int row = 0; row < 2; row++) /* About the point (n[1], n[2]). */
            map->m[row][3] = n[1 + row] - map->m[row][0] * n[1] - map->m[row][1] * n[2];
        break;
    case ROTATE_3D:
        *map = rotation(n, n[3]);
        break;
    case SKEW:
        for (int i = 0; i < count; i++)
            map->m[axis + i][1 - axis - i] = tan(n[i] * DJ_DEGREE);
        break;
    }
    return true;
}

static bool scan_argument(const char **cursor, char kind, const Context *context, double *number)
{
    Units units = {kind == 'a'   ? QUANTITY_ANGLE
                   : kind == 'n' ? QUANTITY_FACTOR
                                 : QUANTITY_LENGTH,
                   context->metrics, kind == 'x' ? context->box.x : context->box.y,
                   context->syntax != TRANSFORM_ATTRIBUTE};
    return svg_scan_quantity(cursor, units, number);
}

static bool scan_arguments(const char **cursor, const Function *function, const Context *context,
                           SpaceMap *map)
{
    double numbers[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (; function->arguments[count] && **cursor && **cursor != ')'; count++) {
        bool has_comma = count > 0 && svg_skip_word(cursor, ",");
        if ((count > 0 && context->syntax != TRANSFORM_ATTRIBUTE &&
             has_comma != (context->syntax == TRANSFORM_CSS)) ||
            !scan_argument(cursor, function->arguments[count], context, &numbers[count]))
            return false;
    }
    if (count < function->n_needed || (function->action == ROTATE && count > 1 &&
                                       (count == 2 || context->syntax != TRANSFORM_ATTRIBUTE)))
        return false;

    SpaceMap inner;
    if (!make_map(function, numbers, count, &inner))
        return false;
    *map = multiply(map, &inner);
    return true;
}

static const Function *scan_function(const char **cursor)
{
    for (int i = 0; i < DJ_COUNT(functions); i++) {
        const char *rest = *cursor;
        if (svg_skip_word(&rest, functions[i].name) && svg_skip_word(&rest, "(")) {
            *cursor = rest;
            return &functions[i];
        }
    }
    return NULL;
}

static bool parse_functions(const char *text, const Context *context, SpaceMap *map)
{
    while (*text) {
        const Function *function = scan_function(&text);
        if (!function || !scan_arguments(&text, function, context, map) ||
            !svg_skip_word(&text, ")"))
            return false;
        if (context->syntax == TRANSFORM_ATTRIBUTE)
            scan_separator(&text);
    }
    return true;
}

static bool parse_bare(const char *text, Function function, const Context *context, SpaceMap *map)
{
    SpaceMap result = *map;
    if (!scan_arguments(&text, &function, context, &result) || *text)
        return false;
    *map = result;
    return true;
}

/* An angle, after the name of an axis or three numbers if it is not z. */
static bool parse_rotate(const char *text, const Context *context, SpaceMap *map)
{
    int axis = svg_skip_word(&text, "x") ? 0 : svg_skip_word(&text, "y") ? 1 : 2;
    svg_skip_word(&text, "z");
    return parse_bare(text, (Function){NULL, ROTATE, axis, "a", 1}, context, map) ||
           parse_bare(text, (Function){NULL, ROTATE_3D, 0, "nnna", 4}, context, map);
}

bool svg_parse_transform(const char *text, TransformSyntax syntax, const Metrics *metrics,
                         DjVec box, SpaceMap *map)
{
    const Context context = {syntax, metrics, box};
    scan_spaces(&text);
    if (svg_skip_word(&text, "none"))
        return !*text;

    switch (syntax) {
    case TRANSFORM_TRANSLATE:
        return parse_bare(text, (Function){NULL, TRANSLATE, 0, "xyz", 1}, &context, map);
    case TRANSFORM_SCALE:
        return parse_bare(text, (Function){NULL, SCALE, 0, "nnn", 1}, &context, map);
    case TRANSFORM_ROTATE:
        return parse_rotate(text, &context, map);
    default:
        return parse_functions(text, &context, map);
    }
}

/* At the end of the text, the offset is the centre. */
static bool scan_keyword(const char **cursor, const char *start, const char *end, double whole,
                         double *offset)
{
    const char *const keywords[] = {start, "center", end};
    for (int i = 0; i < DJ_COUNT(keywords); i++) {
        *offset = whole * i / 2;
        if (svg_skip_word(cursor, keywords[i]))
            return true;
    }
    *offset = whole / 2;
    return !**cursor;
}

static bool scan_offset(const char **cursor, const char *start, const char *end, Units units,
                        double *offset)
{
    return scan_keyword(cursor, start, end, units.whole, offset) ||
           svg_scan_quantity(cursor, units, offset);
}

bool svg_parse_origin(const char *text, const Metrics *metrics, DjVec box, DjVec *origin)
{
    const Units across = {QUANTITY_LENGTH, metrics, box.x},
                down = {QUANTITY_LENGTH, metrics, box.y};
    const char *rest = text;
    double depth;

    /* Two keywords may come in either order, but a length may not. */
    if (!scan_offset(&rest, "left", "right", across, &origin->x) ||
        !scan_offset(&rest, "top", "bottom", down, &origin->y)) {
        rest = text;
        if (!scan_keyword(&rest, "top", "bottom", box.y, &origin->y) ||
            !scan_keyword(&rest, "left", "right", box.x, &origin->x))
            return false;
    }
    return !*rest || svg_parse_length(rest, metrics, 0, &depth);
}
