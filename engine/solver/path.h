/* The loops of a substep. The files in lanes/ are compiled once for each DjSimd. */
#pragma once

#include "solver/state.h"

typedef enum {
    PASS_FIRST,
    /* After something violent: springs and motors have had their say, and are left out. */
    PASS_REPEAT,
    /* For dampers alone: before any force has acted, and after the springs. */
    PASS_BRAKE,
    PASS_STIFF_BRAKE,
} Pass;

static inline bool is_braking(Pass pass)
{
    return pass == PASS_BRAKE || pass == PASS_STIFF_BRAKE;
}

typedef enum {
    LEASHES_SLACK,
    LEASHES_TIGHT,  /* A particle is about to leave its leash. */
    LEASHES_BROKEN, /* This substep's move takes one outside. */
} Leashes;

/* The largest correction that a loop had to make. The values can be joined with `|`. */
typedef enum {
    UPSET_NONE = 0,
    UPSET_IMPACT = 1,  /* More passes would stop a rigid body from rebounding. */
    UPSET_VIOLENT = 3, /* Without more passes, something may pass through or turn inside out. */
} Upset;

struct Path {
    /* Adds the moves to the offsets if `advance`, then applies so many seconds of drag to
     * the moves, and gravity if `falls`. False if a move is not finite. */
    bool (*integrate)(DjSolver *solver, bool advance, double drag_time, bool falls);
    void (*fall)(DjSolver *solver); /* Gravity alone. */
    Leashes (*check_leashes)(const DjSolver *solver);
    Upset (*solve_links)(DjSolver *solver, const Batch *batch, Pass pass);
    void (*solve_rows)(DjSolver *solver, const Batch *batch, Pass pass);
    Upset (*solve_contacts)(DjSolver *solver, Pass pass);
    /* `batches` points at the first of the machine's. */
    void (*solve_machine)(DjSolver *solver, Machine *machine, const Batch *batches, Pass pass);
    StripFunc *sweep_strip;
};

extern const Path dj_path_1, dj_path_4, dj_path_8;
