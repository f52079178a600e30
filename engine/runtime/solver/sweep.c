#include "solver/sweep.h"

#include <dejeweled/geometry.h>

enum { MOST_ADVANCES = 24 };

Nearest dj_nearest(DjVec point, DjVec edge, double side, bool endless)
{
    double fraction = dj_line_fraction(dj_vec(0, 0), edge, point);

    if (endless || (fraction > 0 && fraction < 1)) {
        DjVec normal = dj_vec_unit(dj_vec_left(edge));

        if (side < 0 || (side == 0 && dj_vec_dot(normal, point) < 0))
            normal = dj_vec_scale(normal, -1);
        return (Nearest){normal, fraction, dj_vec_dot(normal, point)};
    }
    if (fraction >= 1)
        point = dj_vec_sub(point, edge);
    return (Nearest){dj_vec_unit(point), fraction >= 1, dj_vec_length(point)};
}

static Nearest nearest_at(const Sweep *sweep, double time, double side)
{
    return dj_nearest(dj_vec_add_scaled(sweep->point, sweep->point_move, time),
                      dj_vec_add_scaled(sweep->edge, sweep->edge_move, time), side, false);
}

/* Conservative advancement: the gap along the present normal closes no faster than the point
 * approaches the faster end, so time can advance by the gap divided by that speed. */
Nearest dj_sweep(const Sweep *sweep, double *time)
{
    double skin = fabs(sweep->rest_distance) * SWEEP_SKIN;
    double core = sweep->rest_distance - skin;
    /* After time 0, only a point that is undoing a crossing can be on the wrong side. */
    double side = sweep->rest_distance > 0 ? 0 : sweep->side;
    Nearest nearest = nearest_at(sweep, 0, sweep->side);

    *time = 0;
    for (int i = 0; i < MOST_ADVANCES && *time < 1 && nearest.distance > core + skin / 8; i++) {
        double receding = dj_vec_dot(nearest.normal, sweep->edge_move);
        double closing =
            (receding > 0 ? receding : 0) - dj_vec_dot(nearest.normal, sweep->point_move);
        double gap = nearest.distance - core;

        *time = closing * (1 - *time) <= gap ? 1 : *time + gap / closing;
        nearest = nearest_at(sweep, *time, side);
    }
    return nearest;
}
