/* A hand that shows a new player the gesture in the rules' `demo`. */
#include "game/game-struct.h"
#include "shapes/painter.h"

/* Seconds. The hand comes in and presses, travels, then lets go and fades. */
#define ARRIVING 0.7
#define DRAGGING 1.4
#define EACH_TAP 0.9
#define LEAVING 1.2
#define HAND_PIXELS 1.5 /* To a unit of its outline. */

static DjValue points_of(const DjGame *game)
{
    return dj_part_get(dj_game_rules(game), "demo");
}

bool dj_game_is_demonstrating(const DjGame *game)
{
    bool is_untouched = game->is_by_hand
                            ? game->phase == DJ_PHASE_RUNNING && game->input.count == 0
                            : game->phase == DJ_PHASE_BUILDING && !dj_game_has_parts(game);

    return is_untouched && points_of(game).count > 0 && !game->is_replay &&
           !dj_game_level_save(game)->is_won && game->hand.use == DJ_HAND_FREE &&
           game->hand.spots.count == 0;
}

static bool is_tapped(const DjGame *game)
{
    const DjGameOffer *offer =
        dj_game_find_offer(game, dj_part_text(dj_game_rules(game), "demo-tool"));

    if (!offer && game->offers.count > 0)
        offer = game->offers.items;
    if (!offer || !offer->with.tool)
        return offer || points_of(game).count == 1;

    DjMethod method = dj_tool_method(offer->with.type, offer->with.tool);
    return method == DJ_BY_CLICK || method == DJ_BY_ATTACHING ||
           (method == DJ_BY_POINTS && points_of(game).count != 2);
}

/* The fingertip is at `at`. `lift` is 0 when it presses, and 1 when it is clear. */
static void paint_hand(DjPainter *painter, DjVec at, double lift, double opacity)
{
    static const DjVec outline[] = {
        {0, 1},      {2, 0.2},    {3, -2},     {3, -11},       {5, -9.6},   {7.4, -10},
        {8.6, -12},  {10.8, -11}, {13, -11.8}, {14, -13.8},    {16, -13.2}, {18, -14.2},
        {19, -16.5}, {19, -25},   {18, -29},   {16, -33},      {16, -36},   {1, -36},
        {0.6, -33},  {-3, -29},   {-10, -20},  {-10.4, -17.6}, {-8.6, -16}, {-6.2, -16.6},
        {-3, -20},   {-3, -2},    {-2, 0.2},
    };
    double pixel = dj_painter_pixel(painter), unit = HAND_PIXELS * (1 + 0.15 * lift) * pixel;
    DjVec tip = dj_vec_add_scaled(at, dj_vec(8, -12), lift * pixel);
    DjVec points[DJ_COUNT(outline)];

    for (int i = 0; i < DJ_COUNT(outline); i++)
        points[i] = dj_vec_add_scaled(tip, dj_vec_turn(outline[i], 18 * DJ_DEGREE), unit);
    dj_paint_disc(painter, at, 15 * pixel,
                  &(DjStyle){.fill = dj_color_fade(DJ_BLUE, 0.3 * (1 - lift) * opacity)});
    dj_paint_polygon(painter, points, DJ_COUNT(points),
                     &(DjStyle){.stroke = dj_color_fade(DJ_INK, opacity),
                                .fill = dj_color_fade(DJ_WHITE, opacity),
                                .pixels = 2});
}

static double ease(double share)
{
    return share * share * (3 - 2 * share);
}

/* Marks the first `count` points, and for a drag the line through them to `end`. */
static void paint_marks(DjPainter *painter, const DjVec *points, int count, DjVec end, bool taps,
                        double opacity)
{
    DjStyle line = {.stroke = dj_color_fade(DJ_BLUE, 0.7 * opacity), .pixels = 4};
    DjStyle ring = {.stroke = line.stroke, .pixels = 2.5};

    for (int i = 0; i < (taps ? count : 1); i++)
        dj_paint_disc(painter, points[i], 9 * dj_painter_pixel(painter), &ring);
    for (int i = 0; !taps && i < count; i++)
        dj_paint_line(painter, points[i], i + 1 < count ? points[i + 1] : end, &line);
}

void dj_game_paint_demonstration(const DjGame *game, DjPainter *painter)
{
    DjValue demo = points_of(game);
    bool taps = is_tapped(game);
    double travelling = taps ? EACH_TAP * (demo.count - 1) : DRAGGING;
    double time = game->effects.is_reduced ? ARRIVING + travelling
                                           : fmod(game->clock, ARRIVING + travelling + LEAVING);
    double share = travelling > 0 ? dj_clamp_unit((time - ARRIVING) / travelling) : 0;
    double place = (taps ? share : ease(share)) * (demo.count - 1);
    int index = (int)place;
    double along = taps ? ease(place - index) : place - index;
    DjVec at =
        dj_vec_lerp(demo.points[index], demo.points[DJ_MIN(index + 1, demo.count - 1)], along);
    double leaving = dj_clamp_unit((time - ARRIVING - travelling) / LEAVING);
    double lift = dj_max(
        dj_max(dj_clamp_unit(2.5 * (0.8 - time / ARRIVING)), dj_clamp_unit(4 * leaving - 0.6)),
        taps ? dj_clamp_unit(8 * along * (1 - along)) : 0);
    double opacity = dj_min(dj_clamp_unit(3 * time / ARRIVING), dj_clamp_unit(3 - 3 * leaving));

    if (time >= 0.8 * ARRIVING)
        paint_marks(painter, demo.points, index + 1, at, taps, opacity);
    paint_hand(painter, at, lift, opacity);
}
