/* Where pieces are, and how groups join. */
#include "puzzle.h"

#include "chance.h"

/* Groups that are this close to fitting snap together. */
#define SNAP_DISTANCE 0.25

DjTransform group_map(const Group *group)
{
    static const DjVec axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    return (DjTransform){axes[group->turns], dj_vec_left(axes[group->turns]), group->origin};
}

int group_compare(const Group *a, const Group *b)
{
    return a->size != b->size ? b->size - a->size : a->raised - b->raised;
}

/* Each decoy comes from a cut of its own, so that it fits nothing. */
void piece_outline(const Puzzle *puzzle, int piece, Outline *outline)
{
    uint64_t seed = stir(puzzle->design.seed, FOR_EDGES);

    cut_piece(outline, puzzle->design.grid,
              piece_is_decoy(puzzle, piece) ? stir(~seed, piece) : seed,
              puzzle->pieces[piece].cell);
}

DjVec piece_centre(const Puzzle *puzzle, int piece)
{
    DjTransform map = group_map(piece_group(puzzle, piece));

    return dj_transform_point(&map,
                              grid_cell_centre(puzzle->design.grid, puzzle->pieces[piece].cell));
}

void piece_put(Puzzle *puzzle, int piece, DjVec centre)
{
    Group *group = &puzzle->pieces[puzzle->pieces[piece].leader].group;

    group->origin = dj_vec(0, 0);
    group->origin = dj_vec_sub(centre, piece_centre(puzzle, piece));
}

static bool covers(const Puzzle *puzzle, int piece, DjVec point)
{
    DjTransform map = group_map(piece_group(puzzle, piece));
    Outline outline;

    piece_outline(puzzle, piece, &outline);
    outline_transform(&outline, &map);
    return outline_contains(&outline, point);
}

int puzzle_find(const Puzzle *puzzle, DjVec point)
{
    int top = NONE, nearest = NONE;
    double least = PIECE_REACH;

    for (int piece = 0; piece < puzzle_n_pieces(&puzzle->design); piece++) {
        if (!piece_is_on(puzzle, piece, puzzle->table))
            continue;
        DjVec offset = dj_vec_sub(point, piece_centre(puzzle, piece));

        if (!(fabs(offset.x) <= PIECE_REACH && fabs(offset.y) <= PIECE_REACH))
            continue;
        if (dj_vec_length(offset) < least) {
            nearest = piece;
            least = dj_vec_length(offset);
        }
        if (covers(puzzle, piece, point) &&
            (top == NONE ||
             group_compare(piece_group(puzzle, top), piece_group(puzzle, piece)) < 0))
            top = piece;
    }
    return top != NONE ? top : nearest;
}

static bool lie_alike(const Group *a, const Group *b)
{
    return a->table == b->table && a->turns == b->turns &&
           dj_vec_distance(a->origin, b->origin) <= SNAP_DISTANCE;
}

/* The leader of a group that this one fits as it lies, or NONE. */
static int find_match(const Puzzle *puzzle, int leader)
{
    Grid grid = puzzle->design.grid;

    for (int cell = 0; cell < grid_n_cells(grid); cell++) {
        if (puzzle->pieces[cell].leader != leader)
            continue;
        for (Side side = 0; side < N_SIDES; side++) {
            int next = grid_neighbour(grid, cell, side);
            int other = next < 0 ? NONE : puzzle->pieces[next].leader;

            if (other != NONE && other != leader &&
                lie_alike(piece_group(puzzle, leader), piece_group(puzzle, other)))
                return other;
        }
    }
    return NONE;
}

/* The smaller group goes to the larger. Returns the leader of the two. */
static int join(Puzzle *puzzle, int moved, int resting)
{
    bool resting_stays = piece_group(puzzle, resting)->size >= piece_group(puzzle, moved)->size;
    int leader = resting_stays ? resting : moved, follower = resting_stays ? moved : resting;

    puzzle->pieces[leader].group.size += puzzle->pieces[follower].group.size;
    for (int cell = 0; cell < grid_n_cells(puzzle->design.grid); cell++)
        if (puzzle->pieces[cell].leader == follower)
            puzzle->pieces[cell].leader = leader;
    puzzle->n_joins++;
    return leader;
}

/* How far a span must move to lie between 0 and `room`, or around them if it is too long. */
static double shift_into(double min, double max, double room)
{
    if (max - min > room)
        return min > 0 ? -min : dj_max(room - max, 0);
    return min < 0 ? -min : dj_min(room - max, 0);
}

static void keep_on_table(Puzzle *puzzle, int leader)
{
    DjVec room = puzzle->design.board.table.max, *origin = &puzzle->pieces[leader].group.origin;
    DjBox box = dj_box_empty();

    for (int piece = 0; piece < puzzle_n_pieces(&puzzle->design); piece++)
        if (puzzle->pieces[piece].leader == leader)
            box = dj_box_include(box, piece_centre(puzzle, piece));
    box = dj_box_grow(box, PIECE_REACH);
    origin->x += shift_into(box.min.x, box.max.x, room.x);
    origin->y += shift_into(box.min.y, box.max.y, room.y);
}

/* The finished picture is set upright in the middle of the table in use. */
static void present(Puzzle *puzzle, Group *whole)
{
    whole->turns = 0;
    whole->origin =
        dj_vec_sub(dj_box_centre(puzzle->design.board.table), grid_middle(puzzle->design.grid));
    puzzle->table = whole->table;
}

void puzzle_settle(Puzzle *puzzle, int leader)
{
    for (int other; (other = find_match(puzzle, leader)) != NONE;)
        leader = join(puzzle, leader, other);
    puzzle->pieces[leader].group.raised = ++puzzle->n_raised;
    if (puzzle_is_done(puzzle))
        present(puzzle, &puzzle->pieces[leader].group);
    else
        keep_on_table(puzzle, leader);
}
