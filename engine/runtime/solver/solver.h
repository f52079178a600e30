/* The small-step XPBD solver: particles, constraints and colliders, known by index.
 *
 * Add everything, call dj_solver_prepare() once, then step. Each kind of index counts up from 0
 * in the order of adding. A solver belongs to one thread at a time and shares nothing. */
#pragma once

#include <dejeweled/physics.h>

#include "base/private.h"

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
    double
        load; /* Kilograms that it bears besides. Those of a body's point go to its first body. */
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

DjSolver *dj_solver_new(const DjSolverDef *def);
void dj_solver_free(DjSolver *solver);
int dj_solver_add_particle(DjSolver *solver, const DjParticleDef *def);
int dj_solver_add_constraint(DjSolver *solver, const DjConstraintDef *def, const int *particles,
                             int n_particles);
int dj_solver_add_collider(DjSolver *solver, const DjColliderDef *def, int first, int second,
                           int family);
/* A plate counts as a collider. The first `n_outline` of its particles are its outline, and it
 * carries the rest. They have no mass or disc of their own. See welding.h for what is one body. */
int dj_solver_add_plate(DjSolver *solver, const DjBodyDef *def, const int *particles, int n_outline,
                        int n_particles, int family);
/* Asks for this shape's touches to be reported. Call before preparing. */
void dj_solver_watch(DjSolver *solver, DjSolverShape shape);
void dj_solver_prepare(DjSolver *solver);

/* Advances one frame. False once the run has gone non-finite or too crowded. */
bool dj_solver_step(DjSolver *solver);
/* What happened in the last frame, in a repeatable order. Valid until the next step. */
const DjSolverEvent *dj_solver_events(const DjSolver *solver, int *count);
const DjSolverTouch *dj_solver_touches(const DjSolver *solver, int *count);

DjVec dj_solver_position(const DjSolver *solver, int particle);
DjVec dj_solver_velocity(const DjSolver *solver, int particle);
bool dj_solver_is_asleep(const DjSolver *solver, int particle);
/* Whether it was defined so, or is a point of scenery. */
bool dj_solver_is_fixed(const DjSolver *solver, int particle);
bool dj_solver_is_lost(const DjSolver *solver, int particle);
/* The last frame's force: signed for a kernel of one row, otherwise its size. */
double dj_solver_force(const DjSolver *solver, int constraint);
/* How far C ran away from a constraint that slips, in the last frame. */
double dj_solver_slip(const DjSolver *solver, int constraint);

/* Changes between frames. Each wakes what it affects, unless it changes nothing. */

/* A body takes the rigid motion that best fits all of its points that have been given a velocity
 * since the last frame. One point alone gets its velocity by an impulse there. */
void dj_solver_set_velocity(DjSolver *solver, int particle, DjVec velocity);
void dj_solver_set_enabled(DjSolver *solver, int constraint, bool enabled);
void dj_solver_set_solid(DjSolver *solver, DjSolverShape shape, bool solid);
/* Freezes a plain particle, or a body that is nothing without this point. */
void dj_solver_remove_particle(DjSolver *solver, int particle);
/* Through the next frame the parameter moves from `value` at `rate` a second, then stays. */
void dj_solver_set_parameter(DjSolver *solver, int constraint, int parameter, double value,
                             double rate);
/* Gives the constraint the parameters that it was defined with, and enables it if it began so. */
void dj_solver_reset_constraint(DjSolver *solver, int constraint);
/* In m/s: see DjColliderDef and DjBodyDef. */
void dj_solver_set_surface_speed(DjSolver *solver, int collider, double speed);
/* A mouse joint: a damped spring of limited force pulls one particle towards `target`. The particle
 * keeps its velocity when it is released. A negative particle releases it. A body is held by its
 * material point that lay at `target` when the hold began. */
void dj_solver_hold(DjSolver *solver, int particle, DjVec target);

/* Each of these is about what a shape is rigid on: a plain particle, or a plate's whole body. */

typedef struct {
    DjVec centre;
    DjVec rotation; /* The cosine and sine of the angle that a body has turned from as drawn. */
    DjVec velocity;
    double spin; /* Radians a second. */
} DjSolverPose;

/* An acceleration of force / mass - drag (v - flow), and likewise for the spin. */
typedef struct {
    DjVec force;
    double torque, drag;
    DjVec flow;
} DjSolverPush;

DjSolverPose dj_solver_pose(const DjSolver *solver, DjSolverShape shape);
/* This also brings back what was frozen, with none of its shapes solid. */
void dj_solver_set_pose(DjSolver *solver, DjSolverShape shape, const DjSolverPose *pose);
/* Stops it and takes its shapes away, as when it is lost, but with no event. */
void dj_solver_freeze(DjSolver *solver, DjSolverShape shape);
void dj_solver_set_mass(DjSolver *solver, DjSolverShape shape, double mass);
/* Adds to what acts on it in each substep of the next frame. */
void dj_solver_push(DjSolver *solver, DjSolverShape shape, const DjSolverPush *push);

/* A snapshot is plain bytes, of a size that varies from frame to frame. It can be restored into
 * any solver that was built the same way. The last frame's events and touches are not in it. */
size_t dj_solver_snapshot_size(const DjSolver *solver);
void dj_solver_save(const DjSolver *solver, void *snapshot);
void dj_solver_restore(DjSolver *solver, const void *snapshot);
uint64_t dj_solver_hash(const DjSolver *solver);
