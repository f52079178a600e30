#include "common/command.h"

static void add_command(GtkShortcutController *controller, const DjCommand *command)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_auto(GStrv) keys = g_strsplit(command->keys, "|", -1);

    if (!g_action_parse_detailed_name(command->action, &name, &target, NULL))
        g_return_if_reached();
    /* A menu shows the last key added, and never a trigger that is a list of them. */
    for (guint i = g_strv_length(keys); i-- > 0;) {
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i]),
                                                 gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

GtkEventController *dj_shortcuts_new(const DjCommand *const *tables)
{
    GtkEventController *controller = gtk_shortcut_controller_new();

    for (; *tables; tables++)
        for (const DjCommand *command = *tables; command->action; command++)
            if (command->keys)
                add_command(GTK_SHORTCUT_CONTROLLER(controller), command);
    return controller;
}

void dj_actions_enable(void *map, const char *names, bool enabled)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);

    for (char **name = list; *name; name++)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(map, *name)),
                                    enabled);
}
