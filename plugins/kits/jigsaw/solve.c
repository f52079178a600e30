/* Assembling a puzzle by a player's moves. Each move is tried on a copy of the puzzle as it is
 * given, so that the next can be aimed at where things have come to lie. */
#include "puzzle.h"

/* The verifier allows a minute unless the level has a time limit. */
#define MOST_SECONDS 55.0
#define MOST_FRAMES_A_PIECE 30.0

typedef struct {
    Puzzle *puzzle;
    DjInputFunc add;
    void *data;
    double frame, frames_a_piece;
} Solver;

static void act(Solver *solver, const char *action, DjVec at, double value)
{
    DjInput input = {(int)solver->frame, action,
                     dj_transform_point(&solver->puzzle->design.to_world, at), value};

    puzzle_play(solver->puzzle, &input);
    solver->add(&input, solver->data);
}

static void turn_upright(Solver *solver, int piece)
{
    for (int turns = piece_group(solver->puzzle, piece)->turns; turns > 0; turns--)
        act(solver, DJ_INPUT_SECONDARY, piece_centre(solver->puzzle, piece), 1);
}

/* The moves are only for those who watch. */
static void drag(Solver *solver, DjVec from, DjVec to)
{
    int n_moves = (int)solver->frames_a_piece;
    double start = solver->frame;

    act(solver, DJ_INPUT_PRESS, from, 1);
    for (int i = 1; i < n_moves; i++) {
        double t = (double)i / n_moves;

        solver->frame = start + i;
        act(solver, DJ_INPUT_MOVE, dj_vec_lerp(from, to, t * t * (3 - 2 * t)), 0);
    }
    solver->frame = start + solver->frames_a_piece;
    act(solver, DJ_INPUT_RELEASE, to, 0);
}

/* Any move may happen to bring the piece to where it snaps. */
static void attach(Solver *solver, int piece, int neighbour)
{
    const Puzzle *puzzle = solver->puzzle;

    if (piece_group(puzzle, piece) != piece_group(puzzle, neighbour))
        turn_upright(solver, piece);
    if (piece_group(puzzle, piece) != piece_group(puzzle, neighbour))
        drag(solver, piece_centre(puzzle, piece),
             dj_vec_add(piece_group(puzzle, neighbour)->origin,
                        grid_cell_centre(puzzle->design.grid, piece)));
}

/* Once laid out, loose pieces cover neither each other nor, being on top, are covered by the one
 * group that grows. It grows outwards from the first cell, which is never missing. */
static void assemble(Solver *solver)
{
    const Puzzle *puzzle = solver->puzzle;
    Grid grid = puzzle->design.grid;
    DJ_AUTOFREE int *queue = DJ_NEW(int, grid_n_cells(grid));
    DJ_AUTOFREE bool *is_queued = DJ_NEW(bool, grid_n_cells(grid));

    act(solver, puzzle_actions[ACTION_LAY_OUT].name, dj_vec(0, 0), 1);
    act(solver, puzzle_actions[ACTION_LAY_OUT].name, dj_vec(0, 0), 0);
    turn_upright(solver, 0);
    is_queued[0] = true;
    for (int done = 0, count = 1; done < count; done++) {
        for (Side side = 0; side < N_SIDES; side++) {
            int next = grid_neighbour(grid, queue[done], side);

            if (next < 0 || is_queued[next] || puzzle->pieces[next].leader == NONE)
                continue;
            is_queued[next] = true;
            queue[count++] = next;
            attach(solver, next, queue[done]);
        }
    }
}

void jigsaw_solve(DjActor self, DjInputFunc add, void *data)
{
    const Puzzle *dealt = dj_actor_state(self);
    DJ_AUTOFREE Puzzle *copy = dj_duplicate(dealt, puzzle_size(&dealt->design));
    double limit = dj_actor_number(dj_actor_in_slot(self, DJ_SLOT_RULES), "time-limit");
    double frames = dj_min(0.9 * limit, MOST_SECONDS) * DJ_FRAME_RATE;

    assemble(&(Solver){copy, add, data,
                       .frames_a_piece =
                           dj_min(frames / design_n_wanted(&dealt->design), MOST_FRAMES_A_PIECE)});
}
