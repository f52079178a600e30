/* All that a level's parts ask of the solver, gathered by running their `build`. A world is made
 * from it, and the checks read it to reason about parts whose types they do not know. */
#pragma once

#include "play/world-private.h"

typedef struct {
    DjConstraintDef def;
    DjSpan ends; /* In the blueprint's `ends`. */
} DjPlannedConstraint;

typedef struct {
    DjColliderDef def;
    int ends[2];
    int family;
} DjPlannedCollider;

/* Particles, constraints and colliders are numbered as in the world's cast. */
typedef struct DjBlueprint {
    const DjCast *cast;
    GArray *particles;   /* DjParticleDef */
    GArray *constraints; /* DjPlannedConstraint */
    GArray *colliders;   /* DjPlannedCollider */
    GArray *ends;        /* int, particles */
    int *kin;            /* While building: by slot, another slot of its family, or 0. */
    int building;        /* The slot whose `build` is running. */
} DjBlueprint;

/* Builds the parts of a world from dj_world_alloc(). */
DJ_PRIVATE DjBlueprint *dj_blueprint_new(DjWorld *world);
DJ_PRIVATE void dj_blueprint_free(DjBlueprint *blueprint);
DjSolver *dj_blueprint_make_solver(const DjBlueprint *blueprint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjBlueprint, dj_blueprint_free)
