/* Selects the parts that lie wholly inside a dragged box. */
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"

#define MOST_PREVIEWED 2000

static DjBox dragged_box(const DjBoard *board)
{
    return dj_box(board->pointer.pressed_at, board->pointer.at);
}

static bool lies_inside(const DjLevel *level, int slot, DjBox box)
{
    const DjPart *part = dj_level_get(level, slot);

    if (dj_part_is_particle(part))
        return dj_box_contains(box, dj_particle_at(level, slot));
    for (int end = 0; end < dj_part_n_on(part); end++)
        if (!dj_box_contains(box, dj_end_at(level, part, end)))
            return false;
    if (dj_part_n_on(part) > 0)
        return true;

    DjBox extent = dj_edit_extent(level, &slot, 1);
    return dj_box_contains(box, extent.min) && dj_box_contains(box, extent.max);
}

static void move(DjBoard *board)
{
    GArray *inside = g_array_set_size(board->state, 0);
    g_autoptr(GArray) near = dj_part_index_query(dj_picture_index(board->picture),
                                                 dragged_box(board), dj_board_pixel(board));

    for (guint i = 0; i < near->len; i++)
        if (lies_inside(board->level, g_array_index(near, int, i), dragged_box(board)))
            g_array_append_val(inside, g_array_index(near, int, i));
    dj_board_keep_editable(board, inside);
}

static void release(DjBoard *board)
{
    const GArray *inside = board->state;
    GArray *selection =
        board->pointer.keys & GDK_SHIFT_MASK ? dj_board_selection(board) : dj_slots_new(NULL, 0);

    g_array_append_vals(selection, inside->data, inside->len);
    dj_board_cancel(board);
    dj_board_select(board, selection);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const GArray *inside = board->state;

    if (inside->len <= MOST_PREVIEWED)
        dj_board_draw_halo(board, cr, DJ_SLOTS(inside));
    dj_mark_box(cr, dj_box_in_pixels(&board->camera, dragged_box(board)), DJ_BLUE,
                dj_color_fade(DJ_BLUE, 0.07), false);
}

static const DjBehaviour boxing = {
    .hint = N_("Let go to select what is inside the box. Shift adds to the selection."),
    .move = move,
    .release = release,
    .draw = draw,
    .free_state = (GDestroyNotify)g_array_unref,
};

void dj_start_box_select(DjBoard *board)
{
    dj_board_start(board, &boxing, dj_slots_new(NULL, 0), _("Select"));
}
