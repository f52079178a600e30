/* A balloon is a ring of particles with a stretchy, solid skin, which keeps the area inside it. */

#include "distance.h"
#include "holding.h"
#include "pens.h"

#define MAX_PARTICLES 512
#define SKIN_DAMPING_TIME 0.002 /* Seconds: the skin's damping over its stiffness. */

/* By the shoelace formula, the area is A = sum(Pi x Pi+1) / 2.
 *
 *     C = s (A - area)        gradient for Pi: s left(Pi-1 - Pi+1) / 2
 *
 * The scale s is one over the length of an edge, so that the force is the push on one edge. Both s
 * and the area are negative for a ring that runs clockwise. */
static float hold_area(const DjVecF *at, int count, const float *parameter, DjVecF *gradient)
{
    float twice_area = 0;

    for (int i = 0; i < count; i++) {
        DjVecF before = at[(i + count - 1) % count];
        DjVecF after = at[(i + 1) % count];

        twice_area += dj_vecf_cross(at[i], after);
        gradient[i] = dj_vecf_scale(dj_vecf_left(dj_vecf_sub(before, after)), parameter[1] / 2);
    }
    return parameter[1] * (twice_area / 2 - parameter[0]);
}
DJ_KERNEL_OF_MANY(area_kernel, hold_area, DJ_KERNEL_GRADIENTS);

static int next_round(DjActor self, int index)
{
    return (index + 1) % dj_actor_n_particles(self);
}

/* Positive if the particles run anticlockwise. */
static double signed_area(DjActor self)
{
    DjVec origin = dj_actor_drawn(self, 0);
    double twice_area = 0;

    for (int i = 2; i < dj_actor_n_particles(self); i++)
        twice_area += dj_vec_cross(dj_vec_sub(dj_actor_drawn(self, i - 1), origin),
                                   dj_vec_sub(dj_actor_drawn(self, i), origin));
    return twice_area / 2;
}

static double drawn_area(DjActor self)
{
    return fabs(signed_area(self));
}

static double drawn_perimeter(DjActor self)
{
    double length = 0;

    for (int i = 0; i < dj_actor_n_particles(self); i++)
        length += drawn_distance(self, i, next_round(self, i));
    return length;
}

static const DjProperty properties[] = {
    {.name = "area",
     .kind = DJ_NUMBER,
     .label = N_("Area"),
     .help = DJ_HELP("What it keeps inside. More than was drawn pumps it up."),
     .unit = "m²",
     .max = 1e9,
     .as_drawn = drawn_area},
    LENGTH_PROPERTY(DJ_HELP("Of the whole skin, when it is not stretched."), drawn_perimeter),
    {.name = "stiffness",
     .kind = DJ_NUMBER,
     .label = N_("Stiffness"),
     .help = DJ_HELP("Of each edge of the skin."),
     .unit = "N/m",
     .fallback = {.number = 4000},
     .max = 1e12},
    STRENGTH_PROPERTY("N"),
    THICKNESS_PROPERTY(0.06, NULL),
    FRICTION_PROPERTY(NULL),
    BOUNCE_PROPERTY(NULL),
};

/* The id of a particle that the ring passes twice, or NULL. */
static const char *find_repeat(DjActor self)
{
    int slots[MAX_PARTICLES];

    for (int i = 0; i < dj_actor_n_particles(self); i++) {
        slots[i] = dj_actor_particle(self, i).slot;
        for (int earlier = 0; earlier < i; earlier++)
            if (slots[earlier] == slots[i])
                return dj_part_on(dj_actor_part(self), i);
    }
    return NULL;
}

static void check(DjActor self)
{
    const char *repeat = find_repeat(self);

    if (repeat)
        dj_actor_error(self, N_("it is on the particle “%s” twice"), repeat);
    else if (drawn_area(self) < SAME_SPOT * SAME_SPOT)
        dj_actor_error(self, N_("its particles enclose no area"));
}

static void build_skin(DjActor self)
{
    double rest_share = dj_actor_number(self, "length") / drawn_perimeter(self);
    DjConstraintDef edge = dj_constraint_def(&distance_kernel);
    DjColliderDef surface = surface_def(self);

    edge.stiffness = dj_actor_number(self, "stiffness");
    edge.damping = edge.stiffness * SKIN_DAMPING_TIME;
    edge.strength = dj_actor_number(self, "strength");
    edge.joins = true;
    surface.replaces_ends = true;
    for (int i = 0; i < dj_actor_n_particles(self); i++) {
        int next = next_round(self, i);
        DjActor ends[] = {dj_actor_particle(self, i), dj_actor_particle(self, next)};

        edge.parameters[0] = rest_share * drawn_distance(self, i, next);
        dj_actor_add_constraint_on(self, &edge, ends, DJ_COUNT(ends));
        dj_actor_add_collider(self, &surface, i, next);
    }
}

static void build(DjActor self)
{
    DjConstraintDef def = dj_constraint_def(&area_kernel);

    def.parameters[0] = copysign(dj_actor_number(self, "area"), signed_area(self));
    def.parameters[1] =
        copysign(dj_actor_n_particles(self) / drawn_perimeter(self), signed_area(self));
    dj_actor_add_constraint(self, &def);
    build_skin(self);
}

static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    if (dj_part_is_set(moved, "area"))
        dj_part_set_number(moved, "area",
                           dj_actor_number(self, "area") *
                               fabs(dj_vec_cross(map->x_axis, map->y_axis)));
}

static const DjStyle skin = {
    .stroke = DJ_BLUE, .fill = 0x1c8cee30, .pixels = 2, .flags = DJ_SHOWS_LOAD};

static void paint(DjActor self, DjPainter *painter)
{
    DjVec outline[MAX_PARTICLES];
    DjStyle style = skin;
    int count = dj_actor_n_particles(self);

    for (int i = 0; i < count; i++)
        outline[i] = dj_actor_position(self, i);
    style.width = dj_actor_number(self, "thickness");
    dj_paint_polygon(painter, outline, count, &style);
}

static void icon(DjPainter *painter)
{
    dj_paint_disc(painter, dj_vec(0, 0), 11, &skin);
    dj_paint_arc(painter, dj_vec(0, 0), 7, 100 * DJ_DEGREE, 60 * DJ_DEGREE, &blue_pen);
}

static const DjTool tools[] = {
    {.name = "balloon",
     .label = N_("Balloon"),
     .hint = N_("Draw its outline in one stroke."),
     .order = 140,
     .gesture = DJ_GESTURE_STROKE,
     .icon = icon,
     .particle_presets = "mass=0.2;radius=0.03"},
};

static const DjPartType balloon = {
    .name = "balloon",
    .label = N_("Balloon"),
    .help = DJ_HELP("A pressurised shape: a ring of particles that keeps the area inside it."),
    .min_particles = 3,
    .max_particles = MAX_PARTICLES,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES,
    .check = check,
    .build = build,
    .paint = paint,
    .transform = DJ_FOR_DESIGNERS(transform),
    .cost = drawn_perimeter,
};

static const DjPartType *const types[] = {&balloon, NULL};

DJ_PLUGIN(.label = N_("Balloon"), .types = types);
