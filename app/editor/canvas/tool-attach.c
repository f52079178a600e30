/* A particle, then a line to tie it to. One click on a bare stretch of line does both. */
#include <glib/gi18n-lib.h>

#include "editor/canvas/making.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"

static void make(DjBoard *board, DjLevel *level)
{
    DjSpot first = board->spots->len > 0 ? *dj_nth_spot(board, 0) : board->spot;
    int particle = dj_make_particle(board, level, first, false);

    if (board->spot.line >= 0)
        dj_make_attachment(board, level, board->offer, particle, board->spot.line);
}

static void aim_at_line(DjBoard *board)
{
    /* A line that ends on the particle is no line to tie it to. */
    g_autoptr(GArray) own = dj_slots_new(&dj_nth_spot(board, 0)->particle, 1);

    board->spot = dj_snap_to_line(board, board->pointer.at, own);
    dj_making_preview(board, &dj_attach_tool);
}

static void take_line(DjBoard *board)
{
    if (board->spot.line >= 0)
        dj_making_commit(board);
}

static void release(DjBoard *board)
{
    if (board->pointer.dragged)
        take_line(board);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    dj_draw_spot(board, cr, *dj_nth_spot(board, 0));
    if (board->spot.line >= 0)
        dj_board_draw_halo(board, cr, &board->spot.line, 1);
    else
        dj_mark_line(cr, dj_camera_to_pixels(&board->camera, dj_nth_spot(board, 0)->at),
                     board->pointer.pixels, DJ_GREY, true);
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
    board->spot = dj_snap(board, board->pointer.at, (DjSnapRequest){0});
    dj_making_preview(board, &dj_attach_tool);
}

static void press(DjBoard *board)
{
    dj_making_start(board, &choosing_line, NULL);
    g_array_append_val(board->spots, board->spot);
    take_line(board);
}

const DjBehaviour dj_attach_tool = {
    .press = press,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
