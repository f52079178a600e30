/* Files that are dropped on the canvas, or chosen for a tool. */
#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "edit/pictured-body.h"
#include "editor/board/snap.h"
#include "editor/canvas/canvas-private.h"
#include "modules/modules.h"

static bool takes_file(const DjToolEntry *entry, const char *path)
{
    const DjProperty *asset = dj_tool_entry_asset(entry);

    return asset && (!asset->extensions || dj_path_has_extension(path, asset->extensions));
}

static const DjToolEntry *find_first_tool_for(DjCanvas *self, const char *path)
{
    for (guint i = 0; i < dj_board_toolbox(self->board)->len; i++)
        if (takes_file(dj_board_toolbox(self->board)->pdata[i], path))
            return dj_board_toolbox(self->board)->pdata[i];
    return NULL;
}

static bool can_trace(DjCanvas *self)
{
    return dj_can_trace_bodies(dj_document_registry(dj_board_document(self->board)));
}

static void trace_body(DjCanvas *self, const char *path, DjVec pixels)
{
    DjBoard *board = self->board;
    DjVec at = dj_snap_to_grid(board, dj_camera_to_world(dj_board_camera(board), pixels));
    g_autoptr(GError) error = NULL;

    dj_board_cancel(board);
    DjLevel *level = dj_board_begin(board, _("Add Body from Picture"), NULL);
    g_autoptr(DjLevel) before = dj_level_copy(level);
    if (!dj_edit_trace_body(level, path, at, &error)) {
        dj_board_refuse(board, error);
        return;
    }
    dj_board_vet_plates(board, before);
    dj_board_commit_new(board, dj_level_n_slots(before));
}

/* With the tool, or without one as a traced body. */
static void place_file(DjCanvas *self, const DjToolEntry *entry, const char *path, DjVec pixels)
{
    g_autofree char *name = dj_path_from(dj_level_folder(dj_board_level(self->board)), path);

    if (!g_utf8_validate(name, -1, NULL))
        dj_document_tell(dj_board_document(self->board), "%s",
                         _("A level cannot refer to this file, since its name is not UTF-8."));
    else if (entry)
        dj_board_place_file(self->board, entry, name, pixels);
    else
        trace_body(self, name, pixels);
}

bool dj_canvas_drop_file(DjCanvas *self, GFile *file, double x, double y)
{
    const char *path = g_file_peek_path(file);
    const DjToolEntry *entry = dj_board_tool(self->board);

    if (!path)
        return false;
    if (!takes_file(entry, path)) {
        bool traces = dj_path_has_extension(path, "png") && can_trace(self);

        entry = traces ? NULL : find_first_tool_for(self, path);
        if (!traces && !entry)
            return false;
    }
    place_file(self, entry, path, dj_vec(x, y));
    return true;
}

static void choose_file(DjCanvas *self, const char *kind, const char *extensions, DjVec pixels,
                        void (*chosen)(GtkWidget *, const char *const *))
{
    self->file_point = pixels;
    dj_choose_files(GTK_WIDGET(self),
                    &(DjFileRequest){.action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                     .title = _("Choose a File"),
                                     .folder = dj_level_folder(dj_board_level(self->board)),
                                     .kind = kind,
                                     .extensions = extensions},
                    chosen);
}

static void on_file_chosen(GtkWidget *owner, const char *const *paths)
{
    DjCanvas *self = DJ_CANVAS(owner);

    if (!paths)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(paths[0]);
    if (!dj_canvas_drop_file(self, file, self->file_point.x, self->file_point.y))
        dj_document_tell(dj_board_document(self->board), "%s",
                         _("No tool takes a file of that kind."));
}

void dj_canvas_choose_file(DjCanvas *self, const DjProperty *asset, DjVec pixels)
{
    choose_file(self, dj_board_tool(self->board)->label, asset->extensions, pixels, on_file_chosen);
}

static void on_picture_chosen(GtkWidget *owner, const char *const *paths)
{
    if (paths)
        place_file(DJ_CANVAS(owner), NULL, paths[0], DJ_CANVAS(owner)->file_point);
}

static void ask_for_picture(GSimpleAction *action, GVariant *parameter, void *self)
{
    choose_file(self, _("Picture"), "png", dj_canvas_focus_point(self), on_picture_chosen);
}

static void on_tools_changed(DjCanvas *self)
{
    dj_actions_enable(self->actions, "trace-picture", can_trace(self));
}

void dj_canvas_add_file_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {{"trace-picture", ask_for_picture}};

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
    g_signal_connect(self, "tools-changed", G_CALLBACK(on_tools_changed), NULL);
}
