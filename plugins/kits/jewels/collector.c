/* A collector is a tub that counts the loose jewels that fall into it. */

#include "jewels.h"

#include "../options.h"
#include "holding.h"

#define WALL_THICKNESS 0.04
#define WATER_LINE 0.85 /* Of the way up its sides. */
#define WATER_DRAG 0.3  /* The share of its speed that a jewel loses in each frame under water. */

/* Its particles run from one rim, along the bottom, to the other rim. */
enum { N_CORNERS = 4 };

typedef struct {
    double collected, wanted;
    int n_jewels;
    int jewels[]; /* The slots of those that it takes. */
} Collector;

static const DjProperty properties[] = {
    {.name = "value",
     .kind = DJ_NUMBER,
     .label = N_("Value"),
     .help = N_("How much it must collect."),
     .fallback = {.number = INFINITY},
     .max = 1e12,
     .flags = DJ_ABOVE_MIN,
     .absent = N_("All")},
    {.name = "tag",
     .kind = DJ_TEXT,
     .label = N_("Tag"),
     .help = N_("If given, only jewels with this tag count.")},
};

/* The slots (int) of the jewels that it takes, and their value. */
static GArray *find_jewels(DjActor self, double *value)
{
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(int));
    const char *tag = dj_actor_text(self, "tag");

    *value = 0;
    for (DjActor jewel = dj_actor_first(self, jewel_type.name); dj_actor_exists(jewel);
         jewel = dj_actor_next(jewel, jewel_type.name)) {
        if (!*tag || dj_part_has_tag(dj_actor_part(jewel), tag)) {
            g_array_append_val(slots, jewel.slot);
            *value += dj_actor_number(jewel, "value");
        }
    }
    return slots;
}

static double wanted_of(DjActor self, double available)
{
    double value = dj_actor_number(self, "value");

    return isfinite(value) ? value : available;
}

/* Sums of fractions differ in their last bits by their order. */
static bool reaches(double value, double wanted)
{
    return value >= wanted * (1 - 1e-9);
}

static void check(DjActor self)
{
    double available;
    g_autoptr(GArray) jewels = find_jewels(self, &available);
    double mouth = drawn_distance(self, 0, N_CORNERS - 1) - WALL_THICKNESS;

    if (jewels->len == 0)
        dj_actor_warn(self, N_("there is no jewel for it to collect"));
    else if (!reaches(available, wanted_of(self, available)))
        dj_actor_warn(self, N_("it wants %g, but its jewels are worth only %g"),
                      wanted_of(self, available), available);
    for (guint i = 0; i < jewels->len; i++) {
        DjActor jewel = dj_actor_in_slot(self, g_array_index(jewels, int, i));

        if (2 * dj_actor_number(dj_actor_particle(jewel, 0), "radius") > mouth)
            dj_actor_warn(self, N_("its mouth is smaller than “%s”"),
                          dj_part_id(dj_actor_part(jewel)));
    }
}

static void build(DjActor self)
{
    double available;
    g_autoptr(GArray) jewels = find_jewels(self, &available);
    Collector *collector =
        dj_actor_reserve_state(self, sizeof *collector + jewels->len * sizeof(int));
    DjColliderDef side = dj_collider_def();

    collector->wanted = wanted_of(self, available);
    for (guint i = 0; i < jewels->len; i++)
        collector->jewels[collector->n_jewels++] = g_array_index(jewels, int, i);
    side.thickness = WALL_THICKNESS;
    side.replaces_ends = true;
    for (int i = 1; i < N_CORNERS; i++)
        dj_actor_add_collider(self, &side, i - 1, i);
    /* Or else the two sides would push each other apart in a narrow tub. */
    for (int i = 0; i < N_CORNERS; i++)
        dj_actor_share_family(self, dj_actor_particle(self, i));
}

static void find_outline(DjActor self, DjVec outline[N_CORNERS])
{
    for (int i = 0; i < N_CORNERS; i++)
        outline[i] = dj_actor_position(self, i);
}

static void lower_to_water_line(DjVec outline[N_CORNERS])
{
    outline[0] = dj_vec_lerp(outline[1], outline[0], WATER_LINE);
    outline[3] = dj_vec_lerp(outline[2], outline[3], WATER_LINE);
}

/* Counts the edges that a ray to the right crosses. */
static bool is_inside(const DjVec outline[N_CORNERS], DjVec point)
{
    bool inside = false;

    for (int i = 0; i < N_CORNERS; i++) {
        DjVec a = outline[i];
        DjVec b = outline[(i + 1) % N_CORNERS];

        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

/* A jewel that has all but stopped is left alone, so that it can sleep. */
static void slow_down(DjActor self, DjActor jewel)
{
    DjVec water = dj_vec_lerp(dj_actor_velocity(self, 1), dj_actor_velocity(self, 2), 0.5);
    DjVec velocity = dj_actor_velocity(jewel, 0);

    if (dj_vec_distance(velocity, water) > 0.05)
        dj_actor_set_velocity(jewel, 0, dj_vec_lerp(velocity, water, WATER_DRAG));
}

static void collect(DjActor self, DjActor jewel)
{
    Collector *collector = dj_actor_state(self);
    Jewel *state = dj_actor_state(jewel);
    double value = dj_actor_number(jewel, "value");

    state->phase = JEWEL_COLLECTED;
    collector->collected += value;
    dj_actor_emit(jewel, "jewel-collected", N_("Jewel collected"), dj_actor_color(jewel, "color"),
                  value);
    if (reaches(collector->collected, collector->wanted))
        dj_actor_decide(self, DJ_WON);
}

static void step(DjActor self)
{
    const Collector *collector = dj_actor_state(self);
    DjVec water[N_CORNERS];

    if (dj_actor_is_broken(self) || dj_actor_is_out_of_bounds(self))
        return;
    find_outline(self, water);
    lower_to_water_line(water);
    for (int i = 0; i < collector->n_jewels; i++) {
        DjActor jewel = dj_actor_in_slot(self, collector->jewels[i]);
        const Jewel *state = dj_actor_state(jewel);

        if (state->phase == JEWEL_SET || !is_inside(water, dj_actor_position(jewel, 0)))
            continue;
        slow_down(self, jewel);
        if (state->phase == JEWEL_LOOSE)
            collect(self, jewel);
    }
}

static DjProgress progress(DjActor self)
{
    const Collector *collector = dj_actor_state(self);
    double available;

    if (collector)
        return (DjProgress){N_("Jewels"), collector->collected, collector->wanted};
    g_array_unref(find_jewels(self, &available));
    return (DjProgress){N_("Jewels"), 0, wanted_of(self, available)};
}

static void paint_tub(DjPainter *painter, const DjVec outline[N_CORNERS], DjColor color,
                      const DjStyle *sides)
{
    DjVec water[N_CORNERS] = {outline[0], outline[1], outline[2], outline[3]};

    lower_to_water_line(water);
    dj_paint_polygon(painter, water, N_CORNERS, &(DjStyle){.fill = color});
    dj_paint_polyline(painter, outline, N_CORNERS, sides);
}

/* The water deepens in colour as the goal comes nearer. */
static void paint(DjActor self, DjPainter *painter)
{
    static const DjStyle sides = {.stroke = DJ_INK, .width = WALL_THICKNESS, .pixels = 4};
    const Collector *collector = dj_actor_state(self);
    double share =
        collector && collector->wanted > 0 ? fmin(collector->collected / collector->wanted, 1) : 0;
    DjVec outline[N_CORNERS];

    find_outline(self, outline);
    paint_tub(painter, outline, dj_color_fade(DJ_GREEN, 0.14 + 0.22 * share), &sides);
}

const DjPartType collector_type = {
    .name = "collector",
    .label = N_("Collector"),
    .help = N_("A tub, and a goal that is met when enough loose jewels have fallen into it."),
    .min_particles = N_CORNERS,
    .max_particles = N_CORNERS,
    DJ_PROPERTIES(properties),
    .flags = DJ_IS_GOAL | DJ_HIDES_PARTICLES,
    .check = check,
    .build = build,
    .step = step,
    .paint = paint,
    .progress = progress,
};

static const DjProperty options[] = {WIDTH_OPTION(1.2), HEIGHT_OPTION(0.5)};

static void make(DjLevel *level, const DjPart *chosen)
{
    double rim = dj_part_number(chosen, "width") / 2;
    double height = dj_part_number(chosen, "height");
    double foot = fmax(rim - height / 4, rim / 2);
    DjVec corners[] = {{-rim, height}, {-foot, 0}, {foot, 0}, {rim, height}};
    const char *on[N_CORNERS + 1] = {NULL};

    for (int i = 0; i < N_CORNERS; i++)
        on[i] = dj_level_add_particle(level, to_tenth_millimetre(corners[i]), "fixed=true");
    dj_level_add_part(level, collector_type.name, on, NULL);
}

static void icon(DjPainter *painter)
{
    static const DjVec outline[] = {{-12, 3}, {-9, -11}, {9, -11}, {12, 3}};

    paint_tub(painter, outline, dj_color_fade(DJ_GREEN, 0.35),
              &(DjStyle){.stroke = DJ_INK, .pixels = 2});
    paint_gem(painter, dj_vec(0, 7), 5, RUBY);
}

const DjStamp collector_stamp = {
    .name = "collector",
    .label = N_("Collector"),
    .hint = N_("Click where the middle of its bottom should be."),
    .order = 95,
    .icon = icon,
    DJ_PROPERTIES(options),
    .make = make,
};
