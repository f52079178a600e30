/* The definition of a world: all that a level's parts ask of the solver, gathered by running their
 * `build`. The solver is made from it, and the checks read it to reason about parts whose types
 * they do not know. */
#pragma once

#include "world/world-struct.h"

typedef struct {
    DjConstraintDef def;
    DjSpan ends; /* In the definition's `ends`. */
} DjDefinedConstraint;

typedef struct {
    DjColliderDef def;
    int ends[2];
    int family;
    /* A plate has these instead of `def`. Its points are in the definition's `ends`. */
    DjBodyDef body;
    DjSpan points;
    int n_outline;
} DjDefinedCollider;

/* Particles, constraints and colliders are numbered as in the world's table of parts. */
typedef struct DjWorldDef {
    const DjPartTable *table;
    DJ_ARRAY(DjParticleDef) particles;
    DJ_ARRAY(DjDefinedConstraint) constraints;
    DJ_ARRAY(DjDefinedCollider) colliders;
    DjInts ends;  /* Particles. */
    int *parents; /* A union-find forest of families, by slot. 0 is no family. */
    int building; /* The slot whose `build` is running. */
} DjWorldDef;

/* Builds the parts of a world from dj_world_alloc(). */
DJ_PRIVATE DjWorldDef *dj_world_def_new(DjWorld *world);
DJ_PRIVATE void dj_world_def_free(DjWorldDef *world_def);
/* The caller prepares it, which runs the kernels. */
DjSolver *dj_world_def_make_solver(const DjWorldDef *world_def);
/* Whether it keeps two particles at, or within, the distance of its first parameter. */
bool dj_constraint_is_rigid_length(const DjConstraintDef *def);

DJ_DEFINE_AUTO(DjWorldDef, dj_world_def_free)
