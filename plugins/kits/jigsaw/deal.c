/* Tipping the pieces out on to the table. */
#include "chance.h"
#include "puzzle.h"

/* How far a piece may lie from the middle of its place. */
#define SCATTER 0.3

static int *count_up_to(int count)
{
    int *numbers = DJ_NEW(int, count);

    for (int i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

static void fill_box(Puzzle *puzzle)
{
    const Design *design = &puzzle->design;
    int n_cells = grid_n_cells(design->grid), n_unused = n_cells;
    DJ_AUTOFREE bool *is_gap = design_find_gaps(design);
    DJ_AUTOFREE int *unused = count_up_to(n_cells);
    Chance chance = {stir(design->seed, FOR_DECOYS)};

    for (int cell = 0; cell < n_cells; cell++)
        puzzle->pieces[cell] = (Piece){cell, is_gap[cell] ? NONE : cell};
    for (int piece = n_cells; piece < puzzle_n_pieces(design); piece++)
        puzzle->pieces[piece] = (Piece){chance_take(&chance, unused, &n_unused), piece};
}

static double scatter(Chance *chance, double middle, double room)
{
    return chance_between(chance, dj_max(middle - SCATTER, PIECE_REACH),
                          dj_min(middle + SCATTER, room - PIECE_REACH));
}

void puzzle_deal(Puzzle *puzzle, const Design *design)
{
    const Board *board = &design->board;
    int n_free = grid_n_cells(board->places);
    DJ_AUTOFREE int *free_places = count_up_to(n_free);
    Chance chance = {stir(design->seed, FOR_SCATTER)};

    puzzle->design = *design;
    puzzle->held = NONE;
    fill_box(puzzle);
    for (int piece = 0; piece < puzzle_n_pieces(design); piece++) {
        if (puzzle->pieces[piece].leader == NONE)
            continue;
        DjVec at = board_place_centre(board, chance_take(&chance, free_places, &n_free));

        at.x = scatter(&chance, at.x, board->table.max.x);
        at.y = scatter(&chance, at.y, board->table.max.y);
        puzzle->pieces[piece].group =
            (Group){.turns = chance_below(&chance, 4), .size = 1, .raised = ++puzzle->n_raised};
        piece_put(puzzle, piece, at);
    }
}
