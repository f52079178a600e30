/* The icons of a player's tools. */
#include "game/game-struct.h"
#include "shapes/shape-list.h"
#include "world/calls.h"

static void tint(DjColor *color, DjColor with)
{
    if ((*color | 0xffU) != DJ_WHITE)
        *color = (with & ~0xffU) | dj_color_alpha(*color);
}

static void tint_icon(DjShapeList *list, const DjPart *material)
{
    DjColor color = dj_part_color(material, "fill-color");

    if (!dj_part_is_set(material, "fill-color") || (color | 0xffU) == DJ_WHITE)
        color = dj_part_color(material, "outline-color");
    for (int i = 0; dj_color_alpha(color) && i < DJ_N_DEPTHS; i++)
        DJ_ARRAY_EACH(shape, list->layers[i]) {
            tint(&shape->stroke, color);
            tint(&shape->fill, color);
            tint(&shape->glow, color);
        }
}

/* Players are not shown the pattern itself, so this draws a copy. It is fitted by what they
 * see of it, and not by the ring of a magnet or the marks of wires that may lie far off. */
static void draw_copy(DjShapeList *list, const DjLevel *bare, const DjPart *allow)
{
    DJ_AUTO(DjLevel) level = dj_level_copy(bare);
    DJ_AUTOFREE DjInts slots = {0};
    DjStage stage = dj_stage_for_level(level);
    DjBox box = dj_box_empty();

    dj_copy_place(level, allow, dj_vec(0, 0));
    for (int slot = dj_level_n_slots(bare); slot < dj_level_n_slots(level); slot++) {
        DJ_ARRAY_PUSH(slots) = slot;
        box = dj_box_union(box, dj_actor_scene_bounds((DjActor){&stage, slot}, false));
    }

    DjCamera camera = dj_camera_fit(box, DJ_ICON_SIZE, DJ_ICON_SIZE);
    dj_shape_list_begin(list, &camera, DJ_RENDER_VECTOR);
    dj_shape_list_add_parts(list, &stage, slots.items, slots.count);
}

void dj_game_draw_tool(const DjGame *game, int index, DjShapeList *list)
{
    DJ_REQUIRE(index >= 0 && index < game->offers.count);

    const DjGameOffer *offer = &game->offers.items[index];
    if (offer->allow && dj_part_is_set(offer->allow, "pattern-ref")) {
        draw_copy(list, game->build.bare, offer->allow);
        return;
    }
    DJ_CALL_ICON(dj_level_registry(game->build.bare), offer->status.icon, offer->status.name,
                 dj_shape_list_set_icon(list, offer->status.icon, DJ_INK));
    if (offer->with.material)
        tint_icon(list, offer->with.material);
}
