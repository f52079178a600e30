/* The loops of a substep. The files in lanes/ are compiled once for each DjSimd. */
#pragma once

#include "solver/state.h"

typedef enum {
    PASS_FIRST,
    /* After something violent: springs and motors have had their say, and are left out. */
    PASS_REPEAT,
} Pass;

typedef enum {
    LEASHES_SLACK,
    LEASHES_TIGHT,  /* A particle is about to leave its leash. */
    LEASHES_BROKEN, /* This substep's move takes one outside. */
} Leashes;

struct Path {
    /* Adds the moves to the offsets if `advance`, then applies gravity and drag to the moves if
     * `accelerate`. False if a move is not finite. */
    bool (*integrate)(DjSolver *solver, bool advance, bool accelerate);
    Leashes (*check_leashes)(const DjSolver *solver);
    /* Each is true if it had to make a correction so large that another pass is called for. */
    bool (*solve_links)(DjSolver *solver, const Batch *batch, Pass pass);
    bool (*solve_rows)(DjSolver *solver, const Batch *batch, Pass pass);
    bool (*solve_contacts)(DjSolver *solver, const Batch *batch, Pass pass);
};

extern const Path dj_path_1, dj_path_4, dj_path_8;
