/* The picture is sampled on a grid, so that all that follows costs the same for any size. */
#include "edit/silhouette.h"

#include <dejeweled/polygon.h>

#define GRID_SIDE 256    /* Cells along the longer side. */
#define LEAST_ALPHA 16   /* A picture that is nowhere more opaque than this is empty. */
#define MAIN_SHARE 0.95  /* An island with this share of the solid cells is traced alone. */
#define SPECK_SHARE 0.01 /* Of the largest island. */
#define WANTED_CORNERS 36
#define MOST_CORNERS 96

enum { CLEAR, SOLID, FIRST_ISLAND };

/* It has a border of clear cells, so that neighbours need no bounds check. */
typedef struct {
    int columns, rows; /* Without the border. */
    int *cells;
} Grid;

static int *cell_at(const Grid *grid, int x, int y)
{
    return &grid->cells[(y + 1) * (grid->columns + 2) + x + 1];
}

/* The greatest under the cell, so that thin lines survive. */
static int alpha_of_cell(const GdkPixbuf *picture, const Grid *grid, int x, int y)
{
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    int left = x * width / grid->columns, right = MAX((x + 1) * width / grid->columns, left + 1);
    int top = y * height / grid->rows, bottom = MAX((y + 1) * height / grid->rows, top + 1);
    int most = 0;

    if (!gdk_pixbuf_get_has_alpha(picture))
        return 255;
    for (ptrdiff_t row = top; row < bottom; row++) {
        const guint8 *pixels =
            gdk_pixbuf_read_pixels(picture) + row * gdk_pixbuf_get_rowstride(picture);
        for (int column = left; column < right; column++)
            most = MAX(most, pixels[4 * column + 3]);
    }
    return most;
}

/* A cell is solid if it is at least half as opaque as the most opaque one. */
static Grid sample(const GdkPixbuf *picture)
{
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    int longer = MAX(width, height), most = 0;
    Grid grid = {MAX(GRID_SIDE * width / longer, 1), MAX(GRID_SIDE * height / longer, 1)};
    int count = (grid.columns + 2) * (grid.rows + 2);

    grid.cells = g_new0(int, count);
    for (int y = 0; y < grid.rows; y++) {
        for (int x = 0; x < grid.columns; x++) {
            *cell_at(&grid, x, y) = alpha_of_cell(picture, &grid, x, y);
            most = MAX(most, *cell_at(&grid, x, y));
        }
    }
    for (int i = 0; i < count; i++)
        grid.cells[i] = most > LEAST_ALPHA && 2 * grid.cells[i] >= most ? SOLID : CLEAR;
    return grid;
}

/* Where two cells meet only at a corner, an outline would touch itself. Filling such a square can
 * make another in the row above, so the sweep then steps back. */
static void join_diagonals(const Grid *grid)
{
    for (int y = 0; y + 1 < grid->rows;) {
        bool has_changed = false;

        for (int x = 0; x + 1 < grid->columns; x++) {
            int *upper = cell_at(grid, x, y), *lower = cell_at(grid, x, y + 1);
            if (upper[0] == lower[1] && upper[1] == lower[0] && upper[0] != upper[1]) {
                upper[0] = upper[1] = lower[0] = lower[1] = SOLID;
                has_changed = true;
            }
        }
        y = has_changed ? MAX(y - 1, 0) : y + 1;
    }
}

/* Gives the solid cells that can be reached from this one a label, and counts them. */
static int flood(const Grid *grid, int *first, int label)
{
    const int steps[] = {1, -1, grid->columns + 2, -grid->columns - 2};
    DJ_AUTOFREE DJ_ARRAY(int *) found = {0};

    *first = label;
    DJ_ARRAY_PUSH(found) = first;
    for (int i = 0; i < found.count; i++) {
        for (int k = 0; k < DJ_COUNT(steps); k++) {
            int *next = found.items[i] + steps[k];
            if (*next == SOLID) {
                *next = label;
                DJ_ARRAY_PUSH(found) = next;
            }
        }
    }
    return found.count;
}

/* Returns the number of cells with each label, which is 0 for CLEAR and SOLID. */
static DjInts label_islands(const Grid *grid)
{
    DjInts areas = {0};

    while (areas.count < FIRST_ISLAND)
        DJ_ARRAY_PUSH(areas) = 0;
    for (int i = 0; i < (grid->columns + 2) * (grid->rows + 2); i++) {
        if (grid->cells[i] == SOLID) {
            int area = flood(grid, &grid->cells[i], areas.count);
            DJ_ARRAY_PUSH(areas) = area;
        }
    }
    return areas;
}

/* Walks the cells' edges from the island's first corner back to it, with the island on the right.
 */
static DjPoints walk_round(const Grid *grid, int label)
{
    int first = 0;
    DjPoints ring = {0};

    while (*cell_at(grid, first % grid->columns, first / grid->columns) != label)
        first++;

    int left = first % grid->columns, top = first / grid->columns;
    int x = left, y = top, dx = 1, dy = 0;
    DJ_ARRAY_PUSH(ring) = dj_vec(x, y);
    do {
        x += dx;
        y += dy;
        DJ_ARRAY_PUSH(ring) = dj_vec(x, y);

        bool ahead_left = *cell_at(grid, x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2) == label;
        bool ahead_right = *cell_at(grid, x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2) == label;
        int turn = !ahead_right ? 1 : ahead_left ? -1 : 0, old_dx = dx;
        if (turn) {
            dx = -turn * dy;
            dy = turn * old_dx;
        }
    } while (x != left || y != top);
    return ring;
}

static void add_to_hull(DjPoints *hull, DjVec point)
{
    for (; hull->count > 1; hull->count--) {
        DjVec before = hull->items[hull->count - 2], last = hull->items[hull->count - 1];
        if (dj_vec_cross(dj_vec_sub(last, before), dj_vec_sub(point, last)) > 0)
            break;
    }
    DJ_ARRAY_PUSH(*hull) = point;
}

/* The convex hull of the islands of at least `least_area`, by Andrew's monotone chain: down the
 * right ends of the rows, and up their left ends. It ends with its first corner. */
static DjPoints wrap(const Grid *grid, const DjInts *areas, double least_area)
{
    DjPoints ring = {0};

    for (int step = 1; step >= -1; step -= 2) {
        DJ_AUTOFREE DjPoints side = {0};

        for (int i = 0; i <= grid->rows; i++) {
            int y = step > 0 ? i : grid->rows - i, x = step > 0 ? grid->columns - 1 : 0;

            while (x >= 0 && x < grid->columns &&
                   MAX(areas->items[*cell_at(grid, x, y - 1)], areas->items[*cell_at(grid, x, y)]) <
                       least_area)
                x -= step;
            if (x >= 0 && x < grid->columns)
                add_to_hull(&side, dj_vec(x + (step > 0), y));
        }
        DJ_ARRAY_EACH(corner, side)
            DJ_ARRAY_PUSH(ring) = *corner;
    }
    g_assert(ring.items != NULL);

    DjVec first = ring.items[0];
    DJ_ARRAY_PUSH(ring) = first;
    return ring;
}

/* Coarser and coarser, until it has few corners. Empty if each try with few enough crosses itself.
 * The first tolerance is above the height of a cell's step, unless the shape is as thin as that. */
static DjPoints simplify(const DjPoints *ring)
{
    double thickness = fabs(dj_polygon_area(ring->items, ring->count)) / dj_points_length(ring);
    DjPoints best = {0};

    for (double tolerance = MIN(1.2, thickness);;) {
        DJ_AUTOFREE DjPoints tried = dj_points_simplify(ring->items, ring->count, tolerance);
        int count = tried.count - 1;

        if (count >= 3 && count <= MOST_CORNERS &&
            !dj_polygon_crosses_itself(tried.items, count, 0.1)) {
            DJ_ARRAY_RESIZE(best, count);
            memcpy(best.items, tried.items, count * sizeof *best.items);
        }
        if (count <= WANTED_CORNERS)
            return best;
        tolerance *= 1.15;
    }
}

DjPoints dj_silhouette_trace(const GdkPixbuf *picture)
{
    Grid grid = sample(picture);
    g_autofree int *cells = grid.cells;
    DjPoints outline = {0};
    int largest = 0, total = 0;

    join_diagonals(&grid);
    DJ_AUTOFREE DjInts areas = label_islands(&grid);
    for (int i = 0; i < areas.count; i++) {
        largest = areas.items[i] > areas.items[largest] ? i : largest;
        total += areas.items[i];
    }
    if (total == 0)
        return outline;
    if (areas.items[largest] >= MAIN_SHARE * total) {
        DJ_AUTOFREE DjPoints ring = walk_round(&grid, largest);
        outline = simplify(&ring);
    }
    if (outline.count == 0) {
        DJ_AUTOFREE DjPoints ring = wrap(&grid, &areas, SPECK_SHARE * areas.items[largest]);
        outline = simplify(&ring);
    }
    DJ_ARRAY_EACH(corner, outline)
        *corner = dj_vec(corner->x / grid.columns, 1 - corner->y / grid.rows);
    return outline;
}
