/* What follows from a jigsaw's properties and its pictures. */
#pragma once

#include <dejeweled/memory.h>
#include <dejeweled/plugin.h>
#include <dejeweled/runtime/level.h>

#include "board.h"

/* What each stream of chance is for. */
enum { FOR_EDGES, FOR_GAPS, FOR_DECOYS, FOR_SCATTER };

/* It lies in the world's memory, so it has no padding. */
typedef struct {
    uint64_t seed;
    Grid grid;
    int n_missing, n_decoys;
    DjBox picture, decoy_picture; /* In the cut. */
    Board board;
    DjTransform to_world; /* From the board. */
} Design;

/* A picture that cannot be read counts as one of an ordinary shape. */
Design design_read(DjActor self);
void design_check(DjActor self);
/* For each cell, whether its piece is missing. The rest hold together. Free it with free(). */
bool *design_find_gaps(const Design *design);

/* Those that make the picture. */
static inline int design_n_wanted(const Design *design)
{
    return grid_n_cells(design->grid) - design->n_missing;
}
