/* The game's picture: the build or the run, with the marks that guide a player. */
#include "game/game-struct.h"
#include "shapes/shape-list.h"
#include "world/world-struct.h"

#define SELECTED_COLOR 0x1c8cee38U
#define HOVERED_COLOR 0x1c8cee20U
#define REFUSED_COLOR 0xf0442c38U

#define RING_METRES 0.22
/* Sizes in pixels. A badge stands clear of the hand that it belongs to. */
#define LEAST_RING 7.5
#define MOST_RING 11.0
#define BADGE_TEXT 14.0
#define BADGE_ABOVE_MOUSE 30.0
#define BADGE_ABOVE_FINGER 58.0

static void add_in_look(DjShapeList *list, const DjLevel *level, const DjInts *slots, DjLook look,
                        DjColor color)
{
    DjStage stage = dj_stage_for_level(level);

    if (slots->count == 0)
        return;
    list->look = look;
    list->look_color = color;
    dj_shape_list_add_parts(list, &stage, slots->items, slots->count);
    list->look = DJ_LOOK_NORMAL;
}

static void add_halo(DjShapeList *list, const DjLevel *level, int slot, DjColor color)
{
    if (slot >= DJ_FIRST_SLOT && dj_level_get(level, slot))
        add_in_look(list, level, &(DjInts){&slot, 1}, DJ_LOOK_HALO, color);
}

/* The player's parts that the draft adds or moves, and those that are on such particles. */
static DjInts find_changed(const DjBuild *build, const DjLevel *draft)
{
    DjInts slots = {0};

    for (int slot = build->first_slot - 1; (slot = dj_level_next(draft, slot)) >= 0;) {
        const DjPart *part = dj_level_get(draft, slot);
        bool is_changed = !dj_part_equal(part, dj_level_get(build->level, slot));

        for (int i = 0; i < dj_part_n_on(part) && !is_changed; i++) {
            int end = dj_end_slot(draft, part, i);
            is_changed = !dj_part_equal(dj_level_get(draft, end), dj_level_get(build->level, end));
        }
        if (is_changed)
            DJ_ARRAY_PUSH(slots) = slot;
    }
    return slots;
}

static double ring_radius(const DjLevel *level, int particle, double pixel)
{
    double radius = particle >= 0 ? dj_part_number(dj_level_get(level, particle), "radius") : 0;

    return dj_max(DJ_CLAMP(RING_METRES, LEAST_RING * pixel, MOST_RING * pixel), radius + 5 * pixel);
}

static void paint_anchors(const DjGame *game, DjPainter *painter)
{
    static const DjStyle ring = {.stroke = DJ_AMBER, .fill = 0xf5a62330, .pixels = 2};
    const DjLevel *level = game->build.level;
    DjValue anchors = dj_part_get(dj_game_rules(game), "anchors-ref");

    for (int i = 0; i < anchors.count; i++) {
        int slot = dj_level_find(level, anchors.refs[i]);
        if (slot >= 0 && dj_part_is_particle(dj_level_get(level, slot)))
            dj_paint_disc(painter, dj_particle_at(level, slot),
                          ring_radius(level, slot, dj_painter_pixel(painter)), &ring);
    }
}

static void paint_spot(const DjGame *game, DjPainter *painter, DjSpot spot, DjColor color)
{
    dj_paint_disc(painter, spot.at,
                  ring_radius(game->build.level, spot.particle, dj_painter_pixel(painter)),
                  &(DjStyle){.stroke = color, .fill = dj_color_fade(color, 0.15), .pixels = 2.5});
}

/* The points that have been gathered, with a dashed line on to the pointer until there is a part,
 * and a ring where a material ends. */
static void paint_gesture(const DjGame *game, DjPainter *painter)
{
    static const DjStyle guide = {.stroke = DJ_GREY, .pixels = 1.5, .flags = DJ_DASHED};
    const DjHand *hand = &game->hand;

    for (int i = 0; i < hand->spots.count; i++) {
        bool is_last = i + 1 == hand->spots.count;
        if (!game->draft.level && (!is_last || hand->is_over))
            dj_paint_line(painter, hand->spots.items[i].at,
                          is_last ? hand->spot.at : hand->spots.items[i + 1].at, &guide);
        if (is_last && isfinite(dj_tool_longest(dj_game_offer(game)->with)))
            dj_paint_disc(painter, hand->spots.items[i].at,
                          dj_tool_longest(dj_game_offer(game)->with), &guide);
        paint_spot(game, painter, hand->spots.items[i], DJ_BLUE);
    }
    if (hand->is_over &&
        (hand->spot.particle >= 0 || hand->spot.line >= 0 || hand->spot.plate >= 0))
        paint_spot(game, painter, hand->spot, game->draft.objection ? DJ_RED : DJ_GREEN);
}

/* What the part that is held adds to the cost. */
static void paint_price(const DjGame *game, DjPainter *painter, const DjCamera *camera)
{
    double added = dj_price_shown(game->draft.cost) - dj_price_shown(game->build.cost);

    if (!game->draft.level || added == 0 || !game->hand.is_over)
        return;

    DJ_AUTOFREE char *text = dj_text_printf("%s%g", added < 0 ? "−" : "+", fabs(added));
    double half = 0.3 * BADGE_TEXT * log10(10 * fabs(added));
    double above = dj_game_is_touched(game) ? BADGE_ABOVE_FINGER : BADGE_ABOVE_MOUSE;
    DjVec pixels = {
        DJ_CLAMP(game->hand.pixels.x, half + BADGE_TEXT, camera->width - half - BADGE_TEXT),
        dj_max(game->hand.pixels.y - above, BADGE_TEXT)};
    DjVec at = dj_camera_to_world(camera, pixels), aside = {half / camera->scale, 0};

    dj_paint_line(painter, dj_vec_sub(at, aside), dj_vec_add(at, aside),
                  &(DjStyle){.stroke = game->draft.objection ? DJ_RED : DJ_INK,
                             .width = 1.7 * BADGE_TEXT / camera->scale});
    dj_paint_text(painter, at, dj_vec(0.5, 0.5), text, BADGE_TEXT, DJ_WHITE);
}

static void add_halos(const DjGame *game, DjShapeList *list, const DjLevel *level)
{
    const DjGameOffer *offer = dj_game_offer(game);
    const DjHand *hand = &game->hand;

    if (offer && offer->kind == DJ_OFFER_ERASE && hand->target >= 0) {
        DJ_AUTOFREE DjInts doomed =
            dj_build_group_of(game->build.level, game->build.first_slot, hand->target);
        add_in_look(list, level, &doomed, DJ_LOOK_HALO, REFUSED_COLOR);
    } else if (hand->target != game->build.selected) {
        add_halo(list, level, hand->target, HOVERED_COLOR);
    }
    if (hand->is_over)
        add_halo(list, level, DJ_MAX(hand->spot.line, hand->spot.plate), HOVERED_COLOR);
    if (!game->draft.objection)
        add_halo(list, level, game->build.selected, SELECTED_COLOR);
}

/* Marks lie over the scene, and keep their size however far the camera has drawn back. */
static DjPainter *begin_marks(DjShapeList *list)
{
    list->finesse = 1;
    list->added_flags = DJ_OVERLAY;
    return dj_shape_list_painter(list, DJ_DEPTH_FRONT);
}

static void add_build(DjGame *game, DjShapeList *list)
{
    const DjLevel *level = game->draft.level ? game->draft.level : game->build.level;
    DJ_AUTOFREE DjInts refused =
        game->draft.objection ? find_changed(&game->build, level) : (DjInts){0};

    list->added_flags = DJ_OVERLAY;
    dj_game_paint_aids(game, dj_shape_list_painter(list, DJ_DEPTH_AREA));
    add_halos(game, list, level);
    add_in_look(list, level, &refused, DJ_LOOK_HALO, REFUSED_COLOR);
    list->added_flags = 0;
    dj_shape_list_add_level(list, level);
    add_in_look(list, level, &refused, DJ_LOOK_SILHOUETTE, DJ_RED);

    DjPainter *painter = begin_marks(list);
    if (dj_game_offer(game))
        paint_anchors(game, painter);
    paint_gesture(game, painter);
    paint_price(game, painter, &list->camera);
}

/* With no particles there is nothing to blend, and the latest frame follows the hand soonest. */
static void add_run(const DjGameRun *run, DjShapeList *list)
{
    DJ_AUTO(DjFrame) frame = run->world->table->particles.count > 0 && !run->is_broken_down
                                 ? dj_frame_blend(run->previous, run->latest, dj_max(run->owed, 0))
                                 : dj_frame_ref(run->latest);

    dj_shape_list_add_frame(list, frame);
}

void dj_game_draw(DjGame *game, DjShapeList *list, unsigned flags)
{
    const DjGameView *view = &game->view;
    DjCamera camera = dj_game_camera(game);

    dj_shape_list_begin(list, &camera, flags);
    if (game->phase == DJ_PHASE_MAP)
        return;
    if (game->run.world)
        add_run(&game->run, list);
    else
        add_build(game, list);

    DjPainter *painter = begin_marks(list);
    if (dj_game_is_demonstrating(game))
        dj_game_paint_demonstration(game, painter);
    dj_effects_paint(&game->effects, list,
                     view->has_counter ? view->counter : dj_vec(view->width / 2.0, 0));
}
