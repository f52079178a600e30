/* A magnet pulls each thing within its range, at its centre of mass, with the force
 *
 *     F = power pull / d^falloff        d in metres
 *
 * towards its particle or, if it is on two, towards the nearest point between them. Inside its core
 * the force falls in a straight line to nothing, so that it is never infinite. */

#include "fields.h"

#define FRACTION_BITS 30
#define LARGEST_HORSESHOE 0.25 /* Metres. */

static const DjProperty properties[] = {
    {.name = "pull",
     .kind = DJ_NUMBER,
     .label = N_("Pull"),
     .help = DJ_HELP("Its force on a thing one metre away. A negative one repels."),
     .unit = "N",
     .fallback = {.number = 20},
     .min = -1e12,
     .max = 1e12},
    {.name = "falloff",
     .kind = DJ_NUMBER,
     .label = N_("Falloff"),
     .help = DJ_HELP("The power of the distance that divides the force: 2 is as in gravity, and 0 "
                     "is the same everywhere."),
     .fallback = {.number = 2},
     .min = -4,
     .max = 8},
    {.name = "range",
     .kind = DJ_NUMBER,
     .label = N_("Range"),
     .help = DJ_HELP("It does nothing to what is farther away."),
     .unit = "m",
     .fallback = {.number = INFINITY},
     .max = 1e6,
     .flags = DJ_LENGTH | DJ_ABOVE_MIN,
     .absent = N_("Unlimited")},
    {.name = "core",
     .kind = DJ_NUMBER,
     .label = N_("Core"),
     .help = DJ_HELP("Nearer than this, the force fades again."),
     .unit = "m",
     .fallback = {.number = 0.3},
     .min = 1e-6,
     .max = 1e6,
     .flags = DJ_LENGTH},
    {.name = "by-mass",
     .kind = DJ_FLAG,
     .label = N_("By mass"),
     .help = DJ_HELP("The pull is on each kilogram, so that all things fall towards it alike.")},
    {.name = "recoils",
     .kind = DJ_FLAG,
     .label = N_("Recoils"),
     .help = DJ_HELP("What it pulls, pulls it just as hard."),
     .fallback = {.flag = true}},
    POWER_PROPERTY,
    WAITS_PROPERTY,
    SUBJECT_PROPERTIES(DJ_FILTER),
};

static void check(DjActor self)
{
    check_subjects(self, OR_ALL_THAT_MOVES);
}

/* As pow(), but with the same bits on every system: each binary digit of the exponent's fraction is
 * one more square root. */
static double raised(double base, double exponent)
{
    double result = 1, left = fabs(exponent);

    for (int digit = 0; left > 0 && digit <= FRACTION_BITS; digit++) {
        int times = (int)left;

        for (int i = 0; i < times; i++)
            result *= base;
        left = 2 * (left - times);
        base = sqrt(base);
    }
    return exponent < 0 ? 1 / result : result;
}

static DjVec end_ahead(DjActor self, int end, double lead)
{
    return dj_vec_add_scaled(dj_actor_position(self, end), dj_actor_velocity(self, end), lead);
}

static void step(DjActor self)
{
    const Field *field = dj_actor_state(self);
    double pull = power_of(self) * dj_actor_number(self, "pull");

    if (pull == 0)
        return;

    int last = dj_actor_n_particles(self) > 1;
    DjActor ends[] = {dj_actor_particle(self, 0), dj_actor_particle(self, last)};
    DjVec a = end_ahead(self, 0, field->lead), b = end_ahead(self, last, field->lead);
    DjVec recoils[2] = {{0, 0}, {0, 0}};
    double range = dj_actor_number(self, "range"), core = dj_actor_number(self, "core");
    double falloff = dj_actor_number(self, "falloff");
    bool by_mass = dj_actor_flag(self, "by-mass");
    Search search = search_in(self, dj_box_grow(dj_box(a, b), range + SEARCH_MARGIN), false);

    for (DjActor thing; search_next(&search, &thing);) {
        DjVec centre = centre_ahead(thing, field->lead);
        double along = dj_min(dj_max(dj_line_fraction(a, b, centre), 0), 1);
        DjVec gap = dj_vec_sub(dj_vec_lerp(a, b, along), centre);
        double distance = dj_vec_length(gap);

        if (distance > range || thing.slot == thing_of(ends[0]).slot ||
            thing.slot == thing_of(ends[1]).slot)
            continue;

        DjVec force = dj_vec_scale(gap, pull * (by_mass ? dj_actor_mass(thing) : 1) /
                                            raised(dj_max(distance, core), falloff + 1));
        dj_actor_apply_force(thing, force, dj_actor_centre(thing));
        recoils[0] = dj_vec_add_scaled(recoils[0], force, along - 1);
        recoils[1] = dj_vec_add_scaled(recoils[1], force, -along);
    }
    for (int end = 0; end <= last && dj_actor_flag(self, "recoils"); end++)
        dj_actor_apply_force(ends[end], recoils[end], dj_actor_position(self, end));
}

/* Open towards -`up`, and within `size` of `at`. */
static void paint_horseshoe(DjPainter *painter, DjVec at, DjVec up, double size, DjColor color)
{
    static const DjVec leg[] = {{0.1, -0.22}, {0.1, 0.22}, {-0.4, 0.22}, {-0.4, -0.22}};
    static const DjVec pole[] = {{-0.4, -0.22}, {-0.4, 0.22}, {-0.8, 0.22}, {-0.8, -0.22}};
    DjVec axis = dj_vec_scale(up, size);

    dj_paint_arc(painter, dj_vec_add_scaled(at, axis, 0.1), 0.6 * size,
                 dj_atan2(up.y, up.x) - DJ_PI / 2, DJ_PI,
                 &(DjStyle){.stroke = color, .width = 0.44 * size});
    for (int side = -1; side <= 1; side += 2) {
        DjVec root = dj_vec_add_scaled(at, dj_vec_left(axis), 0.6 * side);

        paint_along(painter, root, axis, leg, DJ_COUNT(leg), &(DjStyle){.fill = color});
        paint_along(painter, root, axis, pole, DJ_COUNT(pole), &ink_fill);
    }
}

/* Rings close in on a magnet that pulls, and spread from one that repels. */
static void paint_rings(DjPainter *painter, DjVec at, double reach, double phase, DjColor color)
{
    enum { N_RINGS = 3 };

    for (int i = 0; i < N_RINGS; i++) {
        double out = (i + phase - floor(phase)) / N_RINGS;

        dj_paint_disc(painter, at, reach * out,
                      &(DjStyle){.stroke = dj_color_fade(color, 0.45 * (1 - out)),
                                 .pixels = 1.5,
                                 .flags = DJ_DECORATION | DJ_OVERLAY});
    }
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec at = dj_actor_position(self, 0);
    double pull = power_of(self) * dj_actor_number(self, "pull");
    double range = dj_actor_number(self, "range");
    DjColor color = pull > 0 ? DJ_RED : pull < 0 ? DJ_BLUE : DJ_GREY;

    if (dj_actor_n_particles(self) > 1) {
        dj_paint_line(painter, at, dj_actor_position(self, 1),
                      &(DjStyle){.stroke = color, .pixels = 4, .glow = color});
        return;
    }
    if (isfinite(range))
        dj_paint_disc(painter, at, range,
                      &(DjStyle){.stroke = dj_color_fade(color, 0.35),
                                 .pixels = 1,
                                 .flags = DJ_DASHED | DJ_DECORATION | DJ_OVERLAY});
    if (pull != 0)
        paint_rings(painter, at, dj_min(range, 1), 0.7 - copysign(dj_actor_time(self), pull),
                    color);

    /* It stands for its particle, so a disc that is too large for it to cover must show. */
    DjActor particle = dj_actor_particle(self, 0);
    double radius =
        thing_of(particle).slot == particle.slot ? dj_actor_number(particle, "radius") : 0;

    if (radius > LARGEST_HORSESHOE)
        dj_paint_disc(painter, at, radius, &ink_pen);
    paint_horseshoe(painter, at, dj_actor_motion(self).y_axis,
                    1.25 * DJ_CLAMP(radius, 0.1, LARGEST_HORSESHOE), color);
}

static void icon(DjPainter *painter)
{
    paint_horseshoe(painter, dj_vec(0, 0), dj_vec(0, 1), 13, DJ_RED);
}

static void fixed_icon(DjPainter *painter)
{
    paint_horseshoe(painter, dj_vec(0, -2), dj_vec(0, 1), 12, DJ_RED);
    dj_paint_box(painter, (DjBox){{-10, 8}, {10, 12}}, &ink_fill);
}

static const DjTool tools[] = {
    {.name = "magnet",
     .label = N_("Magnet"),
     .hint = N_("Click a particle or a body that is to carry it, or empty space for a loose one."),
     .order = 256,
     .gesture = DJ_GESTURE_CLICK,
     .icon = icon,
     .presets = "range=2",
     .particle_presets = "radius=0.15"},
    {.name = "fixed-magnet",
     .label = N_("Fixed magnet"),
     .hint = N_("Click to place a magnet that stays where it is."),
     .order = 257,
     .gesture = DJ_GESTURE_CLICK,
     .icon = fixed_icon,
     .presets = "range=2",
     .particle_presets = "radius=0.15;fixed=true"},
};

const DjPartType magnet_type = {
    .name = "magnet",
    .label = N_("Magnet"),
    .help = DJ_HELP("Pulls things towards its particle, or towards the line between its two."),
    .min_particles = 1,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES,
    .depth = DJ_DEPTH_BODY,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build_field,
    .step = step,
    .start = start_field,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_field_pose),
    .paint = paint,
};
