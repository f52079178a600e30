/* Laying the loose pieces out in a grid. */
#include "puzzle.h"

/* A piece or a place. Ties go by the index, so that every sort agrees. */
typedef struct {
    int rank, index;
} Ranked;

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *first = a, *second = b;

    return first->rank != second->rank ? first->rank - second->rank : first->index - second->index;
}

static int place_at(const Board *board, DjVec point)
{
    int column = DJ_CLAMP((int)(point.x / PLACE_PITCH), 0, board->places.columns - 1);
    int row = DJ_CLAMP((int)(point.y / PLACE_PITCH), 0, board->places.rows - 1);

    return row * board->places.columns + column;
}

/* The best come first: those around the table's edge, which leave the middle to work in. Those
 * that a group lies on come last. */
static Ranked *rank_places(const Puzzle *puzzle)
{
    static const DjVec corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Board *board = &puzzle->design.board;
    int columns = board->places.columns, rows = board->places.rows;
    Ranked *places = DJ_NEW(Ranked, grid_n_cells(board->places));

    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;

        places[i] =
            (Ranked){DJ_MIN(DJ_MIN(column, columns - 1 - column), DJ_MIN(row, rows - 1 - row)), i};
    }
    for (int piece = 0; piece < puzzle_n_pieces(&puzzle->design); piece++) {
        if (!piece_is_on(puzzle, piece, puzzle->table) || piece_group(puzzle, piece)->size == 1)
            continue;
        DjVec centre = piece_centre(puzzle, piece);

        for (int i = 0; i < DJ_COUNT(corners); i++)
            places[place_at(board, dj_vec_add_scaled(centre, corners[i], PIECE_REACH))].rank +=
                rows;
    }
    qsort(places, grid_n_cells(board->places), sizeof *places, compare_ranks);
    return places;
}

/* Pieces keep their order across the table. So the layout gives nothing away, and laying out
 * twice changes nothing. */
void puzzle_lay_out(Puzzle *puzzle)
{
    const Board *board = &puzzle->design.board;
    DJ_AUTOFREE Ranked *places = rank_places(puzzle);
    DJ_AUTOFREE Ranked *loose = DJ_NEW(Ranked, puzzle_n_pieces(&puzzle->design));
    int count = 0;

    for (int piece = 0; piece < puzzle_n_pieces(&puzzle->design); piece++)
        if (piece_is_on(puzzle, piece, puzzle->table) && piece_group(puzzle, piece)->size == 1)
            loose[count++] = (Ranked){place_at(board, piece_centre(puzzle, piece)), piece};
    for (int i = 0; i < count; i++)
        places[i].rank = 0;
    qsort(places, count, sizeof *places, compare_ranks);
    qsort(loose, count, sizeof *loose, compare_ranks);
    for (int i = 0; i < count; i++)
        piece_put(puzzle, loose[i].index, board_place_centre(board, places[i].index));
}
