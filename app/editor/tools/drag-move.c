/* Moves the selection. The point of it that was grabbed does the snapping; if that is a particle
 * and lands on another, the two are welded, as are any others that then coincide. A lone
 * particle is attached to the plate that it lands on. A plate snaps, but is joined to nothing. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/bodies.h"
#include "edit/edit.h"
#include "editor/board/snap.h"
#include "editor/tools/tools.h"

typedef struct {
    GArray *slots;
    GArray *swept; /* Those, and the bodies that go along. */
    DjLevel *before;
    DjVec grip;              /* Where the grabbed point was. */
    bool by_particle;        /* Whether that is a particle. */
    int plate;               /* The plate that was grabbed, or -1. */
    int lone;                /* The particle, if only one is selected; or -1. */
    DjVec origin;            /* What lengths and angles are measured from. */
    bool attaches, detaches; /* Where it is now. */
} Move;

static void move_free(void *data)
{
    Move *move = data;

    g_array_unref(move->slots);
    g_array_unref(move->swept);
    dj_level_free(move->before);
    g_free(move);
}

static DjSpot find_landing(DjBoard *board, const Move *move)
{
    const DjPointer *pointer = dj_board_pointer(board);
    bool is_disc = dj_part_is_disc(dj_level_get(move->before, move->plate));
    DjSpot spot =
        dj_snap(board, dj_vec_add(move->grip, dj_vec_sub(pointer->at, pointer->pressed_at)),
                (DjSnapRequest){.from = &move->origin,
                                .ignored = move->swept,
                                .no_particles = !move->by_particle || is_disc,
                                .no_lines = is_disc,
                                .no_plates = is_disc || (move->lone < 0 && move->plate < 0)});

    return move->plate >= 0 ? dj_bare_spot(spot.at) : spot;
}

/* A corner on its neighbour spoils the outline only until the two are welded. */
static void preview_weld(DjBoard *board, const DjLevel *level, const Move *move, int into)
{
    g_autoptr(DjLevel) welded = dj_level_copy(level);

    if (move->lone >= 0 && dj_edit_weld(welded, &move->lone, 1, into, NULL) &&
        dj_find_spoiled_plate(welded, move->before, NULL) < 0)
        dj_board_withdraw_objection(board);
}

static void follow_pointer(DjBoard *board)
{
    Move *move = dj_board_gesture_state(board);

    if (!dj_board_require_unlocked(board, DJ_SLOTS(move->swept)))
        return;
    dj_board_set_cursor(board, "grabbing");
    /* Back to the start of the drag, so that it does not snap to the parts that move with it. */
    DjLevel *level = dj_document_rewind(dj_board_document(board));
    DjSpot spot = find_landing(board, move);
    DjTransform map = dj_translation(dj_vec_sub(spot.at, move->grip));
    bool may_relink = !(dj_board_pointer(board)->keys & GDK_ALT_MASK);

    dj_board_transform(board, move->slots, &map);
    if (spot.particle >= 0 && dj_board_objection(board))
        preview_weld(board, level, move, spot.particle);
    move->detaches = may_relink && dj_plates_let_go(level, move->before, DJ_FIRST_SLOT) >= 0;
    move->attaches =
        may_relink && spot.plate >= 0 && dj_plate_catch(level, spot.plate, move->lone) &&
        !dj_part_equal(dj_level_get(level, spot.plate), dj_level_get(move->before, spot.plate));
    if (!move->attaches)
        spot.plate = -1;
    dj_board_set_spot(board, spot);
    dj_document_show_progress(dj_board_document(board));
}

/* Boxes that are set down corner to corner are meant to stay apart. */
static bool may_weld(const Move *move, const DjLevel *level, int slot)
{
    return dj_part_is_particle(dj_level_get(level, slot)) &&
           (!dj_level_body_member(move->before, slot).body ||
            dj_vec_distance(dj_particle_at(move->before, slot), move->grip) == 0);
}

/* Adds each survivor to `selection`. */
static bool weld_coincident(DjBoard *board, DjLevel *level, GArray *selection, GError **error)
{
    const Move *move = dj_board_gesture_state(board);
    const GArray *slots = move->slots;

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        int into = may_weld(move, level, slot)
                       ? dj_find_particle_at(board, dj_particle_at(level, slot), move->swept)
                       : -1;
        if (into < 0)
            continue;
        if (dj_document_is_selected(dj_board_document(board), slot))
            g_array_append_val(selection, into);
        if (!dj_edit_weld(level, &slot, 1, into, error))
            return false;
    }
    return true;
}

static void release(DjBoard *board)
{
    g_autoptr(GArray) selection = dj_board_selection(board);
    const Move *move = dj_board_gesture_state(board);
    g_autoptr(DjLevel) before = dj_level_copy(move->before);
    int target = dj_board_spot(board).particle, dropped = target >= 0 ? target : move->lone;
    g_autoptr(GError) error = NULL;

    if (target >= 0 && !weld_coincident(board, dj_board_edited(board), selection, &error)) {
        dj_board_refuse(board, error);
        return;
    }
    dj_board_vet_plates(board, before);
    if (dj_board_commit(board))
        dj_board_tell_of_new_point(board, before, dropped);
    dj_board_select(board, g_steal_pointer(&selection));
}

static void draw(DjBoard *board, cairo_t *cr)
{
    const DjCamera *camera = dj_board_camera(board);
    Move *move = dj_board_gesture_state(board);
    DjVec above = dj_vec_add(dj_camera_to_pixels(camera, dj_board_spot(board).at), dj_vec(0, -32));

    dj_draw_spot(board, cr, dj_board_spot(board));
    if (dj_board_spot(board).particle >= 0)
        dj_mark_badge(cr, camera, above, "%s", _("Weld"));
    else if (move->attaches || move->detaches)
        dj_mark_badge(cr, camera, above, "%s", move->attaches ? _("Attach") : _("Detach"));
    else if (dj_vec_distance(move->origin, move->grip) > 0)
        dj_mark_measure(cr, camera, move->origin, dj_board_spot(board).at, true);
    else
        dj_mark_badge(cr, camera, above, _("x %.2f   y %.2f"), dj_board_spot(board).at.x,
                      dj_board_spot(board).at.y);
}

static const DjBehaviour moving = {
    .hint = N_("Drop a particle on another to weld them, or on a body to attach it. Shift keeps to "
               "steps of 15°, Ctrl turns snapping off, and Escape cancels."),
    .move = follow_pointer,
    .release = release,
    .draw = draw,
    .free_state = move_free,
};

static void find_grip(DjBoard *board, int slot, Move *move)
{
    g_autoptr(GArray) own =
        dj_board_keep_editable(board, dj_select_with_particles(dj_board_level(board), &slot, 1));
    double least = INFINITY;

    move->grip = dj_snap_to_grid(board, dj_board_pointer(board)->pressed_at);
    for (guint i = 0; i < own->len; i++) {
        const DjPart *part = dj_level_get(dj_board_level(board), g_array_index(own, int, i));
        DJ_AUTOFREE DjPositions positions = dj_part_positions(part);
        DJ_ARRAY_EACH(position, positions) {
            DjVec at = position->at;
            if (dj_vec_distance(at, dj_board_pointer(board)->pressed_at) < least) {
                least = dj_vec_distance(at, dj_board_pointer(board)->pressed_at);
                move->grip = at;
                move->by_particle = dj_part_is_particle(part);
            }
        }
    }
    if (dj_part_is_disc(dj_level_get(dj_board_level(board), slot)))
        move->grip = dj_plate_outline(dj_board_level(board), slot).corners[0];
    move->origin = move->grip;
}

/* A particle at the end of just one line is measured from the line's other end, and a rim from
 * its centre. */
static void find_origin(const DjLevel *level, int particle, const GArray *users, Move *move)
{
    int lines = 0;

    for (guint i = 0; i < users->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(users, int, i));
        if ((dj_part_is_line(part) ||
             (dj_part_is_disc(part) && dj_end_slot(level, part, 1) == particle)) &&
            lines++ == 0)
            move->origin = dj_end_at(level, part, dj_end_slot(level, part, 0) == particle);
    }
    if (lines != 1)
        move->origin = move->grip;
}

/* Whether the particle is a joint of a figure, such as a ragdoll, which is posed, not redrawn. */
static bool is_in_figure(const DjLevel *level, const GArray *users)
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
    bool is_lone = dj_document_n_selected(dj_board_document(board)) == 1 &&
                   dj_part_is_particle(dj_level_get(dj_board_level(board), slot));
    g_autoptr(GArray) users = dj_select_users(dj_board_level(board), is_lone ? slot : -1);
    if (is_in_figure(dj_board_level(board), users)) {
        dj_start_pose(board, slot);
        return;
    }

    Move *move = g_new0(Move, 1);
    move->slots = dj_board_moving(board);
    move->swept = dj_select_following(dj_board_level(board), DJ_SLOTS(move->slots), true);
    move->before = dj_level_copy(dj_board_level(board));
    move->plate = dj_part_is_plate(dj_level_get(move->before, slot)) ? slot : -1;
    move->lone = is_lone ? slot : -1;
    find_grip(board, slot, move);
    find_origin(dj_board_level(board), slot, users, move);
    dj_board_start(board, &moving, move, _("Move"));
}
