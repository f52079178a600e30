#include "terrain.h"

#include <dejeweled/polygon.h>
#include <glib/gi18n-lib.h>

#define STRAIGHT 1e-5 /* Pixels by which a corner may be off the line between its neighbours. */

struct Terrain {
    DjPart *wall;
    GPtrArray *rings, *lines; /* Each is a GArray of DjVec. */
    /* The last ring, if it is an upright box. The box to its right lengthens it, which leaves the
     * union a row's worth of tiles in one ring. */
    GArray *row;
};

Terrain *terrain_new(DjPart *wall)
{
    Terrain *self = g_new0(Terrain, 1);

    self->wall = wall;
    self->rings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    self->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return self;
}

void terrain_free(Terrain *self)
{
    dj_part_unref(self->wall);
    g_ptr_array_unref(self->rings);
    g_ptr_array_unref(self->lines);
    g_free(self);
}

static DjVec corner_at(const GArray *corners, guint index)
{
    return g_array_index(corners, DjVec, index);
}

static GArray *place(const GArray *corners, const DjTransform *map, bool backwards)
{
    GArray *placed = g_array_sized_new(FALSE, FALSE, sizeof(DjVec), corners->len);

    for (guint i = 0; i < corners->len; i++) {
        DjVec own = corner_at(corners, backwards ? corners->len - 1 - i : i);
        DjVec at = import_round_point(dj_transform_point(map, own));
        g_array_append_val(placed, at);
    }
    return placed;
}

/* Empty unless the ring is an upright box. */
static DjBox as_box(const GArray *ring)
{
    DjBox box = dj_box_empty();

    for (guint i = 0; ring->len == 4 && i < ring->len; i++) {
        DjVec at = corner_at(ring, i), next = corner_at(ring, (i + 1) % ring->len);
        if (at.x != next.x && at.y != next.y)
            return dj_box_empty();
        box = dj_box_include(box, at);
    }
    return box;
}

static bool lengthen_row(GArray *row, DjBox box)
{
    DjBox before = as_box(row);

    if (before.max.x != box.min.x || before.min.y != box.min.y || before.max.y != box.max.y)
        return false;
    for (guint i = 0; i < row->len; i++)
        if (corner_at(row, i).x == before.max.x)
            g_array_index(row, DjVec, i).x = box.max.x;
    return true;
}

static bool precedes(DjVec a, DjVec b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

int terrain_add(Terrain *self, const Tile *tile, const DjTransform *map)
{
    guint n_corners = 0;

    for (guint i = 0; i < tile->rings->len; i++) {
        g_autoptr(GArray) ring = place(tile->rings->pdata[i], map, dj_transform_mirrors(map));
        bool is_box = tile->rings->len == 1 && !dj_box_is_empty(as_box(ring));

        if (is_box && self->row && lengthen_row(self->row, as_box(ring)))
            continue;
        self->row = is_box ? ring : NULL;
        n_corners += ring->len;
        g_ptr_array_add(self->rings, g_steal_pointer(&ring));
    }
    /* All lines run to the right, so that those which meet run the same way. */
    for (guint i = 0; i < tile->lines->len; i++) {
        const GArray *line = tile->lines->pdata[i];
        bool backwards = precedes(dj_transform_point(map, corner_at(line, line->len - 1)),
                                  dj_transform_point(map, corner_at(line, 0)));
        g_ptr_array_add(self->lines, place(line, map, backwards));
        n_corners += line->len;
    }
    return (int)n_corners;
}

static bool add_shape(const Terrain *self, Layer *layer, const XmlElement *source, Drawing *drawing,
                      GError **error)
{
    drawing->makes_scenery = true;
    bool is_added = drawing_add_shape(drawing, self->wall, *layer->name ? layer->name : "tiles",
                                      layer, source, error);
    drawing->makes_scenery = false;
    return is_added;
}

static bool is_hole(const GArray *ring)
{
    return dj_polygon_area((const DjVec *)ring->data, (int)ring->len) < 0;
}

static bool draw_rings(const Terrain *self, Layer *layer, const XmlElement *source,
                       Drawing *drawing, GError **error)
{
    g_autofree DjRing *rings = g_new(DjRing, self->rings->len + 1);

    for (guint i = 0; i < self->rings->len; i++) {
        const GArray *ring = self->rings->pdata[i];
        rings[i] = (DjRing){(const DjVec *)ring->data, (int)ring->len};
    }

    g_autoptr(DjRegion) region = dj_region_new_union(rings, (int)self->rings->len, NULL);
    if (!region)
        return xml_fail(error, source, _("the tiles’ collision shapes could not be merged"));

    g_autoptr(GPtrArray) outlines = dj_region_outlines(region);
    for (guint i = 0; i < outlines->len; i++) {
        outlines_through(&drawing->outlines, outlines->pdata[i], true);
        if ((i + 1 == outlines->len || !is_hole(outlines->pdata[i + 1])) &&
            !add_shape(self, layer, source, drawing, error))
            return false;
    }
    return true;
}

static char *key_of(DjVec at)
{
    return g_strdup_printf("%a %a", at.x, at.y);
}

static void continue_line(GArray *line, const GArray *more)
{
    DjVec before = corner_at(line, line->len - 2), joint = corner_at(line, line->len - 1);

    if (dj_vec_distance(dj_segment_nearest(before, corner_at(more, 1), joint), joint) < STRAIGHT)
        g_array_set_size(line, line->len - 1);
    g_array_append_vals(line, &g_array_index(more, DjVec, 1), more->len - 1);
}

static int compare_starts(const void *a, const void *b)
{
    DjVec first = corner_at(*(GArray *const *)a, 0), second = corner_at(*(GArray *const *)b, 0);

    return precedes(second, first) - precedes(first, second);
}

/* From left to right, each line continues one that ends where it starts. */
static bool draw_lines(const Terrain *self, Layer *layer, const XmlElement *source,
                       Drawing *drawing, GError **error)
{
    g_autoptr(GHashTable) by_end = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) joined = g_ptr_array_new();

    g_ptr_array_sort(self->lines, compare_starts);
    for (guint i = 0; i < self->lines->len; i++) {
        GArray *line = self->lines->pdata[i];
        g_autofree char *start = key_of(corner_at(line, 0));
        GArray *earlier = g_hash_table_lookup(by_end, start);

        g_hash_table_remove(by_end, start);
        g_hash_table_insert(by_end, key_of(corner_at(line, line->len - 1)), earlier ?: line);
        if (earlier)
            continue_line(earlier, line);
        else
            g_ptr_array_add(joined, line);
    }
    for (guint i = 0; i < joined->len; i++) {
        outlines_through(&drawing->outlines, joined->pdata[i], false);
        if (!add_shape(self, layer, source, drawing, error))
            return false;
    }
    return true;
}

bool terrain_draw(Terrain *self, DjTransform map, Layer *layer, const XmlElement *source,
                  Drawing *drawing, GError **error)
{
    drawing->outlines.map = map;
    return draw_rings(self, layer, source, drawing, error) &&
           draw_lines(self, layer, source, drawing, error);
}
