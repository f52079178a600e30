#include "editor/dialogs/command-list.h"

#include <glib/gi18n-lib.h>

static void listed_command_free(void *data)
{
    DjListedCommand *command = data;

    g_free(command->action);
    g_free(command->label);
    g_free(command->section);
    g_free(command->keys);
    g_free(command);
}

void dj_command_list_add(GPtrArray *list, const DjCommand *command)
{
    DjListedCommand *listed = g_new(DjListedCommand, 1);
    guint place = list->len;

    *listed = (DjListedCommand){g_strdup(command->action), g_strdup(command->label),
                                g_strdup(command->section), g_strdup(command->keys)};
    for (guint i = 0; i < list->len; i++)
        if (g_str_equal(((DjListedCommand *)list->pdata[i])->section, command->section))
            place = i + 1;
    g_ptr_array_insert(list, (int)place, listed);
}

GPtrArray *dj_command_list_new(const DjCommand *const *tables)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(listed_command_free);

    for (; *tables; tables++)
        for (const DjCommand *each = *tables; each->action; each++)
            dj_command_list_add(
                list, &(DjCommand){each->action, _(each->label), _(each->section), each->keys});
    return list;
}

GtkWidget *dj_command_keys_label_new(const DjListedCommand *command)
{
    g_autofree char *first = g_strndup(command->keys, strcspn(command->keys, "|"));
    g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(first);
    g_autofree char *text = gtk_shortcut_trigger_to_label(trigger, gdk_display_get_default());
    GtkWidget *label = gtk_label_new(text);

    gtk_widget_add_css_class(label, "command-keys");
    gtk_widget_set_halign(label, GTK_ALIGN_END);
    gtk_widget_set_valign(label, GTK_ALIGN_CENTER);
    return label;
}
