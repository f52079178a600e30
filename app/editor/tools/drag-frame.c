/* The frame round a selection of several parts, or a plate. Its corners scale them evenly, its
 * sides stretch them, and the knob on top turns them. Dragging a handle past its opposite flips
 * them. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/edit.h"
#include "editor/board/snap.h"
#include "editor/tools/tools.h"
#include "game/plates.h"

#define MARGIN 18 /* Pixels, so that the handles are clear of the particles. */
#define STALK 24

typedef struct {
    int x, y; /* The side of the selection on each axis: -1, 0 or 1. Both are 0 for the knob. */
    const char *cursor;
} Handle;

static const Handle handles[] = {
    {0, 0, "grab"},        {-1, 1, "nw-resize"}, {1, 1, "ne-resize"},
    {-1, -1, "sw-resize"}, {1, -1, "se-resize"}, {0, 1, "n-resize"},
    {0, -1, "s-resize"},   {-1, 0, "w-resize"},  {1, 0, "e-resize"},
};

typedef struct {
    const Handle *handle;
    GArray *slots;
    DjBox extent; /* At the start. */
    double degrees;
    DjVec factor;
} Drag;

static void drag_free(void *data)
{
    Drag *drag = data;

    g_array_unref(drag->slots);
    g_free(drag);
}

static bool is_knob(const Handle *handle)
{
    return handle->x == 0 && handle->y == 0;
}

static DjVec side_of(DjBox box, int x, int y)
{
    DjVec centre = dj_box_centre(box), size = dj_box_size(box);

    return dj_vec(centre.x + x * size.x / 2, centre.y + y * size.y / 2);
}

/* NULL unless just one is selected. */
static const DjPart *lone_part(DjBoard *board)
{
    int count;
    const int *slots = dj_document_selection(dj_board_document(board), &count);

    return count == 1 ? dj_level_get(dj_board_level(board), *slots) : NULL;
}

static bool has_frame(DjBoard *board)
{
    if (dj_document_n_selected(dj_board_document(board)) < 2 && !dj_part_is_plate(lone_part(board)))
        return false;
    DjVec size = dj_box_size(dj_board_selection_extent(board));
    return size.x > 0 || size.y > 0;
}

static DjBox frame_pixels(DjBoard *board)
{
    return dj_box_grow(dj_box_in_pixels(dj_board_camera(board), dj_board_selection_extent(board)),
                       MARGIN);
}

/* A selection with no height cannot be stretched upwards, nor a disc either way. */
static bool has_handle(DjBoard *board, const Handle *handle)
{
    DjVec size = dj_box_size(dj_board_selection_extent(board));

    if (dj_part_is_disc(lone_part(board)))
        return !handle->x == !handle->y;
    return is_knob(handle) || (handle->x && size.x > 0) || (handle->y && size.y > 0);
}

static DjVec handle_pixels(DjBoard *board, const Handle *handle)
{
    if (is_knob(handle))
        return dj_vec_add(side_of(frame_pixels(board), 0, -1), dj_vec(0, -STALK));
    return side_of(frame_pixels(board), handle->x, -handle->y);
}

static const Handle *find_handle(DjBoard *board)
{
    for (int i = 0; has_frame(board) && i < DJ_COUNT(handles); i++)
        if (has_handle(board, &handles[i]) &&
            dj_vec_distance(handle_pixels(board, &handles[i]), dj_board_pointer(board)->pixels) <=
                DJ_REACH)
            return &handles[i];
    return NULL;
}

const char *dj_frame_cursor(DjBoard *board)
{
    const Handle *handle = find_handle(board);

    return handle ? handle->cursor : NULL;
}

void dj_draw_frame(DjBoard *board, cairo_t *cr)
{
    if (!has_frame(board))
        return;
    dj_mark_box(cr, frame_pixels(board), DJ_GREY, 0, true);
    dj_mark_line(cr, side_of(frame_pixels(board), 0, -1), handle_pixels(board, handles), DJ_GREY,
                 false);
    for (int i = 0; i < DJ_COUNT(handles); i++)
        if (has_handle(board, &handles[i]))
            dj_mark_handle(cr, handle_pixels(board, &handles[i]), is_knob(&handles[i]));
}

static DjTransform turn(DjBoard *board, Drag *drag)
{
    DjVec pivot = dj_box_centre(drag->extent);
    double step = dj_board_pointer(board)->keys & GDK_CONTROL_MASK ? 0.1 : DJ_ANGLE_STEP;
    double degrees = dj_angle_between(dj_vec_sub(dj_board_pointer(board)->pressed_at, pivot),
                                      dj_vec_sub(dj_board_pointer(board)->at, pivot)) /
                     DJ_DEGREE;

    drag->degrees = round(degrees / step) * step + 0.0;
    return dj_rotation_about(pivot, drag->degrees);
}

/* A factor near zero would collapse the selection, so the last factor is kept instead. */
static double stretch(double wanted, double was, double last)
{
    return was == 0 ? 1 : fabs(wanted / was) < 1e-3 ? last : wanted / was;
}

static DjTransform scale(DjBoard *board, Drag *drag)
{
    const Handle *handle = drag->handle;
    int opposite = dj_board_pointer(board)->keys & GDK_ALT_MASK ? 0 : -1;
    DjVec pivot = side_of(drag->extent, opposite * handle->x, opposite * handle->y);
    DjVec grip = side_of(drag->extent, handle->x, handle->y);
    DjVec moved = dj_vec_add(
        grip, dj_vec_sub(dj_board_pointer(board)->at, dj_board_pointer(board)->pressed_at));
    DjVec was = dj_vec_sub(grip, pivot), wanted = dj_vec_sub(dj_snap_to_grid(board, moved), pivot);

    drag->factor =
        dj_vec(stretch(wanted.x, was.x, drag->factor.x), stretch(wanted.y, was.y, drag->factor.y));
    if (handle->x && handle->y && !(dj_board_pointer(board)->keys & GDK_SHIFT_MASK)) {
        double even = fabs(was.x) >= fabs(was.y) ? drag->factor.x : drag->factor.y;
        drag->factor = dj_vec(even, even);
    }
    return dj_transform_about(pivot, dj_vec(drag->factor.x, 0), dj_vec(0, drag->factor.y));
}

static void move(DjBoard *board)
{
    Drag *drag = dj_board_gesture_state(board);

    dj_board_set_cursor(board, drag->handle->cursor);
    if (!dj_board_pointer(board)->dragged)
        return;
    DjTransform map = is_knob(drag->handle) ? turn(board, drag) : scale(board, drag);
    dj_board_transform(board, drag->slots, &map);
    dj_document_show_progress(dj_board_document(board));
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const DjCamera *camera = dj_board_camera(board);
    Drag *drag = dj_board_gesture_state(board);
    DjVec above = dj_vec_add(dj_board_pointer(board)->pixels, dj_vec(0, -26));

    if (is_knob(drag->handle)) {
        DjVec pivot = dj_camera_to_pixels(camera, dj_box_centre(drag->extent));
        dj_mark_line(cr, pivot, dj_board_pointer(board)->pixels, DJ_GREY, true);
        dj_mark_cross(cr, pivot, 6, DJ_INK);
        dj_mark_badge(cr, camera, above, _("%g°"), drag->degrees);
    } else {
        dj_draw_frame(board, cr);
        dj_mark_badge(cr, camera, above, _("%.0f%% × %.0f%%"), 100 * drag->factor.x,
                      100 * drag->factor.y);
    }
}

/* Handles lie over the selection's neighbours, which a click with Shift or Alt must still reach. */
static void release(DjBoard *board)
{
    const DjPointer *pointer = dj_board_pointer(board);

    if (pointer->dragged || !(pointer->keys & (GDK_SHIFT_MASK | GDK_ALT_MASK))) {
        dj_board_drop(board);
        return;
    }
    dj_board_cancel(board);
    dj_select_tool.release(board);
}

#define DRAGGING .move = move, .release = release, .draw = draw, .free_state = drag_free

static const DjBehaviour turning = {
    .hint = N_("It turns in steps of 15°, or freely while Ctrl is held. Escape cancels."),
    DRAGGING,
};

static const DjBehaviour scaling = {
    .hint = N_("Shift lets a corner stretch unevenly, and Alt scales about the centre. Escape "
               "cancels."),
    DRAGGING,
};

bool dj_start_frame_drag(DjBoard *board)
{
    const Handle *handle = find_handle(board);

    if (!handle)
        return false;
    Drag *drag = g_new(Drag, 1);
    *drag = (Drag){handle, dj_board_moving(board), dj_board_selection_extent(board), 0, {1, 1}};
    dj_board_start(board, is_knob(handle) ? &turning : &scaling, drag,
                   is_knob(handle) ? _("Rotate") : _("Scale"));
    dj_board_may_move(board, drag->slots);
    return true;
}
