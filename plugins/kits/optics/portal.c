/* The red portal wants sparks. A blue one must get none. */
#include "optics.h"
#include "sparks.h"

#define BLUE_PORTAL_COLOR 0x1f4fd0ffU

typedef struct {
    int n_sparks;
} Portal;

static const DjProperty red_properties[] = {
    RADIUS_PROPERTY(0.4),
    {.name = "sparks",
     .kind = DJ_INTEGER,
     .label = N_("Sparks"),
     .help = DJ_HELP("How many must go in."),
     .fallback = {.number = 100},
     .min = 1,
     .max = 1e9},
};

static const DjProperty blue_properties[] = {RADIUS_PROPERTY(0.4)};

static void check_red(DjActor self)
{
    if (!dj_actor_exists(dj_actor_first(self, emitter_type.name)))
        dj_actor_warn(self, N_("the level has no emitter to send it sparks"));
}

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(Portal));
}

/* A full portal stops counting. */
void portal_swallow(DjActor self)
{
    Portal *portal = dj_actor_state(self);
    bool is_red = dj_actor_type(self) == &red_portal_type;
    int limit = is_red ? (int)dj_actor_number(self, "sparks") : 1;

    if (portal->n_sparks == limit || ++portal->n_sparks < limit)
        return;
    if (is_red)
        dj_actor_emit(self, "portal-full", N_("Portal full"), DJ_RED, limit);
    else
        dj_actor_emit(self, "portal-struck", N_("Blue portal struck"), BLUE_PORTAL_COLOR, 1);
    dj_actor_decide(self, is_red ? DJ_WON : DJ_LOST);
}

static int n_sparks_in(DjActor self)
{
    const Portal *portal = dj_actor_state(self);

    return portal ? portal->n_sparks : 0;
}

static DjProgress progress(DjActor self)
{
    return (DjProgress){N_("Sparks"), n_sparks_in(self), dj_actor_number(self, "sparks")};
}

/* From the nearest spark to the rim, or from the nearest emitter while none is alight. A little
 * more counts for the sparks that are still wanted, so that only a full portal is at no distance.
 */
static double distance(DjActor self)
{
    const double empty_gap = 0.1;
    DjVec centre = dj_actor_position(self, 0);
    double lacking = 1 - n_sparks_in(self) / dj_actor_number(self, "sparks"), least = INFINITY;

    if (lacking <= 0)
        return 0;
    for (DjActor lamp = dj_actor_first(self, emitter_type.name); dj_actor_exists(lamp);
         lamp = dj_actor_next(lamp, emitter_type.name)) {
        const Emitter *emitter = dj_actor_state(lamp);

        least = dj_min(least, dj_vec_distance(dj_actor_position(lamp, 0), centre));
        for (int i = 0; i < emitter->capacity; i++)
            if (emitter->sparks[i].frames_left > 0)
                least = dj_min(least, dj_vec_distance(emitter->sparks[i].at, centre));
    }
    return dj_max(least - dj_actor_number(self, "radius"), 0) + empty_gap * lacking;
}

/* A disc grows inside the ring as the portal fills. */
static void paint_ring(DjPainter *painter, DjVec centre, double radius, DjColor color, double full)
{
    dj_paint_disc(
        painter, centre, radius,
        &(DjStyle){.stroke = color, .fill = dj_color_fade(color, 0.1), .pixels = 3, .glow = color});
    if (full > 0)
        dj_paint_disc(painter, centre, radius * sqrt(full),
                      &(DjStyle){.fill = color, .core = DJ_WHITE});
}

/* The two differ by a mark as well as by colour: a bull's-eye, and a cross. */
static void paint_red_at(DjPainter *painter, DjVec centre, double radius, double full)
{
    dj_paint_disc(painter, centre, 0.5 * radius, &(DjStyle){.stroke = DJ_RED, .pixels = 1.5});
    paint_ring(painter, centre, radius, DJ_RED, dj_max(full, 0.02));
}

static void paint_blue_at(DjPainter *painter, DjVec centre, double radius, bool is_struck)
{
    DjStyle pen = {.stroke = is_struck ? DJ_WHITE : BLUE_PORTAL_COLOR, .pixels = 2.5};

    paint_ring(painter, centre, radius, BLUE_PORTAL_COLOR, is_struck);
    for (int side = -1; side <= 1; side += 2) {
        DjVec arm = dj_vec_scale(dj_vec(1, side), 0.35 * radius);
        dj_paint_line(painter, dj_vec_sub(centre, arm), dj_vec_add(centre, arm), &pen);
    }
}

static void paint_red(DjActor self, DjPainter *painter)
{
    paint_red_at(painter, dj_actor_position(self, 0), dj_actor_number(self, "radius"),
                 n_sparks_in(self) / dj_actor_number(self, "sparks"));
}

static void paint_blue(DjActor self, DjPainter *painter)
{
    paint_blue_at(painter, dj_actor_position(self, 0), dj_actor_number(self, "radius"),
                  n_sparks_in(self) > 0);
}

static void red_icon(DjPainter *painter)
{
    paint_red_at(painter, dj_vec(0, 0), 10, 0);
}

static void blue_icon(DjPainter *painter)
{
    paint_blue_at(painter, dj_vec(0, 0), 10, false);
}

static const DjTool red_tools[] = {
    {.name = "red-portal",
     .label = N_("Red portal"),
     .hint = N_("Click where the sparks must go."),
     .order = 440,
     .icon = red_icon,
     .particle_presets = PEG_PRESETS},
};

static const DjTool blue_tools[] = {
    {.name = "blue-portal",
     .label = N_("Blue portal"),
     .hint = N_("Click where no spark may go."),
     .order = 450,
     .icon = blue_icon,
     .particle_presets = PEG_PRESETS},
};

const DjPartType red_portal_type = {
    .name = "red-portal",
    .label = N_("Red portal"),
    .help = DJ_HELP("A goal that is met once enough sparks have gone in."),
    .min_particles = 1,
    .max_particles = 1,
    DJ_PROPERTIES(red_properties),
    DJ_TOOLS(red_tools),
    .flags = DJ_IS_GOAL | DJ_HIDES_PARTICLES,
    .depth = DJ_DEPTH_BODY,
    .check = DJ_FOR_DESIGNERS(check_red),
    .build = build,
    .paint = paint_red,
    .progress = progress,
    .distance = DJ_FOR_DESIGNERS(distance),
};

const DjPartType blue_portal_type = {
    .name = "blue-portal",
    .label = N_("Blue portal"),
    .help = DJ_HELP("Loses the level if a single spark strikes it."),
    .min_particles = 1,
    .max_particles = 1,
    DJ_PROPERTIES(blue_properties),
    DJ_TOOLS(blue_tools),
    .flags = DJ_HIDES_PARTICLES,
    .depth = DJ_DEPTH_BODY,
    .build = build,
    .paint = paint_blue,
};
