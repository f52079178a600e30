#include "board.h"

#include <dejeweled/memory.h>

#define TABLE_ASPECT 1.45
/* Places are wanted for this many times the pieces, which leaves room to start in. */
#define ROOMINESS 1.25
/* As shares of the table's width: */
#define SIDE_WIDTH 0.2
#define GAP 0.02
/* A piece that is added to a group at the table's edge may be let go a little beyond it. */
#define LEAST_GAP 0.25

static int places_across(int cells)
{
    return (int)ceil((cells + 2 * TAB_REACH) / PLACE_PITCH);
}

Board board_plan(Grid grid, int n_pieces)
{
    double wanted = ROOMINESS * n_pieces + 4;
    int rows = (int)ceil(sqrt(wanted / TABLE_ASPECT));

    rows = DJ_MAX(rows, places_across(grid.rows));
    rows = DJ_MAX(rows, (int)ceil(places_across(grid.columns) / TABLE_ASPECT));

    Grid places = {(int)ceil(rows * TABLE_ASPECT), rows};
    DjVec size = dj_vec_scale(dj_vec(places.columns, places.rows), PLACE_PITCH);
    double gap = dj_max(GAP * size.x, LEAST_GAP);
    double left = size.x + gap, right = left + SIDE_WIDTH * size.x;

    return (Board){
        .places = places,
        .table = {{0, 0}, size},
        .minimap = {{left, 0}, {right, SIDE_WIDTH * size.y}},
        .lid = {{left, size.y - SIDE_WIDTH * size.x}, {right, size.y}},
        .bounds = {{0, 0}, {right, size.y}},
    };
}

DjTransform fit_box(DjBox from, DjBox to)
{
    DjVec have = dj_box_size(from), want = dj_box_size(to);
    double scale = dj_min(want.x / have.x, want.y / have.y);

    return (DjTransform){
        {scale, 0}, {0, scale}, dj_vec_add_scaled(dj_box_centre(to), dj_box_centre(from), -scale)};
}
