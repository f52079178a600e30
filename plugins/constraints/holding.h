/* Properties that most constraints share: how firmly they hold, and what their surface is like. */
#pragma once

#include <dejeweled/kernel.h>
#include <dejeweled/plugin.h>

/* Metres. Particles closer than this are on the same spot. */
#define SAME_SPOT 1e-5

#define STIFFNESS_PROPERTY(unit_) \
    { \
        .name = "stiffness", .kind = DJ_NUMBER, .label = N_("Stiffness"), \
        .help = DJ_HELP("How hard it springs back. Without this it does not give at all."), \
        .unit = (unit_), .fallback = {.number = INFINITY}, .max = 1e12, .flags = DJ_STIFFNESS, \
        .absent = N_("Rigid") \
    }

#define DAMPING_PROPERTY(unit_) \
    { \
        .name = "damping", .kind = DJ_NUMBER, .label = N_("Damping"), \
        .help = DJ_HELP("How much it resists moving quickly."), .unit = (unit_), .max = 1e12, \
        .flags = DJ_DAMPING \
    }

#define STRENGTH_PROPERTY(unit_) \
    { \
        .name = "strength", .kind = DJ_NUMBER, .label = N_("Strength"), \
        .help = DJ_HELP("It breaks under a greater load than this."), .unit = (unit_), \
        .fallback = {.number = INFINITY}, .max = 1e12, .flags = DJ_ABOVE_MIN, \
        .absent = N_("Unbreakable") \
    }

#define WAITS_PROPERTY \
    { \
        .name = "waits", .kind = DJ_FLAG, .label = N_("Waits"), \
        .help = DJ_HELP("It does nothing until a trigger, a timer or a wire starts it.") \
    }

#define HOLDING_PROPERTIES \
    STIFFNESS_PROPERTY("N/m"), DAMPING_PROPERTY("N·s/m"), STRENGTH_PROPERTY("N")

#define LENGTH_PROPERTY(help_, as_drawn_) \
    { \
        .name = "length", .kind = DJ_NUMBER, .label = N_("Length"), .help = (help_), .unit = "m", \
        .max = 1e6, .flags = DJ_LENGTH, .as_drawn = (as_drawn_) \
    }

#define THICKNESS_PROPERTY(metres, needs_) \
    { \
        .name = "thickness", .kind = DJ_NUMBER, .label = N_("Thickness"), \
        .help = DJ_HELP("From one face to the other."), .unit = "m", \
        .fallback = {.number = (metres)}, .max = 1e3, .flags = DJ_LENGTH, .needs = (needs_) \
    }

#define FRICTION_PROPERTY(needs_) \
    { \
        .name = "friction", .kind = DJ_NUMBER, .label = N_("Friction"), \
        .help = DJ_HELP("0 is ice; 1 is rubber."), .fallback = {.number = 0.5}, .max = 100, \
        .needs = (needs_) \
    }

#define BOUNCE_PROPERTY(needs_) \
    { \
        .name = "bounce", .kind = DJ_NUMBER, .label = N_("Bounce"), \
        .help = DJ_HELP("The share of its speed that a thing keeps when it rebounds."), .max = 1, \
        .needs = (needs_) \
    }

/* For a part with a stiffness, a damping and a strength. */
static inline DjConstraintDef holding_def(DjActor self, const DjKernel *kernel)
{
    DjConstraintDef def = dj_constraint_def(kernel);

    def.stiffness = dj_actor_number(self, "stiffness");
    def.damping = dj_actor_number(self, "damping");
    def.strength = dj_actor_number(self, "strength");
    return def;
}

/* For a part with a thickness, a friction and a bounce. */
static inline DjColliderDef surface_def(DjActor self)
{
    DjColliderDef def = dj_collider_def();

    def.thickness = dj_actor_number(self, "thickness");
    def.friction = dj_actor_number(self, "friction");
    def.bounce = dj_actor_number(self, "bounce");
    return def;
}

static inline double drawn_distance(DjActor self, int first, int second)
{
    return dj_vec_distance(dj_actor_drawn(self, first), dj_actor_drawn(self, second));
}

/* Of a part on two particles. */
static inline double drawn_length(DjActor self)
{
    return drawn_distance(self, 0, 1);
}

/* What a player pays for. A spring that is drawn short would otherwise be long for nothing. */
static inline double paid_length(DjActor self)
{
    bool is_spring = isfinite(dj_actor_number(self, "stiffness"));

    return dj_max(drawn_length(self), is_spring ? dj_actor_number(self, "length") : 0);
}

static inline void check_ends_apart(DjActor self, int first, int second)
{
    if (!DJ_GAME_ONLY && drawn_distance(self, first, second) < SAME_SPOT)
        dj_actor_warn(self, N_("“%s” and “%s” are on the same spot, so it has no length"),
                      dj_part_on(dj_actor_part(self), first),
                      dj_part_on(dj_actor_part(self), second));
}

/* For a part with a `min` and a `max`. False if they cannot be used. */
static inline bool check_limits(DjActor self)
{
    double min = dj_actor_number(self, "min");
    double max = dj_actor_number(self, "max");

    if (min > max)
        dj_actor_error(self, N_("the limits are swapped: min (%g) is above max (%g)"), min, max);
    return min <= max;
}

/* Adds a constraint that is free within its play. Its stops do nothing in between, so its damping
 * goes into a second constraint, which has no stiffness. */
static inline void add_with_play(DjActor self, DjConstraintDef def)
{
    DjConstraintDef friction = def;

    if (def.play > 0)
        def.damping = 0;
    dj_actor_add_constraint(self, &def);
    if (friction.damping > def.damping) {
        friction.stiffness = 0;
        friction.play = 0;
        dj_actor_add_constraint(self, &friction);
    }
}
