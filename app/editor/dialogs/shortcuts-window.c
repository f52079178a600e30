#include "editor/dialogs/command-list.h"

#define N_COLUMNS 3

static GtkWidget *label_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, NULL);
}

static void add_line(GtkBox *column, const DjListedCommand *command)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);

    gtk_box_append(GTK_BOX(line), label_new(command->label));
    gtk_box_append(GTK_BOX(line), dj_command_keys_label_new(command));
    gtk_box_append(column, line);
}

static void add_heading(GtkBox *column, const char *section)
{
    GtkWidget *heading = label_new(section);

    gtk_widget_add_css_class(heading, "heading");
    gtk_box_append(column, heading);
}

/* A section starts in the next column once those before it hold their share of the lines. */
static void fill_columns(GtkBox *columns, const GPtrArray *commands)
{
    GtkBox *column = NULL;
    const char *section = NULL;
    guint n_columns = 0;

    for (guint i = 0; i < commands->len; i++) {
        const DjListedCommand *command = commands->pdata[i];
        if (g_strcmp0(command->section, section) != 0) {
            if (i * N_COLUMNS >= n_columns * commands->len) {
                column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 5));
                gtk_box_append(columns, GTK_WIDGET(column));
                n_columns++;
            }
            section = command->section;
            add_heading(column, section);
        }
        add_line(column, command);
    }
}

GtkWidget *dj_shortcuts_window_new(GtkWindow *parent, const GPtrArray *list)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/dejeweled/Editor/shortcuts-window.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts_window"));
    g_autoptr(GPtrArray) with_keys = g_ptr_array_new();

    for (guint i = 0; i < list->len; i++)
        if (((DjListedCommand *)list->pdata[i])->keys)
            g_ptr_array_add(with_keys, list->pdata[i]);
    fill_columns(GTK_BOX(gtk_builder_get_object(builder, "columns")), with_keys);
    gtk_window_set_transient_for(window, parent);
    return GTK_WIDGET(window);
}
