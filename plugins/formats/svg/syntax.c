#include "syntax.h"

#include "common/scan.h"

#define PIXELS_PER_INCH 96.0
#define FONT_SIZE 16.0

/* Moves past `word` and the white space after it, if it comes next. */
static bool skip_word(const char **cursor, const char *word)
{
    size_t length = strlen(word);
    if (g_ascii_strncasecmp(*cursor, word, length) != 0)
        return false;
    *cursor += length;
    scan_spaces(cursor);
    return true;
}

bool svg_parse_length(const char *text, double whole, double *length)
{
    const struct {
        const char *name;
        double pixels;
    } units[] = {
        {"px", 1},
        {"mm", PIXELS_PER_INCH / 25.4},
        {"cm", PIXELS_PER_INCH / 2.54},
        {"q", PIXELS_PER_INCH / 101.6},
        {"in", PIXELS_PER_INCH},
        {"pt", PIXELS_PER_INCH / 72},
        {"pc", PIXELS_PER_INCH / 6},
        {"em", FONT_SIZE},
        {"ex", FONT_SIZE / 2},
        {"%", whole / 100},
    };
    scan_spaces(&text);
    if (!scan_number(&text, length))
        return false;
    scan_spaces(&text);
    for (int i = 0; i < DJ_COUNT(units) && *text; i++) {
        if (skip_word(&text, units[i].name)) {
            *length *= units[i].pixels;
            break;
        }
    }
    return !*text;
}

/* Returns how many it read. In CSS they carry the units that an attribute implies. */
static int read_numbers(const char **cursor, double *numbers, int most)
{
    int count = 0;
    scan_spaces(cursor);
    while (count < most && scan_number(cursor, &numbers[count])) {
        if (!skip_word(cursor, "px"))
            skip_word(cursor, "deg");
        count++;
        scan_separator(cursor);
    }
    return count;
}

typedef enum { MATRIX, TRANSLATE, SCALE, ROTATE, SKEW_X, SKEW_Y, N_FUNCTIONS } Function;

static bool make_transform(Function function, const double *n, int count, DjTransform *map)
{
    *map = transform_scaling(1, 1);
    switch (function) {
    case MATRIX:
        *map = (DjTransform){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
        return count == 6;
    case TRANSLATE:
        map->origin = dj_vec(n[0], n[1]);
        return count == 1 || count == 2;
    case SCALE:
        *map = transform_scaling(n[0], n[count == 2]);
        return count == 1 || count == 2;
    case ROTATE:
        *map = transform_turning(n[0]);
        *map = dj_transform_about(dj_vec(n[1], n[2]), map->x_axis, map->y_axis);
        return count == 1 || count == 3;
    case SKEW_X:
        map->y_axis.x = tan(n[0] * DJ_DEGREE);
        return count == 1;
    case SKEW_Y:
        map->x_axis.y = tan(n[0] * DJ_DEGREE);
        return count == 1;
    default:
        return false;
    }
}

bool svg_parse_transform(const char *text, DjTransform *map)
{
    static const char *const names[] = {"matrix", "translate", "scale", "rotate", "skewX", "skewY"};
    *map = transform_scaling(1, 1);
    scan_spaces(&text);
    if (skip_word(&text, "none"))
        return !*text;

    while (*text) {
        Function function = MATRIX;
        while (function < N_FUNCTIONS && !skip_word(&text, names[function]))
            function++;
        double numbers[6] = {0};
        DjTransform inner;
        if (!skip_word(&text, "(") ||
            !make_transform(function, numbers, read_numbers(&text, numbers, 6), &inner) ||
            !skip_word(&text, ")"))
            return false;
        *map = dj_transform_then(inner, *map);
        scan_separator(&text);
    }
    return true;
}

static bool parse_offset(const char *word, const char *start, const char *end, double whole,
                         double *offset)
{
    const char *text = g_str_equal(word, start)      ? "0"
                       : g_str_equal(word, "center") ? "50%"
                       : g_str_equal(word, end)      ? "100%"
                                                     : word;
    return svg_parse_length(text, whole, offset);
}

bool svg_parse_origin(const char *text, DjVec viewport, DjVec *origin)
{
    g_autofree char *copy = g_strdup(text);
    char *rest;
    const char *words[] = {strtok_r(copy, " \t\r\n", &rest), strtok_r(NULL, " \t\r\n", &rest)};
    if (!words[1])
        words[1] = "center";
    /* Keywords may come in either order. */
    for (int x = 0; x < 2 && words[0]; x++)
        if (parse_offset(words[x], "left", "right", viewport.x, &origin->x) &&
            parse_offset(words[1 - x], "top", "bottom", viewport.y, &origin->y))
            return true;
    return false;
}

bool svg_parse_view_box(const char *text, DjBox *box)
{
    double n[4];
    if (read_numbers(&text, n, 4) != 4 || *text || n[2] <= 0 || n[3] <= 0)
        return false;
    *box = (DjBox){{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
    return true;
}

/* The share of the spare room that goes before the picture. */
static bool read_alignment(const char **cursor, const char *axis, double *share)
{
    static const char *const names[] = {"Min", "Mid", "Max"};
    if (!skip_word(cursor, axis))
        return false;
    for (int i = 0; i < DJ_COUNT(names); i++) {
        *share = i / 2.0;
        if (skip_word(cursor, names[i]))
            return true;
    }
    return false;
}

bool svg_parse_fit(const char *text, DjBox view_box, DjVec size, DjTransform *map)
{
    text = text ? text : "";
    scan_spaces(&text);
    skip_word(&text, "defer");
    DjVec share = {0.5, 0.5};
    bool stretches = skip_word(&text, "none");
    if (!stretches && *text &&
        !(read_alignment(&text, "x", &share.x) && read_alignment(&text, "Y", &share.y)))
        return false;
    bool covers = !skip_word(&text, "meet") && skip_word(&text, "slice");

    DjVec inner = dj_box_size(view_box);
    DjVec scale = {size.x / inner.x, size.y / inner.y};
    if (!stretches)
        scale.x = scale.y = covers ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);
    *map = transform_scaling(scale.x, scale.y);
    map->origin = dj_vec(share.x * (size.x - inner.x * scale.x) - view_box.min.x * scale.x,
                         share.y * (size.y - inner.y * scale.y) - view_box.min.y * scale.y);
    return !*text;
}
