/* What a player sees: the table in use, and beside it the other table's minimap and the picture
 * from the lid of the box. The table's bottom left corner is the origin. */
#pragma once

#include "grid.h"

/* From a piece's centre to the tips of its tabs. */
#define PIECE_REACH (0.5 + TAB_REACH)
/* The table is a grid of places this far apart, in which pieces do not touch. */
#define PLACE_PITCH (2 * PIECE_REACH + 0.05)

typedef struct {
    Grid places;
    DjBox table, minimap, lid;
    DjBox bounds;
} Board;

/* Has a place for each piece, and room for the finished picture. */
Board board_plan(Grid grid, int n_pieces);
/* Shrinks `from` evenly into the middle of `to`. */
DjTransform fit_box(DjBox from, DjBox to);

static inline DjVec board_place_centre(const Board *board, int place)
{
    return dj_vec_scale(grid_cell_centre(board->places, place), PLACE_PITCH);
}

/* The inverse of a map that only shifts and scales evenly. */
static inline DjVec unmap(const DjTransform *map, DjVec point)
{
    return dj_vec_scale(dj_vec_sub(point, map->origin), 1 / map->x_axis.x);
}
