/* Handles on the points that parts keep in their properties, such as the corners of an area, and on
 * the corners of the level's view and bounds. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/edit.h"
#include "editor/board/snap.h"
#include "editor/tools/tools.h"

/* A larger selection has its frame instead. */
#define MOST_PARTS 4

typedef struct {
    int slot;
    DjPosition position;
} Handle;

static void add_handles(DjBoard *board, GArray *handles, int slot)
{
    DJ_AUTOFREE DjPositions positions =
        dj_part_positions(dj_level_get(dj_board_level(board), slot));

    DJ_ARRAY_EACH(position, positions)
        g_array_append_vals(handles, &(Handle){slot, *position}, 1);
}

static GArray *find_handles(DjBoard *board)
{
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(Handle));
    int count;
    const int *selection = dj_document_selection(dj_board_document(board), &count);

    for (int i = 0; count <= MOST_PARTS && i < count; i++)
        if (dj_is_selectable(dj_board_level(board), selection[i]) &&
            !dj_part_is_particle(dj_level_get(dj_board_level(board), selection[i])))
            add_handles(board, handles, selection[i]);
    add_handles(board, handles, DJ_SLOT_VIEW);
    return handles;
}

static DjVec handle_pixels(const DjBoard *board, const Handle *handle)
{
    return dj_camera_to_pixels(dj_board_camera(board), handle->position.at);
}

/* A copy of the one under the pointer, or NULL. */
static Handle *find_handle(DjBoard *board)
{
    g_autoptr(GArray) handles = find_handles(board);

    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (dj_vec_distance(handle_pixels(board, handle), dj_board_pointer(board)->pixels) <=
            DJ_REACH)
            return g_memdup2(handle, sizeof *handle);
    }
    return NULL;
}

bool dj_is_on_position_handle(DjBoard *board)
{
    g_autofree Handle *handle = find_handle(board);

    return handle != NULL;
}

void dj_draw_position_handles(DjBoard *board, cairo_t *cr)
{
    g_autoptr(GArray) handles = find_handles(board);

    for (guint i = 0; i < handles->len; i++)
        dj_mark_handle(cr, handle_pixels(board, &g_array_index(handles, Handle, i)), false);
}

static void move(DjBoard *board)
{
    Handle *handle = dj_board_gesture_state(board);

    dj_board_set_cursor(board, "move");
    if (!dj_board_pointer(board)->dragged)
        return;
    dj_board_set_spot(board, dj_snap(board, dj_board_pointer(board)->at, (DjSnapRequest){0}));
    handle->position.at = dj_board_spot(board).at;

    DjLevel *level = dj_document_rewind(dj_board_document(board));
    DjPart *part = dj_part_copy(dj_level_get(level, handle->slot));
    dj_part_set_position(part, &handle->position);
    dj_level_put(level, handle->slot, part);
    dj_document_show_progress(dj_board_document(board));
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const Handle *handle = dj_board_gesture_state(board);

    dj_draw_position_handles(board, cr);
    dj_mark_badge(cr, dj_board_camera(board),
                  dj_vec_add(handle_pixels(board, handle), dj_vec(0, -26)), _("x %.2f   y %.2f"),
                  handle->position.at.x, handle->position.at.y);
}

static const DjBehaviour dragging = {
    .hint = N_("Let go to finish. Ctrl turns snapping off, and Escape cancels."),
    .move = move,
    .release = dj_board_drop,
    .draw = draw,
    .free_state = g_free,
};

bool dj_start_position_drag(DjBoard *board)
{
    Handle *handle = find_handle(board);

    if (handle)
        dj_board_start(board, &dragging, handle, _("Move Point"));
    return handle != NULL;
}
