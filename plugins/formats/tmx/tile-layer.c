#include "tile-layer.h"

#include <glib/gi18n-lib.h>

#include "cells.h"
#include "properties.h"
#include "terrain.h"
#include "tile.h"

#define MOST_CORNERS 1000000
/* What drawing_charge() counts for a pair of edges that may cross. */
#define CROSSING_WEIGHT 20
#define CELLS_A_REPORT 4096

typedef struct {
    Tile *tile;
    Terrain *terrain; /* NULL if it has no collision shapes. */
    double overlap_weight;
} Use;

typedef struct {
    const TileLayer *layer;
    const Projection *projection;
    Library *library;
    GHashTable *uses;       /* A gid without its flips -> Use */
    GHashTable *by_surface; /* Text -> Terrain */
    GPtrArray *terrains;
} Reading;

static void reading_clear(Reading *self)
{
    g_hash_table_unref(self->uses);
    g_hash_table_unref(self->by_surface);
    g_ptr_array_unref(self->terrains);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Tiles merge if they have the same class, friction and bounce. Shapes under pictures are hidden.
 */
static Terrain *find_terrain(Reading *self, const Tile *tile, GError **error)
{
    g_auto(Properties) properties = properties_new();
    if (!properties_add(&properties, tile->element, self->library->drawing, error))
        return NULL;

    g_autoptr(DjPart) wall = dj_part_copy(self->layer->wall);
    g_autofree char *tag = g_strdelimit(import_name(tmx_class(tile->element)), " ", '-');
    for (const char *const *name = DJ_ON("friction", "bounce"); *name; name++)
        if (properties_find(&properties, *name))
            dj_part_parse(wall, *name, properties_find(&properties, *name)->value, NULL);
    dj_part_set_text(wall, "tags", tag);
    dj_part_set_number(wall, "opacity", !tile->picture);

    g_autofree char *key = g_strdup_printf("%a %a %d %s", dj_part_number(wall, "friction"),
                                           dj_part_number(wall, "bounce"), !tile->picture, tag);
    Terrain *terrain = g_hash_table_lookup(self->by_surface, key);
    if (!terrain) {
        terrain = terrain_new(g_steal_pointer(&wall));
        g_ptr_array_add(self->terrains, terrain);
        g_hash_table_insert(self->by_surface, g_steal_pointer(&key), terrain);
    }
    return terrain;
}

/* A shape that reaches into other cells can cross their shapes: a box four times each, and one of n
 * corners about n^2 times. That is the work of merging them. */
static double weigh_overlaps(const Tile *tile, const Projection *projection)
{
    DjVec cell = projection->cell;
    DjBox box = dj_box_empty();
    double n_corners = 0;

    for (guint i = 0; i < tile->rings->len; i++) {
        const GArray *ring = tile->rings->pdata[i];
        for (guint k = 0; k < ring->len; k++)
            box = dj_box_include(box, g_array_index(ring, DjVec, k));
        n_corners += ring->len;
    }

    DjBox own = {{0, 0}, cell};
    if (n_corners == 0 ||
        (projection->orientation == ORTHOGONAL && dj_vec_length(tile->offset) == 0 &&
         dj_vec_distance(tile->size, cell) == 0 && dj_box_contains(own, box.min) &&
         dj_box_contains(own, box.max)))
        return 0;

    double side = fmax(dj_box_size(box).x, dj_box_size(box).y);
    return CROSSING_WEIGHT * n_corners * fmax(n_corners - 3, 1) * (side / cell.x + 1) *
           (side / cell.y + 1);
}

static const Use *find_use(Reading *self, guint gid, GError **error)
{
    void *key = GUINT_TO_POINTER(gid & GID_MASK);
    Use *use = g_hash_table_lookup(self->uses, key);
    if (use)
        return use;

    Tile *tile = library_find_tile(self->library, self->layer->element, gid, error);
    if (!tile || !tile_study(tile, self->library, error))
        return NULL;
    use = g_new0(Use, 1);
    use->tile = tile;
    g_hash_table_insert(self->uses, key, use);
    if (tile->rings->len + tile->lines->len == 0)
        return use;
    use->overlap_weight = weigh_overlaps(tile, self->projection);
    use->terrain = find_terrain(self, tile, error);
    return use->terrain ? use : NULL;
}

/* From the tile's pixels to the layer's. It stands on the bottom left corner of its cell. */
static DjTransform place_tile(const Projection *projection, const Tile *tile, Cell cell)
{
    bool turns = projection->orientation == HEXAGONAL;
    guint flips = turns ? cell.gid & ~GID_TRANSPOSES : cell.gid;
    bool fits_cell = g_strcmp0(xml_get(tile->tileset, "tilerendersize"), "grid") == 0;
    DjVec size = fits_cell ? projection->cell : tile->size;
    DjVec offset = {tile->offset.x * size.x / tile->size.x, tile->offset.y * size.y / tile->size.y};

    if (flips & GID_TRANSPOSES)
        size = dj_vec(size.y, size.x);

    DjVec foot = dj_vec_add(projection_cell_foot(projection, cell.x, cell.y), offset);
    DjTransform box = {{size.x, 0}, {0, size.y}, {foot.x, foot.y - size.y}};
    DjTransform map = dj_transform_then(tile_to_square(tile, flips), box);
    if (!turns)
        return map;

    DjTransform turn = transform_turning((cell.gid & GID_TRANSPOSES ? 60 : 0) +
                                         (cell.gid & GID_TURNS_120 ? 120 : 0));
    return dj_transform_then(map, dj_transform_about(dj_transform_point(&box, dj_vec(0.5, 0.5)),
                                                     turn.x_axis, turn.y_axis));
}

static bool add_shapes(Reading *self, Cell cell, const Use *use, TileTotals *totals, GError **error)
{
    const TileLayer *layer = self->layer;
    DjTransform map = place_tile(self->projection, use->tile, cell);

    if (!(dj_vec_length(map.origin) + dj_vec_length(map.x_axis) + dj_vec_length(map.y_axis) < 1e9))
        return xml_fail(error, layer->element, _("the object is too far from the origin"));
    totals->n_corners += terrain_add(use->terrain, use->tile, &map);
    if (totals->n_corners > MOST_CORNERS)
        return xml_fail(error, layer->element,
                        _("the tiles’ collision shapes have more than %d corners"), MOST_CORNERS);
    return drawing_charge(self->library->drawing, use->overlap_weight, layer->element, error);
}

/* Tiled draws row after row. Where the grid's rows zigzag or slope, it takes those of the screen.
 */
static int compare_for_drawing(const void *a, const void *b, void *data)
{
    const Projection *projection = data;
    const Cell *first = a, *second = b;
    DjVec gap = projection->orientation == OBLIQUE
                    ? dj_vec((double)first->x - second->x, (double)first->y - second->y)
                    : dj_vec_sub(projection_cell_foot(projection, first->x, first->y),
                                 projection_cell_foot(projection, second->x, second->y));
    double lead = gap.y != 0 ? gap.y * projection->onward.y : gap.x * projection->onward.x;

    return (lead > 0) - (lead < 0);
}

static bool add_pictures(Reading *self, GArray *cells, GError **error)
{
    const TileLayer *layer = self->layer;

    g_array_sort_with_data(cells, compare_for_drawing, (void *)self->projection);
    for (guint i = 0; i < cells->len; i++) {
        Cell cell = g_array_index(cells, Cell, i);
        const Use *use = g_hash_table_lookup(self->uses, GUINT_TO_POINTER(cell.gid & GID_MASK));
        const Tile *tile = use->tile;
        DjTransform map = dj_transform_then(place_tile(self->projection, tile, cell), layer->map);

        if (!tile_add_picture(tile, map, layer->opacity, layer->layer, layer->element,
                              self->library->drawing, error))
            return false;
    }
    return true;
}

/* Finds every tile, and refuses too many pictures before any is made. */
static bool survey(Reading *self, const GArray *cells, GError **error)
{
    const XmlElement *element = self->layer->element;
    const Drawing *drawing = self->library->drawing;
    double n_pictures = 0;
    bool lacks_tileset = false;

    if (cells->len > 0 && !(self->projection->cell.x >= 1 && self->projection->cell.y >= 1))
        return xml_fail(error, element, _("a map with tile layers needs the size of its tiles"));
    for (guint i = 0; i < cells->len; i++) {
        const Use *use = find_use(self, g_array_index(cells, Cell, i).gid, error);
        if (!use)
            return false;
        n_pictures += use->tile->picture != NULL;
        lacks_tileset |= !use->tile->tileset;
    }
    if (lacks_tileset)
        remarks_add(&self->library->remarks,
                    N_("Tiles whose tileset is missing were left out of their layers"),
                    self->layer->layer->name);
    if (dj_level_n_parts(drawing->level) + drawing->n_parts + n_pictures <= DJ_MAX_PARTS ||
        n_pictures == 0)
        return true;
    return xml_fail(error, element,
                    _("with a picture for each tile, this would make more than %d parts; the "
                      "option “pictures” leaves them out"),
                    DJ_MAX_PARTS);
}

bool tile_layer_read(const TileLayer *layer, const Projection *projection, Library *library,
                     TileTotals *totals, GError **error)
{
    g_autoptr(GArray) cells = cells_read(layer->element, &totals->n_cells, error);
    g_auto(Reading) self = {
        layer,
        projection,
        library,
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL),
        g_ptr_array_new_with_free_func((GDestroyNotify)terrain_free),
    };
    g_autoptr(GArray) pictured = g_array_new(FALSE, FALSE, sizeof(Cell));

    if (!cells || !survey(&self, cells, error))
        return false;
    for (guint i = 0; i < cells->len; i++) {
        Cell cell = g_array_index(cells, Cell, i);
        const Use *use = find_use(&self, cell.gid, error);
        if (!use ||
            (i % CELLS_A_REPORT == 0 && !dj_job_progress(library->drawing->job, 0, error)) ||
            (use->terrain && !add_shapes(&self, cell, use, totals, error)))
            return false;
        if (use->tile->picture)
            g_array_append_val(pictured, cell);
    }
    if (!add_pictures(&self, pictured, error))
        return false;
    for (guint i = 0; i < self.terrains->len; i++)
        if (!terrain_draw(self.terrains->pdata[i], layer->map, layer->layer, layer->element,
                          library->drawing, error))
            return false;
    return true;
}
