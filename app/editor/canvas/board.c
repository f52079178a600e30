#include "editor/canvas/board.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "edit/organise.h"

#define DRAG_PIXELS 4

static const DjBehaviour *behaviour(const DjBoard *board)
{
    return board->gesture ? board->gesture : board->offer->behaviour;
}

static void announce(DjBoard *board)
{
    if (board->changed)
        board->changed(board->data);
}

static void forget_aim(DjBoard *board)
{
    g_clear_pointer(&board->draft, dj_level_free);
    g_clear_pointer(&board->objection, g_free);
    board->hovered = board->spot.particle = board->spot.line = -1;
}

static void end_gesture(DjBoard *board)
{
    if (!board->gesture)
        return;
    if (board->gesture->free_state)
        board->gesture->free_state(board->state);
    board->gesture = NULL;
    board->state = NULL;
    board->pointer.down = false;
    g_array_set_size(board->spots, 0);
    forget_aim(board);
}

static void on_document_changed(DjBoard *board)
{
    board->extent_is_known = false;
    announce(board);
}

DjBoard *dj_board_new(DjDocument *document, void (*changed)(void *data), void *data)
{
    DjBoard *board = g_new0(DjBoard, 1);

    board->document = g_object_ref(document);
    board->level = dj_document_level(document);
    board->picture = dj_picture_new(document);
    board->camera = (DjCamera){.scale = 100};
    board->show_grid = board->snap_to_grid = true;
    board->toolbox = dj_toolbox_new(dj_document_registry(document));
    board->offer = dj_toolbox_find(board->toolbox, DJ_SELECT_TOOL);
    board->spots = g_array_new(FALSE, FALSE, sizeof(DjSpot));
    board->changed = changed;
    board->data = data;
    forget_aim(board);

    g_signal_connect_swapped(document, "interrupt", G_CALLBACK(end_gesture), board);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_document_changed), board);
    g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(on_document_changed), board);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(dj_board_refresh), board);
    return board;
}

void dj_board_free(DjBoard *board)
{
    g_signal_handlers_disconnect_by_data(board->document, board);
    dj_board_cancel(board);
    forget_aim(board);
    dj_picture_free(board->picture);
    g_ptr_array_unref(board->toolbox);
    g_array_unref(board->spots);
    g_clear_pointer(&board->before_edit, dj_level_free);
    g_strfreev(board->locked);
    g_free(board->layer);
    g_object_unref(board->document);
    g_free(board);
}

void dj_board_refresh(DjBoard *board)
{
    DjPointer *pointer = &board->pointer;

    pointer->at = dj_camera_to_world(&board->camera, pointer->pixels);
    forget_aim(board);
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
    end_gesture(board);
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

void dj_board_take_tool(DjBoard *board, const DjOffer *offer)
{
    dj_board_finish(board);
    board->offer = offer;
    board->pointer.down = false;
    dj_board_refresh(board);
}

const char *dj_board_hint(DjBoard *board)
{
    if (board->objection)
        return board->objection;
    return board->gesture && board->gesture->hint ? _(board->gesture->hint) : board->offer->hint;
}

DjLevel *dj_board_begin(DjBoard *board, const char *label, const char *merge_key)
{
    DjLevel *level = dj_document_begin(board->document, label, merge_key);

    g_clear_pointer(&board->before_edit, dj_level_free);
    if (board->first_slot)
        board->before_edit = dj_level_copy(level);
    board->edited = level;
    return level;
}

void dj_board_start(DjBoard *board, const DjBehaviour *gesture, void *state, const char *label)
{
    dj_board_begin(board, label, NULL);
    board->gesture = gesture;
    board->state = state;
}

void dj_board_transform(DjBoard *board, const GArray *slots, const DjTransform *map)
{
    dj_edit_transform_carrying(dj_document_rewind(board->document), DJ_SLOTS(slots), map,
                               board->first_slot);
}

bool dj_board_commit(DjBoard *board)
{
    dj_board_sweep_loose_ends(board, board->edited);
    g_autofree char *objection = dj_board_find_objection(board, board->before_edit, board->level);

    end_gesture(board);
    if (objection) {
        dj_document_cancel(board->document);
        dj_document_tell(board->document, "%s", objection);
        return false;
    }
    dj_document_commit(board->document);
    return true;
}

void dj_board_drop(DjBoard *board)
{
    dj_board_commit(board);
}

/* Parts that went into a hidden or locked layer would be out of the user's hands at once. */
static void put_in_layer(DjBoard *board, DjLevel *level, const GArray *slots)
{
    if (board->layer && *board->layer && !board->first_slot)
        dj_collection_assign(level, DJ_LAYER, board->layer, DJ_SLOTS(slots));
    for (guint i = 0; i < slots->len; i++)
        if (!dj_is_selectable(level, g_array_index(slots, int, i)))
            dj_collection_assign(level, DJ_LAYER, "", &g_array_index(slots, int, i), 1);
}

bool dj_board_commit_new(DjBoard *board, int first)
{
    g_autoptr(GArray) added = dj_slots_from(board->level, first);

    put_in_layer(board, board->edited, added);
    if (!dj_board_commit(board))
        return false;
    if (added->len > 0)
        dj_board_select(board, g_steal_pointer(&added));
    return true;
}

GArray *dj_board_keep_editable(DjBoard *board, GArray *slots)
{
    guint kept = 0;

    for (guint i = 0; i < slots->len; i++)
        if (dj_board_may_edit(board, g_array_index(slots, int, i)))
            g_array_index(slots, int, kept++) = g_array_index(slots, int, i);
    return g_array_set_size(slots, kept);
}

GArray *dj_board_pick(DjBoard *board)
{
    double pixel = dj_board_pixel(board);

    return dj_board_keep_editable(board, dj_part_index_pick(dj_picture_index(board->picture),
                                                            board->pointer.at, 4 * pixel, pixel));
}

GArray *dj_board_selection(DjBoard *board)
{
    int count;
    const int *slots = dj_document_selection(board->document, &count);

    return dj_board_keep_editable(board, g_array_append_vals(dj_slots_new(NULL, 0), slots, count));
}

GArray *dj_board_moving(DjBoard *board)
{
    g_autoptr(GArray) selection = dj_board_selection(board);

    return dj_board_keep_editable(board, dj_select_spanned(board->level, DJ_SLOTS(selection)));
}

DjBox dj_board_selection_extent(DjBoard *board)
{
    if (!board->extent_is_known) {
        g_autoptr(GArray) selection = dj_board_selection(board);
        board->selection_extent = dj_edit_extent(board->level, DJ_SLOTS(selection));
        board->extent_is_known = true;
    }
    return board->selection_extent;
}

void dj_board_select(DjBoard *board, GArray *slots)
{
    dj_board_keep_editable(board, slots);
    dj_document_select(board->document, DJ_SLOTS(slots));
    g_array_unref(slots);
}
