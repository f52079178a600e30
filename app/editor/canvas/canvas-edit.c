/* The commands that change the selected parts. Each opens its edit before it looks at the level,
 * since that may take back a drag. */
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "edit/organise.h"
#include "editor/board/snap.h"
#include "editor/canvas/canvas-private.h"

static void delete_parts(DjCanvas *self)
{
    DjLevel *level = dj_board_begin(self->board, _("Delete"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    g_autofree char *notice = dj_edit_delete_with_ends(level, DJ_SLOTS(selection));

    if (dj_board_commit(self->board) && notice)
        dj_document_tell(dj_board_document(self->board), "%s", notice);
}

static void delete_selection(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;

    if (dj_board_gesture(self->board))
        dj_board_cancel(self->board);
    else
        delete_parts(self);
}

void dj_canvas_transform(DjCanvas *self, const char *label, const char *merge_key,
                         const DjTransform *map)
{
    dj_board_begin(self->board, label, merge_key);
    g_autoptr(GArray) moving = dj_board_moving(self->board);
    if (!dj_board_may_move(self->board, moving))
        return;
    dj_board_transform(self->board, moving, map);
    dj_board_commit(self->board);
}

static DjVec pivot(DjCanvas *self)
{
    dj_board_cancel(self->board);
    DjBox extent = dj_board_selection_extent(self->board);
    return dj_box_is_empty(extent) ? dj_vec(0, 0) : dj_box_centre(extent);
}

static void rotate(GSimpleAction *action, GVariant *degrees, void *self)
{
    DjTransform turn = dj_rotation_about(pivot(self), g_variant_get_int32(degrees));

    dj_canvas_transform(self, _("Rotate"), NULL, &turn);
}

static void flip(GSimpleAction *action, GVariant *way, void *self)
{
    double x = g_str_equal(g_variant_get_string(way, NULL), "across") ? -1 : 1;
    DjTransform mirror = dj_transform_about(pivot(self), dj_vec(x, 0), dj_vec(0, -x));

    dj_canvas_transform(self, _("Flip"), NULL, &mirror);
}

/* Scales, then turns, both about the centre, and then moves. */
static bool accept_transform(DjCanvas *self, const DjPart *values, GError **error)
{
    DjVec centre = pivot(self),
          x_axis = dj_rotation_about(centre, dj_part_number(values, "turn")).x_axis;
    DjTransform map = dj_transform_about(
        centre, dj_vec_scale(x_axis, dj_part_number(values, "width") / 100),
        dj_vec_scale(dj_vec_left(x_axis), dj_part_number(values, "height") / 100));

    map.origin = dj_vec_add(map.origin,
                            dj_vec(dj_part_number(values, "right"), dj_part_number(values, "up")));
    dj_canvas_transform(self, _("Transform"), NULL, &map);
    return true;
}

static void transform(GSimpleAction *action, GVariant *parameter, void *self)
{
    static const DjProperty amounts[] = {
        {"right", DJ_NUMBER, N_("Move right"), .unit = "m", .min = -1e6, .max = 1e6},
        {"up", DJ_NUMBER, N_("Move up"), .unit = "m", .min = -1e6, .max = 1e6},
        {"turn", DJ_NUMBER, N_("Rotate"), N_("Anticlockwise, about the centre."), "°", .min = -360,
         .max = 360},
        {"width", DJ_NUMBER, N_("Scale width"), NULL, "%", {.number = 100}, 0, 1e6, DJ_ABOVE_MIN},
        {"height", DJ_NUMBER, N_("Scale height"), NULL, "%", {.number = 100}, 0, 1e6, DJ_ABOVE_MIN},
    };

    dj_canvas_prompt(self, _("Move, Rotate or Scale"), _("_Apply"),
                     dj_part_new_options(amounts, DJ_COUNT(amounts)), accept_transform, NULL);
}

static void weld(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Weld"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(board);
    g_autoptr(GArray) particles = dj_select_particles(level, DJ_SLOTS(selection));
    const int *slots = (const int *)particles->data;
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autoptr(GError) error = NULL;

    if (particles->len > 1 &&
        !dj_edit_weld(level, slots + 1, (int)particles->len - 1, slots[0], &error))
        dj_board_refuse(board, error);
    else if (dj_board_commit(board) && particles->len > 1)
        dj_board_tell_of_new_point(board, before, slots[0]);
}

/* A lone part is cut where the pointer is on it; otherwise each is halved. */
static double split_fraction(DjCanvas *self, const GArray *selection, int slot)
{
    DjBoard *board = self->board;
    const DjPart *part = dj_level_get(dj_board_level(board), slot);
    DjSpot spot = dj_snap_to_line(board, dj_board_pointer(board)->at, NULL);
    double fraction = dj_line_fraction(dj_end_at(dj_board_level(board), part, 0),
                                       dj_end_at(dj_board_level(board), part, 1), spot.at);

    return selection->len == 1 && spot.line == slot && fraction > 0 && fraction < 1 ? fraction
                                                                                    : 0.5;
}

static void split(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Split"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(board);
    g_autoptr(GArray) joints = dj_slots_new(NULL, 0);

    for (guint i = 0; i < selection->len; i++) {
        int slot = g_array_index(selection, int, i);
        if (!dj_edit_can_split(level, slot))
            continue;
        g_autoptr(GError) error = NULL;
        int joint = dj_edit_split(level, slot, split_fraction(self, selection, slot), &error);
        if (joint < 0) {
            dj_board_refuse(board, error);
            return;
        }
        g_array_append_val(joints, joint);
    }
    if (dj_board_commit(board))
        dj_board_select(board, g_steal_pointer(&joints));
}

/* Fixes the selection's particles, or frees them if all are fixed. */
static void toggle_fixed(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Fix or Free"), NULL);
    g_autoptr(GArray) moving = dj_board_moving(board);
    g_autoptr(GArray) particles = dj_select_particles(level, DJ_SLOTS(moving));
    bool any_is_free = false;

    if (!dj_board_require_unlocked(board, DJ_SLOTS(particles)))
        return;
    for (guint i = 0; i < particles->len; i++)
        any_is_free |=
            !dj_part_flag(dj_level_get(level, g_array_index(particles, int, i)), "fixed");
    for (guint i = 0; i < particles->len; i++) {
        DjPart *particle = dj_part_copy(dj_level_get(level, g_array_index(particles, int, i)));
        dj_part_set_flag(particle, "fixed", any_is_free);
        dj_level_put(level, g_array_index(particles, int, i), particle);
    }
    dj_board_commit(board);
}

static void group(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Group Selection"), NULL);
    GArray *members = dj_board_moving(board);

    dj_edit_group(level, DJ_SLOTS(members), C_("name of a new group", "Group"));
    dj_board_commit(board);
    dj_board_select(board, members);
}

static void ungroup(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Ungroup"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(board);

    dj_edit_ungroup(level, DJ_SLOTS(selection));
    dj_board_commit(board);
}

void dj_canvas_add_edit_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"delete", delete_selection},   {"rotate", rotate, "i"}, {"flip", flip, "s"},
        {"transform", transform},       {"weld", weld},          {"split", split},
        {"toggle-fixed", toggle_fixed}, {"group", group},        {"ungroup", ungroup},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
