/* One click hinges or welds the bodies under the pointer, or puts a motor or the like on them. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/bodies.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"

static int find_plates(DjBoard *board, int plates[2])
{
    return dj_find_plates_to_join(dj_board_level(board), dj_board_spot(board), plates);
}

static void object_unless(DjBoard *board, bool is_made, const GError *error)
{
    if (!is_made)
        dj_board_object(board, error->message);
}

static void make_hinge(DjBoard *board, DjLevel *level)
{
    g_autoptr(GError) error = NULL;
    int hinge = dj_edit_hinge(level, dj_board_spot(board), &error);

    object_unless(board, hinge >= 0, error);
}

static void make_weld(DjBoard *board, DjLevel *level)
{
    g_autoptr(GError) error = NULL;
    bool is_made = dj_edit_weld_bodies(level, dj_board_spot(board), &error);

    object_unless(board, is_made, error);
}

static void make_drive(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);
    g_autoptr(GError) error = NULL;
    bool is_made = dj_edit_drive(&maker, dj_board_spot(board), &error);

    object_unless(board, is_made, error);
}

/* Away from any body, the tool's hint says more than an objection would. */
static void move(DjBoard *board)
{
    int plates[2];

    dj_board_set_spot(
        board, dj_snap(board, dj_board_pointer(board)->at, (DjSnapRequest){.no_lines = true}));
    dj_board_set_cursor(board, "crosshair");
    if (find_plates(board, plates) > 0)
        dj_board_preview(board, dj_board_tool(board)->behaviour);
}

/* Names what a click would do to two bodies, or to one. */
static void draw(DjBoard *board, cairo_t *cr, const char *for_two, const char *for_one)
{
    const DjCamera *camera = dj_board_camera(board);
    DjVec at = dj_camera_to_pixels(camera, dj_board_spot(board).at);
    int plates[2];

    if (!dj_board_draft(board) || dj_board_objection(board))
        return;
    int count = find_plates(board, plates);
    dj_board_draw_halo(board, cr, plates, count);
    dj_mark_ring(cr, at, 10, DJ_GREEN);
    dj_mark_badge(cr, camera, dj_vec_add(at, dj_vec(0, -32)), "%s", count == 2 ? for_two : for_one);
}

static void draw_hinge(DjBoard *board, cairo_t *cr)
{
    int particle = dj_board_spot(board).particle;
    bool is_loose = particle >= 0 && !dj_level_body_member(dj_board_level(board), particle).body;

    draw(board, cr, _("Hinge"), is_loose ? _("Attach") : _("Nail to the world"));
}

static void draw_weld(DjBoard *board, cairo_t *cr)
{
    draw(board, cr, _("Weld"), _("Make scenery"));
}

const DjBehaviour dj_hinge_tool = {
    .press = dj_making_click,
    .move = move,
    .draw = draw_hinge,
    .make = make_hinge,
};

const DjBehaviour dj_weld_tool = {
    .press = dj_making_click,
    .move = move,
    .draw = draw_weld,
    .make = make_weld,
};

const DjBehaviour dj_drive_gesture = {.make = make_drive};
