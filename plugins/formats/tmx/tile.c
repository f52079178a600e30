#include "tile.h"

#include <dejeweled/polygon.h>
#include <glib/gi18n-lib.h>

#include "shapes.h"

/* Pixels. A corner this near the tile's edge was meant to be on it, and would leave a seam. */
#define SNAP 0.5

/* Gives the tile a picture of the whole file, if that is wanted and can be read. */
static bool open_image(Tile *tile, const XmlElement *image, Library *library, DjVec *pixels,
                       GError **error)
{
    const Drawing *drawing = library->drawing;
    const char *source = xml_get(image, "source");

    if (!source || !*source || !dj_part_flag(dj_job_options(drawing->job), "pictures"))
        return true;

    g_autofree char *path = import_path_beside(xml_path(image), source);
    if (!dj_level_picture_size(drawing->level, path, pixels, NULL)) {
        if (library_meets_first(library, image))
            remarks_add(&library->remarks,
                        N_("Pictures that are missing, or cannot be read, were left out"), source);
        return true;
    }
    if (xml_get(image, "trans") && library_meets_first(library, image))
        remarks_add(&library->remarks, N_("A colour that Tiled makes transparent still shows"),
                    source);
    if (!import_needs_type(drawing->level, "picture", xml_path(image), error))
        return false;
    tile->picture = dj_part_new(dj_level_registry(drawing->level), "picture");
    dj_part_set_text(tile->picture, "image-file", path);
    return true;
}

bool tile_of_image(Tile *tile, const XmlElement *image, Library *library, GError **error)
{
    *tile = (Tile){0};
    return open_image(tile, image, library, &tile->size, error);
}

/* Tiled counts a sheet's columns from the picture itself. */
static bool find_in_sheet(const Tile *tile, DjVec pixels, DjVec *corner, GError **error)
{
    double margin = 0, spacing = 0;

    if (!tmx_get_number(tile->tileset, "margin", &margin, error) ||
        !tmx_get_number(tile->tileset, "spacing", &spacing, error))
        return false;

    DjVec step = {tile->size.x + spacing, tile->size.y + spacing};
    double columns = floor((pixels.x - margin + spacing) / step.x);
    *corner = dj_vec(margin + fmod(tile->id, columns) * step.x,
                     margin + floor(tile->id / columns) * step.y);
    return true;
}

static bool study_picture(Tile *tile, Library *library, GError **error)
{
    const XmlElement *own = xml_child(tile->element, "image");
    DjVec pixels = {0}, corner = {0};

    if (!open_image(tile, own ?: library_child(library, tile->tileset, "image"), library, &pixels,
                    error))
        return false;
    if (!tile->picture)
        return true;
    if (own && !xml_get(tile->element, "width"))
        tile->size = pixels;
    if (!(own ? tmx_get_pair(tile->element, "x", "y", &corner, error)
              : find_in_sheet(tile, pixels, &corner, error)))
        return false;

    DjBox whole = {{0, 0}, pixels};
    if (tile->size.x < 1 || tile->size.y < 1 || !dj_box_contains(whole, corner) ||
        !dj_box_contains(whole, dj_vec_add(corner, tile->size))) {
        g_clear_pointer(&tile->picture, dj_part_unref);
        remarks_add(&library->remarks, N_("Tiles that lie outside their picture have none"),
                    xml_get(tile->tileset, "name") ?: "");
    } else if (tile->size.x < pixels.x || tile->size.y < pixels.y) {
        dj_part_set_vector(tile->picture, "crop-at", corner);
        dj_part_set_vector(tile->picture, "crop-size", tile->size);
    }
    return true;
}

/* On an isometric grid, the shapes lie in a map of one cell at the foot of the picture. */
static bool find_projection(const Tile *tile, Library *library, Projection *projection,
                            GError **error)
{
    const XmlElement *grid = library_child(library, tile->tileset, "grid");
    DjVec cell = {0};

    *projection = (Projection){.map = transform_scaling(1, 1)};
    if (g_strcmp0(xml_get(grid, "orientation"), "isometric") != 0)
        return true;
    if (!tmx_get_pair(grid, "width", "height", &cell, error))
        return false;
    projection->map = isometric_map(cell, 1);
    projection->map.origin.y = tile->size.y - cell.y;
    return true;
}

static bool draw_objects(const Tile *tile, Library *library, Outlines *outlines, GError **error)
{
    const XmlElement *group = xml_child(tile->element, "objectgroup");
    Projection projection;

    if (!find_projection(tile, library, &projection, error))
        return false;
    xml_foreach(group, element) {
        Object object;
        if (!xml_is(element, "object"))
            continue;
        if (!object_read(&object, element, library, error))
            return false;
        if (!object.tile && !shape_is_dot(&object) && !xml_is(object.shape, "text") &&
            !shape_draw(&object, &projection, transform_scaling(1, 1), outlines, library->drawing,
                        error))
            return false;
    }
    /* To resolve their overlaps, each edge is tried against each other. */
    double n_corners =
        outlines->too_many || outlines->too_far ? INFINITY : (double)outlines->points->len;
    return drawing_charge(library->drawing, n_corners * (n_corners + 1000), tile->element, error);
}

static double snap(double coordinate, double side)
{
    return fabs(coordinate) < SNAP ? 0 : fabs(coordinate - side) < SNAP ? side : coordinate;
}

static void reverse(DjVec *corners, guint count)
{
    for (guint i = 0; i < count / 2; i++) {
        DjVec first = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = first;
    }
}

/* With all rings the same way round, the non-zero rule unites them. */
static bool study_shapes(Tile *tile, Library *library, Outlines *outlines, GError **error)
{
    g_autoptr(GArray) rings = g_array_new(FALSE, FALSE, sizeof(DjRing));

    if (!draw_objects(tile, library, outlines, error))
        return false;
    for (guint i = 0; i < outlines->runs->len; i++) {
        const Run *run = &g_array_index(outlines->runs, Run, i);
        DjVec *corners = &g_array_index(outlines->points, DjVec, run->first);

        for (guint k = 0; k < run->count; k++)
            corners[k] = dj_vec(snap(corners[k].x, tile->size.x), snap(corners[k].y, tile->size.y));
        if (!run->closed) {
            g_ptr_array_add(
                tile->lines,
                g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(DjVec)), corners, run->count));
            continue;
        }
        if (dj_polygon_area(corners, (int)run->count) < 0)
            reverse(corners, run->count);
        g_array_append_vals(rings, &(DjRing){corners, (int)run->count}, 1);
    }
    if (rings->len == 0)
        return true;

    g_autoptr(DjRegion) region =
        dj_region_new((DjRing *)rings->data, (int)rings->len, DJ_FILL_NONZERO, NULL);
    if (!region)
        return xml_fail(error, tile->element, _("the tile’s collision shapes are too intricate"));
    g_ptr_array_extend_and_steal(tile->rings, dj_region_outlines(region));
    return true;
}

bool tile_study(Tile *tile, Library *library, GError **error)
{
    if (tile->is_studied)
        return true;
    tile->is_studied = true;
    tile->rings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    tile->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    if (!study_picture(tile, library, error))
        return false;
    if (!tile->element || tile->size.x < 1 || tile->size.y < 1)
        return true;

    const Drawing *drawing = library->drawing;
    Outlines outlines;
    outlines_init(&outlines, drawing->outlines.tolerance / drawing->to_world.x_axis.x);
    bool is_done = study_shapes(tile, library, &outlines, error);
    outlines_clear(&outlines);
    return is_done;
}

DjTransform tile_to_square(const Tile *tile, guint gid)
{
    DjTransform map = transform_scaling(1 / tile->size.x, 1 / tile->size.y);

    if (gid & GID_TRANSPOSES)
        map = dj_transform_then(map, (DjTransform){{0, 1}, {1, 0}, {0, 0}});
    return dj_transform_then(map, dj_transform_about(dj_vec(0.5, 0.5),
                                                     dj_vec(gid & GID_FLIPS_X ? -1 : 1, 0),
                                                     dj_vec(0, gid & GID_FLIPS_Y ? -1 : 1)));
}

void tile_draw_shapes(const Tile *tile, DjTransform map, Outlines *outlines)
{
    outlines->map = map;
    for (guint i = 0; i < tile->rings->len; i++)
        outlines_through(outlines, tile->rings->pdata[i], true);
    for (guint i = 0; i < tile->lines->len; i++)
        outlines_through(outlines, tile->lines->pdata[i], false);
}

bool tile_add_picture(const Tile *tile, DjTransform map, double opacity, Layer *layer,
                      const XmlElement *source, Drawing *drawing, GError **error)
{
    DjTransform box = {{tile->size.x, 0}, {0, -tile->size.y}, {0, tile->size.y}};
    DjTransform place = dj_transform_then(box, map);
    g_autoptr(DjPart) picture = dj_part_copy(tile->picture);

    dj_part_set_number(picture, "opacity", CLAMP(opacity, 0, 1));
    if (!import_place_picture(picture, &place, tile->size))
        return xml_fail(error, source, _("<%s> reaches more than %.0f km from the origin"),
                        source->name, IMPORT_FARTHEST / 1000);
    return drawing_add_picture(drawing, g_steal_pointer(&picture), layer, source, error);
}
