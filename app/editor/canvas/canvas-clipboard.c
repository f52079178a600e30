/* Cut, copy, paste and duplicate, and saving the selection as a stamp. */
#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "edit/clip.h"
#include "edit/duplicate.h"
#include "edit/edit.h"
#include "editor/board/snap.h"
#include "editor/canvas/canvas-private.h"
#include "modules/error.h"

static DjLevel *clip_selection(DjCanvas *self)
{
    dj_board_cancel(self->board);
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    return dj_clip_new(dj_board_level(self->board), DJ_SLOTS(selection));
}

static void put_on_clipboard(DjCanvas *self, const DjLevel *clip)
{
    g_autofree char *text = dj_clip_to_text(clip);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

static void copy(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    g_autoptr(DjLevel) clip = clip_selection(self);
    g_autoptr(GError) error = NULL;

    put_on_clipboard(self, clip);
    if (!dj_clip_check_references(clip, dj_board_level(board), &error))
        dj_document_tell(dj_board_document(board),
                         _("%s The copy leaves that out; Duplicate keeps it."), error->message);
}

static void cut(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Cut"), NULL);
    g_autoptr(GArray) selection = dj_board_selection(board);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) clip = dj_edit_cut(level, DJ_SLOTS(selection), &error);

    if (!clip) {
        g_prefix_error(&error, "%s ", _("Nothing was cut."));
        dj_board_refuse(board, error);
    } else if (dj_board_commit(board)) {
        put_on_clipboard(self, clip);
    }
}

static DjLevel *begin_adding(DjCanvas *self, const char *label)
{
    dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    return dj_board_begin(self->board, label, NULL);
}

static bool finish_adding(DjCanvas *self, int first)
{
    if (!dj_board_commit_new(self->board, first))
        return false;
    dj_canvas_reveal_selection(self);
    return true;
}

/* Once the copy has gone, as by Undo, other parts may come to have its slots. */
static void forget_lost_copy(DjCanvas *self)
{
    const GArray *originals = self->duplicated.originals;

    for (guint i = 0; originals && i < originals->len; i++)
        if (dj_level_get(dj_board_level(self->board), self->duplicated.first + (int)i))
            return;
    g_clear_pointer(&self->duplicated.originals, g_array_unref);
}

/* Whether the last copy, which these originals hold, has given up a part for an older one. */
static bool was_welded(DjCanvas *self, const GArray *originals)
{
    int first = self->duplicated.first;

    for (guint i = 0; i < self->duplicated.originals->len; i++)
        if (!dj_level_get(dj_board_level(self->board), first + (int)i))
            return g_array_index(originals, int, 0) < first;
    return false;
}

/* As a drop does. Bodies that are set down corner to corner are meant to stay apart. */
static bool weld_copy(DjCanvas *self, DjLevel *level, int first, GError **error)
{
    g_autoptr(GArray) added = dj_slots_from(level, first);

    for (guint i = 0; i < added->len; i++) {
        int slot = g_array_index(added, int, i);
        const DjPart *part = dj_level_get(level, slot);
        int into = part && dj_part_is_particle(part) && !dj_level_body_member(level, slot).body
                       ? dj_find_particle_at(self->board, dj_particle_at(level, slot), added)
                       : -1;
        if (into >= 0 && !dj_edit_weld(level, &slot, 1, into, error))
            return false;
    }
    return true;
}

/* The copy of a copy lies to it as that now lies to its original, and is welded if that was. */
static void duplicate(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjCanvas *self = data;
    g_autoptr(GError) error = NULL;

    dj_board_cancel(self->board);
    DjLevel *level = begin_adding(self, _("Duplicate"));
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    g_autoptr(GArray) originals = dj_select_copied(level, DJ_SLOTS(selection));
    double step = dj_grid_step(dj_board_camera(self->board));
    DjTransform map = dj_translation(dj_vec(step, step));
    bool repeats =
        self->duplicated.originals && dj_find_last_move(level, self->duplicated.originals,
                                                        self->duplicated.first, originals, &map);
    bool welds = repeats && was_welded(self, originals);
    int first = dj_edit_duplicate(level, originals, &map, 1, &error);

    if (first < 0 || (welds && !weld_copy(self, level, first, &error))) {
        dj_board_refuse(self->board, error);
        return;
    }
    dj_board_vet_plates(self->board, before);
    if (finish_adding(self, first)) {
        g_clear_pointer(&self->duplicated.originals, g_array_unref);
        self->duplicated.originals = g_steal_pointer(&originals);
        self->duplicated.first = first;
    }
}

typedef struct {
    DjCanvas *canvas; /* Weak. */
    bool in_place;
    DjVec at;
} Paste;

static void paste_text(DjCanvas *self, const Paste *paste, const char *text)
{
    DjDocument *document = dj_board_document(self->board);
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
    finish_adding(self, dj_edit_paste(begin_adding(self, _("Paste")), clip, offset));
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
    request->at = dj_camera_to_world(dj_board_camera(self->board), dj_canvas_focus_point(self));
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(data), NULL, on_text_read, request);
}

static bool accept_stamp(DjCanvas *self, const DjPart *values, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(dj_part_text(values, "title")));
    g_autoptr(DjLevel) clip = clip_selection(self);

    if (!*name)
        return dj_refuse(error, _("The name cannot be empty."));
    if (!dj_clip_check_references(clip, dj_board_level(self->board), error) ||
        !dj_saved_stamp_write(clip, name, error))
        return false;
    dj_canvas_reload_stamps(self);
    dj_document_tell(dj_board_document(self->board), _("“%s” is now at the end of the palette."),
                     name);
    return true;
}

static void save_stamp(GSimpleAction *action, GVariant *parameter, void *self)
{
    static const DjProperty name[] = {{"title", DJ_TEXT, N_("Name")}};

    dj_canvas_prompt(self, _("Save as Stamp"), _("_Save"),
                     dj_part_new_options(name, DJ_COUNT(name)), accept_stamp, NULL);
}

static void on_removal_answered(GtkWidget *owner, const char *answer)
{
    DjCanvas *self = DJ_CANVAS(owner);
    const char *path = dj_board_tool(self->board)->path;

    if (!path || !g_str_equal(answer, "delete"))
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (!g_file_delete(file, NULL, &error))
        dj_document_tell(dj_board_document(self->board), "%s", error->message);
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
    g_autofree char *heading =
        g_strdup_printf(_("Delete “%s”?"), dj_board_tool(self->board)->label);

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
    g_signal_connect_swapped(dj_board_document(self->board), "settled",
                             G_CALLBACK(forget_lost_copy), self);
}
