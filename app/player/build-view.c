#include "player/build-view-private.h"

#include <glib/gi18n-lib.h>

#include "editor/canvas/palette.h"
#include "editor/live/drawing.h"
#include "editor/live/live-pane.h"
#include "editor/live/overlay.h"
#include "editor/live/transport.h"
#include "editor/messages.h"
#include "editor/panels/property-rows.h"
#include "editor/signals.h"
#include "play/timeline.h"
#include "player/adjustables.h"
#include "player/build.h"

G_DEFINE_FINAL_TYPE(DjBuildView, dj_build_view, ADW_TYPE_BIN)

enum { CHANGED, DECIDED, ACCEPTED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void dj_build_view_dispose(GObject *object)
{
    DjBuildView *self = DJ_BUILD_VIEW(object);

    if (self->live) {
        g_signal_handlers_disconnect_by_data(self->live, self);
        g_signal_handlers_disconnect_by_data(self->document, self);
    }
    gtk_widget_dispose_template(GTK_WIDGET(self), DJ_TYPE_BUILD_VIEW);
    G_OBJECT_CLASS(dj_build_view_parent_class)->dispose(object);
    g_clear_object(&self->actions);
    g_clear_object(&self->live);
    g_clear_object(&self->document);
    g_clear_pointer(&self->level, dj_level_free);
    g_clear_pointer(&self->abandoned.solution, dj_part_unref);
    g_clear_pointer(&self->locked, g_strfreev);
    g_clear_pointer(&self->faults, g_ptr_array_unref);
}

static gboolean dj_build_view_grab_focus(GtkWidget *widget)
{
    DjBuildView *self = DJ_BUILD_VIEW(widget);

    return gtk_widget_grab_focus(self->canvas ? self->canvas : self->pane);
}

/* Its shortcuts work only while the focus is inside it. */
static void dj_build_view_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dj_build_view_parent_class)->map(widget);
    gtk_widget_grab_focus(widget);
}

static void dj_build_view_class_init(DjBuildViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_build_view_dispose;
    widget_class->grab_focus = dj_build_view_grab_focus;
    widget_class->map = dj_build_view_map;
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
    signals[DECIDED] = dj_signal_new(klass, "decided", G_TYPE_INT);
    signals[ACCEPTED] = dj_signal_new(klass, "accepted", G_TYPE_NONE);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/dejeweled/Editor/player/build-view.ui");
#define BIND(name) gtk_widget_class_bind_template_child(widget_class, DjBuildView, name)
    BIND(toasts);
    BIND(palette_bin);
    BIND(canvas_bin);
    BIND(rows_bin);
    BIND(clock_bin);
    BIND(stage);
    BIND(hint_bar);
    BIND(side);
    BIND(edit_buttons);
    BIND(faults_box);
    BIND(result);
    BIND(retry_button);
    BIND(hint);
    BIND(tool_hint);
    BIND(cost_label);
    BIND(faults_label);
    BIND(result_heading);
    BIND(result_text);
    BIND(adjustables);
    BIND(budget_bar);
    BIND(run_button);
    BIND(accept_button);
#undef BIND
}

static void dj_build_view_init(DjBuildView *self)
{
    dj_load_style("/org/dejeweled/Editor/player/player.css");
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_level_bar_remove_offset_value(self->budget_bar, GTK_LEVEL_BAR_OFFSET_LOW);
    gtk_level_bar_remove_offset_value(self->budget_bar, GTK_LEVEL_BAR_OFFSET_FULL);
}

/* ---- The rules ---- */

void dj_build_view_check(DjBuildView *self)
{
    double budget = dj_part_number(dj_level_get(self->level, DJ_SLOT_RULES), "budget");
    bool has_budget = budget > 0 && isfinite(budget);

    g_clear_pointer(&self->faults, g_ptr_array_unref);
    self->faults =
        dj_build_faults(dj_document_level(self->document), self->first_slot,
                        (const char *const *)self->locked, dj_live_input(self->live), &self->cost);

    double price = dj_price_shown(self->cost);
    g_autofree char *faults = dj_notes_join(self->faults);
    g_autofree char *cost = has_budget ? g_strdup_printf(_("Spent %g of %g"), price, budget)
                                       : g_strdup_printf(_("Spent %g"), price);
    gtk_label_set_text(self->faults_label, faults);
    gtk_widget_set_visible(self->faults_box, self->faults->len > 0);
    gtk_label_set_text(self->cost_label, cost);
    gtk_widget_set_visible(GTK_WIDGET(self->budget_bar), has_budget);
    gtk_level_bar_set_value(self->budget_bar, has_budget ? MIN(self->cost / budget, 1) : 0);
}

static bool may_change(const DjPart *part, const DjProperty *property, double *min, double *max,
                       void *level)
{
    const DjPart *range = dj_rules_range(level, dj_part_type_name(part), property->name);

    if (range && dj_part_is_set(range, "min"))
        *min = dj_part_number(range, "min");
    if (range && dj_part_is_set(range, "max"))
        *max = dj_part_number(range, "max");
    return range != NULL;
}

static void on_selection_changed(DjBuildView *self)
{
    int count, first = 0;
    const int *slots = dj_document_selection(self->document, &count);

    while (first < count && slots[first] < self->first_slot)
        first++;
    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(self->rows), first < count ? &slots[first] : NULL,
                               count - first);
}

static void on_settled(DjBuildView *self)
{
    dj_build_view_update_actions(self);
    g_signal_emit(self, signals[CHANGED], 0);
}

/* ---- The run ---- */

static void decide(DjBuildView *self)
{
    dj_build_view_check(self);
    if (self->outcome == DJ_WON && self->faults->len > 0)
        dj_build_view_show_result(self, _("Against the Rules"), self->faults->pdata[0], NULL, true);
    else
        g_signal_emit(self, signals[DECIDED], 0, self->outcome);
}

static void follow_playback(DjBuildView *self)
{
    bool is_playing = dj_live_is_playing(self->live);
    bool starts = is_playing && !self->was_playing;

    self->was_playing = is_playing;
    if (g_strcmp0(gtk_button_get_label(self->run_button), is_playing ? _("Pause") : _("Run")) != 0)
        gtk_button_set_label(self->run_button, is_playing ? _("Pause") : _("Run"));
    if (starts)
        gtk_widget_grab_focus(self->pane);
}

static void on_live_changed(DjBuildView *self)
{
    DjOutcome outcome = dj_live_outcome(self->live, &self->decided_frame);
    guint n_inputs = dj_live_input(self->live)->len;

    follow_playback(self);
    if (n_inputs != self->n_inputs) {
        self->n_inputs = n_inputs;
        if (n_inputs == 0)
            dj_build_view_check(self);
        g_signal_emit(self, signals[CHANGED], 0);
    }
    if (outcome == self->outcome)
        return;
    self->outcome = outcome;
    g_clear_pointer(&self->abandoned.solution, dj_part_unref);
    if (gtk_widget_get_focus_child(self->result))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_set_visible(self->result, FALSE);
    dj_build_view_update_actions(self);
    if (outcome != DJ_UNDECIDED)
        decide(self);
}

void dj_build_view_show_result(DjBuildView *self, const char *heading, const char *text,
                               const char *button, bool may_retry)
{
    gtk_label_set_text(self->result_heading, heading);
    gtk_label_set_text(self->result_text, text);
    gtk_widget_set_visible(GTK_WIDGET(self->result_text), *text != '\0');
    gtk_button_set_label(self->accept_button, button ? button : "");
    gtk_widget_set_visible(GTK_WIDGET(self->accept_button), button != NULL);
    gtk_widget_set_visible(self->retry_button, may_retry);
    gtk_widget_set_visible(self->result, TRUE);
    if (may_retry)
        return;
    self->is_over = true;
    gtk_widget_insert_action_group(GTK_WIDGET(self), "live", NULL);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "canvas", NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->accept_button));
    gtk_widget_set_sensitive(GTK_WIDGET(self->canvas_bin), FALSE);
    gtk_widget_set_sensitive(self->side, FALSE);
    dj_build_view_update_actions(self);
}

void dj_build_view_tell(DjBuildView *self, const char *text)
{
    dj_toast_show(self->toasts, text);
}

/* ---- The build ---- */

bool dj_build_view_has_parts(DjBuildView *self)
{
    return dj_level_next(dj_document_level(self->document), self->first_slot - 1) >= 0;
}

bool dj_build_view_replace_parts(DjBuildView *self, const DjPart *solution, const char *label,
                                 GError **error)
{
    g_autoptr(DjLevel) wanted =
        solution ? dj_solution_build(self->level, solution, error) : dj_level_copy(self->level);

    if (!wanted)
        return false;

    DjLevel *build = dj_document_begin(self->document, label, NULL);
    for (int slot = dj_level_n_slots(build) - 1; slot >= self->first_slot; slot--)
        if (dj_level_get(build, slot))
            dj_level_put(build, slot, NULL);
    for (int slot = self->first_slot; slot < dj_level_n_slots(wanted); slot++)
        if (dj_level_get(wanted, slot))
            dj_level_add(build, dj_part_ref(dj_level_get(wanted, slot)));
    dj_document_commit(self->document);
    return true;
}

bool dj_build_view_resume(DjBuildView *self, const DjPart *solution, int frame, GError **error)
{
    if (!dj_build_view_replace_parts(self, solution, _("Restore Build"), error))
        return false;
    if (self->canvas && dj_build_view_has_parts(self))
        dj_canvas_set_tool(DJ_CANVAS(self->canvas), DJ_SELECT_TOOL);
    if (frame > 0) {
        g_autoptr(GArray) input = dj_solution_input(solution);

        dj_input_log_cut(input, frame);
        dj_live_restore(self->live, input, frame);
    }
    return true;
}

DjPart *dj_build_view_solution(DjBuildView *self)
{
    const GArray *log = dj_live_input(self->live);
    const DjInput *input = (const DjInput *)log->data;
    int count = (int)log->len;

    while (self->outcome != DJ_UNDECIDED && count > 0 &&
           input[count - 1].frame >= self->decided_frame)
        count--;
    return dj_solution_new(dj_document_level(self->document), self->first_slot, input, count);
}

int dj_build_view_unfinished_frame(DjBuildView *self)
{
    bool is_unfinished = self->outcome == DJ_UNDECIDED && dj_live_input(self->live)->len > 0;

    return is_unfinished ? dj_live_position(self->live) : 0;
}

int dj_build_view_decided_frame(DjBuildView *self)
{
    return self->decided_frame;
}

double dj_build_view_cost(DjBuildView *self)
{
    return self->cost;
}

/* Until a part is selected, nothing else shows that it has anything to change. */
static void explain_rows(DjBuildView *self)
{
    g_autofree char *list = dj_describe_adjustables(self->level);

    if (!*list)
        return;
    g_autofree char *text =
        g_strconcat(_("Select a part that you have built to adjust it."), "\n\n", list, NULL);
    gtk_label_set_text(self->adjustables, text);
    g_object_bind_property(self->rows, "visible", self->adjustables, "visible",
                           G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
}

static void add_workbench(DjBuildView *self)
{
    self->canvas = dj_canvas_new(self->document);
    self->rows = dj_property_rows_new(self->document);

    DjCanvas *canvas = DJ_CANVAS(self->canvas);
    dj_canvas_restrict(canvas, self->first_slot, (const char *const *)self->locked);
    /* A game is won by centimetres, and its zones need not lie on the grid. */
    g_action_group_change_action_state(dj_canvas_actions(canvas), "snap-to-grid",
                                       g_variant_new_boolean(FALSE));
    dj_live_attach_overlay(self->live, canvas);
    dj_property_rows_set_filter(DJ_PROPERTY_ROWS(self->rows), may_change, self->level);
    adw_bin_set_child(self->canvas_bin, self->canvas);
    adw_bin_set_child(self->palette_bin, dj_palette_new(canvas));
    adw_bin_set_child(self->rows_bin, self->rows);
    explain_rows(self);
    g_object_bind_property(canvas, "hint", self->tool_hint, "label", G_BINDING_SYNC_CREATE);
    g_signal_connect_swapped(self->document, "selection-changed", G_CALLBACK(on_selection_changed),
                             self);
}

GtkWidget *dj_build_view_new(const DjLevel *level, const char *const *locked)
{
    DjBuildView *self = g_object_new(DJ_TYPE_BUILD_VIEW, NULL);
    const char *hint = dj_part_text(dj_level_get(level, DJ_SLOT_RULES), "hint");
    bool builds = dj_rules_allow_building(level);

    self->level = dj_level_copy(level);
    self->first_slot = dj_level_n_slots(level);
    dj_level_put(self->level, DJ_SLOT_SOLUTION, dj_solution_new(level, self->first_slot, NULL, 0));
    self->locked = g_strdupv((GStrv)locked);
    self->document = dj_document_new(dj_level_copy(self->level));
    self->live = dj_live_new_for_player(self->document, self->first_slot);
    self->pane = dj_live_pane_new(self->live);

    gtk_overlay_set_child(self->stage, self->pane);
    adw_bin_set_child(self->clock_bin, dj_clock_new(self->live));
    gtk_label_set_text(self->hint, hint);
    gtk_widget_set_visible(self->hint_bar, *hint != '\0');
    gtk_widget_set_visible(GTK_WIDGET(self->canvas_bin), builds);
    gtk_widget_set_visible(self->side, builds);
    gtk_widget_set_visible(self->edit_buttons, builds);
    if (builds)
        add_workbench(self);
    dj_build_view_add_actions(self);

    g_signal_connect_swapped(self->document, "changed", G_CALLBACK(dj_build_view_check), self);
    g_signal_connect_swapped(self->document, "settled", G_CALLBACK(on_settled), self);
    g_signal_connect_swapped(self->document, "message", G_CALLBACK(dj_build_view_tell), self);
    g_signal_connect_swapped(self->live, "changed", G_CALLBACK(on_live_changed), self);
    dj_build_view_check(self);
    follow_playback(self);
    return GTK_WIDGET(self);
}
