/* The inner loops of a substep. The files in lanes/ are compiled once for each DjSimd. */
#pragma once

#include "solver/nodes.h"

typedef enum {
    PASS_DAMPING, /* On the last substep's moves, before any force. */
    PASS_FIRST,
    PASS_BACK, /* The second half of a symmetric sweep. */
} Pass;

struct SimdLoops {
    /* Adds the moves to the offsets if `advance`. Then takes the share `loss` from the moves, keeps
     * them in `last_motions` if a patch may need them, and adds gravity if `falls`. False if a move
     * is not finite. */
    bool (*integrate)(DjSolver *solver, bool advance, float loss, bool falls);
    void (*fall)(DjSolver *solver); /* Gravity alone. */
    /* Adds to `renewing` the nodes that their moves take out of their bounding circles. */
    void (*check_circles)(DjSolver *solver);
    void (*solve_links)(DjSolver *solver, const Batch *batch, Pass pass);
    void (*solve_hinges)(DjSolver *solver, const Batch *batch, Pass pass);
    void (*solve_rows)(DjSolver *solver, const Batch *batch, Pass pass);
    /* All the batches of the direct solve. */
    void (*solve_systems)(DjSolver *solver, const Batch *batch, const Batch *end);
    /* By ContactKind. */
    void (*solve_contacts[N_CONTACT_KINDS])(DjSolver *solver, ContactGroup *group);
    /* Applies the springs of a group of manifolds. */
    void (*warm_start)(DjSolver *solver, ContactGroup *group);
    /* At the end of a frame, before the offsets are zeroed: moves them into the blocks, and fills
     * in `close_lanes`. */
    void (*rebase_contacts)(DjSolver *solver, ContactGroup *group, ContactKind kind);
    BoxSearchFunc *search_boxes;
};

extern const SimdLoops dj_loops_1, dj_loops_4, dj_loops_8;

/* lanes/general.c, which is compiled for one lane only. */
void dj_solve_general(DjSolver *solver, const Batch *batch, Pass pass);
