#include "optic.h"

/* A stroke that comes back to its start leaves a gap as long as its other chords, give or take. */
#define CLOSING_GAP 1.3
#define FEWEST_TO_CLOSE 5

static const DjChoice roles[] = {
    {"mirror", N_("Mirror")}, {"lens", N_("Lens")}, {"both", N_("Both")}, {NULL}};

static const DjChoice shapes[] = {
    {"as-drawn", N_("As drawn")}, {"open", N_("Open")}, {"closed", N_("Closed")}, {NULL}};

static const DjProperty properties[] = {
    {.name = "acts-as",
     .kind = DJ_CHOICE,
     .label = N_("Acts as"),
     .help = DJ_HELP("A mirror reflects sparks, and a lens bends them as they pass."),
     .choices = roles},
    {.name = "index",
     .kind = DJ_NUMBER,
     .label = N_("Refractive index"),
     .help = DJ_HELP(
         "Of a lens’s glass, which lies inside a closed line and to the right of an open one."),
     .fallback = {.number = 1.5},
     .min = 0.1,
     .max = 10},
    {.name = "reflectance",
     .kind = DJ_NUMBER,
     .label = N_("Reflectance"),
     .help = DJ_HELP("The share of sparks that it reflects, when it acts as both."),
     .fallback = {.number = 0.5},
     .max = 1},
    {.name = "shape",
     .kind = DJ_CHOICE,
     .label = N_("Shape"),
     .help =
         DJ_HELP("As drawn, it is closed if its ends are about as near as its other particles."),
     .choices = shapes},
};

bool optic_is_closed(DjActor self)
{
    int count = dj_actor_n_particles(self);
    double walked = 0;

    if (has_choice(self, "shape", "closed"))
        return count >= 3;
    if (has_choice(self, "shape", "open") || count < FEWEST_TO_CLOSE)
        return false;
    for (int i = 1; i < count; i++)
        walked += dj_vec_distance(dj_actor_drawn(self, i - 1), dj_actor_drawn(self, i));
    return dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, count - 1)) <=
           CLOSING_GAP * walked / (count - 1);
}

Span *trace_part(DjActor self, bool closed, Locate locate)
{
    int count = dj_actor_n_particles(self);
    DJ_AUTOFREE DjVec *knots = DJ_NEW(DjVec, count);
    Span *spans = DJ_NEW(Span, spline_n_spans(count, closed));

    for (int i = 0; i < count; i++)
        knots[i] = locate(self, i);
    spline_fit(knots, count, closed, spans);
    return spans;
}

double optic_reflectance(DjActor self)
{
    if (has_choice(self, "acts-as", "both"))
        return dj_actor_number(self, "reflectance");
    return has_choice(self, "acts-as", "mirror") ? 1 : 0;
}

double optic_glass_side(DjActor self)
{
    int count = dj_actor_n_particles(self);
    double area = 0;

    if (!optic_is_closed(self))
        return -1;
    for (int i = 0; i < count; i++)
        area += dj_vec_cross(dj_actor_drawn(self, i), dj_actor_drawn(self, (i + 1) % count));
    return area > 0 ? 1 : -1;
}

/* Metres of ink. */
static double cost(DjActor self)
{
    if (dj_actor_n_particles(self) < 2)
        return 0;

    bool closed = optic_is_closed(self);
    DJ_AUTOFREE Span *spans = trace_part(self, closed, dj_actor_drawn);
    double length = 0;

    for (int i = 0; i < spline_n_spans(dj_actor_n_particles(self), closed); i++)
        length += span_length(&spans[i]);
    return length;
}

static void check(DjActor self)
{
    if (cost(self) < 1e-6)
        dj_actor_warn(self, N_("it has no length, so no spark can strike it"));
}

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(Pulse));
}

/* A flip would leave the glass on the wrong side, unless the line also ran the other way. */
static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    int count = dj_part_n_on(moved);

    if (!dj_transform_mirrors(map) || optic_reflectance(self) == 1)
        return;

    DJ_AUTOFREE const char **reversed = DJ_NEW(const char *, count);
    for (int i = 0; i < count; i++)
        reversed[i] = dj_part_on(moved, count - 1 - i);
    dj_part_set_on(moved, reversed, count);
}

static const DjTool tools[] = {
    {.name = "mirror",
     .label = N_("Mirror"),
     .hint = N_("Draw a line. Sparks bounce off both of its sides."),
     .order = 400,
     .gesture = DJ_GESTURE_STROKE,
     .icon = mirror_icon,
     .particle_presets = PEG_PRESETS},
    {.name = "lens",
     .label = N_("Lens"),
     .hint = N_("Draw a loop of glass, or a line with glass to its right."),
     .order = 410,
     .gesture = DJ_GESTURE_STROKE,
     .icon = lens_icon,
     .presets = "acts-as=lens",
     .particle_presets = PEG_PRESETS},
    {.name = "half-mirror",
     .label = N_("Half mirror"),
     .hint = N_("Draw a line that reflects some sparks and is a lens to the rest."),
     .order = 420,
     .gesture = DJ_GESTURE_STROKE,
     .icon = half_mirror_icon,
     .presets = "acts-as=both",
     .particle_presets = PEG_PRESETS},
};

const DjPartType optic_type = {
    .name = "optic",
    .label = N_("Mirror or lens"),
    .help = DJ_HELP("A smooth line through its particles, which reflects sparks or refracts them."),
    .min_particles = 2,
    .max_particles = 1000,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .paint = optic_paint,
    .transform = DJ_FOR_DESIGNERS(transform),
    .cost = cost,
};
