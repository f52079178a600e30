/* Follows the pointer's path. A chain keeps only the corners that the path needs; a stroke spaces
 * its particles evenly. */
#include <glib/gi18n-lib.h>

#include "editor/canvas/making.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"

#define TOLERANCE_PIXELS 2.5
#define SPACING_PIXELS 28.0

static DjVec point(const GArray *path, guint index)
{
    return g_array_index(path, DjVec, index);
}

/* Ramer, Douglas and Peucker's method: keep the point that strays furthest, until none strays. */
static GArray *find_corners(const GArray *path, double tolerance)
{
    GArray *corners = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(DjVec)), path->data, 1);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint));
    guint from = 0, to = path->len - 1;

    g_array_append_val(ends, to);
    while (ends->len > 0) {
        guint furthest = 0;
        double most = tolerance;

        to = g_array_index(ends, guint, ends->len - 1);
        for (guint i = from + 1; i < to; i++) {
            DjVec foot = dj_segment_nearest(point(path, from), point(path, to), point(path, i));
            if (dj_vec_distance(foot, point(path, i)) > most) {
                most = dj_vec_distance(foot, point(path, i));
                furthest = i;
            }
        }
        if (furthest > 0) {
            g_array_append_val(ends, furthest);
        } else {
            g_array_append_val(corners, g_array_index(path, DjVec, to));
            g_array_set_size(ends, ends->len - 1);
            from = to;
        }
    }
    return corners;
}

static double path_length(const GArray *path)
{
    double length = 0;

    for (guint i = 1; i < path->len; i++)
        length += dj_vec_distance(point(path, i - 1), point(path, i));
    return length;
}

static GArray *space_evenly(const GArray *path, int count)
{
    GArray *points = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(DjVec)), path->data, 1);
    double spacing = path_length(path) / (count - 1), walked = 0;

    for (guint i = 1; i < path->len; i++) {
        double step = dj_vec_distance(point(path, i - 1), point(path, i));
        while ((int)points->len < count - 1 && walked + step > points->len * spacing) {
            DjVec at = dj_vec_lerp(point(path, i - 1), point(path, i),
                                   (points->len * spacing - walked) / step);
            g_array_append_val(points, at);
        }
        walked += step;
    }
    return g_array_append_val(points, g_array_index(path, DjVec, path->len - 1));
}

static bool makes_links(const DjBoard *board)
{
    return board->offer->type->max_particles == 2 ||
           board->offer->tool->gesture == DJ_GESTURE_CHAIN;
}

static GArray *choose_points(DjBoard *board, const GArray *path)
{
    const DjPartType *type = board->offer->type;
    int count = (int)fmin(path_length(path) * board->camera.scale / SPACING_PIXELS, 1e4) + 2;

    if (board->offer->tool->gesture == DJ_GESTURE_CHAIN)
        return find_corners(path, TOLERANCE_PIXELS * dj_board_pixel(board));
    return space_evenly(
        path, makes_links(board) ? count : CLAMP(count, type->min_particles, type->max_particles));
}

static bool ends_at_start(const DjBoard *board, const GArray *path)
{
    return dj_vec_distance(point(path, path->len - 1), point(path, 0)) * board->camera.scale <=
           2 * DJ_REACH;
}

static void make(DjBoard *board, DjLevel *level)
{
    const GArray *path = board->state;

    if (!path) {
        dj_make_particle(board, level, board->spot, false);
        return;
    }
    g_autoptr(GArray) points = choose_points(board, path);
    g_autoptr(GArray) particles = g_array_new(FALSE, FALSE, sizeof(int));
    bool is_loop = ends_at_start(board, path);
    if (!board->pointer.dragged || (is_loop && points->len < 4))
        return;

    for (guint i = 0; i < points->len; i++) {
        bool is_last = i == points->len - 1;
        DjSpot spot = {dj_snap_to_pixel(board, point(points, i)), -1, -1};
        if (i == 0 || (is_last && board->spot.particle >= 0))
            spot = i == 0 ? *dj_nth_spot(board, 0) : board->spot;
        if (is_last && is_loop && !makes_links(board) &&
            (int)i >= board->offer->type->min_particles)
            break;
        int particle = is_last && is_loop && makes_links(board)
                           ? g_array_index(particles, int, 0)
                           : dj_make_particle(board, level, spot, false);
        g_array_append_val(particles, particle);
    }
    dj_make_parts(board, level, particles, makes_links(board));
}

/* A drawn line does not follow the grid, but its ends still find particles. */
static void aim(DjBoard *board)
{
    board->spot = dj_snap(board, board->pointer.at, (DjSnapRequest){.no_lines = true});
    if (board->spot.particle < 0)
        board->spot.at = dj_snap_to_pixel(board, board->pointer.at);
}

static const DjBehaviour stroke, halted_stroke;

/* A player's line goes only as far as the rules let it, like a pen that has run dry. */
static void halt(DjBoard *board, GArray *path)
{
    g_array_set_size(path, path->len - 1);
    board->spot = (DjSpot){point(path, path->len - 1), -1, -1};
    board->gesture = &halted_stroke;
    dj_making_preview(board, &dj_freehand_tool);
}

static void move(DjBoard *board)
{
    GArray *path = board->state;
    bool grows = path && dj_vec_distance(point(path, path->len - 1), board->pointer.at) > 0;

    aim(board);
    if (grows) {
        g_array_append_val(path, board->pointer.at);
        board->gesture = &stroke;
    }
    dj_making_preview(board, &dj_freehand_tool);
    if (grows && board->objection && path->len > 2)
        halt(board, path);
}

#define STROKING \
    .move = move, .release = dj_making_commit, .draw = dj_making_draw_spot, .make = make, \
    .free_state = (GDestroyNotify)g_array_unref

static const DjBehaviour stroke = {
    .hint = N_("Let go to finish. Come back to the start to close the shape."),
    STROKING,
};

static const DjBehaviour halted_stroke = {
    .hint = N_("The budget or the build zone ends here. Let go to keep the line."),
    STROKING,
};

static void press(DjBoard *board)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(DjVec));

    aim(board);
    dj_making_start(board, &stroke, g_array_append_val(path, board->spot.at));
    g_array_append_val(board->spots, board->spot);
}

const DjBehaviour dj_freehand_tool = {
    .press = press,
    .move = move,
    .draw = dj_making_draw_spot,
    .make = make,
};
