/* Follows the pointer's path, smoothed. A chain or an outline keeps only the corners that the path
 * needs; a stroke spaces its particles evenly. */
#include <glib/gi18n-lib.h>

#include "edit/smooth.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"
#include "game/stroke.h"

#define TOLERANCE_PIXELS 0.25
#define SPACING_PIXELS 28.0

static DjVec point(const GArray *path, guint index)
{
    return g_array_index(path, DjVec, index);
}

static bool ends_at_start(const DjBoard *board, const GArray *path)
{
    return dj_vec_distance(point(path, path->len - 1), point(path, 0)) *
               dj_board_camera(board)->scale <=
           2 * DJ_REACH;
}

static bool is_outline(const DjBoard *board)
{
    return dj_board_tool(board)->tool->gesture == DJ_GESTURE_OUTLINE;
}

static void make(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);
    const GArray *path = dj_board_gesture_state(board);

    if (!path) {
        dj_maker_particle(&maker, dj_board_spot(board), false);
        return;
    }
    if (!dj_board_pointer(board)->dragged)
        return;

    double pixel = dj_board_pixel(board);
    DJ_AUTOFREE DjPoints smooth = dj_smooth_path((DjVec *)path->data, (int)path->len, pixel);
    DJ_AUTOFREE DjPoints points =
        dj_stroke_choose_points(maker.with.type, maker.with.tool, &smooth, SPACING_PIXELS * pixel,
                                TOLERANCE_PIXELS * pixel);
    g_autofree DjSpot *spots = g_new(DjSpot, points.count);

    for (int i = 0; i < points.count; i++)
        spots[i] = dj_bare_spot(dj_snap_within_pixel(board, points.items[i]));
    if (!is_outline(board))
        spots[0] = *dj_nth_spot(board, 0);
    if (dj_board_spot(board).particle >= 0 || dj_board_spot(board).plate >= 0)
        spots[points.count - 1] = dj_board_spot(board);
    dj_maker_stroke(&maker, spots, points.count, ends_at_start(board, path));
}

/* A freehand line ignores the grid, but its ends still snap to particles. */
static void aim(DjBoard *board)
{
    DjSpot spot = dj_snap(board, dj_board_pointer(board)->at, (DjSnapRequest){.no_lines = true});
    DjVec at = dj_snap_to_pixel(board, dj_board_pointer(board)->at);

    if (is_outline(board))
        spot = dj_bare_spot(at);
    else if (spot.particle < 0)
        spot = (DjSpot){at, -1, -1, dj_find_plate_at(board, at, NULL)};
    dj_board_set_spot(board, spot);
}

static void move(DjBoard *board)
{
    GArray *path = dj_board_gesture_state(board);
    bool grows =
        path && dj_vec_distance(point(path, path->len - 1), dj_board_pointer(board)->at) > 0;

    aim(board);
    if (grows)
        g_array_append_val(path, dj_board_pointer(board)->at);
    dj_board_preview(board, &dj_freehand_tool);
}

static const DjBehaviour stroke = {
    .hint = N_("Let go to finish. Come back to the start to close the shape."),
    .move = move,
    .release = dj_making_commit,
    .draw = dj_making_draw_spot,
    .make = make,
    .free_state = (GDestroyNotify)g_array_unref,
};

static void press(DjBoard *board)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(DjVec));

    aim(board);
    dj_making_start(board, &stroke,
                    g_array_append_vals(path, (DjVec[]){dj_board_spot(board).at}, 1));
    dj_board_gather(board, dj_board_spot(board));
}

const DjBehaviour dj_freehand_tool = {
    .press = press,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
