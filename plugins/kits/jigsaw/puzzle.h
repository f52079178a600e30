/* A puzzle in play: the part's state, and what can be done to it. */
#pragma once

#include "cut.h"
#include "design.h"

#define NONE (-1)

/* Pieces that move as one. A loose piece is a group of one. Since a group places the whole cut,
 * two groups fit together when they place it alike, and no error builds up within one. */
typedef struct {
    DjVec origin; /* Of the cut, on the table. */
    int turns;    /* Quarters, anticlockwise. */
    int table;    /* 0 or 1. */
    int size;
    int raised; /* Of two groups of one size, the higher lies on top. */
} Group;

/* The first pieces are those of the picture's cells, in order. Decoys follow. */
typedef struct {
    int cell;
    int leader;  /* The piece that holds its group, or NONE if it is missing. */
    Group group; /* Only a leader's counts. */
} Piece;

/* It lies in the world's memory, so it has no padding. */
typedef struct {
    Design design;
    uint64_t history; /* A hash of all that has happened, moves of the hand aside. */
    DjVec grip, hand; /* Where the held group was taken, and where that point is now. */
    int held;         /* A leader, or NONE. */
    int table;        /* The one in use. */
    int n_raised, n_joins;
    Piece pieces[];
} Puzzle;

static inline int puzzle_n_pieces(const Design *design)
{
    return grid_n_cells(design->grid) + design->n_decoys;
}

static inline size_t puzzle_size(const Design *design)
{
    return sizeof(Puzzle) + puzzle_n_pieces(design) * sizeof(Piece);
}

static inline bool puzzle_is_done(const Puzzle *puzzle)
{
    return puzzle->n_joins == design_n_wanted(&puzzle->design) - 1;
}

static inline bool piece_is_decoy(const Puzzle *puzzle, int piece)
{
    return piece >= grid_n_cells(puzzle->design.grid);
}

static inline const Group *piece_group(const Puzzle *puzzle, int piece)
{
    return &puzzle->pieces[puzzle->pieces[piece].leader].group;
}

static inline bool piece_is_on(const Puzzle *puzzle, int piece, int table)
{
    return puzzle->pieces[piece].leader != NONE && piece_group(puzzle, piece)->table == table;
}

/* ---- puzzle.c ---- */

/* From the cut to the table. */
DjTransform group_map(const Group *group);
/* Negative if `a` lies under `b`. Smaller groups lie on larger ones, so that none is lost. */
int group_compare(const Group *a, const Group *b);
/* In the cut. */
void piece_outline(const Puzzle *puzzle, int piece, Outline *outline);
/* On the table. */
DjVec piece_centre(const Puzzle *puzzle, int piece);
/* Moves the piece's group so that the piece's centre is there. */
void piece_put(Puzzle *puzzle, int piece, DjVec centre);
/* The piece under this point of the table in use, or else one very near it, or NONE. */
int puzzle_find(const Puzzle *puzzle, DjVec point);
/* Lets a group come to rest: it joins all that it fits, and is kept on the table. */
void puzzle_settle(Puzzle *puzzle, int leader);

/* ---- deal.c and layout.c ---- */

/* Fills zeroed memory of puzzle_size(). */
void puzzle_deal(Puzzle *puzzle, const Design *design);
/* Gives each loose piece on the table in use a place of its own. */
void puzzle_lay_out(Puzzle *puzzle);

/* ---- play.c and solve.c ---- */

enum { ACTION_TURN, ACTION_LAY_OUT, ACTION_SWITCH, N_ACTIONS };
extern const DjAction puzzle_actions[N_ACTIONS];

void puzzle_play(Puzzle *puzzle, const DjInput *input);
void jigsaw_solve(DjActor self, DjInputFunc add, void *data);

/* ---- paint.c ---- */

void jigsaw_paint(DjActor self, DjPainter *painter);
void jigsaw_icon(DjPainter *painter);
