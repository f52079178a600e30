#include <glib/gi18n-lib.h>

#include "editor/canvas/canvas.h"
#include "editor/dialogs.h"
#include "editor/messages.h"
#include "player/build-view-private.h"
#include "player/build.h"

/* A player may not step or scrub: a loss could be taken back. */
static const DjCommand commands[] = {
    {"live.play", .keys = "F5|<Control>space"},
    {"build.retry", .keys = "<Shift>F5|Home"},
    {"live.loads", .keys = "F7"},
    {"build.accept", .keys = "Return|KP_Enter"},
    {"build.undo", .keys = "<Control>z"},
    {"build.redo", .keys = "<Control><Shift>z|<Control>y"},
    {NULL},
};

/* With nothing to build, the input is all of the player's work, which may be hours of it. So a run
 * that is left unfinished is kept for Undo. Returns whether there was one. */
static bool abandon_run(DjBuildView *self)
{
    int frame = self->canvas ? 0 : dj_build_view_unfinished_frame(self);

    if (frame > 0) {
        g_clear_pointer(&self->abandoned.solution, dj_part_unref);
        self->abandoned.solution = dj_build_view_solution(self);
        self->abandoned.frame = frame;
    }
    dj_live_reset(self->live);
    dj_build_view_update_actions(self);
    return frame > 0;
}

static void on_retry(GSimpleAction *action, GVariant *unused, void *data)
{
    DjBuildView *self = data;

    if (!abandon_run(self))
        return;

    AdwToast *toast = dj_toast_show(self->toasts, _("The level has started afresh."));
    adw_toast_set_button_label(toast, _("Undo"));
    adw_toast_set_action_name(toast, "build.undo");
}

static void on_undo(GSimpleAction *action, GVariant *unused, void *data)
{
    DjBuildView *self = data;
    g_autoptr(DjPart) run = g_steal_pointer(&self->abandoned.solution);
    int frame = self->abandoned.frame;

    if (!run) {
        dj_document_undo(self->document);
        return;
    }
    abandon_run(self);
    dj_build_view_resume(self, run, frame, NULL);
}

static void on_redo(GSimpleAction *action, GVariant *unused, void *self)
{
    dj_document_redo(DJ_BUILD_VIEW(self)->document);
}

static void on_clear(GSimpleAction *action, GVariant *unused, void *self)
{
    dj_build_view_replace_parts(self, NULL, _("Clear Build"), NULL);
}

static void on_accept(GSimpleAction *action, GVariant *unused, void *data)
{
    g_autoptr(DjBuildView) self = g_object_ref(data);

    if (gtk_widget_is_visible(GTK_WIDGET(self->accept_button)))
        g_signal_emit_by_name(self, "accepted");
}

static void on_copy(GSimpleAction *action, GVariant *unused, void *data)
{
    DjBuildView *self = data;
    g_autoptr(DjPart) solution = dj_build_view_solution(self);
    g_autofree char *text = dj_solution_to_text(dj_level_registry(self->level), solution);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(data), text);
    dj_build_view_tell(self, _("The build has been copied as text."));
}

static bool paste(DjBuildView *self, const char *text, GError **error)
{
    g_autoptr(DjPart) solution =
        dj_solution_from_text(dj_level_registry(self->level), text, _("clipboard"), error);

    if (solution && dj_part_n_children(solution) == 0)
        return dj_fail_at(error, _("clipboard"), 0, _("there is no build in this text"));
    if (!solution || !dj_build_view_replace_parts(self, solution, _("Paste Build"), error))
        return false;

    g_autoptr(GArray) input = dj_solution_input(solution);
    dj_live_restore(self->live, input, 0);
    dj_build_view_check(self);
    return true;
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(DjBuildView) self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (!gtk_widget_get_mapped(data))
        return;
    if (!text)
        dj_build_view_tell(self, _("There is no text on the clipboard."));
    else if (!paste(self, text, &error))
        dj_show_message(data, _("Cannot Paste This Build"), error->message);
}

static void on_paste(GSimpleAction *action, GVariant *unused, void *self)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(self), NULL, on_clipboard_read,
                                  g_object_ref(self));
}

void dj_build_view_add_actions(DjBuildView *self)
{
    static const GActionEntry entries[] = {
        {"undo", on_undo}, {"redo", on_redo},   {"clear", on_clear}, {"accept", on_accept},
        {"copy", on_copy}, {"paste", on_paste}, {"retry", on_retry},
    };
    GtkWidget *widget = GTK_WIDGET(self);
    const DjCommand *tables[4] = {commands};

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
    gtk_widget_insert_action_group(widget, "build", G_ACTION_GROUP(self->actions));
    gtk_widget_insert_action_group(widget, "live", dj_live_actions(self->live));
    if (self->canvas) {
        gtk_widget_insert_action_group(widget, "canvas",
                                       dj_canvas_actions(DJ_CANVAS(self->canvas)));
        tables[1] = dj_canvas_commands();
        tables[2] = dj_canvas_tool_commands(DJ_CANVAS(self->canvas));
    }
    gtk_widget_add_controller(widget, dj_shortcuts_new(tables));
    dj_build_view_update_actions(self);
}

void dj_build_view_update_actions(DjBuildView *self)
{
    const DjHistory *history = dj_document_history(self->document);
    bool has_parts = dj_build_view_has_parts(self);

    dj_actions_enable(self->actions, "undo",
                      !self->is_over &&
                          (self->abandoned.solution || dj_history_undo_label(history)));
    dj_actions_enable(self->actions, "redo", !self->is_over && dj_history_redo_label(history));
    dj_actions_enable(self->actions, "clear", !self->is_over && has_parts);
    dj_actions_enable(self->actions, "paste retry", !self->is_over);
    dj_actions_enable(self->actions, "accept", self->outcome != DJ_UNDECIDED);
}
