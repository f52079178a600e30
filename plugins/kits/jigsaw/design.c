#include "design.h"

#include "chance.h"

#define ORDINARY_PICTURE dj_vec(3, 2)
#define FEWEST_SHARP_PIXELS 16 /* Across a piece. */

static int count_of(DjActor self, const char *name)
{
    return (int)dj_actor_number(self, name);
}

static double rim_of(DjActor self)
{
    return dj_actor_flag(self, "borders") ? 0 : TAB_REACH;
}

static DjVec size_of(DjActor self, const char *name)
{
    const char *asset = dj_actor_text(self, name);
    DjVec size;

    return *asset && dj_level_measure_picture(dj_actor_level(self), asset, &size, NULL)
               ? size
               : ORDINARY_PICTURE;
}

static int most_missing(int count)
{
    return DJ_MIN(count / 2, count - FEWEST_PIECES);
}

Design design_read(DjActor self)
{
    DjVec picture = size_of(self, "picture-file");
    int count = count_of(self, "pieces");
    Design design = {
        .seed = (uint64_t)count_of(self, "seed"),
        .grid = grid_choose(count, rim_of(self), picture),
        .n_missing = DJ_MIN(count_of(self, "missing"), most_missing(count)),
        .n_decoys = DJ_MIN(count_of(self, "decoys"), count),
    };

    design.picture = grid_picture_box(design.grid, picture);
    if (design.n_decoys > 0)
        design.decoy_picture = grid_picture_box(design.grid, size_of(self, "decoy-file"));
    design.board = board_plan(design.grid, design_n_wanted(&design) + design.n_decoys);

    DjVec at = dj_actor_vector(self, "at");
    design.to_world = fit_box(design.board.bounds,
                              dj_box_grow((DjBox){at, at}, dj_actor_number(self, "width") / 2));
    return design;
}

/* Grows a random tree over all cells. Each gets its parent, and cell 0 gets -1. */
static void grow_tree(Grid grid, Chance *chance, int *parents)
{
    DJ_AUTOFREE int *frontier = DJ_NEW(int, grid_n_cells(grid));
    DJ_AUTOFREE bool *is_reached = DJ_NEW(bool, grid_n_cells(grid));

    parents[0] = -1;
    is_reached[0] = true;
    for (int count = 1; count > 0;) {
        int cell = chance_take(chance, frontier, &count);

        for (Side side = 0; side < N_SIDES; side++) {
            int next = grid_neighbour(grid, cell, side);

            if (next >= 0 && !is_reached[next]) {
                is_reached[next] = true;
                parents[next] = cell;
                frontier[count++] = next;
            }
        }
    }
}

/* What is left of a tree after plucking its leaves is still a tree. */
bool *design_find_gaps(const Design *design)
{
    int n_cells = grid_n_cells(design->grid), n_leaves = 0;
    bool *is_gap = DJ_NEW(bool, n_cells);
    DJ_AUTOFREE int *parents = DJ_NEW(int, n_cells);
    DJ_AUTOFREE int *n_children = DJ_NEW(int, n_cells);
    DJ_AUTOFREE int *leaves = DJ_NEW(int, n_cells);
    Chance chance = {stir(design->seed, FOR_GAPS)};

    grow_tree(design->grid, &chance, parents);
    for (int cell = 1; cell < n_cells; cell++)
        n_children[parents[cell]]++;
    for (int cell = 1; cell < n_cells; cell++)
        if (n_children[cell] == 0)
            leaves[n_leaves++] = cell;
    for (int i = 0; i < design->n_missing; i++) {
        int cell = chance_take(&chance, leaves, &n_leaves);

        is_gap[cell] = true;
        if (--n_children[parents[cell]] == 0)
            leaves[n_leaves++] = parents[cell];
    }
    return is_gap;
}

static void check_crop(DjActor self, DjVec picture)
{
    int count = count_of(self, "pieces");
    Grid grid = grid_choose(count, rim_of(self), picture);
    double loss = grid_loss(grid, picture);
    double pixels = picture.x / dj_box_size(grid_picture_box(grid, picture)).x;
    int better = loss > LARGE_CROP ? grid_suggest(count, grid.rim, picture) : count;

    if (better != count)
        dj_actor_warn(self,
                      N_("a grid of %d × %d crops away %.0f%% of the picture; try a "
                         "count of %d, which crops %.0f%%"),
                      grid.columns, grid.rows, 100 * loss, better,
                      100 * grid_loss(grid_choose(better, grid.rim, picture), picture));
    else if (loss > LARGE_CROP)
        dj_actor_warn(self, N_("a grid of %d × %d crops away %.0f%% of the picture"), grid.columns,
                      grid.rows, 100 * loss);
    if (pixels < FEWEST_SHARP_PIXELS)
        dj_actor_warn(self,
                      N_("the picture is only %.0f × %.0f pixels, so the pieces will "
                         "look blurred"),
                      picture.x, picture.y);
}

static bool check_picture(DjActor self, const char *name, DjVec *size)
{
    DjFault fault;

    if (dj_level_measure_picture(dj_actor_level(self), dj_actor_text(self, name), size, &fault))
        return true;
    dj_actor_error(self, "%s", fault.message);
    return false;
}

void design_check(DjActor self)
{
    int count = count_of(self, "pieces"), n_decoys = count_of(self, "decoys");
    DjVec size;

    if (!*dj_actor_text(self, "picture-file"))
        dj_actor_warn(self, N_("it has no picture, so its pieces are blank"));
    else if (check_picture(self, "picture-file", &size) && !DJ_GAME_ONLY)
        check_crop(self, size);
    if (count_of(self, "missing") > most_missing(count))
        dj_actor_error(self, N_("too many pieces are missing; the most is %d"),
                       most_missing(count));
    if (n_decoys > count)
        dj_actor_error(self, N_("there are more decoys than pieces"));
    if (n_decoys > 0 && !*dj_actor_text(self, "decoy-file"))
        dj_actor_error(self, N_("decoys need a second picture"));
    else if (n_decoys > 0)
        check_picture(self, "decoy-file", &size);
    else if (*dj_actor_text(self, "decoy-file"))
        dj_actor_warn(self, N_("it has a picture for decoys, but their number is 0"));
}
