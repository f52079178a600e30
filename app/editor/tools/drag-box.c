/* Selects the parts that lie wholly inside a dragged box. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/edit.h"
#include "editor/tools/tools.h"
#include "game/plates.h"

#define MOST_PREVIEWED 2000

static DjBox dragged_box(const DjBoard *board)
{
    return dj_box(dj_board_pointer(board)->pressed_at, dj_board_pointer(board)->at);
}

static bool lies_inside(const DjLevel *level, int slot, DjBox box)
{
    const DjPart *part = dj_level_get(level, slot);

    if (dj_part_is_particle(part))
        return dj_box_contains(box, dj_particle_at(level, slot));
    for (int end = 0; end < dj_part_n_on(part); end++)
        if (!dj_box_contains(box, dj_end_at(level, part, end)))
            return false;
    if (dj_part_n_on(part) > 0 && !dj_part_is_disc(part))
        return true;

    DjBox extent = dj_edit_extent(level, &slot, 1);
    return dj_box_contains(box, extent.min) && dj_box_contains(box, extent.max);
}

static void move(DjBoard *board)
{
    GArray *inside = g_array_set_size(dj_board_gesture_state(board), 0);
    g_autoptr(GArray) near = dj_part_index_query(dj_picture_index(dj_board_picture(board)),
                                                 dragged_box(board), dj_board_pixel(board));

    for (guint i = 0; i < near->len; i++)
        if (lies_inside(dj_board_level(board), g_array_index(near, int, i), dragged_box(board)))
            g_array_append_val(inside, g_array_index(near, int, i));
    dj_board_keep_editable(board, inside);
}

static void release(DjBoard *board)
{
    const GArray *inside = dj_board_gesture_state(board);
    GArray *selection = dj_board_pointer(board)->keys & GDK_SHIFT_MASK ? dj_board_selection(board)
                                                                       : dj_slots_new(NULL, 0);

    g_array_append_vals(selection, inside->data, inside->len);
    dj_board_cancel(board);
    dj_board_select(board, selection);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const GArray *inside = dj_board_gesture_state(board);

    if (inside->len <= MOST_PREVIEWED)
        dj_board_draw_halo(board, cr, DJ_SLOTS(inside));
    dj_mark_box(cr, dj_box_in_pixels(dj_board_camera(board), dragged_box(board)), DJ_BLUE,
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
