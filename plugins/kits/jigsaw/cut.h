/* The outlines of the pieces. Each edge is worked out from the seed and its place in the grid
 * whenever it is needed, so neighbours get the very same curve and nothing is stored. */
#pragma once

#include <dejeweled/paint.h>

#include "grid.h"

#define EDGE_CURVES 6

/* A path of up to four edges. */
typedef struct {
    DjVerb verbs[2 + N_SIDES * EDGE_CURVES];
    DjVec points[1 + N_SIDES * EDGE_CURVES * 3];
    int n_verbs, n_points;
} Outline;

/* One side of a cell, running anticlockwise around it. */
void cut_edge(Outline *outline, Grid grid, uint64_t seed, int cell, Side side);
void cut_piece(Outline *outline, Grid grid, uint64_t seed, int cell);

void outline_transform(Outline *outline, const DjTransform *map);
bool outline_contains(const Outline *outline, DjVec point);

static inline DjPath outline_path(const Outline *outline)
{
    return (DjPath){outline->verbs, outline->n_verbs, outline->points};
}
