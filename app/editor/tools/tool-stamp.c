/* A click places a stamp. One that has a particle at its origin, such as a wheel's hub, takes a
 * particle under the pointer in its stead. */
#include "edit/clip.h"
#include "edit/edit.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"

static void weld_origin(DjBoard *board, DjLevel *level, int first)
{
    int origin = dj_find_new_particle_at(level, first, dj_board_spot(board).at);
    g_autoptr(GError) error = NULL;

    if (origin >= 0 && !dj_edit_weld(level, &origin, 1, dj_board_spot(board).particle, &error))
        dj_board_object(board, error->message);
}

static void make(DjBoard *board, DjLevel *level)
{
    const DjToolEntry *entry = dj_board_tool(board);
    g_autoptr(DjLevel) parts =
        entry->clip ? dj_level_copy(entry->clip)
                    : dj_stamp_make(dj_level_registry(level), entry->stamp, entry->options);
    int first = dj_edit_paste(level, parts, dj_board_spot(board).at);

    if (dj_board_spot(board).particle >= 0)
        weld_origin(board, level, first);
}

static void move(DjBoard *board)
{
    DjSpot spot = dj_snap(board, dj_board_pointer(board)->at, (DjSnapRequest){0});

    spot.line = spot.plate = -1;
    dj_board_set_spot(board, spot);
    dj_board_preview(board, &dj_stamp_tool);
}

const DjBehaviour dj_stamp_tool = {
    .press = dj_making_click,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
