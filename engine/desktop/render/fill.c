/* Fills small paths, for which Cairo spends far longer on setting up than on pixels.
 *
 * Each edge adds to each pixel that it crosses the signed area to its right, as a difference from
 * the pixel before. Summing along a row then gives the winding number, weighted by area. */
#include "render/lanes.h"
#include "shapes/painter.h"
#include "shapes/path.h"

#define MOST_SIDE 200 /* Pixels. */
#define TOLERANCE 0.15

/* The pixels around a path. */
typedef struct {
    DjTransform to_cells;
    int left, top, columns, rows;
    float *cells;
} Grid;

typedef struct {
    const uint32_t *texels;
    int width, height, stride;
    uint32_t alpha;        /* Set in every texel. */
    DjTransform from_grid; /* To texels. */
    float across, down;    /* Pixels to a texel. */
    float opacity;         /* Out of 255. */
    bool tiles;
} Texture;

/* An edge within one row, which falls by `height`. */
static void add_to_row(float *row, float from, float to, float height)
{
    float x = MIN(from, to), end = MAX(from, to);
    int cell = (int)x;

    if (end > (float)(cell + 1)) {
        float per_cell = height / (end - x);

        while (end > (float)(cell + 1)) {
            float width = (float)(cell + 1) - x, share = per_cell * width;

            row[cell] += share * width / 2;
            row[cell + 1] += share * (1 - width / 2);
            height -= share;
            x = (float)++cell;
        }
    }
    float middle = (x + end) / 2 - (float)cell;
    row[cell] += height * (1 - middle);
    row[cell + 1] += height * middle;
}

static void add_edge(DjVec a, DjVec b, void *data)
{
    const Grid *grid = data;

    a = dj_transform_point(&grid->to_cells, a);
    b = dj_transform_point(&grid->to_cells, b);
    if (fabs(a.y - b.y) < 1e-9)
        return;
    DjVec high = a.y < b.y ? a : b, low = a.y < b.y ? b : a, at = high;
    double lean = (low.x - high.x) / (low.y - high.y), sign = a.y < b.y ? 1 : -1;

    for (int row = (int)high.y; at.y < low.y; row++) {
        double y = MIN(row + 1, low.y), x = high.x + lean * (y - high.y);

        add_to_row(grid->cells + (ptrdiff_t)row * grid->columns, (float)at.x, (float)x,
                   (float)(sign * (y - at.y)));
        at = dj_vec(x, y);
    }
}

/* False if the path is too large. The grid is empty if the path lies outside the clip. */
static bool scan(Grid *grid, const DjRaster *raster, const DjPath *path)
{
    DjBox box = dj_box_empty(), everywhere = dj_box_grow((DjBox){0}, INFINITY);

    for (int i = dj_path_n_points(path) - 1; i >= 0; i--)
        box = dj_box_include(box, dj_transform_point(&raster->to_pixels, path->points[i]));
    *grid = (Grid){raster->to_pixels};
    if (!(box.max.x - box.min.x <= MOST_SIDE && box.max.y - box.min.y <= MOST_SIDE))
        return false;
    if (!dj_box_overlaps(box, dj_raster_box(raster)))
        return true;

    /* Rounding may carry a point a hair outside the box, and rows are read in whole lanes. */
    box = dj_box_grow(box, 0.01);
    grid->left = (int)floor(box.min.x);
    grid->top = (int)floor(box.min.y);
    grid->columns = (int)ceil(box.max.x) - grid->left + LANES;
    grid->rows = (int)ceil(box.max.y) - grid->top;
    grid->to_cells.origin = dj_vec_sub(grid->to_cells.origin, dj_vec(grid->left, grid->top));
    grid->cells = borrow_zeros(raster, sizeof(float) * grid->columns * grid->rows);
    dj_path_flatten(path, &(DjFlattener){add_edge, grid, TOLERANCE / raster->scale, everywhere,
                                         .closes = true});
    return true;
}

ALWAYS_INLINE Words gather(const Texture *texture, Ints at)
{
    const uint32_t *texels = texture->texels;
    return (Words){texels[at[0]], texels[at[1]], texels[at[2]], texels[at[3]]};
}

/* The texel whose centre lies before `position`, times 256, plus the way on to the next. */
ALWAYS_INLINE Ints locate(Floats position, int size)
{
    float last = (float)(size - 1);
    return nearest_ints(saturate((position - 0.5F) * (1 / MAX(last, 1))) * (256 * last));
}

/* The same in a picture that repeats. */
ALWAYS_INLINE Ints locate_in_tile(Floats position, int size)
{
    Floats tiles = (position - 0.5F) * (1 / (float)size);
    Floats floors =
        __builtin_convertvector(__builtin_convertvector(tiles, Ints) + (tiles < 0), Floats);

    return __builtin_convertvector(saturate(tiles - floors) * (256 * (float)size - 0.5F), Ints);
}

/* How much of each pixel lies between the picture's two edges. */
ALWAYS_INLINE Floats inside(Floats position, int size, float scale)
{
    float half = (float)size / 2;
    return saturate((half - magnitude(position - half)) * scale + 0.5F);
}

/* Four pixels of a row that the path touches. As with bands, each step is a loop over many. */
typedef struct {
    Floats coverage;
    Ints across, down; /* In the texture, from locate(). */
    Words texels;
    int column;
} Quartet;

/* Returns how many quartets it found. */
ALWAYS_INLINE int sum_row(const DjRaster *raster, const Grid *grid, int row, Quartet *found)
{
    const float *cells = grid->cells + (ptrdiff_t)row * grid->columns;
    int end = MIN(grid->columns - LANES, raster->right - grid->left), column = 0, count = 0;
    float sum = 0;

    while (column < MIN(raster->left - grid->left, end))
        sum += cells[column++];
    for (; column < end; column += LANES) {
        const float *c = cells + column;
        Floats sums =
            sum + (Floats){c[0], c[0] + c[1], c[0] + c[1] + c[2], c[0] + c[1] + c[2] + c[3]};
        Floats coverage = saturate(magnitude(sums));

        sum = sums[LANES - 1];
        found[count].coverage = coverage;
        found[count].column = column;
        count += coverage[0] + coverage[1] + coverage[2] + coverage[3] > 0.002F;
    }
    return count;
}

ALWAYS_INLINE void place_row(const Texture *texture, int row, Quartet *found, int count)
{
    DjVec first = dj_transform_point(&texture->from_grid, dj_vec(0.5, row + 0.5));

    for (Quartet *q = found; q < found + count; q++) {
        Floats columns = (float)q->column + LANE_NUMBERS;
        Floats u = (float)first.x + columns * (float)texture->from_grid.x_axis.x;
        Floats v = (float)first.y + columns * (float)texture->from_grid.x_axis.y;

        if (texture->tiles) {
            q->across = locate_in_tile(u, texture->width);
            q->down = locate_in_tile(v, texture->height);
            continue;
        }
        q->across = locate(u, texture->width);
        q->down = locate(v, texture->height);
        q->coverage *=
            inside(u, texture->width, texture->across) * inside(v, texture->height, texture->down);
    }
}

ALWAYS_INLINE Words sample(const Texture *texture, Ints x, Ints y)
{
    Ints at = (y >> 8) * texture->stride + (x >> 8);
    /* After the last texel comes the first, which has a share only in a picture that repeats. */
    Ints right = 1 - ((x >> 8 == texture->width - 1) & texture->width);
    Ints below =
        texture->stride - ((y >> 8 == texture->height - 1) & (texture->height * texture->stride));
    Words upper = mix(gather(texture, at), gather(texture, at + right), x & 0xff);
    Words lower = mix(gather(texture, at + below), gather(texture, at + below + right), x & 0xff);

    return mix(upper, lower, y & 0xff) | texture->alpha;
}

ALWAYS_INLINE void texture_row(const DjRaster *raster, const Grid *grid, const Texture *texture,
                               int row, Quartet *found, int count)
{
    place_row(texture, row, found, count);
    for (Quartet *q = found; q < found + count; q++)
        q->texels = sample(texture, q->across, q->down);
    for (const Quartet *q = found; q < found + count; q++) {
        Words texels = mix((Words){0}, q->texels, nearest_ints(texture->opacity * q->coverage));
        blend(raster, grid->left + q->column, grid->top + row, (Words){0}, (Ints)(texels >> 24),
              texels);
    }
}

/* With the texture if there is one, and otherwise with the colour. */
ALWAYS_INLINE void shade_grid(DjRaster raster, Grid grid, DjColor color, const Texture *texture)
{
    Quartet found[MOST_SIDE / LANES + 2];
    int end = MIN(grid.rows, raster.bottom - grid.top);

    for (int row = MAX(raster.top - grid.top, 0); row < end; row++) {
        int count = sum_row(&raster, &grid, row, found);

        if (texture)
            texture_row(&raster, &grid, texture, row, found, count);
        for (int i = 0; !texture && i < count; i++)
            blend(&raster, grid.left + found[i].column, grid.top + row, opaque_words(color),
                  nearest_ints(found[i].coverage * (float)dj_color_alpha(color)), (Words){0});
    }
    if (grid.cells)
        memset(grid.cells, 0, sizeof(float) * grid.columns * grid.rows);
}

bool dj_raster_fill(DjRaster *raster, const DjPath *path, DjColor color)
{
    Grid grid;

    if (!scan(&grid, raster, path))
        return false;
    shade_grid(*raster, grid, color, NULL);
    return true;
}

bool dj_raster_fill_image(DjRaster *raster, const DjPath *path, cairo_surface_t *image,
                          const DjTransform *from_image, double opacity, bool tiles)
{
    Grid grid;

    if (cairo_surface_status(image) || !scan(&grid, raster, path))
        return false;
    DjTransform to_grid = dj_transform_then(*from_image, grid.to_cells);
    Texture texture = {
        .texels = (const uint32_t *)cairo_image_surface_get_data(image),
        .width = cairo_image_surface_get_width(image),
        .height = cairo_image_surface_get_height(image),
        .stride = cairo_image_surface_get_stride(image) / (int)sizeof(uint32_t),
        .alpha = cairo_image_surface_get_format(image) == CAIRO_FORMAT_RGB24 ? 0xff000000U : 0,
        .from_grid = dj_transform_invert(&to_grid),
        .across = (float)dj_vec_length(to_grid.x_axis),
        .down = (float)dj_vec_length(to_grid.y_axis),
        .opacity = (float)(255 * opacity),
        .tiles = tiles,
    };
    DjVec *corner = &texture.from_grid.origin;

    /* Single precision would not reach from a distant first tile. */
    if (tiles)
        *corner = dj_vec(fmod(corner->x, texture.width), fmod(corner->y, texture.height));
    shade_grid(*raster, grid, 0, &texture);
    return true;
}
