/* A drag gives a part its first two positions. A click leaves it the size that it has by default.
 */
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "editor/canvas/making.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"

static bool is_box(const DjBoard *board)
{
    return board->offer->tool->gesture == DJ_GESTURE_BOX;
}

static DjVec first_corner(const DjBoard *board)
{
    return board->gesture ? dj_nth_spot(board, 0)->at : board->spot.at;
}

static bool has_size(const DjBoard *board)
{
    DjVec size = dj_vec_sub(board->spot.at, first_corner(board));

    return is_box(board) ? size.x != 0 && size.y != 0 : size.x != 0 || size.y != 0;
}

static void make(DjBoard *board, DjLevel *level)
{
    const DjOffer *offer = board->offer;
    int slot = dj_level_add(level, dj_tool_new_part(level, offer->type, offer->tool, NULL, 0));

    dj_move_first_position(level, slot, first_corner(board));
    if (!has_size(board))
        return;

    DjPart *part = dj_part_copy(dj_level_get(level, slot));
    g_autoptr(GArray) positions = dj_part_positions(part);
    DjBox box = {first_corner(board), board->spot.at};
    if (is_box(board))
        box = dj_box(box.min, box.max);
    for (guint i = 0; i < MIN(positions->len, 2); i++) {
        DjPosition *corner = &g_array_index(positions, DjPosition, i);
        corner->at = i == 0 ? box.min : box.max;
        dj_part_set_position(part, corner);
    }
    dj_level_put(level, slot, part);
}

static void move(DjBoard *board)
{
    DjVec from = first_corner(board);

    board->spot = dj_snap(board, board->pointer.at,
                          (DjSnapRequest){.from = board->gesture && !is_box(board) ? &from : NULL});
    dj_making_preview(board, &dj_box_tool);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    DjVec size = dj_box_size(dj_box(first_corner(board), board->spot.at));

    if (!has_size(board))
        return;
    if (is_box(board))
        dj_mark_badge(cr, &board->camera, dj_vec_add(board->pointer.pixels, dj_vec(0, -26)),
                      _("%.2f × %.2f m"), size.x, size.y);
    else
        dj_mark_measure(cr, &board->camera, first_corner(board), board->spot.at, true);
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
    dj_making_start(board, &stretching, NULL);
    g_array_append_val(board->spots, board->spot);
}

const DjBehaviour dj_box_tool = {.press = press, .move = move, .make = make};
