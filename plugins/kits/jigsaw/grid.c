#include "grid.h"

#define SMALL_CROP 0.1

static DjVec kept_size(Grid grid)
{
    return dj_vec(grid.columns + 2 * grid.rim, grid.rows + 2 * grid.rim);
}

double grid_loss(Grid grid, DjVec picture)
{
    DjVec kept = kept_size(grid);
    double wide = kept.x * picture.y, tall = kept.y * picture.x;

    return 1 - dj_min(wide, tall) / dj_max(wide, tall);
}

Grid grid_choose(int count, double rim, DjVec picture)
{
    Grid best = {count, 1, rim};

    for (int rows = 2; rows <= count; rows++) {
        Grid grid = {count / rows, rows, rim};

        if (count % rows == 0 && grid_loss(grid, picture) < grid_loss(best, picture))
            best = grid;
    }
    return best;
}

int grid_suggest(int count, double rim, DjVec picture)
{
    int best = count;
    double least = grid_loss(grid_choose(count, rim, picture), picture);

    for (int distance = 1; distance <= count && least > SMALL_CROP; distance++) {
        for (int other = count - distance; other <= count + distance; other += 2 * distance) {
            if (other < FEWEST_PIECES || 2 * other < count || other > MOST_PIECES)
                continue;
            double loss = grid_loss(grid_choose(other, rim, picture), picture);
            if (loss < least) {
                best = other;
                least = loss;
            }
        }
    }
    return best;
}

DjBox grid_picture_box(Grid grid, DjVec picture)
{
    DjVec kept = kept_size(grid), middle = grid_middle(grid);
    DjVec half = dj_vec_scale(picture, dj_max(kept.x / picture.x, kept.y / picture.y) / 2);

    return (DjBox){dj_vec_sub(middle, half), dj_vec_add(middle, half)};
}

int grid_neighbour(Grid grid, int cell, Side side)
{
    int column = cell % grid.columns + (side == RIGHT) - (side == LEFT);
    int row = cell / grid.columns + (side == ABOVE) - (side == BELOW);
    bool exists = column >= 0 && column < grid.columns && row >= 0 && row < grid.rows;

    return exists ? row * grid.columns + column : -1;
}
