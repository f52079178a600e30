/* The inside of a solver, and what its files ask of each other.
 *
 * There are three kinds of data. Definitions never change after preparing. State is what a
 * snapshot holds; its structs have no padding, so that equal states are equal bytes. All the rest
 * is worked out from those two. */
#pragma once

#include <dejeweled/geometry.h>

#include "solver/array.h"
#include "solver/blocks.h"
#include "solver/broad-phase.h"
#include "solver/particle-index.h"
#include "solver/solver.h"

typedef struct Machine Machine;
typedef struct Path Path;

typedef struct {
    DjVecF drift;     /* Since it was last seen to move. */
    int still_frames; /* For how long that has been. */
    int next_asleep;  /* A sleeping island is a ring. -1 while awake. */
    int lost;
} ParticleState;

/* A particle's disc, which has the particle's index and two equal ends, or a collider. */
typedef struct {
    int ends[2];
    double radius;
    float root_friction, bounce;
    int family;
    bool endless, replaces_ends, watched;
    int cluster;     /* Shapes of different clusters can never be linked. */
    bool one_family; /* All in its cluster share its family. */
    bool replaced;   /* A disc that a collider stands in for. */
} Shape;

typedef struct {
    DjConstraintDef def;
    int first_member, n_members;
    BatchKind kind;
    int machine;  /* Or -1. */
    int equation; /* Its place among its machine's equations. */
    int colour;
    int crowd; /* The most springs that meet at one of its particles. */
    int place; /* Its block times LANES plus its lane, or -1 while it is idle. */
    float carried[DJ_KERNEL_MAX_ROWS]; /* Its impulses, while the blocks are rearranged. */
    bool listed_as_ramp;
} Constraint;

typedef struct {
    double parameters[DJ_MAX_PARAMETERS], rates[DJ_MAX_PARAMETERS];
    float excused[DJ_KERNEL_MAX_ROWS]; /* The error that it began with. */
    int easing_frames;                 /* Left until none of that is excused. */
    int16_t enabled;
    int16_t altered; /* It has been switched, or given other parameters. */
} ConstraintState;

/* Every contact is between a point and a shape. The point is a particle, standing for its disc or
 * for the round end of a collider. See ContactBlock and SegmentBlock for the other fields. */
typedef struct {
    int point;
    int own, other; /* Shapes. */
    int8_t colour;
    bool scenery; /* One side is fixed. These are solved last, so nothing is left inside a wall. */
    bool close;   /* It was touching, or about to, when it was last found. */
    bool found;   /* By the last search. */
    float reach, push;
    DjVecF anchor;
    float side, fraction;
    DjVecF last;
} Contact;

typedef struct {
    DjVec hand_target;
    double hand_mass; /* What the hand feels that it holds. */
    int hand;         /* The particle, or -1. */
    int frame;
    int extra_work;  /* Spent on extra passes and not yet saved up again, in blocks. */
    bool mid_impact; /* The last substep had extra passes, and this one can pay for more. */
    bool failed;
    bool contacts_stale;
    bool may_be_crossed; /* Colliders may have been switched on across each other. */
} RunState;

/* In the order of solving, so that what is rigid has the later word. */
typedef enum { TIER_SOFT, TIER_MACHINES, TIER_FIRM, N_TIERS } Tier;

/* A triangle of rigid rods. */
typedef struct {
    int corners[3], rods[3];
    double doubled_area; /* Positive if the corners run anticlockwise. */
} Brace;

/* A particle's leash, as a search needs it. */
typedef struct {
    DjVec centre;
    float radius; /* 0 if it does not move, and infinite if nothing can touch it. */
    int widest;   /* Of the solid shapes that end there, or -1. */
} Range;

typedef struct {
    DjSolverTouch touch;
    int first, second; /* Shapes, the lower first. */
    int next;          /* Of the same first shape, or -1. */
    double hardest;
} Tally;

struct DjSolver {
    /* Definitions. */
    DjSolverDef def;
    const Path *path;
    double substep; /* Seconds. */
    int n_particles;
    ARRAY(DjParticleDef) particle_defs; /* Until it is prepared. */
    ARRAY(Shape) discs, colliders;
    ARRAY(Constraint) constraints;
    ARRAY(int) members; /* The constraints' particles. */
    int *solving_order; /* Of the constraints. */
    bool swept_back[N_TIERS];
    bool any_brakes, any_stiff_brakes; /* See lanes/law.h. */
    ARRAY(int) breakable;
    ARRAY(Machine) machines;
    ARRAY(Brace) braces;
    float *free_weights;
    ParticleIndex joints; /* The constraints that declare that they join. */
    ParticleIndex worn;   /* The shapes that end at each particle, widest first. */
    float leash_margin;
    bool any_bounce, any_watched;

    /* State. */
    RunState run;
    DjVec *positions; /* At the start of the frame. */
    Motion *motions;  /* Padded to whole blocks; then one more, for empty lanes. */
    LeashBlock *leashes;
    ParticleState *particles;
    ConstraintState *constraint_states;
    double *forces;
    bool *solid;             /* For each shape. */
    ARRAY(Contact) contacts; /* One that is in a block is up to date only there. */

    /* Constraints, as the substeps need them. */
    float *weights; /* 0 for a particle that is fixed, lost or asleep. */
    Motion *falls;  /* What gravity adds to each Motion in a substep. */
    int n_moving, n_asleep;
    bool constraints_stale;
    int constraint_work; /* The cost of one pass, in blocks. */
    ARRAY(Batch) constraint_batches;
    int tier_starts[N_TIERS + 1]; /* Among those. */
    ARRAY(LinkBlock) links;
    ARRAY(LinkNotes) link_notes;
    ARRAY(RowBlock) rows;
    ARRAY(int) ramps; /* Constraints whose parameters change within this frame. */
    /* A chunk for any use, then one for each of the first KEPT_POSES of `rows`. */
    DjKernelBlock *poses;
    uint64_t posed; /* A bit for each of those that holds this substep's results. */
    DjVecF *many_scratch;

    /* Contacts, likewise. */
    bool any_solid; /* If not, the leashes need no checking. */
    ARRAY(Batch) contact_batches;
    ARRAY(ContactBlock) disc_blocks;
    ARRAY(SegmentBlock) segment_blocks;
    ARRAY(int) contact_places;  /* As for a constraint. */
    ARRAY(int) easing, watched; /* Contacts. */

    /* Working memory. */
    BroadPhase broad_phase;
    Range *ranges;
    ARRAY(int) crossed;     /* Pairs of colliders. */
    int *per_particle;      /* Room for two each. */
    uint64_t *colours_used; /* Room for four for each particle. */
    int *first_tally;       /* For each shape. */
    ARRAY(Tally) tallies;

    /* The last frame's news. */
    ARRAY(DjSolverEvent) events;
    ARRAY(DjSolverTouch) touches;
};

/* Colours that a mask can track. Whatever finds none free is solved in turn. */
enum { N_COLOURS = 64 };

static inline void fail_run(DjSolver *solver, DjSolverEventKind kind, int particle)
{
    if (!solver->run.failed)
        ARRAY_PUSH(solver->events) = (DjSolverEvent){kind, particle};
    solver->run.failed = true;
}

static inline int particle_blocks(const DjSolver *solver)
{
    return (solver->n_particles + LANES - 1) / LANES;
}

static inline Slot empty_slot(const DjSolver *solver)
{
    return slot_of(particle_blocks(solver) * LANES);
}

static inline bool is_moving(const DjSolver *solver, int particle)
{
    return solver->weights[particle] > 0;
}

static inline bool is_fixed(const DjSolver *solver, int particle)
{
    return solver->free_weights[particle] == 0;
}

static inline DjVecF narrow(DjVec v)
{
    return dj_vecf((float)v.x, (float)v.y);
}

static inline DjVec widen(DjVecF v)
{
    return dj_vec(v.x, v.y);
}

/* What gravity adds to a move in one substep. */
static inline DjVecF substep_fall(const DjSolver *solver)
{
    return narrow(dj_vec_scale(solver->def.gravity, solver->substep * solver->substep));
}

/* At the start of the substep. */
static inline DjVec position_now(const DjSolver *solver, int particle)
{
    return dj_vec_add(solver->positions[particle], widen(solver->motions[particle].offset));
}

/* From one particle to another at the start of the frame. Two on one spot are parted by a
 * micrometre, so that whatever acts between them has a direction. */
static inline DjVec span_between(const DjSolver *solver, int from, int to)
{
    DjVec span = dj_vec_sub(solver->positions[to], solver->positions[from]);

    return span.x == 0 && span.y == 0 ? dj_vec(1e-6, 0) : span;
}

static inline const int *members_of(const DjSolver *solver, const Constraint *constraint)
{
    return solver->members.items + constraint->first_member;
}

static inline int count_shapes(const DjSolver *solver)
{
    return solver->n_particles + solver->colliders.count;
}

static inline bool is_disc(const DjSolver *solver, int shape)
{
    return shape < solver->n_particles;
}

static inline int shape_index(const DjSolver *solver, DjSolverShape shape)
{
    return shape.is_disc ? shape.index : solver->n_particles + shape.index;
}

static inline Shape *shape_at(const DjSolver *solver, int shape)
{
    return is_disc(solver, shape) ? &solver->discs.items[shape]
                                  : &solver->colliders.items[shape - solver->n_particles];
}
