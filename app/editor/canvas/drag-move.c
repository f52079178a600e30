/* Moves the selection. The point of it that was grabbed does the snapping; if that is a particle
 * and lands on another, the two are welded, as are any others that then coincide. */
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/snap.h"
#include "editor/canvas/tools.h"

typedef struct {
    GArray *slots;
    DjVec grip;       /* Where the grabbed point was. */
    bool by_particle; /* Whether that is a particle. */
    DjVec origin;     /* What lengths and angles are measured from. */
} Move;

static void move_free(void *data)
{
    Move *move = data;

    g_array_unref(move->slots);
    g_free(move);
}

static void follow_pointer(DjBoard *board)
{
    Move *move = board->state;
    DjVec wanted = dj_vec_add(move->grip, dj_vec_sub(board->pointer.at, board->pointer.pressed_at));

    board->cursor = "grabbing";
    /* So that it does not snap to what it has carried along. */
    dj_document_rewind(board->document);
    board->spot = dj_snap(board, wanted,
                          (DjSnapRequest){.from = &move->origin,
                                          .ignored = move->slots,
                                          .no_particles = !move->by_particle});

    DjTransform map = dj_translation(dj_vec_sub(board->spot.at, move->grip));
    dj_board_transform(board, move->slots, &map);
    board->objection = dj_board_find_objection(board, board->before_edit, board->level);
    dj_document_show_progress(board->document);
}

/* Adds each survivor to `selection`. */
static void weld_coincident(DjBoard *board, DjLevel *level, GArray *selection)
{
    const GArray *slots = ((Move *)board->state)->slots;

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        const DjPart *part = dj_level_get(level, slot);
        int into = part && dj_part_is_particle(part)
                       ? dj_find_particle_at(board, dj_particle_at(level, slot), slots)
                       : -1;
        if (into < 0)
            continue;
        if (dj_document_is_selected(board->document, slot))
            g_array_append_val(selection, into);
        dj_edit_weld(level, slot, into);
    }
}

static void release(DjBoard *board)
{
    GArray *selection = dj_board_selection(board);

    if (board->spot.particle >= 0)
        weld_coincident(board, board->edited, selection);
    dj_board_commit(board);
    dj_board_select(board, selection);
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const DjCamera *camera = &board->camera;
    Move *move = board->state;
    DjVec above = dj_vec_add(dj_camera_to_pixels(camera, board->spot.at), dj_vec(0, -32));

    dj_draw_spot(board, cr, board->spot);
    if (board->spot.particle >= 0)
        dj_mark_badge(cr, camera, above, "%s", _("Weld"));
    else if (dj_vec_distance(move->origin, move->grip) > 0)
        dj_mark_measure(cr, camera, move->origin, board->spot.at, true);
    else
        dj_mark_badge(cr, camera, above, _("x %.2f   y %.2f"), board->spot.at.x, board->spot.at.y);
}

static const DjBehaviour moving = {
    .hint = N_("Drop a particle on another to weld them. Shift keeps to steps of 15°, Ctrl turns "
               "snapping off, and Escape cancels."),
    .move = follow_pointer,
    .release = release,
    .draw = draw,
    .free_state = move_free,
};

static void find_grip(DjBoard *board, int slot, Move *move)
{
    g_autoptr(GArray) own =
        dj_board_keep_editable(board, dj_select_with_particles(board->level, &slot, 1));
    double least = INFINITY;

    move->grip = dj_snap_to_grid(board, board->pointer.pressed_at);
    for (guint i = 0; i < own->len; i++) {
        const DjPart *part = dj_level_get(board->level, g_array_index(own, int, i));
        g_autoptr(GArray) positions = dj_part_positions(part);
        for (guint p = 0; p < positions->len; p++) {
            DjVec at = g_array_index(positions, DjPosition, p).at;
            if (dj_vec_distance(at, board->pointer.pressed_at) < least) {
                least = dj_vec_distance(at, board->pointer.pressed_at);
                move->grip = at;
                move->by_particle = dj_part_is_particle(part);
            }
        }
    }
    move->origin = move->grip;
}

/* A particle at the end of just one line is measured from the line's other end. */
static void find_origin(const DjLevel *level, int particle, const GArray *users, Move *move)
{
    int lines = 0;

    for (guint i = 0; i < users->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(users, int, i));
        if (dj_part_n_on(part) == 2 && lines++ == 0)
            move->origin = dj_end_at(level, part, dj_end_slot(level, part, 0) == particle);
    }
    if (lines != 1)
        move->origin = move->grip;
}

/* Whether the particle is a joint of a body, such as a ragdoll's, which is posed, not redrawn. */
static bool is_in_body(const DjLevel *level, const GArray *users)
{
    for (guint i = 0; i < users->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(users, int, i));
        if (dj_part_n_on(part) > 1 && dj_part_type(part) &&
            (dj_part_type(part)->flags & DJ_HIDES_PARTICLES))
            return true;
    }
    return false;
}

void dj_start_move(DjBoard *board, int slot)
{
    bool is_lone = dj_document_n_selected(board->document) == 1 &&
                   dj_part_is_particle(dj_level_get(board->level, slot));
    g_autoptr(GArray) users = dj_select_users(board->level, is_lone ? slot : -1);
    if (is_in_body(board->level, users)) {
        dj_start_pose(board, slot);
        return;
    }

    Move *move = g_new0(Move, 1);
    move->slots = dj_board_moving(board);
    find_grip(board, slot, move);
    find_origin(board->level, slot, users, move);
    dj_board_start(board, &moving, move, _("Move"));
}
