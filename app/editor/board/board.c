#include "editor/board/board-private.h"

#include <glib/gi18n-lib.h>

#define DRAG_PIXELS 4

static const DjBehaviour *behaviour(const DjBoard *board)
{
    return board->gesture ? board->gesture : board->entry->behaviour;
}

static void announce(DjBoard *board)
{
    if (board->changed)
        board->changed(board->data);
}

/* Clears all that follows from where the pointer is. */
static void clear_preview(DjBoard *board)
{
    g_clear_pointer(&board->draft, dj_level_free);
    dj_board_withdraw_objection(board);
    board->hovered = -1;
    board->spot = dj_bare_spot(board->spot.at);
}

void dj_board_end_gesture(DjBoard *board)
{
    if (!board->gesture)
        return;
    if (board->gesture->free_state)
        board->gesture->free_state(board->state);
    board->gesture = NULL;
    board->state = NULL;
    board->pointer.down = false;
    g_array_set_size(board->spots, 0);
    clear_preview(board);
}

static void on_document_changed(DjBoard *board)
{
    board->extent_is_known = false;
    announce(board);
}

DjBoard *dj_board_new(DjDocument *document, GPtrArray *toolbox, void (*changed)(void *data),
                      void *data)
{
    DjBoard *board = g_new0(DjBoard, 1);

    board->document = g_object_ref(document);
    board->level = dj_document_level(document);
    board->picture = dj_picture_new(document);
    board->camera = (DjCamera){.scale = 100};
    board->show_grid = board->snap_to_grid = true;
    board->toolbox = toolbox;
    board->entry = dj_toolbox_find(board->toolbox, DJ_SELECT_TOOL);
    board->spots = g_array_new(FALSE, FALSE, sizeof(DjSpot));
    board->changed = changed;
    board->data = data;
    clear_preview(board);

    g_signal_connect_swapped(document, "interrupt", G_CALLBACK(dj_board_end_gesture), board);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_document_changed), board);
    g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(on_document_changed), board);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(dj_board_refresh), board);
    return board;
}

void dj_board_free(DjBoard *board)
{
    g_signal_handlers_disconnect_by_data(board->document, board);
    dj_board_cancel(board);
    clear_preview(board);
    dj_picture_free(board->picture);
    g_ptr_array_unref(board->toolbox);
    g_array_unref(board->spots);
    g_free(board->layer);
    g_object_unref(board->document);
    g_free(board);
}

void dj_board_refresh(DjBoard *board)
{
    DjPointer *pointer = &board->pointer;

    pointer->at = dj_camera_to_world(&board->camera, pointer->pixels);
    clear_preview(board);
    board->cursor = NULL;
    if ((pointer->present || board->gesture) && behaviour(board)->move)
        behaviour(board)->move(board);
    announce(board);
}

void dj_board_move(DjBoard *board, DjVec pixels, GdkModifierType keys)
{
    DjPointer *pointer = &board->pointer;
    DjVec pressed = dj_camera_to_pixels(&board->camera, pointer->pressed_at);

    pointer->pixels = pixels;
    pointer->keys = keys;
    pointer->present = true;
    pointer->dragged |= pointer->down && dj_vec_distance(pixels, pressed) > DRAG_PIXELS;
    dj_board_refresh(board);
}

void dj_board_press(DjBoard *board, DjVec pixels, GdkModifierType keys, int clicks)
{
    DjPointer *pointer = &board->pointer;

    dj_board_move(board, pixels, keys);
    pointer->pressed_at = pointer->at;
    pointer->clicks = clicks;
    pointer->down = true;
    pointer->dragged = false;
    if (behaviour(board)->press)
        behaviour(board)->press(board);
    dj_board_refresh(board);
}

void dj_board_release(DjBoard *board, DjVec pixels, GdkModifierType keys)
{
    if (!board->pointer.down)
        return;
    dj_board_move(board, pixels, keys);
    board->pointer.down = false;
    if (behaviour(board)->release)
        behaviour(board)->release(board);
    dj_board_refresh(board);
}

void dj_board_leave(DjBoard *board)
{
    board->pointer.present = false;
    dj_board_refresh(board);
}

void dj_board_carry_pointer(DjBoard *board, DjVec pixels)
{
    board->pointer.pixels = pixels;
}

void dj_board_set_keys(DjBoard *board, GdkModifierType keys)
{
    board->pointer.keys = keys;
    dj_board_refresh(board);
}

void dj_board_abandon_press(DjBoard *board)
{
    board->pointer.down = false;
    dj_board_cancel(board);
}

void dj_board_place_file(DjBoard *board, const DjToolEntry *entry, const char *path, DjVec pixels)
{
    const DjToolEntry *in_hand = board->entry;

    dj_board_take_tool(board, entry);
    board->file = path;
    dj_board_press(board, pixels, 0, 1);
    dj_board_release(board, pixels, 0);
    board->file = NULL;
    dj_board_take_tool(board, in_hand);
}

void dj_board_finish(DjBoard *board)
{
    if (board->gesture && board->gesture->finish)
        board->gesture->finish(board);
    dj_board_cancel(board);
}

void dj_board_cancel(DjBoard *board)
{
    if (!board->gesture)
        return;
    dj_board_end_gesture(board);
    dj_document_cancel(board->document);
}

bool dj_board_take_back(DjBoard *board)
{
    if (!board->gesture)
        return false;
    if (board->spots->len > 1) {
        g_array_set_size(board->spots, board->spots->len - 1);
        dj_board_refresh(board);
    } else {
        dj_board_cancel(board);
    }
    return true;
}

void dj_board_take_tool(DjBoard *board, const DjToolEntry *entry)
{
    dj_board_finish(board);
    board->entry = entry;
    board->pointer.down = false;
    dj_board_refresh(board);
}

void dj_board_set_toolbox(DjBoard *board, GPtrArray *toolbox)
{
    dj_board_take_tool(board, dj_toolbox_find(toolbox, DJ_SELECT_TOOL));
    g_ptr_array_unref(board->toolbox);
    board->toolbox = toolbox;
}

const char *dj_board_hint(DjBoard *board)
{
    if (board->objection)
        return board->objection;
    if (!board->gesture && dj_document_is_picking(board->document))
        return dj_document_picking_hint(board->document);
    return board->gesture && board->gesture->hint ? _(board->gesture->hint) : board->entry->hint;
}
