/* A stack of loose grids, each with cells twice as wide as the last. A part is listed once, in the
 * finest grid whose cells are as large as it is, under the cell that holds its lowest corner. So
 * a change costs the same in any level, and a search looks one cell further down and left. */
#include "edit/select.h"
#include "parts/bodies.h"
#include "render/editing.h"
#include "shapes/shape-list.h"

#define N_GRIDS 24
#define FINEST_CELL 0.5 /* Metres. */
/* How far marks that keep their size on screen, and glow, may reach beyond a part's bounds. */
#define MARGIN_PIXELS 48

typedef struct {
    gint64 key;
    GArray *slots;
} Cell;

typedef struct {
    DjBox box;
    Cell *cell;  /* NULL if the part is not listed. */
    guint place; /* In the cell's slots. */
    int grid;    /* -1 for the cell of parts that may show anywhere. */
    bool stale;
} Entry;

struct DjPartIndex {
    DjStage stage;
    GArray *entries; /* By slot. */
    GArray *changed; /* Slots. */
    GHashTable *grids[N_GRIDS];
    Cell *anywhere;
};

static Cell *cell_new(gint64 key)
{
    Cell *cell = g_new(Cell, 1);
    *cell = (Cell){key, g_array_new(FALSE, FALSE, sizeof(int))};
    return cell;
}

static void cell_free(void *data)
{
    Cell *cell = data;
    g_array_unref(cell->slots);
    g_free(cell);
}

static guint hash_key(const void *key)
{
    return (guint)((*(const guint64 *)key * 0x9e3779b97f4a7c15U) >> 32);
}

static int cell_number(double coordinate, int grid)
{
    double number = floor(coordinate / ldexp(FINEST_CELL, grid));
    return (int)fmin(fmax(number, -1e9), 1e9);
}

static gint64 cell_key(int column, int row)
{
    return column * ((gint64)1 << 32) + row;
}

static Entry *entry_at(DjPartIndex *index, int slot)
{
    if ((guint)slot >= index->entries->len)
        g_array_set_size(index->entries, slot + 1);
    return &g_array_index(index->entries, Entry, slot);
}

static void unlist(DjPartIndex *index, Entry *entry)
{
    Cell *cell = g_steal_pointer(&entry->cell);

    if (!cell)
        return;
    entry_at(index, g_array_index(cell->slots, int, cell->slots->len - 1))->place = entry->place;
    g_array_remove_index_fast(cell->slots, entry->place);
    if (cell->slots->len == 0 && entry->grid >= 0)
        g_hash_table_remove(index->grids[entry->grid], &cell->key);
}

static int grid_for(DjBox box)
{
    DjVec size = dj_box_size(box);

    for (int grid = 0; grid < N_GRIDS; grid++)
        if (MAX(size.x, size.y) <= ldexp(FINEST_CELL, grid))
            return grid;
    return -1;
}

static Cell *cell_for(DjPartIndex *index, int grid, DjVec corner)
{
    if (grid < 0)
        return index->anywhere;

    gint64 key = cell_key(cell_number(corner.x, grid), cell_number(corner.y, grid));
    Cell *cell = g_hash_table_lookup(index->grids[grid], &key);

    if (!cell) {
        cell = cell_new(key);
        g_hash_table_insert(index->grids[grid], &cell->key, cell);
    }
    return cell;
}

static void relist(DjPartIndex *index, int slot)
{
    Entry *entry = entry_at(index, slot);
    DjActor actor = {&index->stage, slot};
    bool open_ended = false;

    unlist(index, entry);
    entry->stale = false;
    if (!dj_level_get(index->stage.level, slot))
        return;
    entry->box = dj_actor_measure(actor, DJ_USUAL_PIXEL, &open_ended);
    /* What is too small to paint at this scale may show at another. */
    for (int i = 0; i < dj_actor_n_particles(actor); i++)
        entry->box = dj_box_include(entry->box, dj_actor_position(actor, i));
    if (dj_box_is_empty(entry->box))
        return;
    entry->grid = open_ended ? -1 : grid_for(entry->box);
    entry->cell = cell_for(index, entry->grid, entry->box.min);
    entry->place = entry->cell->slots->len;
    g_array_append_val(entry->cell->slots, slot);
}

void dj_part_index_invalidate(DjPartIndex *index, int slot)
{
    if (slot < DJ_FIRST_SLOT || entry_at(index, slot)->stale)
        return;
    entry_at(index, slot)->stale = true;
    g_array_append_val(index->changed, slot);
}

/* A part may paint a link to one that it refers to, so a change spreads to users of users. */
static void catch_up(DjPartIndex *index)
{
    const DjLevel *level = index->stage.level;

    for (guint i = 0; i < index->changed->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(index->changed, int, i));
        g_autoptr(GArray) users = dj_level_users(level, part ? dj_part_id(part) : NULL);

        for (guint j = 0; j < users->len; j++)
            dj_part_index_invalidate(index, g_array_index(users, int, j));
    }
    for (guint i = 0; i < index->changed->len; i++)
        relist(index, g_array_index(index->changed, int, i));
    g_array_set_size(index->changed, 0);
}

DjPartIndex *dj_part_index_new(const DjLevel *level)
{
    DjPartIndex *index = g_new0(DjPartIndex, 1);

    index->stage = dj_stage_for_level(level);
    index->entries = g_array_sized_new(FALSE, TRUE, sizeof(Entry), dj_level_n_slots(level));
    index->changed = g_array_new(FALSE, FALSE, sizeof(int));
    index->anywhere = cell_new(0);
    for (int grid = 0; grid < N_GRIDS; grid++)
        index->grids[grid] = g_hash_table_new_full(hash_key, g_int64_equal, NULL, cell_free);
    dj_level_foreach(level, slot)
        relist(index, slot);
    return index;
}

void dj_part_index_free(DjPartIndex *index)
{
    if (!index)
        return;
    for (int grid = 0; grid < N_GRIDS; grid++)
        g_hash_table_unref(index->grids[grid]);
    cell_free(index->anywhere);
    g_array_unref(index->entries);
    g_array_unref(index->changed);
    g_free(index);
}

static void search_cell(DjPartIndex *index, const Cell *cell, DjBox box, GArray *found)
{
    for (guint i = 0; cell && i < cell->slots->len; i++) {
        int slot = g_array_index(cell->slots, int, i);
        if (dj_box_overlaps(entry_at(index, slot)->box, box))
            g_array_append_val(found, slot);
    }
}

static void search_grid(DjPartIndex *index, int grid, DjBox box, GArray *found)
{
    GHashTable *cells = index->grids[grid];
    int left = cell_number(box.min.x, grid) - 1, right = cell_number(box.max.x, grid);
    int bottom = cell_number(box.min.y, grid) - 1, top = cell_number(box.max.y, grid);

    if ((right - left + 1.0) * (top - bottom + 1.0) > g_hash_table_size(cells)) {
        GHashTableIter iter;
        void *cell;

        g_hash_table_iter_init(&iter, cells);
        while (g_hash_table_iter_next(&iter, NULL, &cell))
            search_cell(index, cell, box, found);
        return;
    }
    for (int column = left; column <= right; column++) {
        for (int row = bottom; row <= top; row++) {
            gint64 key = cell_key(column, row);
            search_cell(index, g_hash_table_lookup(cells, &key), box, found);
        }
    }
}

GArray *dj_part_index_query(DjPartIndex *index, DjBox box, double pixel)
{
    /* Never without storage, since NULL slots would mean all of them. */
    GArray *found = g_array_sized_new(FALSE, FALSE, sizeof(int), 16);

    catch_up(index);
    if (dj_box_is_empty(box))
        return found;
    g_array_append_vals(found, index->anywhere->slots->data, index->anywhere->slots->len);
    for (int grid = 0; grid < N_GRIDS; grid++)
        search_grid(index, grid, dj_box_grow(box, MARGIN_PIXELS * pixel), found);
    dj_slots_sort(found);
    return found;
}

typedef struct {
    int slot;
    int rank;
    double distance;
} Hit;

/* A plate lies at the depth of areas, but stands in them. A rider keeps its own type's depth here,
 * so that a picture does not keep the pointer from the part that wears it. */
static int rank_of(DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);

    return 2 * (DJ_N_DEPTHS * dj_actor_stacking(actor).order + dj_part_depth(part)) +
           dj_part_is_plate(part);
}

/* Of two parts at one depth, the one under the point beats one that is merely within reach. */
static int compare_hits(const void *a, const void *b)
{
    const Hit *first = a, *second = b;

    if (first->rank != second->rank)
        return second->rank - first->rank;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return second->slot - first->slot;
}

GArray *dj_part_index_pick(DjPartIndex *index, DjVec point, double reach, double pixel)
{
    const DjLevel *level = index->stage.level;
    GArray *slots = dj_part_index_query(index, dj_box_grow((DjBox){point, point}, reach), pixel);
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        double distance = dj_actor_distance((DjActor){&index->stage, slot}, point, pixel);

        if (distance <= reach && dj_is_selectable(level, slot))
            g_array_append_vals(hits,
                                &(Hit){slot, rank_of((DjActor){&index->stage, slot}), distance}, 1);
    }
    g_array_sort(hits, compare_hits);
    g_array_set_size(slots, hits->len);
    for (guint i = 0; i < hits->len; i++)
        g_array_index(slots, int, i) = g_array_index(hits, Hit, i).slot;
    return slots;
}
