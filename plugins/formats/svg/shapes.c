#include "shapes.h"

#include <glib/gi18n-lib.h>

#include "syntax.h"

bool svg_fail_value(GError **error, const XmlElement *element, const char *name, const char *value)
{
    return xml_fail(error, element, _("the “%s” of <%s> cannot be read at “%.40s”"), name,
                    element->name, value);
}

bool svg_get_length(const XmlElement *element, const char *name, double whole, double *length,
                    GError **error)
{
    const char *text = xml_get(element, name);
    if (!text || !*text || g_str_equal(text, "auto"))
        return true;
    if (!svg_parse_length(text, whole, length))
        return svg_fail_value(error, element, name, text);
    bool is_size = strchr("whr", name[0]); /* width, height, r, rx or ry */
    if (is_size && *length < 0)
        return xml_fail(error, element, _("the “%s” of <%s> is negative"), name, element->name);
    return true;
}

bool svg_get_lengths(const XmlElement *element, const char *x_name, const char *y_name,
                     DjVec viewport, DjVec *lengths, GError **error)
{
    return svg_get_length(element, x_name, viewport.x, &lengths->x, error) &&
           svg_get_length(element, y_name, viewport.y, &lengths->y, error);
}

/* A radius that is left out equals the other. */
static bool get_radii(const XmlElement *element, DjVec viewport, DjVec *radii, GError **error)
{
    DjVec given = {-1, -1};
    if (!svg_get_lengths(element, "rx", "ry", viewport, &given, error))
        return false;
    double either = fmax(0, fmax(given.x, given.y));
    *radii = dj_vec(given.x < 0 ? either : given.x, given.y < 0 ? either : given.y);
    return true;
}

static bool draw_rect(Outlines *outlines, const XmlElement *element, DjVec viewport, GError **error)
{
    DjVec corner = {0}, size = {0}, radii;
    if (!svg_get_lengths(element, "x", "y", viewport, &corner, error) ||
        !svg_get_lengths(element, "width", "height", viewport, &size, error) ||
        !get_radii(element, viewport, &radii, error))
        return false;
    if (size.x > 0 && size.y > 0)
        outlines_box(outlines, corner, size,
                     dj_vec(fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)));
    return true;
}

static bool draw_round(Outlines *outlines, const XmlElement *element, DjVec viewport, DjVec radii,
                       GError **error)
{
    DjVec centre = {0};
    if (!svg_get_lengths(element, "cx", "cy", viewport, &centre, error))
        return false;
    if (radii.x > 0 && radii.y > 0)
        outlines_box(outlines, dj_vec_sub(centre, radii), dj_vec_scale(radii, 2), radii);
    return true;
}

static bool draw_circle(Outlines *outlines, const XmlElement *element, DjVec viewport,
                        GError **error)
{
    double radius = 0;
    return svg_get_length(element, "r", dj_vec_length(viewport) / G_SQRT2, &radius, error) &&
           draw_round(outlines, element, viewport, dj_vec(radius, radius), error);
}

static bool draw_ellipse(Outlines *outlines, const XmlElement *element, DjVec viewport,
                         GError **error)
{
    DjVec radii;
    return get_radii(element, viewport, &radii, error) &&
           draw_round(outlines, element, viewport, radii, error);
}

static bool draw_line(Outlines *outlines, const XmlElement *element, DjVec viewport, GError **error)
{
    DjVec from = {0}, to = {0};
    if (!svg_get_lengths(element, "x1", "y1", viewport, &from, error) ||
        !svg_get_lengths(element, "x2", "y2", viewport, &to, error))
        return false;
    outlines_move(outlines, from);
    outlines_line(outlines, to);
    outlines_end(outlines, false);
    return true;
}

static bool draw_points(Outlines *outlines, const XmlElement *element, DjVec viewport,
                        GError **error)
{
    const char *points = xml_get(element, "points");
    return !points || outlines_polyline(outlines, points, xml_is(element, "polygon")) ||
           xml_fail(error, element, _("the “points” of <%s> must be pairs of numbers"),
                    element->name);
}

static bool draw_path(Outlines *outlines, const XmlElement *element, DjVec viewport, GError **error)
{
    const char *data = xml_get(element, "d");
    const char *fault = data && !g_str_equal(data, "none") ? svg_draw_path(outlines, data) : NULL;
    return !fault || svg_fail_value(error, element, "d", fault);
}

SvgDrawFunc svg_find_shape(const XmlElement *element)
{
    static const struct {
        const char *name;
        SvgDrawFunc draw;
    } shapes[] = {
        {"path", draw_path},       {"rect", draw_rect}, {"circle", draw_circle},
        {"ellipse", draw_ellipse}, {"line", draw_line}, {"polyline", draw_points},
        {"polygon", draw_points},
    };
    for (int i = 0; i < DJ_COUNT(shapes); i++)
        if (xml_is(element, shapes[i].name))
            return shapes[i].draw;
    return NULL;
}
