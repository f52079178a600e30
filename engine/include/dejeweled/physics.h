/* What a part asks of the solver: constraints, colliders and bodies. Free of GLib.
 *
 * Start each definition from its function, which fills in the defaults and the size. The size
 * lets a later engine add fields and still read definitions from older plugins. That is why none
 * ends in padding, where a new field would not add to the size. The engine keeps a copy. */
#pragma once

#include <dejeweled/base.h>

DJ_BEGIN_DECLS

#define DJ_MAX_PARAMETERS 4

/* Holds a kernel's C at zero. Forces are in newtons per unit of C's gradient, so an angle's is a
 * torque. A force is positive while it holds C down: a rod in tension. */
typedef struct DjConstraintDef {
    size_t size;
    const DjKernel *kernel; /* Must outlive the world. */
    bool joins;   /* While it holds, colliders that it links directly ignore each other. */
    bool enabled; /* Whether it holds from the start. */
    double parameters[DJ_MAX_PARAMETERS];
    double stiffness; /* Force per unit of C. INFINITY is rigid. */
    double damping;   /* Force per unit of dC/dt. */
    double strength;  /* The constraint breaks past a force of this size. */
    /* The force stays within these. A `min_force` of 0 only keeps C <= 0, as a rope does;
     * finite limits make a motor stall. */
    double min_force, max_force;
    /* C moves freely within this of zero, and is held only beyond. A hinge between two stops
     * measures its angle from midway between them, and has half their span as its play. Damping
     * acts only while the constraint holds: not within the play, nor while a rope is slack. */
    double play;
    /* A flag. If set, a rigid constraint's first row slips when its force reaches a limit, as a
     * motor does, and does not make up the error. The part must follow dj_actor_slip(). */
    int64_t slips;
    /* A flag, for a constraint that slips and is no plain distance. If set, the last of the
     * parameters takes the place of both limits, so that they can change in a run. It must stay
     * above 0. */
    int64_t limits_by_parameter;
} DjConstraintDef;

static inline DjConstraintDef dj_constraint_def(const DjKernel *kernel)
{
    DjConstraintDef def = {
        sizeof def, kernel, false, true, {0}, INFINITY, 0, INFINITY, -HUGE_VAL, INFINITY, 0, 0, 0,
    };
    return def;
}

/* A capsule between two particles, which take the reaction of whatever strikes it. */
typedef struct DjColliderDef {
    size_t size;
    bool endless;       /* A half-plane, open to the left of first -> second end. */
    bool replaces_ends; /* The end particles collide only as part of it, not as discs. */
    double thickness;
    double friction;
    double bounce;
    double speed; /* Of its surface, in m/s from the first end to the second, as on a conveyor. */
    /* A flag. If set, it stops only what comes from the left of first -> second end. */
    int64_t one_way;
} DjColliderDef;

static inline DjColliderDef dj_collider_def(void)
{
    DjColliderDef def = {sizeof def, false, false, 0, 0.5, 0, 0, 0};
    return def;
}

#define DJ_MAX_CORNERS 256

/* A uniform plate, solid throughout, whose particles become points of one rigid body. Plates that
 * share one particle are hinged there, and those that share two are one body. */
typedef struct DjBodyDef {
    size_t size;
    /* Its outline is a centre and a point of the rim. Otherwise it is 3 to DJ_MAX_CORNERS corners,
     * either way round, and must not cross itself. The engine sets this from the type's flags. */
    bool is_disc;
    bool solid;     /* Whether it collides from the start. */
    double density; /* kg/m^2. It or `mass` must be above 0. */
    double mass;    /* If above 0, it takes the place of the density. */
    double friction;
    double bounce;
    double speed; /* Of its surface, in m/s clockwise round it. */
} DjBodyDef;

static inline DjBodyDef dj_body_def(void)
{
    DjBodyDef def = {sizeof def, false, true, 10, 0, 0.5, 0, 0};
    return def;
}

DJ_END_DECLS
