/* One click makes a particle, a part on one particle, or a part on none. */
#include "edit/edit.h"
#include "edit/organise.h"
#include "editor/canvas/making.h"
#include "editor/canvas/tools.h"

/* The topmost part under the pointer that something can sit in, or -1. */
static int find_host(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);

    for (guint i = 0; i < hits->len; i++) {
        int slot = g_array_index(hits, int, i);
        const DjPart *part = dj_level_get(board->level, slot);
        if (dj_part_n_on(part) > 0 && dj_part_type(part) != board->offer->type)
            return slot;
    }
    return -1;
}

static void move(DjBoard *board)
{
    const DjOffer *offer = board->offer;

    board->hovered = offer->tool->host ? find_host(board) : -1;
    if (board->hovered >= 0)
        board->spot = (DjSpot){dj_snap_to_pixel(board, board->pointer.at), -1, -1};
    else
        board->spot = dj_snap(board, board->pointer.at,
                              (DjSnapRequest){.no_particles = offer->tool->host != NULL});
    dj_making_preview(board, &dj_click_tool);
}

/* On a particle that is there already, a tool for particles only sets its presets. */
static void make_particle(DjBoard *board, DjLevel *level)
{
    int slot = dj_make_particle(board, level, board->spot, false);
    g_autoptr(DjPart) particle = dj_part_copy(dj_level_get(level, slot));

    dj_tool_apply_presets(particle, board->offer->tool->particle_presets);
    dj_tool_apply_presets(particle, board->offer->tool->presets);
    if (!dj_part_equal(particle, dj_level_get(level, slot)))
        dj_level_put(level, slot, g_steal_pointer(&particle));
}

static void set_host(DjBoard *board, DjLevel *level, DjPart *part)
{
    const DjPart *host = dj_level_get(level, board->hovered);

    dj_part_set(part, board->offer->tool->host,
                (DjValue){.refs = DJ_ON(dj_part_id(host)), .count = 1});
}

/* So that a jewel is selected, copied and deleted with the ragdoll that it is set in. */
static void join_hosts_group(DjBoard *board, DjLevel *level, int slot, int particle)
{
    const int slots[] = {particle, slot};

    dj_collection_assign(level, DJ_GROUP,
                         dj_part_text(dj_level_get(level, board->hovered), DJ_GROUP), slots,
                         DJ_COUNT(slots));
}

static void make(DjBoard *board, DjLevel *level)
{
    const DjOffer *offer = board->offer;

    if (dj_offer_makes_particles(board->offer)) {
        make_particle(board, level);
        return;
    }

    int count = MIN(offer->type->max_particles, 1);
    int particle = count ? dj_make_particle(board, level, board->spot, true) : -1;
    g_autoptr(DjPart) part = dj_tool_new_part(level, offer->type, offer->tool, &particle, count);
    const DjProperty *asset = dj_offer_asset(offer);

    if (asset && !board->file)
        return;
    if (asset)
        dj_part_set_text(part, asset->name, board->file);
    if (board->hovered >= 0)
        set_host(board, level, part);
    int slot = dj_make_unless_twin(board, level, g_steal_pointer(&part));
    if (board->hovered >= 0 && count > 0 && slot >= 0 && !board->first_slot)
        join_hosts_group(board, level, slot, particle);
    if (count == 0)
        dj_move_first_position(level, slot, board->spot.at);
}

static void press(DjBoard *board)
{
    int particle = board->spot.particle;

    dj_making_click(board);
    if (dj_offer_makes_particles(board->offer) && particle >= 0)
        dj_board_select(board, dj_slots_new(&particle, 1));
}

const DjBehaviour dj_click_tool = {
    .press = press,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
