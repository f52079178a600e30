#include "shapes.h"

#include <glib/gi18n-lib.h>

static Orientation read_orientation(const XmlElement *map)
{
    static const char *const names[] = {[ISOMETRIC] = "isometric",
                                        [OBLIQUE] = "oblique",
                                        [STAGGERED] = "staggered",
                                        [HEXAGONAL] = "hexagonal"};
    for (int i = ISOMETRIC; i < DJ_COUNT(names); i++)
        if (g_strcmp0(xml_get(map, "orientation"), names[i]) == 0)
            return i;
    return ORTHOGONAL;
}

/* Both axes count a tile as its height, and run down from the top of the diamond. */
DjTransform isometric_map(DjVec cell, double rows)
{
    double across = cell.x / cell.y / 2;
    return (DjTransform){{across, 0.5}, {-across, 0.5}, {rows * cell.x / 2, 0}};
}

bool projection_read(Projection *projection, const XmlElement *map, GError **error)
{
    Orientation orientation = read_orientation(map);
    DjVec cell = {0}, skew = {0};
    double rows = 0, side = 0;
    if (!tmx_get_pair(map, "tilewidth", "tileheight", &cell, error) ||
        !tmx_get_pair(map, "skewx", "skewy", &skew, error) ||
        !tmx_get_number(map, "height", &rows, error) ||
        (orientation == HEXAGONAL && !tmx_get_number(map, "hexsidelength", &side, error)))
        return false;

    bool has_rows = orientation == ORTHOGONAL || orientation == OBLIQUE;
    const char *order = (has_rows ? xml_get(map, "renderorder") : NULL) ?: "";
    *projection = (Projection){
        orientation,
        transform_scaling(1, 1),
        cell,
        g_strcmp0(xml_get(map, "staggeraxis"), "x") == 0,
        g_strcmp0(xml_get(map, "staggerindex"), "even") == 0,
        side,
        {g_str_has_prefix(order, "left") ? -1 : 1, g_str_has_suffix(order, "up") ? -1 : 1}};
    if (orientation != ISOMETRIC && orientation != OBLIQUE)
        return true;
    if (cell.x <= 0 || cell.y <= 0)
        return xml_fail(error, map, _("an isometric or oblique map needs the size of its tiles"));
    /* In an oblique one, each row lies `skew.x` pixels right of the last, and each column `skew.y`
     * lower. */
    projection->map = orientation == ISOMETRIC
                          ? isometric_map(cell, rows)
                          : (DjTransform){{1, skew.y / cell.x}, {skew.x / cell.y, 1}, {0, 0}};
    return true;
}

/* Tiled rounds such a cell down to an even size. A staggered map's hexagons have sides of 0. */
static DjVec staggered_foot(const Projection *projection, int x, int y)
{
    DjVec half = {floor(projection->cell.x / 2), floor(projection->cell.y / 2)};
    double lap = projection->side - ceil(projection->side / 2);
    bool is_shifted =
        ((projection->staggers_columns ? x : y) % 2 == 0) == projection->staggers_even;

    if (projection->staggers_columns)
        return dj_vec(x * (half.x + lap), (2.0 * y + 2 + is_shifted) * half.y);
    return dj_vec((2.0 * x + is_shifted) * half.x, y * (half.y + lap) + 2 * half.y);
}

DjVec projection_cell_foot(const Projection *projection, int x, int y)
{
    DjVec cell = projection->cell;

    if (projection->orientation == STAGGERED || projection->orientation == HEXAGONAL)
        return staggered_foot(projection, x, y);
    if (projection->orientation != ISOMETRIC)
        return dj_transform_point(&projection->map, dj_vec(x * cell.x, (y + 1.0) * cell.y));

    DjVec top = dj_transform_point(&projection->map, dj_vec(x * cell.y, y * cell.y));
    return dj_vec(top.x - cell.x / 2, top.y + cell.y);
}

/* From the object's own coordinates to the world. It turns about its x and y, as drawn. */
static DjTransform place(const Object *object, const Projection *projection, DjTransform layer)
{
    DjTransform own = transform_turning(object->rotation);
    if (!object->tile) /* Pictures stand upright in any projection. */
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
    const char *name = xml_get(object->tile->tileset, "objectalignment");
    if (!name || g_str_equal(name, "unspecified"))
        name = projection->orientation == ISOMETRIC ? "bottom" : "bottomleft";
    return dj_vec(g_str_has_suffix(name, "left")    ? 0
                  : g_str_has_suffix(name, "right") ? 1
                                                    : 0.5,
                  g_str_has_prefix(name, "top")      ? 0
                  : g_str_has_prefix(name, "bottom") ? 1
                                                     : 0.5);
}

/* The tileset's offset is in the picture's own pixels, and stretches with it. */
DjTransform shape_tile_frame(const Object *object, const Projection *projection, DjTransform layer)
{
    DjVec offset = object->tile->offset, size = object->size, picture = object->tile->size;
    DjVec anchor = tile_anchor(object, projection);
    DjVec corner = {size.x * ((picture.x > 0 ? offset.x / picture.x : 0) - anchor.x),
                    size.y * ((picture.y > 0 ? offset.y / picture.y : 0) - anchor.y)};
    return dj_transform_then((DjTransform){{size.x, 0}, {0, size.y}, corner},
                             place(object, projection, layer));
}

static bool draw_points(const Object *object, Outlines *outlines, Drawing *drawing, GError **error)
{
    const XmlElement *shape = object->shape;
    const char *points = xml_get(shape, "points");
    if (!points || outlines_polyline(outlines, points, xml_is(shape, "polygon")))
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
                Outlines *outlines, Drawing *drawing, GError **error)
{
    outlines->map = (object->tile ? shape_tile_frame : place)(object, projection, layer);
    if (shape_is_dot(object))
        outlines_dot(outlines, dj_vec(0, 0));
    else if (object->tile)
        outlines_box(outlines, dj_vec(0, 0), dj_vec(1, 1), dj_vec(0, 0));
    else if (has_points(object))
        return draw_points(object, outlines, drawing, error);
    else
        outlines_box(outlines, dj_vec(0, 0), object->size, corner_radii(object));
    return true;
}
