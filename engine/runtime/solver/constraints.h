/* Constraints: from their definitions into blocks, and from the blocks' impulses into forces. */
#pragma once

#include "solver/nodes.h"

/* How many blocks a kernel is given in one call. */
enum { KERNEL_CHUNK = 8 };
/* A kernel's results hold for a whole substep. They are kept while the blocks fit in cache. */
enum { KEPT_POSES = 64 };

/* The step of central differences is DIFFERENCE_STEP times the pose's size, and at least
 * LEAST_DIFFERENCE_STEP. */
#define DIFFERENCE_STEP (1.0F / 512)
#define LEAST_DIFFERENCE_STEP 1e-6F

/* An assembly this many times heavier than its lightest node rings and stretches under
 * iteration. */
#define HEAVY_ASSEMBLY 12.0

static inline bool is_rigid(const DjConstraintDef *def)
{
    /* A stiffer spring cannot be told from a rigid one, and would overflow a float. */
    return def->stiffness > 1e18;
}

/* A hard constraint is rigid and has no cap on its force, though it may be one-sided. */
static inline bool is_hard(const DjConstraintDef *def)
{
    return is_rigid(def) && (def->min_force == 0 || isinf(def->min_force)) &&
           (def->max_force == 0 || isinf(def->max_force));
}

static inline bool has_limits(const DjConstraintDef *def)
{
    return def->play > 0 || def->min_force > -INFINITY || def->max_force < INFINITY ||
           isfinite(def->strength);
}

/* A plain one is hard, two-sided and unbreakable, and so needs no force law. */
static inline bool is_plain(const DjConstraintDef *def)
{
    return is_rigid(def) && !has_limits(def);
}

/* A stiff one is rigid, or a spring too stiff to be an explicit force. */
static inline bool is_stiff(const Constraint *constraint)
{
    return constraint->category != CATEGORY_SOFT;
}

static inline bool is_one_sided(const DjConstraintDef *def)
{
    return def->play > 0 || def->min_force >= 0 || def->max_force <= 0;
}

static inline bool has_damper(const DjConstraintDef *def)
{
    return !is_rigid(def) && def->damping > 0;
}

static inline bool is_link(const Constraint *constraint)
{
    return constraint->kind == BATCH_RODS || constraint->kind == BATCH_LINKS;
}

static inline bool is_on_a_body(const DjSolver *solver, const Constraint *constraint)
{
    for (int i = 0; i < constraint->n_members; i++) {
        if (members_of(solver, constraint)[i] >= solver->n_plain)
            return true;
    }
    return false;
}

/* The first of its nodes that is not fixed, or -1. */
static inline int first_free_node(const DjSolver *solver, const Constraint *constraint)
{
    for (int i = 0; i < constraint->n_members; i++) {
        if (!is_fixed(solver, member_node(solver, constraint, i)))
            return member_node(solver, constraint, i);
    }
    return -1;
}

static inline bool shares_batch(const Constraint *a, const Constraint *b)
{
    return a->colour == b->colour && a->system == b->system && a->category == b->category &&
           a->kind == b->kind &&
           (a->kind != BATCH_ROWS ||
            (a->def.kernel == b->def.kernel && is_plain(&a->def) == is_plain(&b->def)));
}

/* How much of the frame will have gone when this substep ends. */
static inline double frame_progress(const DjSolver *solver)
{
    return (double)(solver->substeps_done + 1) / solver->def.substeps;
}

/* assemblies.c */

/* Gives each constraint its kind, finds which are stiff, and finds the assemblies. */
void dj_assemblies_find(DjSolver *solver);
/* Joins the sets of the constraint's nodes that are not fixed. */
void dj_sets_join(const DjSolver *solver, int *parents, const Constraint *constraint);

/* constraint-order.c */

/* Colours the constraints, and decides the order of solving. */
void dj_constraints_order(DjSolver *solver);

/* constraint-blocks.c */

/* Puts those that are enabled and awake into blocks. It may be called between any two passes. */
void dj_constraints_arrange(DjSolver *solver);
/* Gives a constraint's block its parameters as they are at the end of this substep. */
void dj_constraint_load(DjSolver *solver, int index);
/* Once the positions are those of the next frame: gives them to the blocks, turns the frame's
 * impulses into forces, and breaks what they overload. */
void dj_constraints_finish(DjSolver *solver);
void dj_constraint_break(DjSolver *solver, int index, double force);

/* Where the impulses of a row are kept, for a constraint that is in a block. Each is NULL if the
 * constraint has no need of it. */
typedef struct {
    float *of_frame, *of_substep;
    RowMemory *memory;
    const ForceLawBlock *law;
} RowImpulses;

RowImpulses dj_constraint_impulses(const DjSolver *solver, const Constraint *constraint, int row);

/* ramps.c: what changes within a frame. */

/* Lists the constraint as a ramp. */
void dj_ramps_add(DjSolver *solver, int index);
double dj_ramps_error_offset(const DjSolver *solver, int index, int row, double progress);
/* After a substep: constraints that slip, and are at a limit, give up their errors. */
void dj_ramps_slip(DjSolver *solver);
/* Lists the ramps afresh, from the constraints' states. */
void dj_ramps_find(DjSolver *solver);
void dj_ramps_finish(DjSolver *solver);

/* easing.c: closing the error that a constraint begins with. */

enum { EASING_FRAMES = 15 };

/* Offsets a hard constraint's present error, to be closed without a jolt. */
void dj_easing_begin(DjSolver *solver, int index);
/* Before a frame: moves the nodes part of the way to where those errors are closed. */
void dj_easing_advance(DjSolver *solver);
