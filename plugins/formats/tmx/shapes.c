#include "shapes.h"

#include <glib/gi18n-lib.h>

bool projection_read(Projection *projection, const XmlElement *map, GError **error)
{
    const char *orientation = xml_get(map, "orientation");
    *projection = (Projection){g_strcmp0(orientation, "isometric") == 0, transform_scaling(1, 1)};
    if (!projection->isometric && g_strcmp0(orientation, "oblique") != 0)
        return true;

    DjVec tile = {0}, skew = {0};
    double rows = 0;
    if (!tmx_get_pair(map, "tilewidth", "tileheight", &tile, error) ||
        !tmx_get_pair(map, "skewx", "skewy", &skew, error) ||
        !tmx_get_number(map, "height", &rows, error))
        return false;
    if (tile.x <= 0 || tile.y <= 0)
        return xml_fail(error, map, _("an isometric or oblique map needs the size of its tiles"));
    if (!projection->isometric) {
        /* Each row lies `skew.x` pixels right of the last, and each column `skew.y` lower. */
        projection->map = (DjTransform){{1, skew.y / tile.x}, {skew.x / tile.y, 1}, {0, 0}};
        return true;
    }
    /* Both axes count a tile as its height, and run down from the top of the diamond. */
    double across = tile.x / tile.y / 2;
    projection->map = (DjTransform){{across, 0.5}, {-across, 0.5}, {rows * tile.x / 2, 0}};
    return true;
}

/* From the object's own coordinates to the world. It turns about its x and y, as drawn. */
static DjTransform place(const Object *object, const Projection *projection, DjTransform layer)
{
    DjTransform own = transform_turning(object->rotation);
    if (!object->is_tile) /* Pictures stand upright in any projection. */
        own = dj_transform_then(projection->map, own);
    own.origin = dj_transform_point(&projection->map, object->at);
    return dj_transform_then(own, layer);
}

DjTransform shape_frame(const Object *object, const Projection *projection, DjTransform layer)
{
    DjTransform box = {{object->size.x, 0}, {0, -object->size.y}, {0, object->size.y}};
    return dj_transform_then(box, place(object, projection, layer));
}

static bool has_points(const Object *object)
{
    return xml_is(object->shape, "polygon") || xml_is(object->shape, "polyline");
}

bool shape_is_dot(const Object *object)
{
    return xml_is(object->shape, "point") ||
           (!has_points(object) && object->size.x == 0 && object->size.y == 0);
}

/* The point of a tile's box that its x and y name, as fractions from the top left. */
static DjVec tile_anchor(const Object *object, const Projection *projection)
{
    const char *name = xml_get(object->tileset, "objectalignment");
    if (!name || g_str_equal(name, "unspecified"))
        name = projection->isometric ? "bottom" : "bottomleft";
    return dj_vec(g_str_has_suffix(name, "left")    ? 0
                  : g_str_has_suffix(name, "right") ? 1
                                                    : 0.5,
                  g_str_has_prefix(name, "top")      ? 0
                  : g_str_has_prefix(name, "bottom") ? 1
                                                     : 0.5);
}

static bool draw_tile(const Object *object, const Projection *projection, Outlines *outlines,
                      GError **error)
{
    /* The tileset's offset is in the picture's own pixels, and stretches with it. */
    DjVec offset = {0}, size = object->size, picture = object->picture_size;
    if (!tmx_get_pair(xml_child(object->tileset, "tileoffset"), "x", "y", &offset, error))
        return false;
    DjVec anchor = tile_anchor(object, projection);
    DjVec corner = {size.x * ((picture.x > 0 ? offset.x / picture.x : 0) - anchor.x),
                    size.y * ((picture.y > 0 ? offset.y / picture.y : 0) - anchor.y)};
    outlines_box(outlines, corner, size, dj_vec(0, 0));
    return true;
}

static bool draw_points(const Object *object, Drawing *drawing, GError **error)
{
    const XmlElement *shape = object->shape;
    const char *points = xml_get(shape, "points");
    if (!points || outlines_polyline(&drawing->outlines, points, xml_is(shape, "polygon")))
        return xml_fail(error, shape, _("the “points” of <%s> must be pairs of numbers"),
                        shape->name);
    return drawing_charge(drawing, (double)xml_weight(shape), object->element, error);
}

static DjVec corner_radii(const Object *object)
{
    DjVec half = dj_vec_scale(object->size, 0.5);
    double least = fmin(fabs(half.x), fabs(half.y));
    if (xml_is(object->shape, "capsule"))
        return dj_vec(copysign(least, half.x), copysign(least, half.y));
    return xml_is(object->shape, "ellipse") ? half : dj_vec(0, 0);
}

bool shape_draw(const Object *object, const Projection *projection, DjTransform layer,
                Drawing *drawing, GError **error)
{
    Outlines *outlines = &drawing->outlines;
    outlines->map = place(object, projection, layer);
    if (shape_is_dot(object))
        outlines_dot(outlines, dj_vec(0, 0));
    else if (object->is_tile)
        return draw_tile(object, projection, outlines, error);
    else if (has_points(object))
        return draw_points(object, drawing, error);
    else
        outlines_box(outlines, dj_vec(0, 0), object->size, corner_radii(object));
    return true;
}
