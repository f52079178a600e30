/* What the pointer and the keys do. */
#include <string.h>

#include "chance.h"
#include "puzzle.h"

const DjAction puzzle_actions[N_ACTIONS] = {
    [ACTION_TURN] = {"turn-piece", N_("Turn (or right-click)"), "r"},
    [ACTION_LAY_OUT] = {"lay-out", N_("Lay out the loose pieces"), "Tab"},
    [ACTION_SWITCH] = {"switch-table", N_("Switch tables"), "t"},
};

/* Bernstein's hash. */
static uint32_t hash_name(const char *name)
{
    uint32_t hash = 5381;

    for (; *name; name++)
        hash = hash * 33 + (unsigned char)*name;
    return hash;
}

static bool is(const DjInput *input, const char *action)
{
    return strcmp(input->action, action) == 0;
}

static bool is_key(const DjInput *input, int action)
{
    return is(input, puzzle_actions[action].name) && input->value != 0;
}

/* A held group goes along. */
static void switch_tables(Puzzle *puzzle)
{
    puzzle->table = !puzzle->table;
    if (puzzle->held != NONE)
        puzzle->pieces[puzzle->held].group.table = puzzle->table;
}

static void press(Puzzle *puzzle, DjVec at)
{
    if (dj_box_contains(puzzle->design.board.minimap, at)) {
        switch_tables(puzzle);
        return;
    }

    int piece = puzzle_find(puzzle, at);
    puzzle->held = piece == NONE ? NONE : puzzle->pieces[piece].leader;
    puzzle->grip = at;
}

static void release(Puzzle *puzzle, DjVec at)
{
    const Board *board = &puzzle->design.board;
    int leader = puzzle->held;
    Group *group = &puzzle->pieces[leader].group;

    if (dj_box_contains(board->minimap, at)) {
        DjTransform to_minimap = fit_box(board->table, board->minimap);

        at = unmap(&to_minimap, at);
        group->table = !group->table;
    }
    group->origin = dj_vec_add(group->origin, dj_vec_sub(at, puzzle->grip));
    puzzle->held = NONE;
    puzzle_settle(puzzle, leader);
}

/* A quarter, clockwise. */
static void turn_about(Group *group, DjVec pivot)
{
    group->origin = dj_vec_add(pivot, dj_vec_left(dj_vec_sub(pivot, group->origin)));
    group->turns = (group->turns + 3) % 4;
}

static void turn(Puzzle *puzzle, DjVec at)
{
    if (puzzle->held != NONE) {
        turn_about(&puzzle->pieces[puzzle->held].group, puzzle->grip);
        return;
    }

    int piece = puzzle_find(puzzle, at);
    if (piece == NONE)
        return;
    int leader = puzzle->pieces[piece].leader;
    turn_about(&puzzle->pieces[leader].group, piece_centre(puzzle, piece));
    puzzle_settle(puzzle, leader);
}

static void note(Puzzle *puzzle, const DjInput *input)
{
    uint64_t words[2];

    memcpy(words, &input->at, sizeof words);
    puzzle->history = stir(puzzle->history, hash_name(input->action) + (input->value != 0));
    puzzle->history = stir(stir(puzzle->history, words[0]), words[1]);
}

/* A log that someone has edited may hold any position. One that is far off acts as the nearest
 * that a pointer could reach, where sums keep their precision. */
static DjVec locate(const Puzzle *puzzle, DjVec world)
{
    DjBox bounds = puzzle->design.board.bounds, reach = dj_box_grow(bounds, 4 * bounds.max.x);
    DjVec at = unmap(&puzzle->design.to_world, world);

    return dj_vec(dj_min(dj_max(at.x, reach.min.x), reach.max.x),
                  dj_min(dj_max(at.y, reach.min.y), reach.max.y));
}

void puzzle_play(Puzzle *puzzle, const DjInput *input)
{
    bool is_holding = puzzle->held != NONE;
    DjVec at = locate(puzzle, input->at);

    if (puzzle_is_done(puzzle))
        return;
    puzzle->hand = at;
    if (is(input, DJ_INPUT_MOVE))
        return;
    note(puzzle, input);
    if (is(input, DJ_INPUT_PRESS) && !is_holding)
        press(puzzle, at);
    else if (is(input, DJ_INPUT_RELEASE) && is_holding)
        release(puzzle, at);
    else if (is(input, DJ_INPUT_SECONDARY) || is_key(input, ACTION_TURN))
        turn(puzzle, at);
    else if (is_key(input, ACTION_LAY_OUT) && !is_holding)
        puzzle_lay_out(puzzle);
    else if (is_key(input, ACTION_SWITCH))
        switch_tables(puzzle);
}
