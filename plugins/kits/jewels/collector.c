/* A collector is a tub that counts the loose jewels that fall into it. */

#include "jewels.h"

#include "../options.h"
#include "../sweep.h"
#include "holding.h"

#define WALL_THICKNESS 0.04
#define WATER_LINE 0.85 /* Of the way up its sides. */
#define WATER_DRAG 0.3  /* The share of its speed that a jewel loses in each frame under water. */
/* Metres that count towards its distance for a jewel that is still set, and for one that is not in
 * the world. */
#define SETTING_GAP 2.0
#define MISSING_GAP 20.0

/* Its particles run from one rim, along the bottom, to the other rim. */
enum { N_CORNERS = 4 };

typedef struct {
    int slot;
    Motion last;
} Wanted;

typedef struct {
    double collected, wanted;
    int n_jewels;
    DjVec last_bottom; /* Where the middle of its bottom was a frame ago. */
    Wanted jewels[];   /* Those that it takes. */
} Collector;

static const DjProperty properties[] = {
    {.name = "value",
     .kind = DJ_NUMBER,
     .label = N_("Value"),
     .help = DJ_HELP("How much it must collect."),
     .fallback = {.number = INFINITY},
     .max = 1e12,
     .flags = DJ_ABOVE_MIN,
     .absent = N_("All")},
    {.name = "tag",
     .kind = DJ_TEXT,
     .label = N_("Tag"),
     .help = DJ_HELP("If given, only jewels with this tag count.")},
};

static DjActor next_candidate(DjActor previous, const char *tag)
{
    return *tag ? dj_actor_next_tagged(previous, tag) : dj_actor_next(previous, jewel_type.name);
}

/* The slots of the jewels that it takes, and their value. A pattern's jewel adds its
 * value once, however many copies of it there are. */
static DjInts find_jewels(DjActor self, double *value)
{
    DjInts slots = {0};
    const char *tag = dj_actor_text(self, "tag");

    *value = 0;
    for (DjActor jewel = next_candidate(dj_actor_in_slot(self, 0), tag); dj_actor_exists(jewel);
         jewel = next_candidate(jewel, tag)) {
        if (dj_actor_type(jewel) == &jewel_type) {
            DJ_ARRAY_PUSH(slots) = jewel.slot;
            if (dj_actor_original(jewel).slot == jewel.slot)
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
    DJ_AUTOFREE DjInts jewels = find_jewels(self, &available);
    double mouth = drawn_distance(self, 0, N_CORNERS - 1) - WALL_THICKNESS;
    bool may_spawn = false;

    DJ_ARRAY_EACH(slot, jewels)
        may_spawn |= dj_actor_is_pattern(dj_actor_in_slot(self, *slot));
    if (jewels.count == 0)
        dj_actor_warn(self, N_("there is no jewel for it to collect"));
    else if (!may_spawn && !reaches(available, wanted_of(self, available)))
        dj_actor_warn(self, N_("it wants %g, but its jewels are worth only %g"),
                      wanted_of(self, available), available);
    for (int i = 0; i < jewels.count; i++) {
        DjActor jewel = dj_actor_in_slot(self, jewels.items[i]);

        if (2 * dj_actor_number(dj_actor_particle(jewel, 0), "radius") > mouth)
            dj_actor_warn(self, N_("its mouth is smaller than “%s”"),
                          dj_part_id(dj_actor_part(jewel)));
    }
}

static void build(DjActor self)
{
    double available;
    DJ_AUTOFREE DjInts jewels = find_jewels(self, &available);
    Collector *collector =
        dj_actor_reserve_state(self, sizeof *collector + jewels.count * sizeof(Wanted));
    DjColliderDef side = dj_collider_def();

    collector->wanted = wanted_of(self, available);
    for (int i = 0; i < jewels.count; i++)
        collector->jewels[collector->n_jewels++].slot = jewels.items[i];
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

static bool crosses(const DjVec outline[N_CORNERS], DjVec from, DjVec to)
{
    for (int i = 0; i < N_CORNERS; i++)
        if (dj_segments_cross(outline[i], outline[(i + 1) % N_CORNERS], from, to))
            return true;
    return false;
}

/* Seen from a tub that has moved by `shift` during the frame. */
static bool has_passed_through(const DjVec outline[N_CORNERS], Path path, DjVec shift)
{
    DjVec corner = dj_vec_add_scaled(path.corner, shift, 1 - path.turn);

    return crosses(outline, dj_vec_add(path.start, shift), corner) ||
           crosses(outline, corner, path.end);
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
    Collector *collector = dj_actor_state(self);
    DjVec water[N_CORNERS];

    if (dj_actor_is_broken(self) || dj_actor_is_out_of_bounds(self))
        return;
    find_outline(self, water);
    lower_to_water_line(water);

    DjVec bottom = dj_vec_lerp(water[1], water[2], 0.5);
    DjVec shift =
        dj_actor_frame(self) > 0 ? dj_vec_sub(bottom, collector->last_bottom) : dj_vec(0, 0);

    collector->last_bottom = bottom;
    for (int i = 0; i < collector->n_jewels; i++) {
        DjActor jewel = dj_actor_in_slot(self, collector->jewels[i].slot);
        const Jewel *state = dj_actor_state(jewel);
        Path path = follow_path(&collector->jewels[i].last, jewel, 0);

        if (!dj_actor_exists(jewel) || state->phase == JEWEL_SET)
            continue;

        bool is_in_water = dj_polygon_contains(water, N_CORNERS, path.end);
        if (is_in_water && !dj_actor_exists(dj_actor_body(dj_actor_particle(jewel, 0))))
            slow_down(self, jewel);
        if (state->phase == JEWEL_LOOSE && (is_in_water || has_passed_through(water, path, shift)))
            collect(self, jewel);
    }
}

static DjProgress progress(DjActor self)
{
    const Collector *collector = dj_actor_state(self);
    double available;

    if (collector)
        return (DjProgress){N_("Jewels"), collector->collected, collector->wanted};
    free(find_jewels(self, &available).items);
    return (DjProgress){N_("Jewels"), 0, wanted_of(self, available)};
}

typedef struct {
    double gap, value;
} Outstanding;

static int compare_gaps(const void *a, const void *b, void *unused)
{
    double first = ((const Outstanding *)a)->gap, second = ((const Outstanding *)b)->gap;

    return (first > second) - (first < second);
}

/* The mean way to the water of the nearest jewels that would fill it, by their value. */
static double distance(DjActor self)
{
    const Collector *collector = dj_actor_state(self);
    DJ_AUTOFREE DJ_ARRAY(Outstanding) jewels = {0};
    double lacking = collector->wanted - collector->collected, sum = 0;
    DjVec water[N_CORNERS];

    if (reaches(collector->collected, collector->wanted))
        return 0;
    find_outline(self, water);
    lower_to_water_line(water);
    for (int i = 0; i < collector->n_jewels; i++) {
        DjActor jewel = dj_actor_in_slot(self, collector->jewels[i].slot);
        const Jewel *state = dj_actor_exists(jewel) ? dj_actor_state(jewel) : NULL;

        if (!state || state->phase == JEWEL_COLLECTED)
            continue;
        /* To the surface, since a jewel that lies against a side has still to get over it. */
        DjVec at = dj_actor_position(jewel, 0);
        double gap = dj_vec_distance(dj_segment_nearest(water[0], water[3], at), at);
        DJ_ARRAY_PUSH(jewels) = (Outstanding){gap + (state->phase == JEWEL_SET ? SETTING_GAP : 0),
                                              dj_actor_number(jewel, "value")};
    }
    DJ_ARRAY_SORT(jewels, compare_gaps, NULL);
    DJ_ARRAY_EACH(jewel, jewels) {
        double counted = dj_min(jewel->value, lacking);
        sum += counted * jewel->gap;
        lacking -= counted;
    }
    return (sum + lacking * MISSING_GAP) / collector->wanted;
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
    double share = collector && collector->wanted > 0
                       ? dj_min(collector->collected / collector->wanted, 1)
                       : 0;
    DjVec outline[N_CORNERS];

    find_outline(self, outline);
    paint_tub(painter, outline, dj_color_fade(DJ_GREEN, 0.14 + 0.22 * share), &sides);
}

const DjPartType collector_type = {
    .name = "collector",
    .label = N_("Collector"),
    .help = DJ_HELP("A tub, and a goal that is met when enough loose jewels have fallen into it."),
    .min_particles = N_CORNERS,
    .max_particles = N_CORNERS,
    DJ_PROPERTIES(properties),
    .flags = DJ_IS_GOAL | DJ_HIDES_PARTICLES,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .step = step,
    .is_pending = dj_never_pending,
    .paint = paint,
    .progress = progress,
    .distance = DJ_FOR_DESIGNERS(distance),
};

static const DjProperty options[] = {WIDTH_OPTION(1.2), HEIGHT_OPTION(0.5)};

static void make(DjLevel *level, const DjPart *chosen)
{
    double rim = dj_part_number(chosen, "width") / 2;
    double height = dj_part_number(chosen, "height");
    double foot = dj_max(rim - height / 4, rim / 2);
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
