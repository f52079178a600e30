#include "game/effects.h"

#include "world/world-struct.h"

enum { MOST_MOTES = 400, N_SPARKLES = 12, N_CONFETTI = 110 };

#define ARRIVAL 0.75 /* The share of a flight's life after which it is a ring at the counter. */

static double between(DjEffects *effects, double low, double high)
{
    return low + (high - low) * dj_random_next(&effects->random);
}

static void add(DjEffects *effects, DjMote mote)
{
    if (!effects->is_reduced && effects->motes.count < MOST_MOTES)
        DJ_ARRAY_PUSH(effects->motes) = mote;
}

static DjVec heading(double radians, double length)
{
    return dj_vec(length * dj_cos(radians), length * dj_sin(radians));
}

void dj_effects_sparkle(DjEffects *effects, DjVec at, DjColor color)
{
    for (int i = 0; i < N_SPARKLES; i++) {
        double angle = 2 * DJ_PI * (i + between(effects, 0, 1)) / N_SPARKLES;
        double speed = between(effects, 110, 300);
        double size = between(effects, 5, 10);

        add(effects, (DjMote){DJ_MOTE_SPARKLE, at, heading(angle, speed), i % 3 ? color : DJ_AMBER,
                              size, angle, 0, between(effects, 0.45, 0.8)});
    }
}

void dj_effects_ring(DjEffects *effects, DjVec at, DjColor color)
{
    add(effects, (DjMote){DJ_MOTE_RING, at, .color = color, .size = 30, .life = 0.4});
}

void dj_effects_fly(DjEffects *effects, DjVec at, DjColor color, double size)
{
    add(effects, (DjMote){DJ_MOTE_FLIGHT, at, dj_vec(between(effects, -110, 110), -150), color,
                          11 * size, .life = 1.1});
}

/* From both lower corners, in the colours of jewels. */
void dj_effects_celebrate(DjEffects *effects)
{
    static const DjColor colors[] = {0xe8304fff, DJ_AMBER, DJ_GREEN, DJ_BLUE, 0x8f4fe0ff};

    for (int i = 0; i < N_CONFETTI; i++) {
        double across = between(effects, 0.1, 1.25) * (i % 2 ? -1 : 1);
        DjMote mote = {DJ_MOTE_CONFETTI, dj_vec(i % 2, 1),
                       dj_vec(across, between(effects, -2.7, -1.1)), colors[i % DJ_COUNT(colors)]};

        mote.size = between(effects, 4, 8);
        mote.turn = between(effects, -9, 9);
        mote.age = between(effects, -0.3, 0);
        mote.life = between(effects, 1.8, 2.8);
        add(effects, mote);
    }
}

void dj_effects_advance(DjEffects *effects, double seconds)
{
    int kept = 0;

    DJ_ARRAY_EACH(mote, effects->motes) {
        mote->age += seconds;
        if (mote->age < mote->life)
            effects->motes.items[kept++] = *mote;
    }
    effects->motes.count = kept;
}

typedef struct {
    DjPainter *painter;
    const DjCamera *camera;
} Page;

/* `outline` is in units of `size` pixels, y down, and is turned and then squeezed in x. */
static void paint_figure(Page page, const DjVec *outline, int count, DjVec at, DjVec size,
                         double turn, const DjStyle *style)
{
    DjVec points[8];

    for (int i = 0; i < count; i++) {
        DjVec corner = dj_vec_turn(dj_vec(outline[i].x * size.x, outline[i].y * size.y), turn);
        points[i] = dj_camera_to_world(page.camera, dj_vec_add(at, corner));
    }
    dj_paint_polygon(page.painter, points, count, style);
}

static void paint_star(Page page, DjVec at, double size, double turn, DjColor color)
{
    static const DjVec star[] = {{0, -1}, {0.26, -0.26}, {1, 0},  {0.26, 0.26},
                                 {0, 1},  {-0.26, 0.26}, {-1, 0}, {-0.26, -0.26}};

    paint_figure(page, star, DJ_COUNT(star), at, dj_vec(size, size), turn,
                 &(DjStyle){.fill = color});
}

static void paint_gem(Page page, DjVec at, DjVec size, double turn, DjColor color)
{
    static const DjVec gem[] = {{-1, -0.3}, {-0.55, -0.85}, {0.55, -0.85}, {1, -0.3}, {0, 1}};

    paint_figure(page, gem, DJ_COUNT(gem), at, size, turn, &(DjStyle){.fill = color});
    paint_figure(page, gem, DJ_COUNT(gem) - 1, at, size, turn,
                 &(DjStyle){.fill = dj_color_fade(DJ_WHITE, 0.3 * (color & 0xff) / 0xff)});
}

static void paint_ring(Page page, DjVec at, double size, double share, DjColor color)
{
    double rest = 1 - share;

    dj_paint_disc(page.painter, dj_camera_to_world(page.camera, at),
                  size * (1 - 0.8 * rest * rest) / page.camera->scale,
                  &(DjStyle){.stroke = dj_color_fade(color, rest), .pixels = 1 + 3 * rest});
}

/* Along a parabola that leaves with the mote's velocity, slowly at first. */
static DjVec flight_path(const DjMote *mote, DjVec from, DjVec to, double share)
{
    double along = share * share * (3 - 2 * share);
    DjVec corner = dj_vec_add(from, mote->velocity);

    return dj_vec_lerp(dj_vec_lerp(from, corner, along), dj_vec_lerp(corner, to, along), along);
}

static void paint_flight(Page page, const DjMote *mote, DjVec from, DjVec to)
{
    double share = mote->age / mote->life / ARRIVAL;

    if (share >= 1) {
        paint_ring(page, to, 2.5 * mote->size, (share - 1) * ARRIVAL / (1 - ARRIVAL), mote->color);
        return;
    }
    for (int i = 4; i > 0; i--)
        if (share > 0.04 * i)
            paint_star(page, flight_path(mote, from, to, share - 0.04 * i),
                       mote->size * (0.7 - 0.11 * i), 5 * share + i,
                       dj_color_fade(mote->color, 0.8 - 0.15 * i));

    double size = mote->size * (0.7 + 2.4 * share * (1 - share));
    paint_gem(page, flight_path(mote, from, to, share), dj_vec(size, size), 0, mote->color);
}

/* The time for which it would have to keep its first speed, to go as far as it does under drag. */
static double coasted(double age, double drag)
{
    return (1 - exp(-drag * age)) / drag;
}

static void paint_confetti(Page page, const DjMote *mote)
{
    const double drag = 2.4, sinking = 0.36; /* Per second, and pictures a second. */
    double time = coasted(mote->age, drag), spin = mote->turn * mote->age;
    DjVec share = dj_vec_add_scaled(mote->from, mote->velocity, time);

    share.y += sinking * (mote->age - time);
    paint_gem(page, dj_vec(share.x * page.camera->width, share.y * page.camera->height),
              dj_vec(mote->size * dj_cos(1.3 * spin), mote->size), spin / 2,
              dj_color_fade(mote->color, dj_min(2 * (mote->life - mote->age), 1)));
}

void dj_effects_paint(const DjEffects *effects, DjShapeList *list, DjVec counter)
{
    Page page = {dj_shape_list_painter(list, DJ_DEPTH_FRONT), dj_shape_list_camera(list)};

    DJ_ARRAY_EACH(mote, effects->motes) {
        DjVec from = dj_camera_to_pixels(page.camera, mote->from);
        double share = mote->age / mote->life;

        if (mote->age < 0)
            continue;
        if (mote->kind == DJ_MOTE_SPARKLE)
            paint_star(page, dj_vec_add_scaled(from, mote->velocity, coasted(mote->age, 4.5)),
                       mote->size * (1 - share * share), mote->turn + 3 * share, mote->color);
        else if (mote->kind == DJ_MOTE_RING)
            paint_ring(page, from, mote->size, share, mote->color);
        else if (mote->kind == DJ_MOTE_FLIGHT)
            paint_flight(page, mote, from, counter);
        else
            paint_confetti(page, mote);
    }
}
