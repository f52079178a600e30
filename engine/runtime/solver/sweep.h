/* The geometry of one point and one segment. The segment runs from the origin to `edge`; a disc is
 * a segment of no length. */
#pragma once

#include <dejeweled/kernel-math.h>

/* Shapes are kept at least this far apart, in metres, even if they have no thickness. */
#define LEAST_DISTANCE 1e-3F
/* A pair that moves by less than this fraction of its rest distance in a substep needs no time of
 * impact. That search stops the same depth inside the surface, so that sliding does not count as a
 * hit. */
#define SWEEP_SKIN 0.1F

typedef struct {
    DjVec normal; /* Towards the point. */
    double fraction;
    double distance; /* Negative when the point is on the wrong side. */
} Nearest;

/* `side` is 1 if the point belongs on the left, -1 on the right, and 0 wherever it is. */
Nearest dj_nearest(DjVec point, DjVec edge, double side, bool endless);

typedef struct {
    DjVec point, edge;
    DjVec point_move, edge_move;
    double rest_distance, side;
} Sweep;

/* The nearest point at the time of impact, or else at the end of the moves. `time` receives that
 * time, as a fraction of the substep. */
Nearest dj_sweep(const Sweep *sweep, double *time);
