/* The camera, and the commands that change what is seen. */
#include <glib/gi18n-lib.h>

#include "editor/board/snap.h"
#include "editor/canvas/canvas-private.h"

#define LEAST_SCALE 0.05 /* Pixels to a metre. */
#define MOST_SCALE 20000.0
#define MOST_FITTED_SCALE 400.0
#define FIRST_SCALE 80.0 /* For an empty level: particles a grid step apart are well clear. */
#define FURTHEST 1e7     /* Metres from the origin. */
#define ZOOM_STEP 1.5

const DjCamera *dj_canvas_camera(DjCanvas *self)
{
    return dj_board_camera(self->board);
}

static void aim_camera(DjCanvas *self, const DjCamera *wanted)
{
    DjCamera camera = *dj_board_camera(self->board);

    camera.centre = dj_vec(CLAMP(wanted->centre.x, -FURTHEST, FURTHEST),
                           CLAMP(wanted->centre.y, -FURTHEST, FURTHEST));
    camera.scale = CLAMP(wanted->scale, LEAST_SCALE, MOST_SCALE);
    dj_board_set_camera(self->board, &camera);
    dj_board_refresh(self->board);
    g_signal_emit_by_name(self, "camera-changed");
}

void dj_canvas_set_camera(DjCanvas *self, const DjCamera *camera)
{
    self->has_camera = true;
    aim_camera(self, camera);
}

void dj_canvas_frame_level(DjCanvas *self)
{
    const DjCamera *old = dj_board_camera(self->board);
    const DjLevel *level = dj_board_level(self->board);
    DjCamera camera = dj_camera_for_level(level, NULL, old->width, old->height);

    if (dj_level_n_parts(level) == 0 &&
        !dj_part_is_set(dj_level_get(level, DJ_SLOT_VIEW), "from") &&
        !dj_part_is_set(dj_level_get(level, DJ_SLOT_VIEW), "to"))
        camera.scale = FIRST_SCALE;
    aim_camera(self, &camera);
}

void dj_canvas_pan(DjCanvas *self, DjVec pixels)
{
    DjCamera camera = *dj_board_camera(self->board);

    camera.centre = dj_vec_add_scaled(camera.centre, dj_vec(-pixels.x, pixels.y), 1 / camera.scale);
    dj_canvas_set_camera(self, &camera);
}

void dj_canvas_zoom(DjCanvas *self, DjVec about, double factor)
{
    DjCamera camera = *dj_board_camera(self->board);
    DjVec held = dj_camera_to_world(&camera, about);

    camera.scale = CLAMP(camera.scale * factor, LEAST_SCALE, MOST_SCALE);
    camera.centre = dj_vec_add(camera.centre, dj_vec_sub(held, dj_camera_to_world(&camera, about)));
    dj_canvas_set_camera(self, &camera);
}

DjVec dj_canvas_focus_point(DjCanvas *self)
{
    const DjBoard *board = self->board;

    return dj_board_pointer(board)->present
               ? dj_board_pointer(board)->pixels
               : dj_vec(dj_board_camera(board)->width / 2.0, dj_board_camera(board)->height / 2.0);
}

static DjCamera fit(DjCanvas *self, DjBox box)
{
    DjCamera camera = dj_camera_fit(box, dj_board_camera(self->board)->width,
                                    dj_board_camera(self->board)->height);

    camera.scale = fmin(camera.scale, MOST_FITTED_SCALE);
    return camera;
}

static DjBox selection_bounds(DjCanvas *self)
{
    int count;
    const int *slots = dj_document_selection(dj_board_document(self->board), &count);

    return count > 0 ? dj_level_bounds(dj_board_level(self->board), slots, count) : dj_box_empty();
}

void dj_canvas_reveal(DjCanvas *self, DjBox bounds)
{
    DjBox seen = dj_camera_box(dj_board_camera(self->board));

    if (dj_box_is_empty(bounds) ||
        (dj_box_contains(seen, bounds.min) && dj_box_contains(seen, bounds.max)))
        return;
    DjCamera camera = fit(self, bounds);
    camera.scale = fmin(camera.scale, dj_board_camera(self->board)->scale);
    dj_canvas_set_camera(self, &camera);
}

void dj_canvas_reveal_selection(DjCanvas *self)
{
    dj_canvas_reveal(self, selection_bounds(self));
}

static void zoom(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;
    const char *how = g_variant_get_string(parameter, NULL);
    const DjCamera *now = dj_board_camera(self->board);

    if (g_str_equal(how, "in") || g_str_equal(how, "out")) {
        dj_canvas_zoom(self, dj_vec(now->width / 2.0, now->height / 2.0),
                       g_str_equal(how, "in") ? ZOOM_STEP : 1 / ZOOM_STEP);
        return;
    }
    DjBox box = g_str_equal(how, "selection") ? selection_bounds(self) : dj_box_empty();
    g_autoptr(GArray) all = dj_slots_from(dj_board_level(self->board), 0);
    DjCamera camera =
        fit(self, dj_box_is_empty(box) ? dj_level_bounds(dj_board_level(self->board), DJ_SLOTS(all))
                                       : box);
    dj_canvas_set_camera(self, &camera);
}

static void show_grid(GSimpleAction *action, GVariant *state, void *data)
{
    DjCanvas *self = data;

    g_simple_action_set_state(action, state);
    dj_board_show_grid(self->board, g_variant_get_boolean(state));
}

static void snap_to_grid(GSimpleAction *action, GVariant *state, void *data)
{
    DjCanvas *self = data;

    g_simple_action_set_state(action, state);
    dj_board_snap_to_grid(self->board, g_variant_get_boolean(state));
}

static void show_minimap(GSimpleAction *action, GVariant *state, void *self)
{
    g_simple_action_set_state(action, state);
    gtk_widget_set_visible(DJ_CANVAS(self)->minimap, g_variant_get_boolean(state));
}

/* The parameter is what the names of the box's two properties start with. */
static void put_view_box(DjCanvas *self, GVariant *prefix, const char *label, const DjBox *box)
{
    g_autofree char *from = g_strconcat(g_variant_get_string(prefix, NULL), "from", NULL);
    g_autofree char *to = g_strconcat(g_variant_get_string(prefix, NULL), "to", NULL);

    if (!dj_part_find_property(dj_level_get(dj_board_level(self->board), DJ_SLOT_VIEW), from))
        return;
    DjLevel *level = dj_board_begin(self->board, label, NULL);
    DjPart *view = dj_part_copy(dj_level_get(level, DJ_SLOT_VIEW));
    dj_part_unset(view, from);
    dj_part_unset(view, to);
    if (box) {
        dj_part_set_vector(view, from, dj_snap_to_grid(self->board, box->min));
        dj_part_set_vector(view, to, dj_snap_to_grid(self->board, box->max));
    }
    dj_level_put(level, DJ_SLOT_VIEW, view);
    dj_board_commit(self->board);
}

static void set_box(GSimpleAction *action, GVariant *prefix, void *data)
{
    DjCanvas *self = data;
    /* Far enough inside for the handles to show, and the view inside the bounds. */
    double inset = *g_variant_get_string(prefix, NULL) ? 28 : 56;
    DjBox box = dj_box_grow(dj_camera_box(dj_board_camera(self->board)),
                            -inset * dj_board_pixel(self->board));

    put_view_box(self, prefix, _("Change View"), &box);
}

static void clear_box(GSimpleAction *action, GVariant *prefix, void *self)
{
    put_view_box(self, prefix, _("Change View"), NULL);
}

void dj_canvas_add_view_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"zoom", zoom, "s"},
        {"show-grid", .state = "true", .change_state = show_grid},
        {"snap-to-grid", .state = "true", .change_state = snap_to_grid},
        {"show-minimap", .state = "true", .change_state = show_minimap},
        {"set-box", set_box, "s"},
        {"clear-box", clear_box, "s"},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
