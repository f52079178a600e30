/* The inside of worlds and frames, for the files of this folder and the checks. */
#pragma once

#include "solver/broad-phase.h"
#include "solver/particle-index.h"
#include "solver/solver.h"
#include "world/input-log.h"
#include "world/part-table.h"

typedef struct {
    int slot, other;
    DjVec point, normal;
    double impulse;
} DjWorldTouch;

typedef struct {
    char *key;
    DJ_ARRAY(char) bytes;
} DjScratch;

struct DjWorld {
    DjStage stage;
    DjPartTable *table;
    DjSolver *solver;               /* NULL until the parts have been built. */
    DJ_ARRAY(char) memory;          /* The bytes of the stage's DjMemory. */
    DJ_ARRAY(DjWorldTouch) touches; /* In order of slot. */
    DjInputLog input;
    DJ_ARRAY(DjEvent) events;
    DjInts starting;   /* Slots set off by the dj_actor_start() that is under way. */
    bool *is_starting; /* By slot: whether it is among those. */
    DJ_ARRAY(DjScratch) scratches;
    DjTable scratch_numbers; /* Key -> 1 + its index. */
    int last_frame;          /* Of the time limit, or -1. */
    bool has_stepped;        /* The solver has, in the frame that is under way. */
    bool has_signalled;      /* A wired property changed in the last frame. */
    ParticleIndex users;     /* By a particle's slot: the parts that have it as a point. */
    /* For spawning: the memory as it was built, and by slot the poses of the copies. */
    DjMemory *first_memory;
    DjSolverPose *first_poses;
    /* For dj_actor_find_in(): each part's box, by slot, and what was last found. */
    BroadPhase boxes;
    bool are_boxes_current;
    DjInts found;
};

typedef struct {
    DjVec position, velocity;
} DjMotion;

struct DjFrame {
    DjRefCount references;
    DjStage stage;
    size_t memory_size;
    double time;
    DjMotion *motions; /* By particle. */
    double *forces;    /* By constraint. */
};

static inline DjMemory *dj_world_memory(const DjWorld *world)
{
    return world->stage.memory;
}

static inline DjStatus *dj_actor_status(DjActor actor)
{
    return &actor.stage->memory->status[actor.slot];
}

/* One that stands for nothing, if the actor is not in a world or a frame. */
const DjLivePart *dj_actor_live_part(DjActor actor);
const DjPartExtras *dj_actor_extras(DjActor actor);
/* Whether it exists, in a world that is running. */
bool dj_actor_can_act(DjActor actor);
/* What the solver moves for a plain particle, or for a plate or a point of a body that is not
 * scenery. The index is -1 for anything else. */
DjSolverShape dj_actor_mover(DjActor actor);
/* Of a plain particle's disc or of a plate, on any stage; otherwise empty. */
DjBox dj_actor_own_box(DjActor actor);
/* Whether the part is the one that stands for a mover: a plain particle or a body's first plate. */
bool dj_actor_leads(DjActor actor);

/* A world with its table and memory, in which nothing has been built. Every `on` must be sound. */
DJ_PRIVATE DjWorld *dj_world_alloc(const DjLevel *level);
/* Adds zeroed bytes to the world's memory, which may move. Their offset is a multiple of 16, and
 * is returned. */
int dj_world_reserve(DjWorld *world, size_t size);
void dj_world_emit(DjWorld *world, int slot, const char *name, const char *label, DjColor color,
                   double value);
/* Switches off the part's constraints and colliders, for good. */
void dj_world_disable(DjWorld *world, int slot);
/* Takes this one part out of the world. */
void dj_world_remove(DjWorld *world, int slot);
/* dj_world_disable() with this event, unless the part is broken already. */
void dj_world_break(DjWorld *world, int slot, const char *event, const char *label, DjColor color);
/* Unless the level is already decided. `slot` is the part that decided it, or -1. */
void dj_world_conclude(DjWorld *world, DjOutcome outcome, int slot);
void dj_world_apply_input(DjWorld *world);
/* Whether it has any of these DJ_STATUS flags. */
bool dj_actor_has_status(DjActor actor, int status);
/* SplitMix64: moves the state on, and gives a number in [0, 1). */
double dj_random_next(uint64_t *state);
