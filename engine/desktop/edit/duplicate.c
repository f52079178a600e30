#include "edit/duplicate.h"

#include <glib/gi18n-lib.h>

#include "edit/clip.h"
#include "edit/edit.h"
#include "level/instances.h"
#include "modules/error.h"

#define FURTHEST 1e6    /* Metres from the origin, as for an import. */
#define SAME_PLACE 1e-6 /* m */
/* Bytes. Measuring a level means writing it, which is not worth doing to add less than this. */
#define SMALL_ADDITION (1 << 20)

static double file_size(const DjLevel *level)
{
    g_autoptr(GBytes) xml = dj_level_to_xml(level);

    return (double)g_bytes_get_size(xml);
}

static bool check_size(const DjLevel *level, const DjLevel *clip, int copies, GError **error)
{
    if (dj_level_n_parts(level) + (double)dj_level_n_parts(clip) * copies > DJ_MAX_PARTS)
        return dj_refuse(error, _("The copies would give the level more than %'d parts."),
                         DJ_MAX_PARTS);

    double added = file_size(clip) * copies;
    return added < SMALL_ADDITION || added + file_size(level) <= DJ_MAX_FILE_SIZE ||
           dj_refuse(error, _("The copies would make the level’s file larger than %d MiB."),
                     DJ_MAX_FILE_SIZE >> 20);
}

static bool check_distance(DjBox extent, const DjTransform *maps, int n_maps, GError **error)
{
    const DjBox world = {{-FURTHEST, -FURTHEST}, {FURTHEST, FURTHEST}};
    const DjVec corners[] = {
        extent.min, extent.max, {extent.min.x, extent.max.y}, {extent.max.x, extent.min.y}};

    for (int i = 0; !dj_box_is_empty(extent) && i < n_maps; i++)
        for (int k = 0; k < DJ_COUNT(corners); k++)
            if (!dj_box_contains(world, dj_transform_point(&maps[i], corners[k])))
                return dj_refuse(error, _("A copy would lie more than %'d km from the origin."),
                                 (int)(FURTHEST / 1000));
    return true;
}

static const char *id_of_copy(const char *id, void *copies)
{
    return g_hash_table_lookup(copies, id) ?: id;
}

/* A paste looks at the whole level to name its groups, so the clip doubles, and is pasted once. */
static void multiply(DjLevel *clip, int copies)
{
    int wanted = dj_level_n_parts(clip) * copies;

    while (dj_level_n_parts(clip) < wanted) {
        g_autoptr(GArray) all = dj_slots_from(clip, 0);
        g_autoptr(DjLevel) more = dj_level_extract(clip, (const int *)all->data,
                                                   MIN((int)all->len, wanted - (int)all->len));
        dj_level_paste(clip, more);
    }
}

/* The copy from slot `first` on has its fresh ids, groups and instances, but has lost the
 * references that lead out of it, and still lies on its originals. */
static void finish_copy(DjLevel *level, const GArray *originals, int first, const DjTransform *map)
{
    g_autoptr(GHashTable) copies = g_hash_table_new_full(dj_text_hash, g_str_equal, NULL, g_free);
    g_autoptr(GArray) added = dj_slots_new(NULL, 0);

    for (int i = 0; i < (int)originals->len; i++)
        g_hash_table_insert(
            copies, (char *)dj_part_id(dj_level_get(level, g_array_index(originals, int, i))),
            g_strdup(dj_part_id(dj_level_get(level, first + i))));
    for (int i = 0; i < (int)originals->len; i++) {
        const DjPart *pasted = dj_level_get(level, first + i);
        DjPart *copy = dj_part_relink(dj_level_get(level, g_array_index(originals, int, i)),
                                      id_of_copy, copies);
        dj_part_set_id(copy, dj_part_id(pasted));
        dj_part_set_text(copy, "group", dj_part_text(pasted, "group"));
        dj_part_set_text(copy, DJ_PREFAB_PART, dj_part_text(pasted, DJ_PREFAB_PART));
        dj_level_put(level, first + i, copy);
        g_array_append_vals(added, &(int){first + i}, 1);
    }
    dj_edit_transform_only(level, DJ_SLOTS(added), map);
}

int dj_edit_duplicate(DjLevel *level, const GArray *originals, const DjTransform *maps, int n_maps,
                      GError **error)
{
    g_autoptr(DjLevel) clip = dj_level_extract(level, DJ_SLOTS(originals));
    int first = dj_level_n_slots(level);

    if (!check_size(level, clip, n_maps, error) ||
        !check_distance(dj_clip_extent(clip), maps, n_maps, error))
        return -1;
    multiply(clip, n_maps);
    dj_level_paste(level, clip);
    for (int i = 0; i < n_maps; i++)
        finish_copy(level, originals, first + i * (int)originals->len, &maps[i]);
    return first;
}

/* ---- The last move ---- */

typedef struct {
    DjVec from, to;
} Pair;

static GArray *pair_positions(const DjLevel *level, const GArray *originals, int first,
                              const GArray *among)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));

    for (int i = 0; i < (int)originals->len; i++) {
        const DjPart *original = dj_level_get(level, g_array_index(originals, int, i));
        if (!original || !dj_slots_contain(among, first + i))
            continue;
        DJ_AUTOFREE DjPositions from = dj_part_positions(original);
        DJ_AUTOFREE DjPositions to = dj_part_positions(dj_level_get(level, first + i));
        for (int k = 0; from.count == to.count && k < from.count; k++)
            g_array_append_vals(pairs, &(Pair){from.items[k].at, to.items[k].at}, 1);
    }
    return pairs;
}

static bool fits(const GArray *pairs, const DjTransform *map)
{
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        if (!(dj_vec_distance(dj_transform_point(map, pair->from), pair->to) < SAME_PLACE))
            return false;
    }
    return true;
}

/* The least-squares turn and scale about the centres. As complex numbers, with a and b measured
 * from those, it is the sum of conj(a) b over the sum of |a|². */
static DjVec fit_x_axis(const GArray *pairs, Pair centre)
{
    DjVec sum = {0, 0};
    double spread = 0;

    for (guint i = 0; i < pairs->len; i++) {
        DjVec a = dj_vec_sub(g_array_index(pairs, Pair, i).from, centre.from);
        DjVec b = dj_vec_sub(g_array_index(pairs, Pair, i).to, centre.to);
        sum = dj_vec_add(sum, dj_vec(dj_vec_dot(a, b), dj_vec_cross(a, b)));
        spread += dj_vec_dot(a, a);
    }
    if (spread == 0 || dj_vec_length(sum) == 0)
        return dj_vec(1, 0);
    /* Positions are rounded, and that must not make a plain turn alter the lengths. */
    return fabs(dj_vec_length(sum) / spread - 1) < 1e-6 ? dj_vec_unit(sum)
                                                        : dj_vec_scale(sum, 1 / spread);
}

bool dj_find_last_move(const DjLevel *level, const GArray *originals, int first,
                       const GArray *among, DjTransform *map)
{
    g_autoptr(GArray) pairs = pair_positions(level, originals, first, among);
    Pair centre = {{0, 0}, {0, 0}};

    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        centre.from = dj_vec_add_scaled(centre.from, pair->from, 1.0 / pairs->len);
        centre.to = dj_vec_add_scaled(centre.to, pair->to, 1.0 / pairs->len);
    }

    DjVec shift = dj_vec_sub(centre.to, centre.from), x_axis = fit_x_axis(pairs, centre);
    DjTransform move = dj_translation(shift);
    DjTransform similarity =
        dj_transform_then(dj_transform_about(centre.from, x_axis, dj_vec_left(x_axis)), move);
    bool has_turned = !fits(pairs, &move) && fits(pairs, &similarity);

    if (!has_turned && dj_vec_length(shift) < SAME_PLACE)
        return false;
    *map = has_turned ? similarity : move;
    return true;
}
