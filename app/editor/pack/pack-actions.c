#include <glib/gi18n-lib.h>

#include "common/command.h"
#include "common/dialogs.h"
#include "common/paths.h"
#include "editor/pack/pack-panel-private.h"

static void tell(DjPackPanel *self, const char *text)
{
    g_signal_emit_by_name(self, "message", text);
}

static void choose(DjPackPanel *self, DjFileRequest request, const char *kind,
                   const char *extension, DjChosenFunc chosen)
{
    const char *near = self->project ? dj_project_path(self->project) : self->current;
    g_autofree char *folder = near ? g_path_get_dirname(near) : NULL;

    request.folder = folder;
    request.kind = kind;
    request.extensions = extension;
    dj_choose_files(GTK_WIDGET(self), &request, chosen);
}

static void choose_project(DjPackPanel *self, DjFileRequest request, DjChosenFunc chosen)
{
    choose(self, request, _("Dejeweled projects"), DJ_PROJECT_EXTENSION, chosen);
}

/* ---- The project's file ---- */

static void on_new_chosen(GtkWidget *owner, const char *const *paths)
{
    DjPackPanel *self = DJ_PACK_PANEL(owner);
    g_autoptr(GError) error = NULL;

    if (!paths)
        return;
    DjProject *project =
        dj_pack_panel_save(self, &error) ? dj_project_create(paths[0], &error) : NULL;
    if (project)
        dj_pack_panel_set_project(self, project);
    else
        dj_show_message(owner, _("Could Not Make the Project"), error->message);
}

static void new_project(DjPackPanel *self)
{
    choose_project(
        self, (DjFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, _("New Project"), .name = _("My Pack")},
        on_new_chosen);
}

static void on_open_chosen(GtkWidget *owner, const char *const *paths)
{
    g_autoptr(GError) error = NULL;

    if (paths && !dj_pack_panel_open(DJ_PACK_PANEL(owner), paths[0], &error))
        dj_show_message(owner, _("Could Not Open the Project"), error->message);
}

static void open_project(DjPackPanel *self)
{
    choose_project(self, (DjFileRequest){GTK_FILE_CHOOSER_ACTION_OPEN, _("Open Project")},
                   on_open_chosen);
}

/* `path` may be NULL. */
static bool save_or_explain(DjPackPanel *self, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (path ? dj_project_write(self->project, path, &error) : dj_pack_panel_save(self, &error))
        return true;
    dj_show_message(GTK_WIDGET(self), _("Could Not Save the Project"), error->message);
    return false;
}

static void save_project(DjPackPanel *self)
{
    if (save_or_explain(self, NULL))
        tell(self, _("The project is saved."));
}

static void on_save_chosen(GtkWidget *owner, const char *const *paths)
{
    if (paths && DJ_PACK_PANEL(owner)->project)
        save_or_explain(DJ_PACK_PANEL(owner), paths[0]);
}

static void save_project_as(DjPackPanel *self)
{
    g_autofree char *name = dj_path_display_stem(dj_project_path(self->project));

    choose_project(
        self, (DjFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Project As"), .name = name},
        on_save_chosen);
}

static void close_project(DjPackPanel *self)
{
    if (save_or_explain(self, NULL))
        dj_pack_panel_set_project(self, NULL);
}

static void export_project(DjPackPanel *self)
{
    if (save_or_explain(self, NULL))
        g_signal_emit_by_name(self, "export");
}

static void undo(DjPackPanel *self)
{
    dj_project_undo(self->project);
}

/* ---- Its levels ---- */

static void on_levels_chosen(GtkWidget *owner, const char *const *paths)
{
    DjPackPanel *self = DJ_PACK_PANEL(owner);

    if (!paths || !self->project)
        return;
    dj_pack_levels_select(self->levels, paths[0]);
    if (dj_project_add_levels(self->project, paths) == 0)
        tell(self, _("The pack lists each level only once."));
}

static void add_levels(DjPackPanel *self)
{
    choose(self, (DjFileRequest){GTK_FILE_CHOOSER_ACTION_OPEN, _("Add Levels"), .many = true},
           _("Dejeweled levels"), DJ_LEVEL_EXTENSION, on_levels_chosen);
}

static void add_current(DjPackPanel *self)
{
    if (self->current)
        on_levels_chosen(GTK_WIDGET(self), (const char *const[]){self->current, NULL});
    else
        tell(self, _("Save the level first, so that the pack has a file to list."));
}

static void open_level(DjPackPanel *self)
{
    g_autofree char *path =
        dj_project_level_path(self->project, dj_pack_levels_selected(self->levels));

    g_signal_emit_by_name(self, "open-level", path);
}

static void on_name_chosen(GtkWidget *owner, const char *const *paths)
{
    DjPackPanel *self = DJ_PACK_PANEL(owner);
    int index = paths && self->project ? dj_pack_levels_selected(self->levels) : -1;
    g_autofree char *old = index >= 0 ? dj_project_level_path(self->project, index) : NULL;
    g_autoptr(GError) error = NULL;

    if (!old)
        return;
    dj_pack_levels_select(self->levels, paths[0]);
    if (dj_project_rename_level(self->project, old, paths[0], &error)) {
        g_signal_emit_by_name(self, "level-renamed", DJ_ON(old, paths[0]));
    } else {
        dj_pack_levels_select(self->levels, old);
        dj_show_message(owner, _("Could Not Rename the Level"), error->message);
    }
}

/* A file that is missing may have been renamed by another program. */
static void rename_level(DjPackPanel *self)
{
    g_autofree char *path =
        dj_project_level_path(self->project, dj_pack_levels_selected(self->levels));
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = dj_path_display_stem(path);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    DjFileRequest request = {
        .action = exists ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
        .title = exists ? _("Rename the Level’s File") : _("Find the Level’s File"),
        .folder = folder,
        .kind = _("Dejeweled levels"),
        .extensions = DJ_LEVEL_EXTENSION,
        .name = exists ? name : NULL,
    };

    dj_choose_files(GTK_WIDGET(self), &request, on_name_chosen);
}

static void move_up(DjPackPanel *self)
{
    dj_pack_levels_move(self->levels, -1);
}

static void move_down(DjPackPanel *self)
{
    dj_pack_levels_move(self->levels, 1);
}

static void remove_level(DjPackPanel *self)
{
    dj_pack_levels_remove(self->levels);
}

/* ---- When each can be done ---- */

static bool has_project(DjPackPanel *self)
{
    return self->project != NULL;
}

static bool has_levels(DjPackPanel *self)
{
    return self->project && dj_project_n_levels(self->project) > 0;
}

static bool has_selection(DjPackPanel *self)
{
    return self->project && dj_pack_levels_selected(self->levels) >= 0;
}

static bool can_undo(DjPackPanel *self)
{
    return self->project && dj_project_can_undo(self->project);
}

static bool lacks_current(DjPackPanel *self)
{
    return self->project &&
           (!self->current || dj_project_find_level(self->project, self->current) < 0);
}

static const struct {
    const char *name;
    void (*run)(DjPackPanel *self);
    bool (*possible)(DjPackPanel *self); /* NULL for always. */
} actions[] = {
    {"new-project", new_project},
    {"open-project", open_project},
    {"save-project", save_project, has_project},
    {"save-project-as", save_project_as, has_project},
    {"close-project", close_project, has_project},
    {"undo-project", undo, can_undo},
    {"export-pack", export_project, has_levels},
    {"verify-pack", dj_pack_panel_start_verifying, has_levels},
    {"search-pack", dj_pack_panel_start_searching, has_levels},
    {"add-levels", add_levels, has_project},
    {"add-current-level", add_current, lacks_current},
    {"open-level", open_level, has_selection},
    {"rename-level", rename_level, has_selection},
    {"move-level-up", move_up, has_selection},
    {"move-level-down", move_down, has_selection},
    {"remove-level", remove_level, has_selection},
};

void dj_pack_panel_update_actions(DjPackPanel *self)
{
    for (int i = 0; self->actions && i < DJ_COUNT(actions); i++)
        dj_actions_enable(self->actions, actions[i].name,
                          !actions[i].possible || actions[i].possible(self));
}

void dj_pack_panel_add_actions(DjPackPanel *self, GActionMap *map)
{
    self->actions = g_object_ref(map);
    for (int i = 0; i < DJ_COUNT(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);

        g_signal_connect_object(action, "activate", G_CALLBACK(actions[i].run), self,
                                G_CONNECT_SWAPPED);
        g_action_map_add_action(map, G_ACTION(action));
    }
    dj_pack_panel_update_actions(self);
}
