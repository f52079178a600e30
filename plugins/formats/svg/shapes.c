#include "shapes.h"

#include "syntax.h"

static double get_length(const Source *source, const char *name, double whole, double otherwise)
{
    const char *text = source->style ? style_find(source->style, name) : NULL;
    text = text ? text : xml_get(source->element, name);
    if (!text || !*text || g_str_equal(text, "auto"))
        return otherwise;

    double length;
    bool is_size = strchr("whr", name[0]); /* width, height, r, rx or ry */
    if (svg_parse_length(text, source->metrics, whole, &length) && !(is_size && length < 0))
        return length;
    faults_add(source->faults, source->element, name, text, VALUE_IGNORED);
    return otherwise;
}

DjVec svg_get_lengths(const Source *source, const char *x_name, const char *y_name, DjVec otherwise)
{
    DjVec lengths;
    lengths.x = get_length(source, x_name, source->metrics->viewport.x, otherwise.x);
    lengths.y = get_length(source, y_name, source->metrics->viewport.y, otherwise.y);
    return lengths;
}

/* A radius that is left out equals the other. */
static DjVec get_radii(const Source *source)
{
    DjVec given = svg_get_lengths(source, "rx", "ry", dj_vec(-1, -1));
    double either = fmax(0, fmax(given.x, given.y));
    return dj_vec(given.x < 0 ? either : given.x, given.y < 0 ? either : given.y);
}

void svg_draw_rect(Outlines *outlines, const Source *source)
{
    DjVec corner = svg_get_lengths(source, "x", "y", dj_vec(0, 0));
    DjVec size = svg_get_lengths(source, "width", "height", dj_vec(0, 0));
    DjVec radii = get_radii(source);
    if (size.x > 0 && size.y > 0)
        outlines_box(outlines, corner, size,
                     dj_vec(fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)));
}

static void draw_round(Outlines *outlines, const Source *source, DjVec radii)
{
    DjVec centre = svg_get_lengths(source, "cx", "cy", dj_vec(0, 0));
    if (radii.x > 0 && radii.y > 0)
        outlines_box(outlines, dj_vec_sub(centre, radii), dj_vec_scale(radii, 2), radii);
}

static void draw_circle(Outlines *outlines, const Source *source)
{
    double radius = get_length(source, "r", svg_diagonal(source->metrics), 0);
    draw_round(outlines, source, dj_vec(radius, radius));
}

static void draw_ellipse(Outlines *outlines, const Source *source)
{
    draw_round(outlines, source, get_radii(source));
}

static void draw_line(Outlines *outlines, const Source *source)
{
    outlines_move(outlines, svg_get_lengths(source, "x1", "y1", dj_vec(0, 0)));
    outlines_line(outlines, svg_get_lengths(source, "x2", "y2", dj_vec(0, 0)));
    outlines_end(outlines, false);
}

static void draw_points(Outlines *outlines, const Source *source)
{
    const char *points = xml_get(source->element, "points");
    const char *fault =
        points ? outlines_polyline(outlines, points, xml_is(source->element, "polygon")) : NULL;
    if (fault)
        faults_add(source->faults, source->element, "points", fault, SHAPE_CUT_SHORT);
}

static void draw_path(Outlines *outlines, const Source *source)
{
    const char *styled = source->style->values[STYLE_D];
    g_autofree char *quoted = styled ? svg_parse_path_function(styled) : NULL;
    const char *data = styled ? quoted : xml_get(source->element, "d");
    const char *fault = data && !g_str_equal(data, "none") ? svg_draw_path(outlines, data) : NULL;
    outlines_end(outlines, false);
    if (fault)
        faults_add(source->faults, source->element, "d", fault, SHAPE_CUT_SHORT);
}

SvgDrawFunc svg_find_shape(const XmlElement *element)
{
    static const struct {
        const char *name;
        SvgDrawFunc draw;
    } shapes[] = {
        {"path", draw_path},       {"rect", svg_draw_rect}, {"circle", draw_circle},
        {"ellipse", draw_ellipse}, {"line", draw_line},     {"polyline", draw_points},
        {"polygon", draw_points},
    };
    for (int i = 0; i < DJ_COUNT(shapes); i++)
        if (xml_is(element, shapes[i].name))
            return shapes[i].draw;
    return NULL;
}
