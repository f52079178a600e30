/* Gathers particles one after another: the ends of a rod, the corners of a wall, the three of a
 * door. Each press gives one, and so does the end of a drag. */
#include <glib/gi18n-lib.h>

#include "editor/canvas/making.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"

static bool is_chain(const DjBoard *board)
{
    return board->offer->options != NULL;
}

static guint most_spots(const DjBoard *board)
{
    const DjPartType *type = board->offer->type;

    if (is_chain(board))
        return G_MAXUINT;
    if (board->offer->tool->gesture == DJ_GESTURE_DRAG)
        return CLAMP(2, type->min_particles, type->max_particles);
    return type->max_particles;
}

static guint least_spots(const DjBoard *board)
{
    return is_chain(board) ? 2 : MAX(board->offer->type->min_particles, 1);
}

/* The index of the gathered spot at this point, or -1. */
static int find_spot(const DjBoard *board, DjVec at, double reach)
{
    for (guint i = 0; i < board->spots->len; i++)
        if (dj_vec_distance(dj_nth_spot(board, i)->at, at) <= reach)
            return (int)i;
    return -1;
}

static const DjVec *last_point(const DjBoard *board)
{
    return board->spots->len > 0 ? &dj_nth_spot(board, board->spots->len - 1)->at : NULL;
}

static bool closes_loop(const DjBoard *board)
{
    return board->spots->len >= 3 && find_spot(board, board->spot.at, 0) == 0;
}

static void make(DjBoard *board, DjLevel *level)
{
    g_autoptr(GArray) particles = g_array_new(FALSE, FALSE, sizeof(int));
    guint count = board->spots->len + (find_spot(board, board->spot.at, 0) < 0);

    for (guint i = 0; i < count; i++) {
        DjSpot spot = i < board->spots->len ? *dj_nth_spot(board, i) : board->spot;
        int particle = dj_make_particle(board, level, spot, true);
        g_array_append_val(particles, particle);
    }
    if (is_chain(board) && closes_loop(board)) {
        int first = g_array_index(particles, int, 0);
        g_array_append_val(particles, first);
    }
    dj_make_parts(board, level, particles, is_chain(board));
}

static void move(DjBoard *board)
{
    int gathered = find_spot(board, board->pointer.at, DJ_REACH * dj_board_pixel(board));

    board->spot = gathered >= 0 ? *dj_nth_spot(board, gathered)
                                : dj_snap(board, board->pointer.at,
                                          (DjSnapRequest){.from = last_point(board)});
    dj_making_preview(board, &dj_points_tool);
}

static void finish(DjBoard *board)
{
    if (board->spots->len < least_spots(board))
        return;
    board->spot = *dj_nth_spot(board, board->spots->len - 1);
    dj_making_commit(board);
}

static void gather(DjBoard *board)
{
    if (find_spot(board, board->spot.at, 0) >= 0) {
        if (board->spots->len >= least_spots(board))
            dj_making_commit(board);
        return;
    }
    g_array_append_val(board->spots, board->spot);
    if (board->spots->len == most_spots(board))
        dj_making_commit(board);
}

static void release(DjBoard *board)
{
    if (!board->pointer.dragged || find_spot(board, board->spot.at, 0) >= 0)
        return;
    /* One drag is a whole link; only clicks lead on to more. */
    if (is_chain(board) && board->spots->len == 1)
        dj_making_commit(board);
    else
        gather(board);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const DjCamera *camera = &board->camera;
    bool is_whole = board->spots->len + 1 >= least_spots(board);

    for (guint i = 0; i < board->spots->len; i++) {
        DjVec next = i + 1 < board->spots->len ? dj_nth_spot(board, i + 1)->at : board->spot.at;
        if (!is_whole)
            dj_mark_line(cr, dj_camera_to_pixels(camera, dj_nth_spot(board, i)->at),
                         dj_camera_to_pixels(camera, next), DJ_GREY, true);
        dj_draw_spot(board, cr, *dj_nth_spot(board, i));
    }
    dj_draw_spot(board, cr, board->spot);
    if (last_point(board))
        dj_mark_measure(cr, camera, *last_point(board), board->spot.at, true);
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
    if (is_chain(board) &&
        (dj_part_flag(board->offer->options, "freehand") || (board->pointer.keys & GDK_ALT_MASK))) {
        dj_freehand_tool.press(board);
        return;
    }
    bool is_open = most_spots(board) > least_spots(board);
    /* The second half of a double click that closed a loop begins nothing. */
    if (is_open && board->pointer.clicks > 1)
        return;
    dj_making_start(board, is_open ? &open_gesture : &counted_gesture, NULL);
    gather(board);
}

const DjBehaviour dj_points_tool = {.press = press, .move = move, .draw = draw, .make = make};
