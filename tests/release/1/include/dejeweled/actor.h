/* An actor is a part in its place: on the canvas, in a running world, or in a frame of a run.
 * Every callback of a part type gets one. It is a small handle, valid until the callback
 * returns; to remember another part between frames, keep its slot. Free of GLib.
 *
 * Particles are actors too. A particle counts as being on itself, so that
 * dj_actor_position(particle, 0) is where it is. */
#pragma once

#include <dejeweled/geometry.h>
#include <dejeweled/part.h>
#include <dejeweled/physics.h>

DJ_BEGIN_DECLS

/* ---- In any callback ---- */

DJ_API bool dj_actor_exists(DjActor actor);
DJ_API const DjPart *dj_actor_part(DjActor self);
/* NULL if the actor does not exist, or no plugin provides its type. */
DJ_API const DjPartType *dj_actor_type(DjActor self);
DJ_API const DjLevel *dj_actor_level(DjActor self);
DJ_API DjActor dj_actor_in_slot(DjActor self, int slot);
/* Walks the level's parts of one type, or all if it is NULL, until one does not exist. */
DJ_API DjActor dj_actor_first(DjActor self, const char *type_name);
DJ_API DjActor dj_actor_next(DjActor previous, const char *type_name);

/* As the part's getters, except that a number left "as drawn" is worked out. */
DJ_API double dj_actor_number(DjActor self, const char *name);
DJ_API bool dj_actor_flag(DjActor self, const char *name);
DJ_API const char *dj_actor_text(DjActor self, const char *name);
DJ_API DjVec dj_actor_vector(DjActor self, const char *name);
DJ_API DjColor dj_actor_color(DjActor self, const char *name);
DJ_API int dj_actor_n_refs(DjActor self, const char *name);
/* Does not exist if the index is past the end. */
DJ_API DjActor dj_actor_nth_ref(DjActor self, const char *name, int index);

DJ_API int dj_actor_n_particles(DjActor self);
DJ_API DjActor dj_actor_particle(DjActor self, int index);
/* Where the designer put the particle, and where it is now. */
DJ_API DjVec dj_actor_drawn(DjActor self, int index);
DJ_API DjVec dj_actor_position(DjActor self, int index);
DJ_API DjVec dj_actor_velocity(DjActor self, int index);

/* False on the canvas and while building and checking. */
DJ_API bool dj_actor_is_running(DjActor self);
DJ_API int dj_actor_frame(DjActor self);
/* Seconds. While painting slow motion it lies between two frames. */
DJ_API double dj_actor_time(DjActor self);
/* What dj_actor_reserve_state() gave, or NULL on the canvas. Read-only while painting. */
DJ_API void *dj_actor_state(DjActor self);
/* The largest force among the part's constraints in the last frame, with its sign. */
DJ_API double dj_actor_force(DjActor self);
/* Whether the part has broken or been released. */
DJ_API bool dj_actor_is_broken(DjActor self);
/* Whether one of its particles has left the level's bounds. */
DJ_API bool dj_actor_is_out_of_bounds(DjActor self);

typedef struct DjHit {
    DjActor other; /* The particle whose disc was hit, or the part that added the collider. */
    DjVec point;
    DjVec normal;    /* Out of the shape. */
    double fraction; /* Of the way along the ray. */
    void *reserved[2];
} DjHit;

/* Finds the first solid disc or collider on the way from `from` to `to`, passing over any that
 * `from` lies in or on. Nothing is hit unless the actor is running. It tries every shape. */
DJ_API bool dj_actor_cast_ray(DjActor self, DjVec from, DjVec to, DjHit *hit);

/* ---- In `check` ---- */

/* Mark `format` with N_(). The engine translates it, and adds the part's id. An error stops the
 * level from running. */
DJ_API void dj_actor_warn(DjActor self, const char *format, ...) DJ_PRINTF(2, 3);
DJ_API void dj_actor_error(DjActor self, const char *format, ...) DJ_PRINTF(2, 3);

/* ---- In `build` ---- */

/* Each returns a number for later calls, counting from 0 within the part. When one of a part's
 * constraints breaks, the part is broken: all its constraints and colliders go. */
DJ_API int dj_actor_add_constraint(DjActor self, const DjConstraintDef *def);
/* The same on other particles than the part's own, or in another order. */
DJ_API int dj_actor_add_constraint_on(DjActor self, const DjConstraintDef *def,
                                      const DjActor *particles, int count);
/* Between two of the part's own particles, by index. */
DJ_API int dj_actor_add_collider(DjActor self, const DjColliderDef *def, int first, int second);
/* Zeroed memory that snapshots and hashes cover: keep all that changes here, and no pointers.
 * Call it once. Fetch it again with dj_actor_state() in each callback. */
DJ_API void *dj_actor_reserve_state(DjActor self, size_t size);
/* Joins the two parts' families, so that all their discs and colliders ignore each other. */
DJ_API void dj_actor_share_family(DjActor a, DjActor b);
/* Asks for the touches of `target`: its colliders, or its disc if it is a particle. */
DJ_API void dj_actor_watch(DjActor target);

/* ---- In `build`, `step`, `follow`, `input` and `start` ---- */

/* Working memory that all parts of this world share by `key`, zeroed at first and kept until the
 * world is freed. Snapshots do not cover it, so it may only hold what can be worked out again.
 * Asking for more than before may move it. */
DJ_API void *dj_actor_scratch(DjActor self, const char *key, size_t size);
/* From the world's seeded generator, in [0, 1). */
DJ_API double dj_actor_random(DjActor self);

/* ---- In `step`, `follow`, `input` and `start` ---- */

typedef struct DjTouch {
    DjActor other;
    DjVec point;
    DjVec normal;   /* Towards the other. */
    double impulse; /* N s, over the last frame. */
    void *reserved[2];
} DjTouch;

/* Walks the last frame's touches of a watched part. Start with *cursor at 0. */
DJ_API bool dj_actor_next_touch(DjActor self, int *cursor, DjTouch *touch);

DJ_API void dj_actor_set_enabled(DjActor self, int constraint, bool enabled);
/* Through the next frame the kernel's parameter moves from `value` at `rate` a second. */
DJ_API void dj_actor_set_parameter(DjActor self, int constraint, int parameter, double value,
                                   double rate);
/* Switches the part's colliders, or a particle's disc. */
DJ_API void dj_actor_set_solid(DjActor self, bool solid);
DJ_API void dj_actor_set_velocity(DjActor self, int index, DjVec velocity);
/* Calls the target's `start`, if it has one. */
DJ_API void dj_actor_start(DjActor target);
/* Breaks the target, with an event. */
DJ_API void dj_actor_release(DjActor target);
/* Marks the timeline and tells a game. `name` and `label`, marked N_(), must be constants. */
DJ_API void dj_actor_emit(DjActor self, const char *name, const char *label, DjColor color,
                          double value);

typedef enum DjOutcome {
    DJ_UNDECIDED,
    DJ_WON,  /* This goal is met. A level is won once all its goals are. */
    DJ_LOST, /* The level is lost, whether or not this part is a goal. */
} DjOutcome;

/* The first decision of each part stands. */
DJ_API void dj_actor_decide(DjActor self, DjOutcome outcome);

DJ_END_DECLS
