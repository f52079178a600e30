/* Reshapes the one plate that is selected. A polygon has a handle in the middle of each edge, which
 * adds a corner, and a disc is resized by any point of its rim. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/bodies.h"
#include "editor/board/snap.h"
#include "editor/tools/tools.h"

/* Pixels. A smaller plate needs all of itself to be dragged by. */
#define LEAST_EDGE 36
#define LEAST_RADIUS 14
#define RIM_REACH 5

typedef struct {
    int plate;
    int edge; /* Of a polygon. */
    DjVec grip;
} Drag;

static int lone_plate(DjBoard *board)
{
    int count;
    const int *slots = dj_document_selection(dj_board_document(board), &count);

    return count == 1 && dj_is_selectable(dj_board_level(board), *slots) &&
                   dj_part_is_plate(dj_level_get(dj_board_level(board), *slots))
               ? *slots
               : -1;
}

/* False if the edge has no handle. */
static bool find_middle(DjBoard *board, const DjPlateOutline *outline, int edge, DjVec *middle)
{
    DjVec a = outline->corners[edge], b = outline->corners[(edge + 1) % outline->count];

    *middle = dj_vec_lerp(a, b, 0.5);
    return dj_vec_distance(a, b) >= LEAST_EDGE * dj_board_pixel(board) &&
           dj_find_particle_at(board, *middle, NULL) < 0;
}

static bool is_on_particle(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);

    return hits->len > 0 &&
           dj_part_is_particle(dj_level_get(dj_board_level(board), *(int *)hits->data));
}

static bool find_handle(DjBoard *board, Drag *drag)
{
    DjVec at = dj_board_pointer(board)->at;
    double pixel = dj_board_pixel(board);

    *drag = (Drag){lone_plate(board)};
    if (drag->plate < 0 || is_on_particle(board))
        return false;

    DjPlateOutline outline = dj_plate_outline(dj_board_level(board), drag->plate);
    if (outline.radius > 0)
        return outline.radius >= LEAST_RADIUS * pixel &&
               fabs(dj_vec_distance(at, *outline.corners) - outline.radius) <= RIM_REACH * pixel;
    for (; drag->edge < outline.count; drag->edge++)
        if (find_middle(board, &outline, drag->edge, &drag->grip) &&
            dj_vec_distance(drag->grip, at) <= DJ_REACH * pixel)
            return true;
    return false;
}

static bool is_disc(DjBoard *board, const Drag *drag)
{
    return dj_part_is_disc(dj_level_get(dj_board_level(board), drag->plate));
}

const char *dj_outline_cursor(DjBoard *board)
{
    static const char *const resizing[] = {"ew-resize", "nesw-resize", "ns-resize", "nwse-resize"};
    Drag drag;

    if (!find_handle(board, &drag))
        return NULL;
    if (!is_disc(board, &drag))
        return "copy";
    DjVec arm = dj_vec_sub(dj_board_pointer(board)->at,
                           dj_plate_outline(dj_board_level(board), drag.plate).corners[0]);
    return resizing[lround(atan2(arm.y, arm.x) / (DJ_PI / 4) + 4) % 4];
}

void dj_draw_outline_handles(DjBoard *board, cairo_t *cr)
{
    if (!dj_part_is_polygon(dj_level_get(dj_board_level(board), lone_plate(board))))
        return;

    DjPlateOutline outline = dj_plate_outline(dj_board_level(board), lone_plate(board));
    for (int edge = 0; edge < outline.count; edge++) {
        DjVec middle;
        if (!find_middle(board, &outline, edge, &middle))
            continue;
        DjVec at = dj_camera_to_pixels(dj_board_camera(board), middle);
        dj_mark_handle(cr, at, true);
        dj_mark_cross(cr, at, 3, DJ_INK);
    }
}

static void move_corner(DjBoard *board)
{
    const Drag *drag = dj_board_gesture_state(board);
    DjLevel *level = dj_document_rewind(dj_board_document(board));
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autoptr(GArray) own = dj_select_with_particles(level, &drag->plate, 1);
    g_autoptr(GError) error = NULL;
    DjVec at = dj_board_pointer(board)->dragged
                   ? dj_snap(board, dj_board_pointer(board)->at, (DjSnapRequest){.ignored = own}).at
                   : drag->grip;

    dj_board_set_cursor(board, "grabbing");
    if (dj_edit_add_corner(level, drag->plate, drag->edge, at, &error) < 0) {
        dj_board_refuse(board, error);
        return;
    }
    dj_board_vet_plates(board, before);
    dj_document_show_progress(dj_board_document(board));
}

/* The rim's particle keeps its direction. The radius takes the grid's steps. */
static void move_rim(DjBoard *board)
{
    const Drag *drag = dj_board_gesture_state(board);

    dj_board_set_cursor(board, "grabbing");
    if (!dj_board_pointer(board)->dragged)
        return;

    DjLevel *level = dj_document_rewind(dj_board_document(board));
    const DjPart *disc = dj_level_get(level, drag->plate);
    int rim = dj_end_slot(level, disc, 1);
    DjVec centre = dj_end_at(level, disc, 0), arm = dj_vec_sub(dj_particle_at(level, rim), centre);
    double radius = dj_vec_distance(dj_board_pointer(board)->at, centre);

    radius = fmax(dj_snap_to_grid(board, dj_vec(radius, 0)).x ?: radius, dj_board_pixel(board));
    DjTransform move = dj_translation(dj_vec_scale(dj_vec_unit(arm), radius - dj_vec_length(arm)));
    g_autoptr(GArray) moving = dj_slots_new(&rim, 1);
    if (!dj_board_may_move(board, moving))
        return;
    dj_board_transform(board, moving, &move);
    dj_document_show_progress(dj_board_document(board));
}

static void draw_radius(DjBoard *board, cairo_t *cr)
{
    const Drag *drag = dj_board_gesture_state(board);

    dj_mark_badge(cr, dj_board_camera(board),
                  dj_vec_add(dj_board_pointer(board)->pixels, dj_vec(0, -26)), _("Radius %.2f m"),
                  dj_plate_outline(dj_board_level(board), drag->plate).radius);
}

#define DRAGGING \
    .hint = N_("Let go to finish. Ctrl turns snapping off, and Escape cancels."), \
    .release = dj_board_drop, .free_state = g_free

static const DjBehaviour adding_corner = {.move = move_corner, DRAGGING};
static const DjBehaviour resizing = {.move = move_rim, .draw = draw_radius, DRAGGING};

bool dj_start_outline_drag(DjBoard *board)
{
    Drag drag;

    if (!find_handle(board, &drag))
        return false;
    dj_board_start(board, is_disc(board, &drag) ? &resizing : &adding_corner,
                   g_memdup2(&drag, sizeof drag),
                   is_disc(board, &drag) ? _("Resize") : _("Add Corner"));
    return true;
}
