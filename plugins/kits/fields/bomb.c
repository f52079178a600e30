/* A bomb goes off once. Each solid shape in its range gets the impulse
 *
 *     J = blast w (1 - d / range)
 *
 * away from it, at the shape's nearest point, which is d away. w is the shape's width across that
 * direction. What lies behind a fixed wall or scenery gets nothing. */

#include "fields.h"

#define FLASH_FRAMES 24

typedef struct {
    DjVec flash_at;
    enum { BOMB_WAITING, BOMB_LIT, BOMB_SPENT } phase;
    int frames;       /* Of fuse still to burn; then of flash still to show. */
    int64_t is_alone; /* Its particle is nothing but the bomb, and so goes with it. */
} Bomb;

static const DjProperty properties[] = {
    {.name = "blast",
     .kind = DJ_NUMBER,
     .label = N_("Blast"),
     .help = DJ_HELP("The impulse on each metre of a thing’s width, right beside it."),
     .unit = "N·s/m",
     .fallback = {.number = 60},
     .max = 1e9},
    {.name = "range",
     .kind = DJ_NUMBER,
     .label = N_("Range"),
     .help = DJ_HELP("The distance at which the blast has faded to nothing."),
     .unit = "m",
     .fallback = {.number = 2},
     .max = 1e6,
     .flags = DJ_LENGTH | DJ_ABOVE_MIN},
    {.name = "fuse",
     .kind = DJ_NUMBER,
     .label = N_("Fuse"),
     .help = DJ_HELP("How long after it is started it goes off."),
     .unit = "s",
     .max = 3600},
    {.name = "shock",
     .kind = DJ_NUMBER,
     .label = N_("Shock"),
     .help = DJ_HELP("A touch with this much impulse sets it off at once, even while it waits."),
     .unit = "N·s",
     .fallback = {.number = INFINITY},
     .max = 1e12,
     .absent = N_("Never")},
    WAITS_PROPERTY,
};

/* What is struck in its stead: its particle, or the body of which that is a point. */
static DjActor casing_of(DjActor self)
{
    return thing_of(dj_actor_particle(self, 0));
}

static void build(DjActor self)
{
    Bomb *bomb = dj_actor_reserve_state(self, sizeof *bomb);
    DjActor particle = dj_actor_particle(self, 0);

    bomb->phase = dj_actor_flag(self, "waits") ? BOMB_WAITING : BOMB_LIT;
    bomb->frames = (int)round(dj_actor_number(self, "fuse") * DJ_FRAME_RATE);
    bomb->is_alone = casing_of(self).slot == particle.slot &&
                     dj_actor_first_on(particle).slot == self.slot &&
                     !dj_actor_exists(dj_actor_next_on(self, particle));
    if (isfinite(dj_actor_number(self, "shock")))
        dj_actor_watch(casing_of(self));
}

/* Scenery that the bomb is set in shelters nothing. */
static bool shelters(const Outline *shelter, DjVec from, DjVec to)
{
    const DjVec *corners = shelter->corners;

    if (dj_polygon_distance(corners, shelter->count, from) <= shelter->radius)
        return false;
    for (int i = 0; i < shelter->count; i++)
        if (dj_segments_cross(corners[i], corners[(i + 1) % shelter->count], from, to))
            return true;
    return dj_vec_distance(dj_segment_nearest(from, to, *corners), *corners) < shelter->radius;
}

static bool is_sheltered(DjActor self, const DjInts *fixed, DjVec from, DjVec to)
{
    Outline shelter;

    DJ_ARRAY_EACH(slot, *fixed) {
        outline_of(dj_actor_in_slot(self, *slot), &shelter);
        if (shelters(&shelter, from, to))
            return true;
    }
    return false;
}

static double width_across(const Outline *outline, DjVec direction)
{
    double low = INFINITY, high = -INFINITY;

    for (int i = 0; i < outline->count; i++) {
        low = dj_min(low, dj_vec_cross(direction, outline->corners[i]));
        high = dj_max(high, dj_vec_cross(direction, outline->corners[i]));
    }
    return high - low + 2 * outline->radius;
}

/* A rod or the like shares its impulse among its particles. */
static void strike(DjActor self, DjActor part, const DjInts *fixed)
{
    DjVec from = dj_actor_position(self, 0);
    double range = dj_actor_number(self, "range");
    Outline outline;

    outline_of(part, &outline);

    double gap = dj_polygon_distance(outline.corners, outline.count, from);
    DjVec nearest = gap > SAME_SPOT ? dj_polygon_nearest(outline.corners, outline.count, from)
                                    : dj_polygon_centroid(outline.corners, outline.count);
    double distance = dj_max(gap - outline.radius, 0);

    if (distance >= range || dj_vec_distance(from, nearest) < SAME_SPOT ||
        is_sheltered(self, fixed, from, nearest))
        return;

    DjVec away = dj_vec_unit(dj_vec_sub(nearest, from));
    double impulse = dj_actor_number(self, "blast") *
                     dj_min(width_across(&outline, away), 2 * range) * (1 - distance / range);
    DjVec force = dj_vec_scale(away, impulse * DJ_FRAME_RATE / n_places(part));

    if (dj_actor_is_plate(part))
        dj_actor_apply_force(part, force, nearest);
    else
        for (int i = 0; i < outline.count; i++)
            dj_actor_apply_force(dj_actor_particle(part, i), force, outline.corners[i]);
}

static void go_off(DjActor self, Bomb *bomb)
{
    DjVec at = dj_actor_position(self, 0);
    DJ_AUTOFREE DjInts fixed = {0};
    DJ_AUTOFREE DjInts loose = {0};
    int count;
    const int *found =
        dj_actor_find_in(self, dj_box_grow(dj_box(at, at), dj_actor_number(self, "range")), &count);

    for (int i = 0; i < count; i++) {
        DjActor part = dj_actor_in_slot(self, found[i]);

        if (!is_obstacle(part))
            continue;
        if (!is_fixed_throughout(part))
            DJ_ARRAY_PUSH(loose) = part.slot;
        else if (dj_actor_n_particles(part) > 1)
            DJ_ARRAY_PUSH(fixed) = part.slot;
    }
    DJ_ARRAY_EACH(slot, loose)
        strike(self, dj_actor_in_slot(self, *slot), &fixed);
    *bomb = (Bomb){at, BOMB_SPENT, FLASH_FRAMES, bomb->is_alone};
    if (bomb->is_alone)
        dj_actor_set_solid(dj_actor_particle(self, 0), false);
    dj_actor_set_output(self, 1);
    dj_actor_emit(self, "bomb", N_("Bomb went off"), DJ_RED, 0);
}

static bool is_shocked(DjActor self)
{
    double shock = dj_actor_number(self, "shock");
    DjTouch touch;

    for (int cursor = 0; isfinite(shock) && dj_actor_next_touch(casing_of(self), &cursor, &touch);)
        if (touch.impulse >= shock)
            return true;
    return false;
}

static void step(DjActor self)
{
    Bomb *bomb = dj_actor_state(self);

    if (bomb->phase == BOMB_SPENT) {
        if (bomb->frames > 0 && --bomb->frames == 0 && bomb->is_alone)
            dj_actor_remove(dj_actor_particle(self, 0));
    } else if (is_working(self) &&
               ((bomb->phase == BOMB_LIT && bomb->frames-- == 0) || is_shocked(self))) {
        go_off(self, bomb);
    }
}

static void light(DjActor self)
{
    Bomb *bomb = dj_actor_state(self);

    if (bomb->phase == BOMB_WAITING)
        bomb->phase = BOMB_LIT;
}

static bool is_pending(DjActor self)
{
    const Bomb *bomb = dj_actor_state(self);

    return is_working(self) &&
           (bomb->phase == BOMB_LIT || (bomb->phase == BOMB_SPENT && bomb->frames > 0));
}

/* One that has yet to take its particle away stays, with no blast left, in order to do that. */
static bool take_pose(DjActor self, DjPart *posed)
{
    const Bomb *bomb = dj_actor_state(self);

    if (bomb->phase == BOMB_SPENT && bomb->is_alone) {
        dj_part_set_number(posed, "blast", 0);
        dj_part_unset(posed, "fuse");
        dj_part_unset(posed, "waits");
        return true;
    }
    if (bomb->phase == BOMB_LIT) {
        dj_part_set_flag(posed, "waits", false);
        dj_part_set_number(posed, "fuse", (double)bomb->frames / DJ_FRAME_RATE);
    }
    return bomb->phase != BOMB_SPENT && !dj_actor_is_broken(self);
}

static void paint_star(DjPainter *painter, DjVec at, double radius, double angle, DjColor color)
{
    DjVec corners[18];

    for (int i = 0; i < DJ_COUNT(corners); i++)
        corners[i] = dj_vec_add(at, dj_vec_turn(dj_vec(i % 2 ? radius / 2 : radius, 0),
                                                angle + 2 * DJ_PI * i / DJ_COUNT(corners)));
    dj_paint_polygon(painter, corners, DJ_COUNT(corners),
                     &(DjStyle){.fill = color, .glow = color, .flags = DJ_DECORATION});
}

/* `age` runs from 0 to 1. */
static void paint_flash(DjPainter *painter, DjVec at, double range, double age)
{
    double radius = range * sqrt(age);

    dj_paint_disc(painter, at, radius,
                  &(DjStyle){.stroke = dj_color_fade(DJ_RED, 0.7 * (1 - age)),
                             .fill = dj_color_fade(DJ_AMBER, 0.25 * (1 - age)),
                             .pixels = 3,
                             .flags = DJ_DECORATION});
    paint_star(painter, at, 0.55 * radius, 0, dj_color_fade(DJ_AMBER, 1 - age));
}

/* `fuse` is the share of its fuse that is left. */
static void paint_fused(DjPainter *painter, DjVec at, double radius, double fuse, bool is_lit,
                        double time)
{
    DjVec neck = dj_vec_add_scaled(at, dj_vec(0.5, 0.85), radius);
    DjVec tip = dj_vec_add_scaled(neck, dj_vec(0.7, 0.6), radius * (0.25 + 0.75 * fuse));

    dj_paint_line(painter, neck, tip, &(DjStyle){.stroke = cord_pen.stroke, .pixels = 2});
    dj_paint_line(painter, at, neck, &(DjStyle){.stroke = DJ_INK, .width = 0.5 * radius});
    dj_paint_disc(painter, at, radius, &ink_fill);
    dj_paint_arc(painter, at, 0.6 * radius, 1.9, 1,
                 &(DjStyle){.stroke = DJ_WHITE, .width = 0.16 * radius, .flags = DJ_DECORATION});
    if (is_lit)
        paint_star(painter, tip, 0.45 * radius, 20 * time, DJ_AMBER);
}

static void paint_mine(DjPainter *painter, DjVec at, double radius)
{
    for (int i = 0; i < 4; i++) {
        DjVec horn = dj_vec_turn(dj_vec(1.3 * radius, 0), i * DJ_PI / 4);

        dj_paint_line(painter, dj_vec_sub(at, horn), dj_vec_add(at, horn),
                      &(DjStyle){.stroke = DJ_INK, .width = 0.3 * radius});
    }
    dj_paint_disc(painter, at, radius, &ink_fill);
    dj_paint_disc(painter, at, 0.35 * radius, &(DjStyle){.fill = DJ_RED});
}

static void paint(DjActor self, DjPainter *painter)
{
    const Bomb *bomb = dj_actor_state(self);
    DjVec at = dj_actor_position(self, 0);
    double radius = dj_max(dj_actor_number(dj_actor_particle(self, 0), "radius"), 0.1);
    double range = dj_actor_number(self, "range");
    double fuse = dj_actor_number(self, "fuse") * DJ_FRAME_RATE;
    DjStyle ring = guide_pen;

    if (bomb && bomb->phase == BOMB_SPENT) {
        if (bomb->frames > 0)
            paint_flash(painter, bomb->flash_at, range, 1 - (bomb->frames - 1.0) / FLASH_FRAMES);
        return;
    }
    ring.flags |= DJ_OVERLAY;
    if (!dj_actor_is_running(self))
        dj_paint_disc(painter, at, range, &ring);
    if (isfinite(dj_actor_number(self, "shock")))
        paint_mine(painter, at, radius);
    else
        paint_fused(painter, at, radius, bomb && fuse > 0 ? dj_min(bomb->frames / fuse, 1) : 1,
                    bomb ? bomb->phase == BOMB_LIT : !dj_actor_flag(self, "waits"),
                    dj_actor_time(self));
}

static void bomb_icon(DjPainter *painter)
{
    paint_fused(painter, dj_vec(-3, -4), 8.5, 1, true, 0);
}

static void mine_icon(DjPainter *painter)
{
    paint_mine(painter, dj_vec(0, 0), 8.5);
}

static const DjTool tools[] = {
    {.name = "bomb",
     .label = N_("Bomb"),
     .hint = N_("Click to place a bomb that goes off when its fuse has burnt down."),
     .order = 258,
     .gesture = DJ_GESTURE_CLICK,
     .icon = bomb_icon,
     .presets = "fuse=2",
     .particle_presets = "radius=0.15"},
    {.name = "mine",
     .label = N_("Mine"),
     .hint = N_("Click to place a bomb that stays where it is until something strikes it."),
     .order = 260,
     .gesture = DJ_GESTURE_CLICK,
     .icon = mine_icon,
     .presets = "waits=true;shock=0.5",
     .particle_presets = "radius=0.15;fixed=true"},
};

const DjPartType bomb_type = {
    .name = "bomb",
    .label = N_("Bomb"),
    .help = DJ_HELP("Goes off once, and throws things away from it: the wider and nearer, the "
                    "harder."),
    .min_particles = 1,
    .max_particles = 1,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES | DJ_HAS_OUTPUT,
    .depth = DJ_DEPTH_FRONT,
    .build = build,
    .step = step,
    .start = light,
    .is_pending = is_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
};
