/* An actor is a part in its place: on the canvas, in a running world, or in a frame of a run.
 * Every callback of a part type gets one. It is a small handle, valid until the callback
 * returns; to remember another part between frames, keep its handle. Free of GLib.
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
/* The slots of the level's own parts are never given to others, so a slot is enough to keep for
 * those. An actor from a handle does not exist once its part has been removed. */
DJ_API DjHandle dj_actor_handle(DjActor self);
DJ_API DjActor dj_actor_from_handle(DjActor self, DjHandle handle);
/* Walks the parts of one type, or all if it is NULL, until one does not exist. */
DJ_API DjActor dj_actor_first(DjActor self, const char *type_name);
DJ_API DjActor dj_actor_next(DjActor previous, const char *type_name);
/* The same for the parts with a tag, and for those that are on a particle. In `check` and `build`
 * none of these walks visits the parts in between. */
DJ_API DjActor dj_actor_first_tagged(DjActor self, const char *tag);
DJ_API DjActor dj_actor_next_tagged(DjActor previous, const char *tag);
DJ_API DjActor dj_actor_first_on(DjActor particle);
DJ_API DjActor dj_actor_next_on(DjActor previous, DjActor particle);
/* Whether any part's references name this one, as a wire's do. It is as quick as those walks. */
DJ_API bool dj_actor_is_referenced(DjActor self);

/* As the part's getters, except that a number left "as drawn" is worked out, a value that the part
 * leaves to its material is the material's, and in a run a wired property has its present value. */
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
/* For a spawned part, both of these count from when it was spawned. */
DJ_API int dj_actor_frame(DjActor self);
/* Seconds. While painting slow motion it lies between two frames. */
DJ_API double dj_actor_time(DjActor self);
/* What dj_actor_reserve_state() gave, or NULL on the canvas. Read-only while painting. */
DJ_API void *dj_actor_state(DjActor self);
/* The largest force among the part's constraints in the last frame, with its sign. */
DJ_API double dj_actor_force(DjActor self);
/* Whether the part has broken or been released. */
DJ_API bool dj_actor_is_broken(DjActor self);
/* False if its disc, colliders or plate were made not solid, or have been switched off. Only known
 * in a run. */
DJ_API bool dj_actor_is_solid(DjActor self);
/* Whether one of its particles has left the level's bounds. */
DJ_API bool dj_actor_is_out_of_bounds(DjActor self);

/* A plate is a part whose type has DJ_IS_POLYGON or DJ_IS_DISC. Its points are the particles that
 * it is on or carries. Plates that share two points are one rigid body. */
DJ_API bool dj_actor_is_plate(DjActor self);
/* For a plate or a point, the first plate of its body; otherwise it does not exist. A hinge belongs
 * to the first of its bodies. */
DJ_API DjActor dj_actor_body(DjActor self);
/* Whether it is a fixed particle, a plate of scenery or a point of one. */
DJ_API bool dj_actor_is_fixed(DjActor self);
/* As dj_actor_n_particles() and dj_actor_particle(), followed by what a plate carries. */
DJ_API int dj_actor_n_points(DjActor self);
DJ_API DjActor dj_actor_point(DjActor self, int index);
/* Where a plate is now. Returns the number of corners: a polygon's own, with a radius of 0; for a
 * disc 1, its centre, with its radius; and for any other part 0. */
DJ_API int dj_actor_outline(DjActor self, DjVec corners[DJ_MAX_CORNERS], double *radius);
/* Of one plate as drawn, in square metres; 0 for any other part. It can serve as `cost`. */
DJ_API double dj_actor_area(DjActor self);
/* The centre of mass and the mass of the whole body, for a plate or a point; a plain particle gives
 * its own. Bodies are weighed as a world is built, so unless the actor is running, the centre is
 * that of the one plate, its velocity that of the actor's first particle, and the mass 0. */
DJ_API DjVec dj_actor_centre(DjActor self);
DJ_API DjVec dj_actor_centre_velocity(DjActor self);
DJ_API double dj_actor_mass(DjActor self);

/* Of all the plates of the actor's body, in square metres; 0 unless the actor is running. */
DJ_API double dj_actor_body_area(DjActor self);
/* Radians a second, anticlockwise, of the actor's body; 0 for anything else. */
DJ_API double dj_actor_spin(DjActor self);
/* The turn and shift that have taken the part from where it was drawn to where it is. It is that
 * of its body, or else of the line through its first two particles, or else of its one. */
DJ_API DjTransform dj_actor_motion(DjActor self);
/* Changes whenever the part is spawned, removed or moved by dj_actor_move(), so that whoever
 * follows its path can tell a jump from a flight. */
DJ_API unsigned dj_actor_n_jumps(DjActor self);

/* A pattern is what a DJ_PATTERN property names: those parts, and all that are joined to them, ride
 * on them or share their groups. (A group that also holds the part which names them is not
 * followed.) It takes no part in a run, and only designers see it. A world holds copies of it,
 * which are built like any part and exist once they are spawned. */
DJ_API bool dj_actor_is_pattern(DjActor self);
/* The part of a pattern that this is a copy of; for any other part, itself. */
DJ_API DjActor dj_actor_original(DjActor self);
/* Walks a world's copies of a pattern's part, from that part, whether or not they exist just now.
 * The walk ends with a slot of -1. */
DJ_API DjActor dj_actor_next_copy(DjActor previous);

/* What the part last gave dj_actor_set_output(), or 0. */
DJ_API double dj_actor_output(DjActor self);
/* How many wires drive one of its properties, and what each carries. Only known in a run. */
DJ_API int dj_actor_n_wires(DjActor self, const char *name);
DJ_API double dj_actor_wire_value(DjActor self, const char *name, int index);

/* A signal is a number. Where a yes or a no is needed, this says which. */
static inline bool dj_signal_is_on(double value)
{
    return value >= 0.5;
}

typedef struct DjHit {
    DjActor other; /* The particle whose disc was hit, or the part that added the shape. */
    DjVec point;
    DjVec normal;    /* Out of the shape. */
    double fraction; /* Of the way along the ray. */
    void *reserved[2];
} DjHit;

/* Finds the first solid disc, collider or plate on the way from `from` to `to`, passing over any
 * that `from` lies in or on. Nothing is hit unless the actor is running. It tries every shape. */
DJ_API bool dj_actor_cast_ray(DjActor self, DjVec from, DjVec to, DjHit *hit);

/* The box of the particles and plates of this part's pattern, as drawn; empty if it has none. */
DJ_API DjBox dj_actor_pattern_box(DjActor self);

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
/* Says what a plate is made of. Only a plate may call it, and at most once; one that does not gets
 * dj_body_def(). The plate counts as a collider of the part. One that is broken no longer collides,
 * but its body keeps its mass. */
DJ_API void dj_actor_add_body(DjActor self, const DjBodyDef *def);
/* Zeroed memory that snapshots and hashes cover: keep all that changes here, and no pointers.
 * Call it once. Fetch it again with dj_actor_state() in each callback. */
DJ_API void *dj_actor_reserve_state(DjActor self, size_t size);
/* Joins the two parts' families, so that all their discs and colliders ignore each other. */
DJ_API void dj_actor_share_family(DjActor a, DjActor b);
/* Asks for the touches of `target`: its colliders and plate, or its disc if it is a particle. For
 * a pattern's part, it asks for those of every copy. */
DJ_API void dj_actor_watch(DjActor target);

/* Two inputs that are no property. Each acts at once when its wire comes on: as dj_actor_start()
 * and as dj_actor_release(). */
#define DJ_WIRE_START "start"
#define DJ_WIRE_RELEASE "release"
/* Adds a wire, which carries the output of `source` times `gain` to `input` of `target`: one of
 * those two, or a DJ_DRIVABLE property. A wired number is the sum of its wires, held within its
 * range; one that defaults to "as drawn" is its own value plus that sum. A wired flag is whether
 * the sum is on. A source steps before the parts whose properties it drives, so a signal crosses
 * any number of parts in one frame; only the wire that closes a loop is a frame late. A wire to a
 * pattern's part goes to every copy, one from it comes from every copy, and one between two such
 * parts pairs their copies. */
DJ_API void dj_actor_connect(DjActor source, DjActor target, const char *input, double gain);

/* ---- In `build`, and in the callbacks of a run ---- */

/* Working memory that all parts of this world share by `key`, zeroed at first and kept until the
 * world is freed. Snapshots do not cover it, so it may only hold what can be worked out again.
 * Asking for more than before may move it. */
DJ_API void *dj_actor_scratch(DjActor self, const char *key, size_t size);
/* From the world's seeded generator, in [0, 1). */
DJ_API double dj_actor_random(DjActor self);

/* ---- In `step`, `follow`, `input`, `start`, `drive` and `react` ---- */

typedef struct DjTouch {
    DjActor other;
    DjVec point;
    DjVec normal;   /* Towards the other. */
    double impulse; /* N s, over the last frame. */
    void *reserved[2];
} DjTouch;

/* Walks the last frame's touches of a watched part. Start with *cursor at 0. */
DJ_API bool dj_actor_next_touch(DjActor self, int *cursor, DjTouch *touch);

/* How much C grew in the last frame because a constraint that `slips` gave way; negative if it
 * fell. Move the kernel's target by this in each `step`, or the constraint pulls back. */
DJ_API double dj_actor_slip(DjActor self, int constraint);

DJ_API void dj_actor_set_enabled(DjActor self, int constraint, bool enabled);
/* Through the next frame the kernel's parameter moves from `value` at `rate` a second. */
DJ_API void dj_actor_set_parameter(DjActor self, int constraint, int parameter, double value,
                                   double rate);
/* Switches the part's colliders and plate, or a particle's disc. A body's point has no disc. */
DJ_API void dj_actor_set_solid(DjActor self, bool solid);
/* On one point of a body it acts as an impulse there. Set several in a frame, and the body takes
 * the rigid motion that fits them best. */
DJ_API void dj_actor_set_velocity(DjActor self, int index, DjVec velocity);
/* Each of these three acts through all the substeps of the next frame, on the plain particle or
 * the whole body that `target` is or belongs to. Call them in each frame; they add up. What is at
 * rest under a steady force may sleep, and wakes when the force changes.
 *
 * `at` is the point that the force acts at, of the body as it lies now. A force that depends on
 * position keeps the energy right if it is worked out half a frame ahead. */
DJ_API void dj_actor_apply_force(DjActor target, DjVec force, DjVec at);
/* N m, anticlockwise. */
DJ_API void dj_actor_apply_torque(DjActor target, double torque);
/* An acceleration of -`rate` (v - `flow`), with v as it is in each substep. It slows spin alike. */
DJ_API void dj_actor_apply_drag(DjActor target, double rate, DjVec flow);
/* Puts a plain particle or a whole body elsewhere, at once, by a turn and a shift of where it is.
 * Its velocity turns with it. For any other part, it so moves each of its particles. Scenery stays.
 */
DJ_API void dj_actor_move(DjActor target, const DjTransform *map);
/* Of a free plain particle or a whole body, in kilograms. It keeps its velocity. */
DJ_API void dj_actor_set_mass(DjActor target, double mass);
/* Changes the `speed` of the part's colliders and plate. */
DJ_API void dj_actor_set_surface_speed(DjActor self, double speed);
/* The slots, in order, of the plain particles, plates and parts with colliders that may reach into
 * `box`, solid or not: those whose own boxes do, and a body's first plate if its centre of mass
 * does. Endless colliders are left out. The time it takes grows with what it finds, not with the
 * world. The list lasts until the next call. */
DJ_API const int *dj_actor_find_in(DjActor self, DjBox box, int *count);
/* For a type with DJ_HAS_OUTPUT. Its wires carry this until it is set again. */
DJ_API void dj_actor_set_output(DjActor self, double value);
/* Calls the target's `start`, if it has one. */
DJ_API void dj_actor_start(DjActor target);
/* Removes the target's constraints and colliders as a break does, with the event "release". */
DJ_API void dj_actor_release(DjActor target);
/* Takes the target out of the world, and with a particle all the parts that are on it or
 * carry it. They no longer exist. To whoever still names their slots they are broken, and keep
 * their values. */
DJ_API void dj_actor_remove(DjActor target);
/* Brings in one of the copies of this part's pattern, as new, at `place` applied to where the
 * pattern is drawn. `place` only turns and shifts, and `velocity` adds to what the pattern has.
 * Returns a part of the copy. If all are in use, the oldest is taken back with `recycles`, and
 * otherwise the result does not exist. A copy is free once all that could move in it has been
 * removed or has left the bounds. */
DJ_API DjActor dj_actor_spawn(DjActor self, const DjTransform *place, DjVec velocity,
                              bool recycles);
/* Removes all of the copy that the target belongs to; or else all of its body, with its points and
 * the bodies hinged to it; or else acts as dj_actor_remove(). */
DJ_API void dj_actor_remove_whole(DjActor target);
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
