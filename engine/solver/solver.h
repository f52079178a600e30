/* The small-step XPBD solver: particles, constraints and colliders, known by index.
 *
 * Add everything, call dj_solver_prepare() once, then step. Each kind of index counts up from 0
 * in the order of adding. A solver belongs to one thread at a time and shares nothing. */
#pragma once

#include <dejeweled/physics.h>

#include "private.h"

typedef struct DjSolver DjSolver;

typedef struct {
    DjVec gravity;
    int substeps;
    double drag; /* Per second. */
    bool sleep;
    DjBox bounds; /* A particle that leaves them is lost. Empty for none. */
} DjSolverDef;

typedef struct {
    DjVec position, velocity;
    double mass, radius, friction, bounce;
    bool fixed, solid;
    int family; /* Colliders that share a family above 0 ignore each other. */
} DjParticleDef;

typedef enum {
    DJ_SOLVER_BROKE,      /* `index` is a constraint, now disabled. */
    DJ_SOLVER_LOST,       /* `index` is a particle, now frozen and no longer solid. */
    DJ_SOLVER_NON_FINITE, /* `index` is a particle. The solver steps no further. */
    DJ_SOLVER_CROWDED,    /* Likewise, because far too many shapes overlap. */
} DjSolverEventKind;

typedef struct {
    DjSolverEventKind kind;
    int index;
} DjSolverEvent;

/* A particle's own disc, or an added collider. */
typedef struct {
    int index;
    bool is_disc;
} DjSolverShape;

typedef struct {
    DjSolverShape a, b;
    DjVec point;
    DjVec normal;   /* From a towards b. */
    double impulse; /* N s along the normal, over the whole frame. */
} DjSolverTouch;

DJ_PRIVATE DjSolver *dj_solver_new(const DjSolverDef *def);
DJ_PRIVATE void dj_solver_free(DjSolver *solver);
DJ_PRIVATE int dj_solver_add_particle(DjSolver *solver, const DjParticleDef *def);
DJ_PRIVATE int dj_solver_add_constraint(DjSolver *solver, const DjConstraintDef *def,
                                        const int *particles, int n_particles);
DJ_PRIVATE int dj_solver_add_collider(DjSolver *solver, const DjColliderDef *def, int first,
                                      int second, int family);
/* Asks for this shape's touches to be reported. Call before preparing. */
DJ_PRIVATE void dj_solver_watch(DjSolver *solver, DjSolverShape shape);
DJ_PRIVATE void dj_solver_prepare(DjSolver *solver);

/* Advances one frame. False once the run has gone non-finite or too crowded. */
DJ_PRIVATE bool dj_solver_step(DjSolver *solver);
/* What happened in the last frame, in a repeatable order. Valid until the next step. */
DJ_PRIVATE const DjSolverEvent *dj_solver_events(const DjSolver *solver, int *count);
DJ_PRIVATE const DjSolverTouch *dj_solver_touches(const DjSolver *solver, int *count);

DJ_PRIVATE DjVec dj_solver_position(const DjSolver *solver, int particle);
DJ_PRIVATE DjVec dj_solver_velocity(const DjSolver *solver, int particle);
DJ_PRIVATE bool dj_solver_is_asleep(const DjSolver *solver, int particle);
DJ_PRIVATE bool dj_solver_is_lost(const DjSolver *solver, int particle);
/* The last frame's force: signed for a kernel of one row, otherwise its size. */
DJ_PRIVATE double dj_solver_force(const DjSolver *solver, int constraint);
DJ_PRIVATE bool dj_solver_is_enabled(const DjSolver *solver, int constraint);

/* Changes between frames. Each wakes what it affects, unless it changes nothing. */
DJ_PRIVATE void dj_solver_set_velocity(DjSolver *solver, int particle, DjVec velocity);
DJ_PRIVATE void dj_solver_set_enabled(DjSolver *solver, int constraint, bool enabled);
DJ_PRIVATE void dj_solver_set_solid(DjSolver *solver, DjSolverShape shape, bool solid);
/* Through the next frame the parameter moves from `value` at `rate` a second, then stays. */
DJ_PRIVATE void dj_solver_set_parameter(DjSolver *solver, int constraint, int parameter,
                                        double value, double rate);
/* Draws one particle towards a point as a hand would: firmly, with a limited force, and
 * leaving it the hand's speed when let go. A negative particle lets go. */
DJ_PRIVATE void dj_solver_hold(DjSolver *solver, int particle, DjVec target);

/* A snapshot is plain bytes, of a size that varies from frame to frame. It can be restored into
 * any solver that was built the same way. The last frame's events and touches are not in it. */
DJ_PRIVATE size_t dj_solver_snapshot_size(const DjSolver *solver);
DJ_PRIVATE void dj_solver_save(const DjSolver *solver, void *snapshot);
DJ_PRIVATE void dj_solver_restore(DjSolver *solver, const void *snapshot);
DJ_PRIVATE uint64_t dj_solver_hash(const DjSolver *solver);
