/* Constraints: from their definitions into blocks, and from the blocks' impulses into forces. */
#pragma once

#include "solver/state.h"

/* How many blocks a kernel is given in one call. */
enum { KERNEL_CHUNK = 8 };
/* A kernel's results hold for a whole substep. They are kept while the blocks fit in cache. */
enum { KEPT_POSES = 64 };

static inline bool is_rigid(const DjConstraintDef *def)
{
    /* A stiffer spring cannot be told from a rigid one, and would overflow a float. */
    return def->stiffness > 1e18;
}

/* Whether it holds, in the directions that it holds at all, with whatever force that takes. */
static inline bool is_firm(const DjConstraintDef *def)
{
    return is_rigid(def) && (def->min_force == 0 || isinf(def->min_force)) &&
           (def->max_force == 0 || isinf(def->max_force));
}

static inline bool is_one_sided(const DjConstraintDef *def)
{
    return def->play > 0 || def->min_force >= 0 || def->max_force <= 0;
}

/* Whether its damping can act apart from its spring, because no limit applies to their sum. */
static inline bool has_brake(const DjConstraintDef *def)
{
    return !is_rigid(def) && def->damping > 0 && def->play == 0 && isinf(def->min_force) &&
           isinf(def->max_force);
}

static inline bool is_link(const Constraint *constraint)
{
    return constraint->kind == BATCH_RODS || constraint->kind == BATCH_LINKS;
}

static inline Tier tier_of(const Constraint *constraint)
{
    return constraint->machine >= 0    ? TIER_MACHINES
           : is_firm(&constraint->def) ? TIER_FIRM
                                       : TIER_SOFT;
}

static inline bool shares_batch(const Constraint *a, const Constraint *b)
{
    return a->colour == b->colour && a->machine == b->machine && tier_of(a) == tier_of(b) &&
           a->kind == b->kind && (is_link(a) || a->def.kernel == b->def.kernel);
}

/* constraint-order.c */

/* Colours the constraints, and decides the order of solving. */
void dj_constraints_order(DjSolver *solver);
/* Lists the constraints that are wanted under each of their particles. */
ParticleIndex dj_index_constraints(const DjSolver *solver, bool (*wanted)(const Constraint *));

/* constraint-blocks.c */

/* Puts those that are enabled and awake into blocks. It may be called between any two substeps. */
void dj_constraints_arrange(DjSolver *solver);
/* Tells the blocks the positions at the start of a new frame. */
void dj_constraints_rebase(DjSolver *solver);
/* Gives a constraint's block its parameters as they are a fraction of the way through the frame. */
void dj_constraint_load(DjSolver *solver, int index, double progress);
/* Turns the frame's impulses into forces, and breaks what they overload. */
void dj_constraints_finish(DjSolver *solver);

/* ramps.c: what changes within a frame. */

/* Lists the constraint as a ramp. */
void dj_ramps_add(DjSolver *solver, int index);
/* Excuses the error that a rigid constraint has now, so that it closes without a jolt. */
void dj_ramps_ease_in(DjSolver *solver, int index);
double dj_ramps_excused(const ConstraintState *state, int row, double progress);
/* Lists the ramps afresh, from the constraints' states. */
void dj_ramps_find(DjSolver *solver);
void dj_ramps_finish(DjSolver *solver);
