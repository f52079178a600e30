/* A click places a stamp. One that has a particle at its origin, such as a wheel's hub, takes a
 * particle under the pointer in its stead. */
#include "edit/clip.h"
#include "edit/edit.h"
#include "editor/canvas/making.h"
#include "editor/canvas/tools.h"

static void weld_origin(DjBoard *board, DjLevel *level, int first)
{
    for (int slot = first; slot < dj_level_n_slots(level); slot++) {
        const DjPart *part = dj_level_get(level, slot);
        if (part && dj_part_is_particle(part) &&
            dj_vec_distance(dj_particle_at(level, slot), board->spot.at) < 1e-6) {
            dj_edit_weld(level, slot, board->spot.particle);
            return;
        }
    }
}

static void make(DjBoard *board, DjLevel *level)
{
    const DjOffer *offer = board->offer;
    g_autoptr(DjLevel) parts =
        offer->clip ? dj_level_copy(offer->clip)
                    : dj_stamp_make(dj_level_registry(level), offer->stamp, offer->options);
    int first = dj_edit_paste(level, parts, board->spot.at);

    if (board->spot.particle >= 0)
        weld_origin(board, level, first);
}

static void move(DjBoard *board)
{
    board->spot = dj_snap(board, board->pointer.at, (DjSnapRequest){0});
    board->spot.line = -1;
    dj_making_preview(board, &dj_stamp_tool);
}

const DjBehaviour dj_stamp_tool = {
    .press = dj_making_click,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
