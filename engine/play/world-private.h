/* The inside of worlds and frames, for the files of this folder. */
#pragma once

#include "play/cast.h"
#include "play/stage.h"
#include "solver/solver.h"

typedef struct {
    int slot, other;
    DjVec point, normal;
    double impulse;
} DjWorldTouch;

struct DjWorld {
    DjStage stage;
    DjCast *cast;
    DjSolver *solver; /* NULL until the parts have been built. */
    GByteArray *memory;
    GArray *touches;  /* DjWorldTouch, in order of slot. */
    GArray *input;    /* DjInput, in order of frame. */
    GArray *events;   /* DjEvent */
    GArray *starting; /* Slots set off by the dj_actor_start() that is under way. */
    GHashTable *scratch;
    int last_frame; /* Of the time limit, or -1. */
};

typedef struct {
    DjVec position, velocity;
} DjMotion;

struct DjFrame {
    DjStage stage;
    DjMemory *memory;
    size_t memory_size;
    double time;
    DjMotion *motions; /* By particle. */
    double *forces;    /* By constraint. */
};

static inline DjMemory *dj_world_memory(const DjWorld *world)
{
    return (DjMemory *)world->memory->data;
}

/* A world with a cast and memory, in which nothing has been built. Every `on` must be sound. */
DJ_PRIVATE DjWorld *dj_world_alloc(const DjLevel *level);
void dj_world_emit(DjWorld *world, int slot, const char *name, const char *label, DjColor color,
                   double value);
void dj_world_break(DjWorld *world, int slot);
/* Unless the level is already decided. `slot` is the part that decided it, or -1. */
void dj_world_conclude(DjWorld *world, DjOutcome outcome, int slot);
void dj_world_apply_input(DjWorld *world);
/* Whether it has any of these DJ_STATUS flags. */
bool dj_actor_has_status(DjActor actor, int status);
/* SplitMix64: moves the state on, and gives a number in [0, 1). */
double dj_random_next(uint64_t *state);
