/* Cut, copy, paste and duplicate, and saving the selection as a stamp. */
#include <glib/gi18n-lib.h>

#include "edit/clip.h"
#include "editor/canvas/canvas-private.h"
#include "editor/canvas/snap.h"
#include "editor/dialogs.h"

static DjLevel *clip_selection(DjCanvas *self)
{
    dj_board_cancel(self->board);
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    return dj_clip_new(self->board->level, DJ_SLOTS(selection));
}

static void copy(GSimpleAction *action, GVariant *parameter, void *self)
{
    g_autoptr(DjLevel) clip = clip_selection(self);
    g_autofree char *text = dj_clip_to_text(clip);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(self), text);
}

static void cut(GSimpleAction *action, GVariant *parameter, void *self)
{
    copy(action, parameter, self);
    dj_canvas_delete(self, _("Cut"));
}

static void add_clip(DjCanvas *self, const char *label, const DjLevel *clip, DjVec offset)
{
    dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    DjLevel *level = dj_board_begin(self->board, label, NULL);
    if (dj_board_commit_new(self->board, dj_edit_paste(level, clip, offset)))
        dj_canvas_reveal_selection(self);
}

static void duplicate(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;
    g_autoptr(DjLevel) clip = clip_selection(self);
    double step = dj_grid_step(&self->board->camera);

    add_clip(self, _("Duplicate"), clip, dj_vec(step, step));
}

typedef struct {
    DjCanvas *canvas; /* Weak. */
    bool in_place;
    DjVec at;
} Paste;

static void paste_text(DjCanvas *self, const Paste *paste, const char *text)
{
    DjDocument *document = self->board->document;
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) clip =
        dj_clip_from_text(dj_document_registry(document), text, _("Clipboard"), &error);

    if (!clip) {
        dj_document_tell(document, _("Nothing was pasted. %s"), error->message);
        return;
    }
    DjBox extent = dj_clip_extent(clip);
    DjVec offset = {0, 0};
    if (!paste->in_place && !dj_box_is_empty(extent))
        offset = dj_snap_to_grid(self->board, dj_vec_sub(paste->at, dj_box_centre(extent)));
    add_clip(self, _("Paste"), clip, offset);
}

static void on_text_read(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Paste *paste = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    DjCanvas *self = paste->canvas;

    g_clear_weak_pointer(&paste->canvas);
    if (self && gtk_widget_get_root(GTK_WIDGET(self)))
        paste_text(self, paste, text ? text : "");
}

static void paste(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;
    Paste *request = g_new0(Paste, 1);

    g_set_weak_pointer(&request->canvas, self);
    request->in_place = g_str_equal(g_action_get_name(G_ACTION(action)), "paste-in-place");
    request->at = dj_camera_to_world(&self->board->camera, dj_canvas_focus_point(self));
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(data), NULL, on_text_read, request);
}

static bool accept_stamp(DjCanvas *self, const DjPart *values, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(dj_part_text(values, "title")));
    g_autoptr(DjLevel) clip = clip_selection(self);

    if (!*name) {
        g_set_error_literal(error, DJ_ERROR, DJ_ERROR_USAGE, _("The name cannot be empty."));
        return false;
    }
    if (!dj_saved_stamp_write(clip, name, error))
        return false;
    dj_canvas_reload_stamps(self);
    dj_document_tell(self->board->document, _("“%s” is now at the end of the palette."), name);
    return true;
}

static void save_stamp(GSimpleAction *action, GVariant *parameter, void *self)
{
    static const DjProperty name[] = {{"title", DJ_TEXT, N_("Name")}};

    dj_canvas_prompt(self, _("Save as Stamp"), _("_Save"), name, DJ_COUNT(name), accept_stamp);
}

static void on_removal_answered(GtkWidget *owner, const char *answer)
{
    DjCanvas *self = DJ_CANVAS(owner);
    const char *path = self->board->offer->path;

    if (!path || !g_str_equal(answer, "delete"))
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (!g_file_delete(file, NULL, &error))
        dj_document_tell(self->board->document, "%s", error->message);
    dj_canvas_reload_stamps(self);
}

static void delete_stamp(GSimpleAction *action, GVariant *parameter, void *data)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"delete", N_("_Delete"), DJ_ANSWER_DESTRUCTIVE},
        {NULL},
    };
    DjCanvas *self = data;
    g_autofree char *heading = g_strdup_printf(_("Delete “%s”?"), self->board->offer->label);

    dj_ask(data, heading, _("The stamp leaves the palette for good. Levels keep their copies."),
           answers, on_removal_answered);
}

void dj_canvas_add_clipboard_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"cut", cut},
        {"copy", copy},
        {"paste", paste},
        {"paste-in-place", paste},
        {"duplicate", duplicate},
        {"save-stamp", save_stamp},
        {"delete-stamp", delete_stamp},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
