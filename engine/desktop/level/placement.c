/* Two votes. The candidates of each are a few evenly spread samples, as in RANSAC. */
#include "level/placement.h"

#define SAME_PLACE 1e-5 /* m */
#define SAME_AXIS 1e-9

enum { MOST_SAMPLES = 12 };

/* The index of the map that most others are like. */
static int find_commonest(const DjTransform *maps, int count)
{
    int best = 0, most = 0;

    for (int sample = 0, n = MIN(count, MOST_SAMPLES); sample < n && 2 * most <= count; sample++) {
        int index = (int)((long)sample * count / n), votes = 0;

        for (int i = 0; i < count; i++)
            votes += dj_vec_distance(maps[i].origin, maps[index].origin) < SAME_PLACE &&
                     dj_vec_distance(maps[i].x_axis, maps[index].x_axis) < SAME_AXIS &&
                     dj_vec_distance(maps[i].y_axis, maps[index].y_axis) < SAME_AXIS;
        if (votes > most) {
            best = index;
            most = votes;
        }
    }
    return best;
}

DjTransform dj_find_placement(const DjLevel *level, const DjInstance *instance,
                              const DjPointPair *pairs, int count)
{
    int n_parts = (int)instance->slots->len;
    g_autofree DjTransform *maps = g_new0(DjTransform, MAX(n_parts, count) + 1);

    for (int i = 0; i < n_parts; i++)
        maps[i] = dj_part_prefab_axes(dj_level_get(level, g_array_index(instance->slots, int, i)));

    DjTransform axes = maps[find_commonest(maps, n_parts)];
    for (int i = 0; i < count; i++)
        maps[i] = (DjTransform){axes.x_axis, axes.y_axis,
                                dj_vec_sub(pairs[i].to, dj_transform_vector(&axes, pairs[i].from))};
    return count > 0 ? maps[find_commonest(maps, count)] : axes;
}
