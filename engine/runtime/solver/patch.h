/* A patch is a few nodes, with the stiff constraints and the contacts among them, that are solved
 * exactly and together (see newton.c). It grows from where it is needed, so its cost and its result
 * depend on nothing far away. */
#pragma once

#include "solver/contacts.h"

enum {
    MOST_PATCH_NODES = 1024,
    MOST_STRESSED_NODES = 256, /* In an assembly that may be patched in every substep. */
};

typedef enum {
    PATCH_ASSEMBLY,   /* A few linked nodes, and their loaded contacts with fixed shapes. */
    PATCH_ALL_LOADED, /* All that constraints and loaded contacts reach, unless it is a crowd. */
    PATCH_ALL_BRACED, /* The same, with what braces it against a bounce: a row up to a wall. */
    /* The part of a crowd that is near a blow, on supports that stay still (shock propagation). */
    PATCH_BLOW,
    /* The same, without what merely touches it, to which a bounce passes in the next round. */
    PATCH_BOUNCING_BLOW,
    PATCH_SURROUNDINGS, /* The assemblies, what is near them, and every contact of those. */
    PATCH_ISLAND,       /* All that constraints and contacts reach, unless it is a crowd. */
} PatchReach;

static inline bool is_in_patch(const DjSolver *solver, int node)
{
    return solver->node_marks[node].visit == solver->patch.visit;
}

/* patch-gather.c */

/* Fills in the patch's lists, but not their rows. False if it is a crowd, which is then marked,
 * or a blow that is over its budget. */
bool dj_patch_gather(DjSolver *solver, const int *nodes, int count, PatchReach reach);
/* Gives the patch's Newton solver the rows in `scratch_rows`. Nodes outside stay still. False if
 * the matrix would be too costly. */
bool dj_patch_load(DjSolver *solver);
/* The change of a node's move that was found, and of its spin. */
DjVec dj_patch_change(const DjSolver *solver, int node, double *spin);
/* The furthest that those take any point. */
double dj_patch_longest_change(const DjSolver *solver);

/* supports.c: whether the contact holds up the link's shape, or would hold it against a blow along
 * the line `heading`. A node of `ground_mass` or more counts as the ground. */
bool dj_contact_supports(DjSolver *solver, int link, DjVec heading, double ground_mass);

/* patch-rows.c: fills in `scratch_rows`, and the patch's `rows` and `bounce`. */
void dj_patch_write_rows(DjSolver *solver);

/* patch-shift.c */

/* Before the changes are applied: lets the old moves hold until the time of impact. Otherwise each
 * layer of a heap would stop short, and the heap would fall again through the gaps. */
void dj_patch_reach_impact(DjSolver *solver);
/* Once the rows are solved, closes their errors if any is large. It keeps the rows' impulses, but
 * not the changes. */
void dj_patch_shift(DjSolver *solver);

/* patch.c */

/* Changes the moves of the patch around these nodes, and flags the contacts that this may upset.
 * It is all that is loaded, unless that is a crowd; then it has `lesser_reach`. False, with nothing
 * changed, if it cannot be solved. */
bool dj_patch_solve(DjSolver *solver, const int *nodes, int count, bool in_crowd,
                    PatchReach lesser_reach);
