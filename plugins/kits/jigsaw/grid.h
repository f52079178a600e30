/* How a picture is divided into square cells.
 *
 * The whole kit measures in pieces: a cell's side is 1. In the cut, the grid's bottom left corner
 * is the origin, and cells count along the rows from there. */
#pragma once

#include <dejeweled/geometry.h>

#define FEWEST_PIECES 2
#define MOST_PIECES 5000
/* No tab reaches further than this into a neighbour. */
#define TAB_REACH 0.35
/* A crop that loses a greater share of the picture is worth a warning. */
#define LARGE_CROP 0.2

/* Anticlockwise. */
typedef enum { BELOW, RIGHT, ABOVE, LEFT, N_SIDES } Side;

typedef struct {
    int columns, rows;
    /* The picture that is kept around the cells: none, or enough for tabs on the outside. */
    double rim;
} Grid;

/* Of the count's factor pairs, the one that crops least from a picture of this size. */
Grid grid_choose(int count, double rim, DjVec picture);
/* The share of the picture that is cropped away. */
double grid_loss(Grid grid, DjVec picture);
/* The nearest count that crops little, or else the best from half to twice as many. */
int grid_suggest(int count, double rim, DjVec picture);
/* Where the whole picture lies in the cut. It overhangs evenly, along one axis at most. */
DjBox grid_picture_box(Grid grid, DjVec picture);
/* The cell on that side, or -1. */
int grid_neighbour(Grid grid, int cell, Side side);

static inline int grid_n_cells(Grid grid)
{
    return grid.columns * grid.rows;
}

static inline DjVec grid_middle(Grid grid)
{
    return dj_vec(grid.columns / 2.0, grid.rows / 2.0);
}

static inline DjVec grid_cell_centre(Grid grid, int cell)
{
    int row = cell / grid.columns;

    return dj_vec(cell % grid.columns + 0.5, row + 0.5);
}
