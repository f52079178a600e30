/* One click makes a particle, a part on one particle, or a part on none. */
#include "edit/edit.h"
#include "edit/riding.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"
#include "parts/bodies.h"

/* The topmost part under the pointer that something can sit in or ride on, or -1. */
static int find_host(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);

    for (guint i = 0; i < hits->len; i++) {
        int slot = g_array_index(hits, int, i);
        const DjPart *part = dj_level_get(dj_board_level(board), slot);
        bool is_seat = dj_part_is_particle(part)
                           ? dj_type_rides(dj_board_tool(board)->type) &&
                                 !dj_level_body_member(dj_board_level(board), slot).body
                           : dj_part_n_on(part) > 0;
        if (is_seat && dj_part_type(part) != dj_board_tool(board)->type)
            return slot;
    }
    return -1;
}

static void move(DjBoard *board)
{
    const DjToolEntry *entry = dj_board_tool(board);

    dj_board_set_hovered(board, entry->tool->host ? find_host(board) : -1);
    if (dj_board_hovered(board) >= 0)
        dj_board_set_spot(board,
                          dj_bare_spot(dj_snap_to_pixel(board, dj_board_pointer(board)->at)));
    else
        dj_board_set_spot(board,
                          dj_snap(board, dj_board_pointer(board)->at,
                                  (DjSnapRequest){.no_particles = entry->tool->host != NULL,
                                                  .no_plates = entry->tool->host ||
                                                               entry->type->max_particles == 0}));
    dj_board_preview(board, &dj_click_tool);
}

static void make(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);
    int slot = dj_level_n_slots(level);

    dj_maker_click(&maker, dj_board_spot(board), dj_board_hovered(board), dj_board_file(board));
    if (maker.with.type->max_particles == 0 && dj_level_get(level, slot))
        dj_edit_seat(level, slot, dj_board_spot(board).at);
}

static void press(DjBoard *board)
{
    int particle = dj_board_spot(board).particle;

    dj_making_click(board);
    if (dj_tool_entry_makes_particles(dj_board_tool(board)) && particle >= 0)
        dj_board_select(board, dj_slots_new(&particle, 1));
}

const DjBehaviour dj_click_tool = {
    .press = press,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
