/* The commands for prefabs, and keeping the level and the palette up to date with their folder. */
#include <glib/gi18n-lib.h>

#include "edit/make-prefab.h"
#include "editor/canvas/canvas-private.h"
#include "level/prefab.h"

/* A program that rewrites a file may first empty or delete it. */
#define SETTLE_MS 200

/* ---- Following ---- */

static void note_change(int slot, const DjPart *before, const DjPart *after, void *has_changed)
{
    *(bool *)has_changed = true;
}

/* Whether the level's records of its prefabs differ from those of the last look at the files. */
static bool note_records(DjCanvas *self, const DjLevel *followed)
{
    g_autoptr(DjPart) last = self->prefabs.records;

    self->prefabs.records = dj_part_copy(dj_level_get(followed, DJ_SLOT_LEVEL));
    return !last || !dj_part_equal(last, self->prefabs.records);
}

/* It is the checks that say if a prefab cannot be followed, so they are made to look again. An
 * event may be for another file, or for a change that was followed and then undone. */
static void follow(DjCanvas *self, bool only_news)
{
    DjDocument *document = dj_board_document(self->board);
    g_autoptr(DjLevel) followed = dj_level_copy(dj_document_level(document));
    bool has_changed = false;
    bool had_fault = self->prefabs.has_fault;

    self->prefabs.has_fault = !dj_level_follow_prefabs(followed, NULL, NULL);
    if (had_fault || self->prefabs.has_fault)
        dj_document_show_progress(document);
    if (note_records(self, followed) || !only_news)
        dj_level_diff(dj_document_level(document), followed, note_change, &has_changed);
    if (!has_changed)
        return;
    dj_level_adopt(dj_document_begin(document, _("Follow Prefabs"), NULL), followed);
    dj_document_commit(document);
    dj_document_tell(document, _("A prefab has changed, and its instances have followed."));
}

static gboolean on_settled(void *data)
{
    DjCanvas *self = data;
    DjDocument *document = dj_board_document(self->board);

    if (dj_document_is_editing(document) || dj_document_is_picking(document))
        return G_SOURCE_CONTINUE;
    self->prefabs.timer = 0;
    if (gtk_widget_get_mapped(GTK_WIDGET(self))) {
        follow(self, true);
        dj_canvas_reload_stamps(self);
    }
    return G_SOURCE_REMOVE;
}

static void on_folder_event(DjCanvas *self)
{
    g_clear_handle_id(&self->prefabs.timer, g_source_remove);
    self->prefabs.timer = g_timeout_add(SETTLE_MS, on_settled, self);
}

void dj_canvas_refresh_prefabs(DjCanvas *self)
{
    follow(self, false);
    dj_canvas_reload_stamps(self);
}

void dj_canvas_forget_prefabs(DjCanvas *self)
{
    g_clear_handle_id(&self->prefabs.timer, g_source_remove);
    g_clear_object(&self->prefabs.monitor);
    g_clear_pointer(&self->prefabs.records, dj_part_unref);
    g_clear_pointer(&self->prefabs.folder, g_free);
    g_clear_pointer(&self->prefabs.own_file, g_free);
}

void dj_canvas_set_prefab_folder(DjCanvas *self, const char *folder, const char *own_file)
{
    if (g_strcmp0(folder, self->prefabs.folder) == 0 &&
        g_strcmp0(own_file, self->prefabs.own_file) == 0)
        return;
    dj_canvas_forget_prefabs(self);
    self->prefabs.folder = g_strdup(folder);
    self->prefabs.own_file = g_strdup(own_file);
    if (folder) {
        g_autoptr(GFile) file = g_file_new_for_path(folder);
        self->prefabs.monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    }
    if (self->prefabs.monitor)
        g_signal_connect_object(self->prefabs.monitor, "changed", G_CALLBACK(on_folder_event), self,
                                G_CONNECT_SWAPPED);
    dj_canvas_reload_stamps(self);
}

/* ---- Commands ---- */

static bool accept_prefab(DjCanvas *self, const DjPart *values, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(dj_part_text(values, "title")));
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    g_autoptr(DjLevel) edited = dj_level_copy(dj_board_level(self->board));

    if (!dj_edit_make_prefab(edited, DJ_SLOTS(selection), self->prefabs.folder, name, error))
        return false;
    dj_level_adopt(dj_board_begin(self->board, _("Make Prefab"), NULL), edited);
    dj_board_commit(self->board);
    dj_canvas_reload_stamps(self);
    dj_document_tell(dj_board_document(self->board), _("“%s” is now at the end of the palette."),
                     name);
    return true;
}

static void make_prefab(GSimpleAction *action, GVariant *parameter, void *data)
{
    static const DjProperty name[] = {{"title", DJ_TEXT, N_("Name")}};
    DjCanvas *self = data;

    if (self->prefabs.folder)
        dj_canvas_prompt(self, _("Make Prefab"), _("_Save"),
                         dj_part_new_options(name, DJ_COUNT(name)), accept_prefab, NULL);
    else
        dj_document_tell(dj_board_document(self->board),
                         _("Save the level first. Its prefabs are kept beside it."));
}

static GPtrArray *selected_instances(DjCanvas *self)
{
    g_autoptr(GArray) selection = dj_board_selection(self->board);

    return dj_level_instances_among(dj_board_level(self->board), DJ_SLOTS(selection));
}

static void edit_prefab(GSimpleAction *action, GVariant *parameter, void *self)
{
    g_autoptr(GPtrArray) instances = selected_instances(self);
    g_autofree char *path =
        instances->len > 0
            ? dj_instance_path(dj_board_level(DJ_CANVAS(self)->board), instances->pdata[0])
            : NULL;

    if (path)
        gtk_widget_activate_action(self, "win.open-path", "^ay", path);
}

static void change_instances(DjCanvas *self, const char *label,
                             void (*change)(DjLevel *level, const GPtrArray *instances))
{
    DjLevel *level = dj_board_begin(self->board, label, NULL);
    g_autoptr(GPtrArray) instances = selected_instances(self);

    for (guint i = 0; i < instances->len; i++)
        if (!dj_board_require_unlocked(self->board,
                                       DJ_SLOTS(((DjInstance *)instances->pdata[i])->slots)))
            return;
    change(level, instances);
    dj_board_commit(self->board);
}

static void revert(GSimpleAction *action, GVariant *parameter, void *self)
{
    change_instances(self, _("Revert to Prefab"), dj_instances_revert);
}

static void unlink_instances(GSimpleAction *action, GVariant *parameter, void *self)
{
    change_instances(self, _("Unlink from Prefab"), dj_instances_unlink);
}

void dj_canvas_add_prefab_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"make-prefab", make_prefab},
        {"edit-prefab", edit_prefab},
        {"revert-instance", revert},
        {"unlink-instance", unlink_instances},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
