/* The commands that select. */
#include "editor/canvas/canvas-private.h"

static void select_all(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;

    dj_board_finish(self->board);
    dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    dj_board_select(self->board, dj_select_all(dj_board_level(self->board)));
}

static void select_none(GSimpleAction *action, GVariant *parameter, void *self)
{
    dj_document_select(dj_canvas_document(self), NULL, 0);
}

static void select_connected(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    g_autoptr(GArray) selection = dj_board_selection(board);

    dj_board_select(board, dj_select_connected(dj_board_level(board), DJ_SLOTS(selection)));
}

static void select_step(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    g_autoptr(GArray) selection = dj_board_selection(board);
    int n_slots = dj_level_n_slots(dj_board_level(board));
    int step = g_variant_get_int32(parameter) < 0 ? n_slots - 1 : 1;
    int slot = selection->len > 0 ? g_array_index(selection, int, 0) : 0;

    for (int tried = 0; tried < n_slots; tried++) {
        slot = (slot + step) % n_slots;
        if (dj_is_selectable(dj_board_level(board), slot)) {
            dj_canvas_set_tool(self, DJ_SELECT_TOOL);
            dj_document_select(dj_board_document(board), &slot, 1);
            dj_canvas_reveal_selection(self);
            return;
        }
    }
}

void dj_canvas_add_select_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"select-all", select_all},
        {"select-none", select_none},
        {"select-connected", select_connected},
        {"select-step", select_step, "i"},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
