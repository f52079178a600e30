/* Handles on the points that parts keep in their properties, such as the corners of an area, and on
 * the corners of the level's view and bounds. */
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/snap.h"
#include "editor/canvas/tools.h"

/* A larger selection has its frame instead. */
#define MOST_PARTS 4

typedef struct {
    int slot;
    DjPosition position;
} Handle;

static void add_handles(DjBoard *board, GArray *handles, int slot)
{
    g_autoptr(GArray) positions = dj_part_positions(dj_level_get(board->level, slot));

    for (guint i = 0; i < positions->len; i++)
        g_array_append_vals(handles, &(Handle){slot, g_array_index(positions, DjPosition, i)}, 1);
}

static GArray *find_handles(DjBoard *board)
{
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(Handle));
    int count;
    const int *selection = dj_document_selection(board->document, &count);

    for (int i = 0; count <= MOST_PARTS && i < count; i++)
        if (dj_board_may_edit(board, selection[i]) &&
            !dj_part_is_particle(dj_level_get(board->level, selection[i])))
            add_handles(board, handles, selection[i]);
    if (!board->first_slot)
        add_handles(board, handles, DJ_SLOT_VIEW);
    return handles;
}

static DjVec handle_pixels(const DjBoard *board, const Handle *handle)
{
    return dj_camera_to_pixels(&board->camera, handle->position.at);
}

/* A copy of the one under the pointer, or NULL. */
static Handle *find_handle(DjBoard *board)
{
    g_autoptr(GArray) handles = find_handles(board);

    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (dj_vec_distance(handle_pixels(board, handle), board->pointer.pixels) <= DJ_REACH)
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

static void draw_view_box(DjBoard *board, cairo_t *cr, const char *from, const char *to,
                          DjColor color, const char *caption)
{
    const DjPart *view = dj_level_get(board->level, DJ_SLOT_VIEW);

    if (!dj_part_is_set(view, from) && !dj_part_is_set(view, to))
        return;
    DjBox box = dj_box_in_pixels(&board->camera,
                                 dj_box(dj_part_vector(view, from), dj_part_vector(view, to)));
    dj_mark_box(cr, box, dj_color_fade(color, 0.6), 0, true);
    dj_mark_caption(cr, dj_vec(box.min.x + 8, box.max.y - 4), color, caption);
}

void dj_draw_view_boxes(DjBoard *board, cairo_t *cr)
{
    draw_view_box(board, cr, "from", "to", DJ_GREY, _("View"));
    draw_view_box(board, cr, "bounds-from", "bounds-to", DJ_RED, _("Bounds"));
}

static void move(DjBoard *board)
{
    Handle *handle = board->state;

    board->cursor = "move";
    if (!board->pointer.dragged)
        return;
    board->spot = dj_snap(board, board->pointer.at, (DjSnapRequest){0});
    handle->position.at = board->spot.at;

    DjLevel *level = dj_document_rewind(board->document);
    DjPart *part = dj_part_copy(dj_level_get(level, handle->slot));
    dj_part_set_position(part, &handle->position);
    dj_level_put(level, handle->slot, part);
    dj_document_show_progress(board->document);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const Handle *handle = board->state;

    dj_draw_position_handles(board, cr);
    dj_mark_badge(cr, &board->camera, dj_vec_add(handle_pixels(board, handle), dj_vec(0, -26)),
                  _("x %.2f   y %.2f"), handle->position.at.x, handle->position.at.y);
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
