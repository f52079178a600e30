/* Gathers particles one after another: the ends of a rod, the corners of a wall, the three of a
 * door. Each press gives one, and so does the end of a drag. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/bodies.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"

static bool is_chain(const DjBoard *board)
{
    return dj_tool_chains(dj_board_tool(board)->type, dj_board_tool(board)->tool);
}

static bool is_outline(const DjBoard *board)
{
    return dj_board_tool(board)->tool->gesture == DJ_GESTURE_OUTLINE;
}

/* Whether this is the first click, and on a body, which is all that a motor needs. */
static bool drives(DjBoard *board)
{
    DjMaker maker = dj_making_maker(board, NULL);

    return !dj_board_gesture(board) && dj_edit_can_drive(&maker, dj_board_spot(board));
}

static guint most_spots(const DjBoard *board)
{
    return dj_tool_most_points(dj_board_tool(board)->type, dj_board_tool(board)->tool);
}

static guint least_spots(const DjBoard *board)
{
    return dj_tool_least_points(dj_board_tool(board)->type, dj_board_tool(board)->tool);
}

/* The index of the gathered spot at this point, or -1. */
static int find_spot(const DjBoard *board, DjVec at, double reach)
{
    for (guint i = 0; i < dj_board_spots(board)->len; i++)
        if (dj_vec_distance(dj_nth_spot(board, i)->at, at) <= reach)
            return (int)i;
    return -1;
}

static const DjVec *last_point(const DjBoard *board)
{
    return dj_board_spots(board)->len > 0 ? &dj_nth_spot(board, dj_board_spots(board)->len - 1)->at
                                          : NULL;
}

static bool closes_loop(const DjBoard *board)
{
    return dj_board_spots(board)->len >= 3 && find_spot(board, dj_board_spot(board).at, 0) == 0;
}

static void make(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);
    g_autoptr(GArray) spots = g_array_copy((GArray *)dj_board_spots(board));
    DjSpot last = dj_board_spot(board);

    if (find_spot(board, last.at, 0) < 0)
        g_array_append_val(spots, last);
    dj_maker_points(&maker, (const DjSpot *)spots->data, (int)spots->len, closes_loop(board));
}

static void move(DjBoard *board)
{
    int gathered = find_spot(board, dj_board_pointer(board)->at, DJ_REACH * dj_board_pixel(board));
    DjSpot spot = gathered >= 0 ? *dj_nth_spot(board, gathered)
                                : dj_snap(board, dj_board_pointer(board)->at,
                                          (DjSnapRequest){.from = last_point(board)});

    dj_board_set_spot(board, is_outline(board) ? dj_bare_spot(spot.at) : spot);
    dj_board_preview(board, drives(board) ? &dj_drive_gesture : &dj_points_tool);
}

static void finish(DjBoard *board)
{
    if (dj_board_spots(board)->len < least_spots(board))
        return;
    dj_board_set_spot(board, *dj_nth_spot(board, dj_board_spots(board)->len - 1));
    dj_making_commit(board);
}

static bool misses_wheel(const DjBoard *board)
{
    int wheel[2];

    return dj_board_tool(board)->tool->gesture == DJ_GESTURE_WHEELS &&
           !dj_find_wheel(dj_board_level(board), dj_board_spot(board), wheel);
}

static void gather(DjBoard *board)
{
    if (misses_wheel(board)) {
        dj_document_tell(dj_board_document(board),
                         _("Click a wheel: a disc, a hinged body, or a hub with a spoke."));
        if (dj_board_spots(board)->len == 0)
            dj_board_cancel(board);
        return;
    }
    if (find_spot(board, dj_board_spot(board).at, 0) >= 0) {
        if (dj_board_spots(board)->len >= least_spots(board))
            dj_making_commit(board);
        return;
    }
    if (dj_board_spots(board)->len < most_spots(board))
        dj_board_gather(board, dj_board_spot(board));
    if (dj_board_spots(board)->len == most_spots(board))
        dj_making_commit(board);
}

static void release(DjBoard *board)
{
    if (!dj_board_pointer(board)->dragged || find_spot(board, dj_board_spot(board).at, 0) >= 0)
        return;
    /* A drag makes one link. Only clicks continue a chain. */
    if (is_chain(board) && dj_board_spots(board)->len == 1)
        dj_making_commit(board);
    else
        gather(board);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const DjCamera *camera = dj_board_camera(board);
    bool is_whole = dj_board_spots(board)->len + 1 >= least_spots(board);

    for (guint i = 0; i < dj_board_spots(board)->len; i++) {
        DjVec next = i + 1 < dj_board_spots(board)->len ? dj_nth_spot(board, i + 1)->at
                                                        : dj_board_spot(board).at;
        if (!is_whole)
            dj_mark_line(cr, dj_camera_to_pixels(camera, dj_nth_spot(board, i)->at),
                         dj_camera_to_pixels(camera, next), DJ_GREY, true);
        dj_draw_spot(board, cr, *dj_nth_spot(board, i));
    }
    dj_draw_spot(board, cr, dj_board_spot(board));
    if (last_point(board))
        dj_mark_measure(cr, camera, *last_point(board), dj_board_spot(board).at, true);
}

#define GATHERING \
    .press = gather, .move = move, .release = release, .finish = finish, .draw = draw, .make = make

static const DjBehaviour counted_gesture = {
    .hint = N_("Choose the next point. Shift keeps to steps of 15°, Ctrl turns snapping off, and "
               "Escape cancels."),
    GATHERING,
};

static const DjBehaviour open_gesture = {
    .hint = N_("Click each point, then double-click or press Enter to finish. Backspace takes "
               "one back, Shift keeps to steps of 15°, and Escape cancels."),
    GATHERING,
};

static void press(DjBoard *board)
{
    if (drives(board)) {
        if (dj_board_pointer(board)->clicks > 1)
            return;
        dj_making_start(board, &dj_drive_gesture, NULL);
        dj_making_commit(board);
        return;
    }
    if (dj_board_tool(board)->options && (dj_part_flag(dj_board_tool(board)->options, "freehand") ||
                                          (dj_board_pointer(board)->keys & GDK_ALT_MASK))) {
        dj_freehand_tool.press(board);
        return;
    }
    bool is_open = most_spots(board) > least_spots(board);
    /* The second half of a double click that closed a loop begins nothing. */
    if (is_open && dj_board_pointer(board)->clicks > 1)
        return;
    dj_making_start(board, is_open ? &open_gesture : &counted_gesture, NULL);
    gather(board);
}

const DjBehaviour dj_points_tool = {.press = press, .move = move, .draw = draw, .make = make};
