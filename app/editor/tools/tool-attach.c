/* A particle, then a line to tie it to. One click on a bare stretch of line does both. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"

static void make(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);
    DjSpot first = dj_board_spots(board)->len > 0 ? *dj_nth_spot(board, 0) : dj_board_spot(board);

    dj_maker_attach(&maker, first, dj_board_spot(board).line);
}

static void aim_at_line(DjBoard *board)
{
    /* A line that ends on the particle is no line to tie it to. */
    g_autoptr(GArray) own = dj_slots_new(&dj_nth_spot(board, 0)->particle, 1);

    dj_board_set_spot(board, dj_snap_to_line(board, dj_board_pointer(board)->at, own));
    dj_board_preview(board, &dj_attach_tool);
}

static void take_line(DjBoard *board)
{
    if (dj_board_spot(board).line >= 0)
        dj_making_commit(board);
}

static void release(DjBoard *board)
{
    if (dj_board_pointer(board)->dragged)
        take_line(board);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    dj_draw_spot(board, cr, *dj_nth_spot(board, 0));
    if (dj_board_spot(board).line >= 0)
        dj_board_draw_halo(board, cr, (int[]){dj_board_spot(board).line}, 1);
    else
        dj_mark_line(cr, dj_camera_to_pixels(dj_board_camera(board), dj_nth_spot(board, 0)->at),
                     dj_board_pointer(board)->pixels, DJ_GREY, true);
}

static const DjBehaviour choosing_line = {
    .hint = N_("Click the line to tie it to, or press Escape to cancel."),
    .press = take_line,
    .move = aim_at_line,
    .release = release,
    .draw = draw,
    .make = make,
};

static void move(DjBoard *board)
{
    dj_board_set_spot(board, dj_snap(board, dj_board_pointer(board)->at, (DjSnapRequest){0}));
    dj_board_preview(board, &dj_attach_tool);
}

static void press(DjBoard *board)
{
    dj_making_start(board, &choosing_line, NULL);
    dj_board_gather(board, dj_board_spot(board));
    take_line(board);
}

const DjBehaviour dj_attach_tool = {
    .press = press,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
