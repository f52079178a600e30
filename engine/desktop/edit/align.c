#include "edit/align.h"

#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/wholes.h"
#include "modules/error.h"

/* All in metres, along the axis. */
typedef struct {
    GArray *slots;
    double low, size;
    double wanted; /* Where `low` is to go. */
} Thing;

typedef struct {
    GArray *things; /* Thing, in the order of their centres. */
    DjAxis axis;
    bool are_particles; /* Of one whole, whose shape they therefore change. */
} Row;

static void thing_clear(void *thing)
{
    g_array_unref(((Thing *)thing)->slots);
}

static void row_clear(Row *row)
{
    g_array_unref(row->things);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

static double along(DjAxis axis, DjVec v)
{
    return axis == DJ_AXIS_X ? v.x : v.y;
}

static double centre_of(const Thing *thing)
{
    return thing->low + thing->size / 2;
}

static int compare_centres(const void *a, const void *b)
{
    return (centre_of(a) > centre_of(b)) - (centre_of(a) < centre_of(b));
}

/* What has no place in the world is left out. */
static void add_thing(Row *row, const DjLevel *level, GArray *slots)
{
    DjBox extent = dj_whole_extent(level, slots);

    if (dj_box_is_empty(extent))
        return;
    double low = along(row->axis, extent.min);
    Thing thing = {g_array_ref(slots), low, along(row->axis, dj_box_size(extent)), low};
    g_array_append_val(row->things, thing);
}

static Row find_row(DjLevel *level, const int *slots, int count, DjAxis axis)
{
    g_autoptr(GPtrArray) wholes = dj_select_wholes(level, slots, count);
    g_autoptr(GArray) particles = dj_select_particles(level, slots, count);
    Row row = {g_array_new(FALSE, FALSE, sizeof(Thing)), axis,
               wholes->len == 1 && (int)particles->len == count};

    g_array_set_clear_func(row.things, thing_clear);
    for (int i = 0; row.are_particles && i < count; i++) {
        g_autoptr(GArray) particle = dj_slots_new(&slots[i], 1);
        add_thing(&row, level, particle);
    }
    for (guint i = 0; !row.are_particles && i < wholes->len; i++)
        add_thing(&row, level, wholes->pdata[i]);
    g_array_sort(row.things, compare_centres);
    return row;
}

static bool move_thing(DjLevel *level, const Row *row, const Thing *thing, GError **error)
{
    /* Measured afresh, since one particle may have carried another along. */
    double shift =
        dj_number_tidy(thing->wanted - along(row->axis, dj_whole_extent(level, thing->slots).min));
    DjTransform map = dj_translation(row->axis == DJ_AXIS_X ? dj_vec(shift, 0) : dj_vec(0, shift));

    if (shift == 0)
        return true;
    g_autoptr(GArray) swept = row->are_particles
                                  ? dj_select_following(level, DJ_SLOTS(thing->slots), true)
                                  : g_array_ref(thing->slots);
    if (!dj_check_unlocked(level, DJ_SLOTS(swept), error))
        return false;
    if (row->are_particles)
        dj_edit_transform_carrying(level, DJ_SLOTS(thing->slots), &map);
    else
        dj_edit_transform_only(level, DJ_SLOTS(thing->slots), &map);
    return true;
}

static bool move_row(DjLevel *level, const Row *row, GError **error)
{
    g_autoptr(DjLevel) edited = dj_level_copy(level);

    dj_level_index_users(edited);
    for (guint i = 0; i < row->things->len; i++)
        if (!move_thing(edited, row, &g_array_index(row->things, Thing, i), error))
            return false;
    if (dj_find_spoiled_plate(edited, level, error) >= 0)
        return false;
    dj_level_adopt(level, edited);
    return true;
}

bool dj_edit_align(DjLevel *level, const int *slots, int count, DjAxis axis, double place,
                   GError **error)
{
    g_auto(Row) row = find_row(level, slots, count, axis);
    Thing *things = (Thing *)row.things->data;
    double low = INFINITY, high = -INFINITY;

    if (row.things->len < 2)
        return dj_refuse(error, _("Select two or more things to align. Parts that are connected or "
                                  "grouped count as one."));
    for (guint i = 0; i < row.things->len; i++) {
        low = fmin(low, things[i].low);
        high = fmax(high, things[i].low + things[i].size);
    }
    for (guint i = 0; i < row.things->len; i++)
        things[i].wanted = low + place * (high - low - things[i].size);
    return move_row(level, &row, error);
}

static void even_out_centres(Thing *things, int last)
{
    double step = (centre_of(&things[last]) - centre_of(things)) / last;

    for (int i = 1; i < last; i++)
        things[i].wanted = centre_of(things) + i * step - things[i].size / 2;
}

static void even_out_gaps(Thing *things, int last)
{
    double room = things[last].low - things[0].low;

    for (int i = 0; i < last; i++)
        room -= things[i].size;
    for (int i = 1; i < last; i++)
        things[i].wanted = things[i - 1].wanted + things[i - 1].size + room / last;
}

bool dj_edit_distribute(DjLevel *level, const int *slots, int count, DjAxis axis,
                        DjEvenness evenness, GError **error)
{
    g_auto(Row) row = find_row(level, slots, count, axis);
    int last = (int)row.things->len - 1;

    if (last < 2)
        return dj_refuse(error, _("Select three or more things to distribute. Parts that are "
                                  "connected or grouped count as one."));
    (evenness == DJ_EVEN_GAPS ? even_out_gaps : even_out_centres)((Thing *)row.things->data, last);
    return move_row(level, &row, error);
}
