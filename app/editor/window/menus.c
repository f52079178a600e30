#include "editor/window/menus.h"

#include <glib/gi18n-lib.h>

#include "common/settings.h"
#include "editor/dialogs/command-list.h"

struct DjMenus {
    DjWorkspace *workspace;
    GtkWidget *window;
    GMenu *recent_menu;
    GSignalGroup *canvas_signals; /* On the canvas in front. */
    GtkEventController *tool_shortcuts;
};

static const DjCommand file_commands[] = {
    {"win.new", N_("New Level"), N_("File"), "<Control>n|<Control>t"},
    {"win.open", N_("Open…"), N_("File"), "<Control>o"},
    {"win.save", N_("Save"), N_("File"), "<Control>s"},
    {"win.save-as", N_("Save As…"), N_("File"), "<Control><Shift>s"},
    {"win.reload", N_("Reload from Disk"), N_("File")},
    {"win.import", N_("Import…"), N_("File"), "<Control>i"},
    {"win.export", N_("Export…"), N_("File"), "<Control>e"},
    {"win.clear-recent", N_("Clear Recent Files"), N_("File")},
    {"win.close-tab", N_("Close Tab"), N_("File"), "<Control>w"},
    {"app.quit", N_("Quit"), N_("File"), "<Control>q"},
    {"win.undo", N_("Undo"), N_("Edit"), "<Control>z"},
    {"win.redo", N_("Redo"), N_("Edit"), "<Control><Shift>z|<Control>y"},
    {NULL},
};

static const DjCommand window_commands[] = {
    {"win.play-test", N_("Play-test"), N_("Window"), "<Control>Return"},
    {"win.preview", N_("Preview in Browser"), N_("Window"), "<Control><Shift>Return"},
    {"win.watch", N_("Watch a Copied Code"), N_("Window")},
    {"win.start-page", N_("Start Page and Examples"), N_("Window"), "<Alt>Home"},
    {"win.back", N_("Back to the Editor"), N_("Window")},
    {"win.next-tab", N_("Next Tab"), N_("Window"), "<Control>Page_Down"},
    {"win.previous-tab", N_("Previous Tab"), N_("Window"), "<Control>Page_Up"},
    {"win.find-tool", N_("Find a Tool"), N_("Window"), "slash|<Control>k"},
    {"win.focus-canvas", N_("Go to the Canvas"), N_("Window"), "F4"},
    {"win.show-live", N_("Live Pane"), N_("Window"), "<Shift>F9"}, /* GtkPaned takes F8. */
    {"win.show-panel", N_("Side Panel"), N_("Window"), "F9"},
    {"win.full-screen", N_("Full Screen"), N_("Window"), "F11"},
    {NULL},
};

/* The main menu has these at its top level. */
static const DjCommand help_commands[] = {
    {"win.command-palette", N_("Find a Command…"), N_("Help"), "<Control><Shift>p"},
    {"win.shortcuts", N_("Keyboard Shortcuts"), N_("Help"), "<Control>question|F1"},
    {"win.plugins", N_("Plugins"), N_("Help")},
    {"win.about", N_("About Dejeweled"), N_("Help")},
    {NULL},
};

/* What the menu's sections are made from. */
#define COMMAND_TABLES \
    file_commands, dj_canvas_commands(), dj_live_commands, dj_panel_commands, window_commands

static const DjCommand *tool_commands(DjMenus *self)
{
    return dj_workspace_front(self->workspace)
               ? dj_canvas_tool_commands(dj_tab_canvas(dj_workspace_front(self->workspace)))
               : NULL;
}

static void update_tool_shortcuts(DjMenus *self)
{
    const DjCommand *tools[] = {tool_commands(self), NULL};

    if (self->tool_shortcuts)
        gtk_widget_remove_controller(self->window, self->tool_shortcuts);
    self->tool_shortcuts = dj_shortcuts_new(tools);
    gtk_widget_add_controller(self->window, self->tool_shortcuts);
}

static GPtrArray *list_commands(DjMenus *self)
{
    const DjCommand *tables[] = {COMMAND_TABLES, help_commands, tool_commands(self), NULL};

    return dj_command_list_new(tables);
}

static GActionGroup *find_group(DjMenus *self, const char *action)
{
    if (g_str_has_prefix(action, "win."))
        return G_ACTION_GROUP(self->window);
    if (g_str_has_prefix(action, "app."))
        return G_ACTION_GROUP(gtk_window_get_application(GTK_WINDOW(self->window)));
    if (!dj_workspace_front(self->workspace))
        return NULL;
    if (g_str_has_prefix(action, "canvas."))
        return dj_canvas_actions(dj_tab_canvas(dj_workspace_front(self->workspace)));
    if (g_str_has_prefix(action, "live."))
        return dj_live_actions(dj_tab_live(dj_workspace_front(self->workspace)));
    return dj_side_panel_actions(dj_workspace_side_panel(self->workspace));
}

static bool is_enabled(DjMenus *self, const DjListedCommand *command)
{
    GActionGroup *group = find_group(self, command->action);
    const char *start = strchr(command->action, '.') + 1;
    g_autofree char *name = g_strndup(start, strcspn(start, ":("));

    return group && g_action_group_get_action_enabled(group, name);
}

static char *describe_recent(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_filename_display_basename(folder);

    /* Translators: a file's name, and that of its folder. */
    return g_strdup_printf(_("%s in %s"), name, folder_name);
}

static void list_recent_files(DjMenus *self, GPtrArray *list)
{
    g_auto(GStrv) paths = dj_recent_files(dj_workspace_settings(self->workspace));

    for (char **path = paths; *path; path++) {
        g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new_bytestring(*path));
        g_autofree char *action = g_action_print_detailed_name("win.open-path", target);
        g_autofree char *label = describe_recent(*path);
        dj_command_list_add(list, &(DjCommand){action, label, _("Recent")});
    }
}

void dj_menus_show_command_palette(DjMenus *self)
{
    GPtrArray *list = list_commands(self);

    for (guint i = list->len; i-- > 0;)
        if (!is_enabled(self, list->pdata[i]))
            g_ptr_array_remove_index(list, i);
    list_recent_files(self, list);
    gtk_window_present(GTK_WINDOW(dj_command_palette_new(GTK_WINDOW(self->window), list)));
}

void dj_menus_show_shortcuts(DjMenus *self)
{
    g_autoptr(GPtrArray) list = list_commands(self);

    gtk_window_present(GTK_WINDOW(dj_shortcuts_window_new(GTK_WINDOW(self->window), list)));
}

static void append_item(GMenu *menu, const DjListedCommand *command)
{
    g_autoptr(GString) label = g_string_new(command->label);

    g_string_replace(label, "_", "__", 0); /* One alone would mark a mnemonic. */
    g_menu_append(menu, label->str, command->action);
}

static void update_recent_menu(DjMenus *self)
{
    g_autoptr(GPtrArray) list = dj_command_list_new((const DjCommand *[]){NULL});

    list_recent_files(self, list);
    g_menu_remove_all(self->recent_menu);
    for (guint i = 0; i < list->len; i++)
        append_item(self->recent_menu, list->pdata[i]);
}

static void fill_commands_menu(GMenu *menu)
{
    g_autoptr(GPtrArray) list = dj_command_list_new((const DjCommand *[]){COMMAND_TABLES, NULL});

    for (guint i = 0; i < list->len;) {
        const char *section = ((DjListedCommand *)list->pdata[i])->section;
        g_autoptr(GMenu) submenu = g_menu_new();
        while (i < list->len && g_str_equal(((DjListedCommand *)list->pdata[i])->section, section))
            append_item(submenu, list->pdata[i++]);
        g_menu_append_submenu(menu, section, G_MENU_MODEL(submenu));
    }
}

/* Inserted on the window, the action groups of the tab in front are in reach of its menus too. */
static void on_front_changed(DjMenus *self)
{
    DjTab *tab = dj_workspace_front(self->workspace);
    DjSidePanel *panel = dj_workspace_side_panel(self->workspace);

    gtk_widget_insert_action_group(self->window, "canvas",
                                   tab ? dj_canvas_actions(dj_tab_canvas(tab)) : NULL);
    gtk_widget_insert_action_group(self->window, "live",
                                   tab ? dj_live_actions(dj_tab_live(tab)) : NULL);
    gtk_widget_insert_action_group(self->window, "panel",
                                   tab ? dj_side_panel_actions(panel) : NULL);
    g_signal_group_set_target(self->canvas_signals, tab ? dj_tab_canvas(tab) : NULL);
    update_tool_shortcuts(self);
}

DjMenus *dj_menus_new(DjWorkspace *workspace, GMenu *commands, GMenu *recent)
{
    const DjCommand *tables[] = {COMMAND_TABLES, help_commands, NULL};
    DjMenus *self = g_new(DjMenus, 1);

    *self = (DjMenus){workspace, GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(workspace))), recent,
                      g_signal_group_new(DJ_TYPE_CANVAS)};
    gtk_widget_add_controller(self->window, dj_shortcuts_new(tables));
    fill_commands_menu(commands);
    update_recent_menu(self);
    g_signal_connect_swapped(dj_workspace_settings(self->workspace), "changed::" DJ_RECENT_KEY,
                             G_CALLBACK(update_recent_menu), self);
    g_signal_connect_swapped(workspace, "front-changed", G_CALLBACK(on_front_changed), self);
    g_signal_group_connect_swapped(self->canvas_signals, "tools-changed",
                                   G_CALLBACK(update_tool_shortcuts), self);
    return self;
}

void dj_menus_free(DjMenus *self)
{
    g_signal_handlers_disconnect_by_data(dj_workspace_settings(self->workspace), self);
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    g_object_unref(self->canvas_signals);
    g_free(self);
}
