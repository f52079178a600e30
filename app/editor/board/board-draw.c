#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "editor/board/board-private.h"
#include "editor/board/snap.h"

#define DOT_COLOR 0xc6cdd5ffU
#define AXIS_DOT_COLOR 0x8e99a6ffU
#define ANCHOR_RADIUS 10 /* Pixels. */

static void draw_grid(DjBoard *board, cairo_t *cr)
{
    const DjCamera *camera = &board->camera;
    double step = dj_grid_step(camera), gap = step * camera->scale;
    DjBox box = dj_camera_box(camera);
    double left = ceil(box.min.x / step), top = floor(box.max.y / step);
    DjVec first = dj_camera_to_pixels(camera, dj_vec(left * step, top * step));

    /* The dots on the two axes are darker, so that the origin can be found. */
    for (int on_axis = 0; on_axis < 2; on_axis++) {
        for (int row = 0; row <= (int)(camera->height / gap); row++)
            for (int column = 0; column <= (int)(camera->width / gap); column++)
                if ((left + column == 0 || top - row == 0) == on_axis)
                    cairo_rectangle(cr, round(first.x + column * gap) - 1,
                                    round(first.y + row * gap) - 1, 2, 2);
        dj_set_color(cr, on_axis ? AXIS_DOT_COLOR : dj_color_fade(DOT_COLOR, 0.8));
        cairo_fill(cr);
    }
}

void dj_board_draw_field(DjBoard *board, cairo_t *cr)
{
    dj_set_color(cr, DJ_WHITE);
    cairo_paint(cr);
    if (board->show_grid)
        draw_grid(board, cr);
}

void dj_board_draw_parts(DjBoard *board, cairo_t *cr, int density)
{
    dj_picture_draw(board->picture, cr, &board->camera, density);
}

void dj_board_draw_halo(DjBoard *board, cairo_t *cr, const int *slots, int count)
{
    dj_picture_draw_parts(board->picture, cr, &board->camera, board->level, slots, count,
                          DJ_LOOK_HALO, DJ_HOVERED_COLOR);
}

static void draw_draft(DjBoard *board, cairo_t *cr)
{
    g_autoptr(GArray) added = dj_slots_from(board->draft, dj_level_n_slots(board->level));

    if (board->objection) {
        dj_picture_draw_parts(board->picture, cr, &board->camera, board->draft, DJ_SLOTS(added),
                              DJ_LOOK_SILHOUETTE, DJ_REFUSED_COLOR);
        return;
    }
    cairo_push_group(cr);
    dj_picture_draw_parts(board->picture, cr, &board->camera, board->draft, DJ_SLOTS(added),
                          DJ_LOOK_NORMAL, 0);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, board->gesture ? 0.85 : 0.5);
}

static void draw_view_box(DjBoard *board, cairo_t *cr, const char *from, const char *to,
                          DjColor color, const char *caption)
{
    const DjPart *view = dj_level_get(board->level, DJ_SLOT_VIEW);

    if (!dj_part_is_set(view, from) && !dj_part_is_set(view, to))
        return;
    DjBox box = dj_box_in_pixels(&board->camera,
                                 dj_box(dj_part_vector(view, from), dj_part_vector(view, to)));
    dj_mark_box(cr, box, dj_color_fade(color, 0.6), 0, true);
    dj_mark_caption(cr, dj_vec(box.min.x + 8, box.max.y - 4), color, caption);
}

static void draw_view_boxes(DjBoard *board, cairo_t *cr)
{
    draw_view_box(board, cr, "from", "to", DJ_GREY, _("View"));
    draw_view_box(board, cr, "bounds-from", "bounds-to", DJ_RED, _("Bounds"));
}

/* In the colour that players see them in. */
static void draw_anchors(DjBoard *board, cairo_t *cr)
{
    DjValue anchors = dj_part_get(dj_level_get(board->level, DJ_SLOT_RULES), "anchors-ref");

    for (int i = 0; i < anchors.count; i++) {
        int slot = dj_level_find(board->level, anchors.refs[i]);
        const DjPart *part = slot >= 0 ? dj_level_get(board->level, slot) : NULL;

        if (part && dj_part_is_particle(part))
            dj_mark_ring(cr, dj_camera_to_pixels(&board->camera, dj_part_vector(part, "at")),
                         ANCHOR_RADIUS, DJ_AMBER);
    }
}

void dj_board_draw_marks(DjBoard *board, cairo_t *cr)
{
    const DjBehaviour *behaviour = board->gesture ? board->gesture : board->entry->behaviour;

    draw_view_boxes(board, cr);
    draw_anchors(board, cr);
    if (board->hovered >= 0)
        dj_board_draw_halo(board, cr, &board->hovered, 1);
    if (board->spoiled >= 0)
        dj_picture_draw_parts(board->picture, cr, &board->camera, board->level, &board->spoiled, 1,
                              DJ_LOOK_SILHOUETTE, DJ_REFUSED_COLOR);
    if (board->draft)
        draw_draft(board, cr);
    if (behaviour->draw)
        behaviour->draw(board, cr);
}
