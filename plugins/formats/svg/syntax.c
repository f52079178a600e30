#include "syntax.h"

#include "common/scan.h"

bool svg_parse_font_size(const char *text, const Metrics *metrics, double *size)
{
    static const struct {
        const char *keyword, *length;
    } sizes[] = {
        {"xx-small", "9px"},  {"x-small", "10px"},   {"small", "13px"},
        {"medium", "16px"},   {"large", "18px"},     {"x-large", "24px"},
        {"xx-large", "32px"}, {"xxx-large", "48px"}, {"smaller", "calc(1em / 1.2)"},
        {"larger", "1.2em"},
    };
    for (int i = 0; i < DJ_COUNT(sizes); i++)
        if (g_ascii_strcasecmp(text, sizes[i].keyword) == 0)
            text = sizes[i].length;
    return *text != '-' && svg_parse_length(text, metrics, metrics->font_size, size);
}

char *svg_parse_path_function(const char *text)
{
    if (!svg_skip_word(&text, "path(") || (*text != '"' && *text != '\''))
        return NULL;
    const char *end = strchr(text + 1, *text);
    return end ? g_strndup(text + 1, end - text - 1) : NULL;
}

bool svg_parse_view_box(const char *text, DjBox *box)
{
    double n[4];
    scan_spaces(&text);
    for (int i = 0; i < DJ_COUNT(n); i++) {
        if (!scan_number(&text, &n[i]))
            return false;
        svg_skip_word(&text, "px");
        scan_separator(&text);
    }
    if (*text || n[2] < 0 || n[3] < 0)
        return false;
    *box = (DjBox){{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
    return true;
}

/* The share of the spare room that goes before the picture. */
static bool read_alignment(const char **cursor, const char *axis, double *share)
{
    static const char *const names[] = {"Min", "Mid", "Max"};
    if (!svg_skip_word(cursor, axis))
        return false;
    for (int i = 0; i < DJ_COUNT(names); i++) {
        *share = i / 2.0;
        if (svg_skip_word(cursor, names[i]))
            return true;
    }
    return false;
}

bool svg_parse_fit(const char *text, DjBox view_box, DjVec size, DjTransform *map)
{
    text = text ? text : "";
    scan_spaces(&text);
    svg_skip_word(&text, "defer");
    DjVec share = {0.5, 0.5};
    bool stretches = svg_skip_word(&text, "none");
    if (!stretches && *text &&
        !(read_alignment(&text, "x", &share.x) && read_alignment(&text, "Y", &share.y)))
        return false;
    bool covers = !svg_skip_word(&text, "meet") && svg_skip_word(&text, "slice");

    DjVec inner = dj_box_size(view_box);
    DjVec scale = {size.x / inner.x, size.y / inner.y};
    if (!stretches)
        scale.x = scale.y = covers ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);
    *map = transform_scaling(scale.x, scale.y);
    map->origin = dj_vec(share.x * (size.x - inner.x * scale.x) - view_box.min.x * scale.x,
                         share.y * (size.y - inner.y * scale.y) - view_box.min.y * scale.y);
    return !*text;
}
