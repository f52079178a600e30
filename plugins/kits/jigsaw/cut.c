#include "cut.h"

#include "chance.h"

#define EDGE_POINTS (1 + 3 * EDGE_CURVES)
/* The length of a handle that makes a Bézier curve a quarter of a unit circle. */
#define ROUND 0.5523
#define STEPS_PER_CURVE 6

/* A tab stands on the edge from (0, 0) to (1, 0), with a round head on a narrower neck.
 *
 * Two tabs that reach into one piece past the same corner come closest at their heads. With these
 * ranges the centres are at least 0.31 apart and the radii at most 0.13, so they never meet. */
typedef struct {
    double neck_x, neck_y;
    double head_x, top;
} Tab;

/* From a corner to the top of the head. `sense` is -1 for the left half and 1 for the right. */
static void shape_half(Chance *chance, const Tab *tab, double sense, DjVec points[10])
{
    double neck = tab->neck_x + sense * chance_between(chance, 0.06, 0.08);
    double radius = chance_between(chance, 0.115, 0.13);
    double shoulder = chance_between(chance, -0.025, 0.045);
    double dip = chance_between(chance, -0.085, -0.045);
    double corner = sense < 0 ? 0 : 1;
    DjVec cheek = {tab->head_x + sense * radius, tab->top - radius};

    points[0] = dj_vec(corner, 0);
    points[1] = dj_vec(corner - sense * 0.22, shoulder);
    points[2] = dj_vec(neck, dip);
    points[3] = dj_vec(neck, tab->neck_y);
    points[4] = dj_vec(neck, tab->neck_y + 0.05);
    points[5] = dj_vec(cheek.x, cheek.y - 0.065);
    points[6] = cheek;
    points[7] = dj_vec(cheek.x, cheek.y + ROUND * radius);
    points[8] = dj_vec(tab->head_x + sense * ROUND * radius, tab->top);
    points[9] = dj_vec(tab->head_x, tab->top);
}

/* The edge that runs right or up from a corner of the grid. */
static void shape_edge(uint64_t seed, DjVec corner, bool is_upright, DjVec points[EDGE_POINTS])
{
    Chance chance = {stir(stir(stir(seed, (uint64_t)corner.x), (uint64_t)corner.y), is_upright)};
    double facing = chance_below(&chance, 2) ? 1 : -1;
    DjVec right[10];
    Tab tab;

    tab.head_x = chance_between(&chance, 0.455, 0.545);
    tab.neck_x = tab.head_x + chance_between(&chance, -0.02, 0.02);
    tab.neck_y = chance_between(&chance, 0.05, 0.07);
    tab.top = chance_between(&chance, 0.31, 0.345);
    shape_half(&chance, &tab, -1, points);
    shape_half(&chance, &tab, 1, right);
    for (int i = 0; i < 9; i++)
        points[EDGE_POINTS - 1 - i] = right[i];
    for (int i = 0; i < EDGE_POINTS; i++) {
        double along = points[i].x, across = facing * points[i].y;

        points[i] = dj_vec_add(corner, is_upright ? dj_vec(across, along) : dj_vec(along, across));
    }
}

static DjVec side_start(Grid grid, int cell, Side side)
{
    static const DjVec corners[N_SIDES] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};

    return dj_vec_add(grid_cell_centre(grid, cell), corners[side % N_SIDES]);
}

static void add_side(Outline *outline, Grid grid, uint64_t seed, int cell, Side side)
{
    DjVec start = side_start(grid, cell, side), end = side_start(grid, cell, side + 1);
    bool is_backwards = side == ABOVE || side == LEFT;
    DjVec points[EDGE_POINTS];

    if (grid.rim == 0 && grid_neighbour(grid, cell, side) < 0) {
        outline->verbs[outline->n_verbs++] = DJ_LINE_TO;
        outline->points[outline->n_points++] = end;
        return;
    }
    shape_edge(seed, is_backwards ? end : start, side == RIGHT || side == LEFT, points);
    for (int i = 0; i < EDGE_CURVES; i++)
        outline->verbs[outline->n_verbs++] = DJ_CURVE_TO;
    for (int i = 1; i < EDGE_POINTS; i++)
        outline->points[outline->n_points++] = points[is_backwards ? EDGE_POINTS - 1 - i : i];
}

void cut_edge(Outline *outline, Grid grid, uint64_t seed, int cell, Side side)
{
    outline->verbs[0] = DJ_MOVE_TO;
    outline->points[0] = side_start(grid, cell, side);
    outline->n_verbs = outline->n_points = 1;
    add_side(outline, grid, seed, cell, side);
}

void cut_piece(Outline *outline, Grid grid, uint64_t seed, int cell)
{
    cut_edge(outline, grid, seed, cell, BELOW);
    for (Side side = RIGHT; side < N_SIDES; side++)
        add_side(outline, grid, seed, cell, side);
    outline->verbs[outline->n_verbs++] = DJ_CLOSE;
}

void outline_transform(Outline *outline, const DjTransform *map)
{
    for (int i = 0; i < outline->n_points; i++)
        outline->points[i] = dj_transform_point(map, outline->points[i]);
}

static DjVec curve_point(const DjVec curve[4], double t)
{
    DjVec middle = dj_vec_lerp(curve[1], curve[2], t);

    return dj_vec_lerp(dj_vec_lerp(dj_vec_lerp(curve[0], curve[1], t), middle, t),
                       dj_vec_lerp(middle, dj_vec_lerp(curve[2], curve[3], t), t), t);
}

/* Whether a ray to the right of `point` crosses the segment. */
static bool crosses(DjVec point, DjVec a, DjVec b)
{
    return (a.y > point.y) != (b.y > point.y) &&
           point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
}

bool outline_contains(const Outline *outline, DjVec point)
{
    const DjVec *pen = outline->points;
    bool inside = false;

    for (int i = 0; i < outline->n_verbs; i++) {
        if (outline->verbs[i] == DJ_LINE_TO) {
            inside ^= crosses(point, pen[0], pen[1]);
            pen++;
        } else if (outline->verbs[i] == DJ_CURVE_TO) {
            DjVec from = pen[0];

            for (int step = 1; step <= STEPS_PER_CURVE; step++) {
                DjVec to = step == STEPS_PER_CURVE
                               ? pen[3]
                               : curve_point(pen, (double)step / STEPS_PER_CURVE);

                inside ^= crosses(point, from, to);
                from = to;
            }
            pen += 3;
        }
    }
    return inside;
}
