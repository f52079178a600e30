/* A drag gives a part its first two positions, or a plate its shape. A click leaves it the size
 * that it has by default.
 */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"

static DjGesture gesture_of(const DjBoard *board)
{
    return dj_board_tool(board)->tool->gesture;
}

static bool is_box(const DjBoard *board)
{
    return gesture_of(board) == DJ_GESTURE_BOX || gesture_of(board) == DJ_GESTURE_RECTANGLE;
}

static DjSpot start_of(const DjBoard *board)
{
    return dj_board_gesture(board) ? *dj_nth_spot(board, 0) : dj_board_spot(board);
}

static void make(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);

    dj_maker_box(&maker, start_of(board), dj_board_spot(board).at);
}

static DjVec make_square(DjVec from, DjVec to)
{
    DjVec size = dj_vec_sub(to, from);
    double side = fmax(fabs(size.x), fabs(size.y));

    return dj_vec_add(from, dj_vec(copysign(side, size.x), copysign(side, size.y)));
}

static void move(DjBoard *board)
{
    DjVec from = start_of(board).at;
    bool is_drawing = dj_board_gesture(board) != NULL;
    DjSpot spot = dj_snap(board, dj_board_pointer(board)->at,
                          (DjSnapRequest){.from = is_drawing && !is_box(board) ? &from : NULL});

    if (is_drawing && is_box(board) && (dj_board_pointer(board)->keys & GDK_SHIFT_MASK))
        spot.at = make_square(from, spot.at);
    dj_board_set_spot(board, spot);
    dj_board_preview(board, &dj_box_tool);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    DjVec from = start_of(board).at, to = dj_board_spot(board).at;
    DjVec size = dj_box_size(dj_box(from, to));
    DjVec above = dj_vec_add(dj_board_pointer(board)->pixels, dj_vec(0, -26));

    if (gesture_of(board) == DJ_GESTURE_CIRCLE)
        dj_draw_spot(board, cr, start_of(board));
    if (!dj_tool_spans(dj_board_tool(board)->tool, from, to))
        return;
    if (gesture_of(board) == DJ_GESTURE_CIRCLE)
        dj_mark_badge(cr, dj_board_camera(board), above, _("Radius %.2f m"), dj_vec_length(size));
    else if (is_box(board) && size.x > 0 && size.y > 0)
        dj_mark_badge(cr, dj_board_camera(board), above, _("%.2f × %.2f m"), size.x, size.y);
    else
        dj_mark_measure(cr, dj_board_camera(board), from, to, true);
}

static const DjBehaviour stretching = {
    .hint = N_("Let go to finish. Ctrl turns snapping off, and Escape cancels."),
    .move = move,
    .release = dj_making_commit,
    .draw = draw,
    .make = make,
};

static void press(DjBoard *board)
{
    /* The second half of a double click would make a duplicate of the first. */
    if (dj_board_pointer(board)->clicks > 1)
        return;
    dj_making_start(board, &stretching, NULL);
    dj_board_gather(board, dj_board_spot(board));
}

const DjBehaviour dj_box_tool = {.press = press, .move = move, .draw = draw, .make = make};
