/* The board's getters and setters. */
#include "edit/bodies.h"
#include "editor/board/board-private.h"

DjDocument *dj_board_document(const DjBoard *board)
{
    return board->document;
}

const DjLevel *dj_board_level(const DjBoard *board)
{
    return board->level;
}

DjPicture *dj_board_picture(const DjBoard *board)
{
    return board->picture;
}

const DjCamera *dj_board_camera(const DjBoard *board)
{
    return &board->camera;
}

const DjPointer *dj_board_pointer(const DjBoard *board)
{
    return &board->pointer;
}

const GPtrArray *dj_board_toolbox(const DjBoard *board)
{
    return board->toolbox;
}

const DjToolEntry *dj_board_tool(const DjBoard *board)
{
    return board->entry;
}

const char *dj_board_file(const DjBoard *board)
{
    return board->file;
}

bool dj_board_snaps_to_grid(const DjBoard *board)
{
    return board->snap_to_grid;
}

const DjBehaviour *dj_board_gesture(const DjBoard *board)
{
    return board->gesture;
}

void *dj_board_gesture_state(const DjBoard *board)
{
    return board->state;
}

const GArray *dj_board_spots(const DjBoard *board)
{
    return board->spots;
}

DjSpot dj_board_spot(const DjBoard *board)
{
    return board->spot;
}

int dj_board_hovered(const DjBoard *board)
{
    return board->hovered;
}

const char *dj_board_cursor(const DjBoard *board)
{
    return board->cursor;
}

const DjLevel *dj_board_draft(const DjBoard *board)
{
    return board->draft;
}

const char *dj_board_objection(const DjBoard *board)
{
    return board->objection;
}

double dj_board_pixel(const DjBoard *board)
{
    return 1 / board->camera.scale;
}

DjLevel *dj_board_edited(DjBoard *board)
{
    g_return_val_if_fail(dj_document_is_editing(board->document), NULL);
    return board->edited;
}

void dj_board_set_camera(DjBoard *board, const DjCamera *camera)
{
    board->camera = *camera;
}

void dj_board_show_grid(DjBoard *board, bool show)
{
    board->show_grid = show;
    dj_board_refresh(board);
}

void dj_board_snap_to_grid(DjBoard *board, bool snap)
{
    board->snap_to_grid = snap;
    dj_board_refresh(board);
}

void dj_board_set_layer(DjBoard *board, const char *name)
{
    g_free(board->layer);
    board->layer = g_strdup(name);
}

void dj_board_set_spot(DjBoard *board, DjSpot spot)
{
    board->spot = spot;
}

void dj_board_set_hovered(DjBoard *board, int slot)
{
    board->hovered = slot;
}

void dj_board_set_cursor(DjBoard *board, const char *name)
{
    board->cursor = name;
}

void dj_board_object(DjBoard *board, const char *reason)
{
    if (!board->objection)
        board->objection = g_strdup(reason);
}

void dj_board_withdraw_objection(DjBoard *board)
{
    g_clear_pointer(&board->objection, g_free);
    board->spoiled = -1;
}

void dj_board_gather(DjBoard *board, DjSpot spot)
{
    g_return_if_fail(board->gesture);
    g_array_append_val(board->spots, spot);
}

void dj_board_preview(DjBoard *board, const DjBehaviour *behaviour)
{
    g_clear_pointer(&board->draft, dj_level_free);
    dj_board_withdraw_objection(board);
    board->cursor = "crosshair";
    board->draft = dj_level_copy(board->level);
    behaviour->make(board, board->draft);

    int last = dj_level_n_slots(board->draft) - 1;
    g_autoptr(GError) error = NULL;
    if (board->entry->tool && last >= dj_level_n_slots(board->level) &&
        dj_part_is_plate(dj_level_get(board->draft, last)) &&
        !dj_check_outline(board->draft, last, &error))
        dj_board_object(board, error->message);
}
