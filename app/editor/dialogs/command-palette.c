#include "editor/dialogs/command-list.h"

#include <adwaita.h>

#include "common/widgets.h"

#define DJ_TYPE_COMMAND_PALETTE (dj_command_palette_get_type())
G_DECLARE_FINAL_TYPE(DjCommandPalette, dj_command_palette, DJ, COMMAND_PALETTE, AdwWindow)

struct _DjCommandPalette {
    AdwWindow parent_instance;
    GPtrArray *commands;
    GPtrArray *shown; /* The command of each row. */
    GtkEditable *entry;
    GtkScrolledWindow *scroller;
    GtkListBox *rows;
};

G_DEFINE_FINAL_TYPE(DjCommandPalette, dj_command_palette, ADW_TYPE_WINDOW)

typedef enum { MATCH_WHOLE, MATCH_START, MATCH_WORDS, MATCH_SECTION, MATCH_NONE } Match;

static Match match(const DjListedCommand *command, const char *query)
{
    g_autofree char *wanted = g_utf8_casefold(query, -1);
    g_autofree char *label = g_utf8_casefold(command->label, -1);
    g_autofree char *in_section = g_strconcat(command->section, " ", command->label, NULL);

    if (g_str_has_prefix(label, g_strstrip(wanted))) {
        const char *rest = label + strlen(wanted);
        return !*rest || g_str_equal(rest, "…") ? MATCH_WHOLE : MATCH_START;
    }
    if (g_str_match_string(query, command->label, TRUE) || strstr(label, wanted))
        return MATCH_WORDS;
    return g_str_match_string(query, in_section, TRUE) ? MATCH_SECTION : MATCH_NONE;
}

static GtkWidget *row_new(const DjListedCommand *command)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", command->label, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *section = g_object_new(GTK_TYPE_LABEL, "label", command->section, "hexpand", TRUE,
                                      "xalign", 0.0, NULL);

    gtk_widget_add_css_class(section, "dim-label");
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), section);
    if (command->keys)
        gtk_box_append(GTK_BOX(box), dj_command_keys_label_new(command));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
    dj_set_accessible_name(row, command->label);
    return row;
}

static void on_text_changed(DjCommandPalette *self)
{
    const char *query = gtk_editable_get_text(self->entry);

    dj_card_renew(GTK_WIDGET(self->rows), NULL);
    g_ptr_array_set_size(self->shown, 0);
    for (Match rank = 0; rank < MATCH_NONE; rank++)
        for (guint i = 0; i < self->commands->len; i++)
            if (match(self->commands->pdata[i], query) == rank)
                g_ptr_array_add(self->shown, self->commands->pdata[i]);
    for (guint i = 0; i < self->shown->len; i++)
        gtk_list_box_append(self->rows, row_new(self->shown->pdata[i]));
    gtk_list_box_select_row(self->rows, gtk_list_box_get_row_at_index(self->rows, 0));
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void run_row(DjCommandPalette *self, GtkListBoxRow *row)
{
    const DjListedCommand *command = self->shown->pdata[gtk_list_box_row_get_index(row)];
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    g_action_parse_detailed_name(command->action, &name, &target, NULL);
    gtk_window_destroy(GTK_WINDOW(self));
    gtk_widget_activate_action_variant(GTK_WIDGET(parent), name, target);
}

static void on_entry_activated(DjCommandPalette *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->rows);

    if (row)
        run_row(self, row);
}

static void move_selection(DjCommandPalette *self, int step)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->rows);
    int count = (int)self->shown->len;
    graphene_rect_t bounds;

    if (!row)
        return;
    row = gtk_list_box_get_row_at_index(self->rows,
                                        (gtk_list_box_row_get_index(row) + step + count) % count);
    gtk_list_box_select_row(self->rows, row);
    if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->rows), &bounds))
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller),
                                  bounds.origin.y, bounds.origin.y + 1.5 * bounds.size.height);
}

/* The focus stays in the entry, so that typing can go on at any time. */
static gboolean on_key_pressed(DjCommandPalette *self, guint key)
{
    if (key == GDK_KEY_Escape)
        gtk_window_destroy(GTK_WINDOW(self));
    else if (key == GDK_KEY_Down || key == GDK_KEY_Up)
        move_selection(self, key == GDK_KEY_Down ? 1 : -1);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static void dj_command_palette_finalize(GObject *object)
{
    DjCommandPalette *self = DJ_COMMAND_PALETTE(object);

    g_ptr_array_unref(self->shown);
    g_ptr_array_unref(self->commands);
    G_OBJECT_CLASS(dj_command_palette_parent_class)->finalize(object);
}

static void dj_command_palette_class_init(DjCommandPaletteClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dj_command_palette_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/dejeweled/Editor/command-palette.ui");
    gtk_widget_class_bind_template_child(widget_class, DjCommandPalette, entry);
    gtk_widget_class_bind_template_child(widget_class, DjCommandPalette, scroller);
    gtk_widget_class_bind_template_child(widget_class, DjCommandPalette, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_text_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_entry_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, run_row);
}

static void dj_command_palette_init(DjCommandPalette *self)
{
    self->shown = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dj_command_palette_new(GtkWindow *parent, GPtrArray *list)
{
    DjCommandPalette *self = g_object_new(DJ_TYPE_COMMAND_PALETTE, "transient-for", parent, NULL);

    self->commands = list;
    on_text_changed(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
    return GTK_WIDGET(self);
}
