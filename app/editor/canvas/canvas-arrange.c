/* The commands that align and distribute the selection, and make arrays of it. */
#include <glib/gi18n-lib.h>

#include "edit/align.h"
#include "edit/array.h"
#include "edit/edit.h"
#include "edit/wholes.h"
#include "editor/board/snap.h"
#include "editor/canvas/canvas-private.h"

static DjAxis axis_of(GSimpleAction *action)
{
    return g_str_has_suffix(g_action_get_name(G_ACTION(action)), "-x") ? DJ_AXIS_X : DJ_AXIS_Y;
}

static void align(GSimpleAction *action, GVariant *place, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Align"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(board);
    g_autoptr(GError) error = NULL;

    if (dj_edit_align(level, DJ_SLOTS(selection), axis_of(action), g_variant_get_double(place),
                      &error))
        dj_board_commit(board);
    else
        dj_board_refuse(board, error);
}

static void distribute(GSimpleAction *action, GVariant *what, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Distribute"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(board);
    bool by_gaps = g_str_equal(g_variant_get_string(what, NULL), "gaps");
    g_autoptr(GError) error = NULL;

    if (dj_edit_distribute(level, DJ_SLOTS(selection), axis_of(action),
                           by_gaps ? DJ_EVEN_GAPS : DJ_EVEN_CENTRES, &error))
        dj_board_commit(board);
    else
        dj_board_refuse(board, error);
}

/* ---- Arrays ---- */

#define COUNT \
    { \
        "count", DJ_INTEGER, N_("Count"), N_("How many there will be, with the original."), \
            .fallback.number = 6, .min = 2, .max = 1000 \
    }
#define TURN \
    { \
        "turn", DJ_FLAG, N_("Turn the copies"), \
            N_("Otherwise they all stand as the original does."), .fallback.flag = true \
    }
#define WELD \
    { \
        "weld", DJ_FLAG, N_("Weld ends that meet"), \
            N_("Joins the lines of one copy to those of another. Bodies stay apart."), \
            .fallback.flag = true \
    }

static const DjProperty line_options[] = {
    COUNT,
    {"step", DJ_VECTOR, N_("Step"), N_("From each to the next."), "m", .flags = DJ_REQUIRED},
    WELD,
};

static const DjProperty circle_options[] = {
    COUNT,
    {"centre", DJ_VECTOR, N_("Centre"), N_("The point that the copies go round."), "m",
     .flags = DJ_REQUIRED},
    {"arc", DJ_NUMBER, N_("Arc"), N_("Anticlockwise, from the first to the last."), "°",
     .fallback.number = 360, .min = -360, .max = 360},
    TURN,
    WELD,
};

static const DjProperty path_options[] = {
    COUNT,
    {"spacing", DJ_NUMBER, N_("Spacing"), N_("From each to the next, along the path."), "m",
     .max = 1e6, .flags = DJ_ABOVE_MIN, .absent = N_("Fill the path")},
    {"centred", DJ_FLAG, N_("Centre on the path"),
     N_("Moves the original onto the path. Otherwise all keep its distance from the path.")},
    TURN,
    WELD,
};

static DjArrayDef read_options(DjCanvas *self, const DjPart *values)
{
    DjArrayDef def = {.count = (int)dj_part_number(values, "count"),
                      .welds = dj_part_flag(values, "weld")};

    if (dj_part_find_property(values, "step")) {
        def.shape = DJ_ARRAY_LINE;
        def.step = dj_part_vector(values, "step");
        return def;
    }
    def.turns = dj_part_flag(values, "turn");
    if (dj_part_find_property(values, "centre")) {
        def.shape = DJ_ARRAY_CIRCLE;
        def.centre = dj_part_vector(values, "centre");
        def.degrees = dj_part_number(values, "arc");
    } else {
        def.shape = DJ_ARRAY_PATH;
        def.route = self->array_route;
        def.spacing = dj_part_number(values, "spacing");
        def.centres = dj_part_flag(values, "centred");
    }
    return def;
}

static GArray *select_repeated(DjCanvas *self)
{
    g_autoptr(GArray) selection = dj_board_selection(self->board);

    return dj_select_repeated(dj_board_level(self->board), DJ_SLOTS(selection));
}

/* Leaves the edit open, unless it fails. Returns the first new slot, or -1. */
static int make_array(DjCanvas *self, const DjPart *values, GError **error)
{
    DjLevel *level = dj_board_begin(self->board, _("Array"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    DjArrayDef def = read_options(self, values);
    int first = dj_level_n_slots(level);

    if (!dj_edit_array(level, DJ_SLOTS(selection), &def, error)) {
        dj_document_cancel(dj_canvas_document(self));
        return -1;
    }

    g_autoptr(GArray) all = dj_slots_from(level, first);
    g_array_append_vals(all, selection->data, selection->len);
    dj_document_show_progress(dj_canvas_document(self));
    dj_canvas_reveal(self, dj_level_bounds(level, DJ_SLOTS(all)));
    return first;
}

static bool preview_array(DjCanvas *self, const DjPart *values, GError **error)
{
    return make_array(self, values, error) >= 0;
}

static bool accept_array(DjCanvas *self, const DjPart *values, GError **error)
{
    dj_document_cancel(dj_canvas_document(self));

    g_autoptr(GArray) originals = select_repeated(self);
    int first = make_array(self, values, error);
    if (first >= 0 && dj_board_commit_new(self->board, first)) {
        GArray *all = dj_slots_from(dj_board_level(self->board), first);
        dj_board_select(self->board, g_array_append_vals(all, originals->data, originals->len));
    }
    return first >= 0;
}

/* Takes `values`. */
static void ask_for_array(DjCanvas *self, const char *heading, DjPart *values)
{
    dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    dj_canvas_prompt(self, heading, _("_Apply"), values, accept_array, preview_array);
}

/* Ends what is under way, so that the selection and the level are the designer's own. */
static GArray *start_array(DjCanvas *self)
{
    dj_board_cancel(self->board);
    dj_document_end_picking(dj_canvas_document(self), false);
    return select_repeated(self);
}

/* The step starts as the width, which sets the copies side by side. */
static void array_line(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;
    g_autoptr(GArray) originals = start_array(self);
    DjPart *values = dj_part_new_options(line_options, DJ_COUNT(line_options));
    double width = dj_box_size(dj_whole_extent(dj_board_level(self->board), originals)).x;

    if (!(width > 0))
        width = 2 * dj_grid_step(dj_board_camera(self->board));
    dj_part_set_vector(values, "step", dj_vec_tidy(dj_vec(width, 0)));
    ask_for_array(self, _("Array Along a Line"), values);
}

/* The one fixed particle, as a spoke has; or else a point far enough below for six copies. */
static DjVec suggest_centre(DjCanvas *self, const GArray *originals)
{
    const DjLevel *level = dj_board_level(self->board);
    g_autoptr(GArray) particles = dj_select_particles(level, DJ_SLOTS(originals));
    DjBox extent = dj_whole_extent(level, originals);
    int hub = -1, n_fixed = 0;

    for (guint i = 0; i < particles->len; i++) {
        if (dj_part_flag(dj_level_get(level, g_array_index(particles, int, i)), "fixed")) {
            hub = g_array_index(particles, int, i);
            n_fixed++;
        }
    }
    if (n_fixed == 1 && particles->len > 1)
        return dj_particle_at(level, hub);
    if (dj_box_is_empty(extent))
        return dj_vec(0, 0);

    double below = fmax(dj_box_size(extent).x, 4 * dj_grid_step(dj_board_camera(self->board)));
    return dj_vec_tidy(dj_vec(dj_box_centre(extent).x, extent.min.y - below));
}

static void array_circle(GSimpleAction *action, GVariant *parameter, void *self)
{
    g_autoptr(GArray) originals = start_array(self);
    DjPart *values = dj_part_new_options(circle_options, DJ_COUNT(circle_options));

    dj_part_set_vector(values, "centre", suggest_centre(self, originals));
    ask_for_array(self, _("Array Round a Circle"), values);
}

static void on_path_picked(const GArray *slots, void *data)
{
    DjCanvas *self = data;
    g_autoptr(GError) error = NULL;

    if (!slots)
        return;
    g_clear_pointer(&self->array_route, dj_route_free);
    self->array_route = dj_route_new(dj_board_level(self->board), DJ_SLOTS(slots), &error);
    if (self->array_route)
        ask_for_array(self, _("Array Along a Path"),
                      dj_part_new_options(path_options, DJ_COUNT(path_options)));
    else
        dj_board_refuse(self->board, error);
}

static void array_path(GSimpleAction *action, GVariant *parameter, void *self)
{
    dj_document_end_picking(dj_canvas_document(self), false);
    dj_document_start_picking(
        dj_canvas_document(self),
        _("Click the path, which is a run of lines or a body’s outline, and press Enter. Escape "
          "cancels."),
        NULL, 0, on_path_picked, self);
    dj_document_tell(dj_canvas_document(self), _("Click the path, then press Enter."));
    gtk_widget_grab_focus(self);
}

void dj_canvas_add_arrange_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"align-x", align, "d"},           {"align-y", align, "d"},
        {"distribute-x", distribute, "s"}, {"distribute-y", distribute, "s"},
        {"array-line", array_line},        {"array-circle", array_circle},
        {"array-path", array_path},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
