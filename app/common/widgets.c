#include "common/widgets.h"

#include <glib/gi18n-lib.h>

#include "common/graphics.h"

GtkWidget *dj_column_new(void)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, 18);
}

GtkWidget *dj_page_new(GtkWidget *column)
{
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", column, "scroll-to-focus", TRUE, NULL);

    gtk_widget_add_css_class(column, "dj-page");
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

GtkWidget *dj_section_new(const char *title, GtkWidget *aside, GtkWidget *content)
{
    GtkWidget *section = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    GtkWidget *heading = dj_line_new(dj_label_new(title, "heading"), aside, NULL);

    gtk_widget_add_css_class(heading, "dj-heading");
    gtk_widget_set_hexpand(section, FALSE);
    gtk_box_append(GTK_BOX(section), heading);
    gtk_box_append(GTK_BOX(section), content);
    return section;
}

GtkWidget *dj_card_new(const char *empty)
{
    GtkWidget *card = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

    dj_load_style("/org/dejeweled/common/widgets.css");
    gtk_widget_add_css_class(card, "boxed-list");
    gtk_widget_add_css_class(card, "dj-card");
    if (empty)
        gtk_list_box_set_placeholder(GTK_LIST_BOX(card), dj_note_new(empty, "dj-empty"));
    return card;
}

bool dj_card_renew(GtkWidget *card, const char *key)
{
    GtkListBoxRow *row = NULL;

    if (key && g_strcmp0(key, g_object_get_data(G_OBJECT(card), "dj-key")) == 0)
        return false;
    g_object_set_data_full(G_OBJECT(card), "dj-key", g_strdup(key), g_free);
    while ((row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(card), 0)))
        gtk_list_box_remove(GTK_LIST_BOX(card), GTK_WIDGET(row));
    return true;
}

GtkWidget *dj_card_row_new(GtkWidget *content)
{
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, "activatable", FALSE, "focusable",
                        FALSE, NULL);
}

GtkWidget *dj_card_add(GtkWidget *card, GtkWidget *content)
{
    GtkWidget *row = dj_card_row_new(content);

    gtk_list_box_append(GTK_LIST_BOX(card), row);
    return row;
}

static GtkWidget *styled(GtkWidget *widget, const char *style)
{
    if (style)
        gtk_widget_add_css_class(widget, style);
    return widget;
}

GtkWidget *dj_label_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                               "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL),
                  style);
}

/* With any other natural wrap mode, a label wraps whenever two lines fit its row's height. */
GtkWidget *dj_note_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                               "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "natural-wrap-mode",
                               GTK_NATURAL_WRAP_NONE, "max-width-chars", 20, NULL),
                  style);
}

GtkWidget *dj_line_new(GtkWidget *first, ...)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    va_list rest;

    va_start(rest, first);
    for (GtkWidget *widget = first; widget; widget = va_arg(rest, GtkWidget *))
        gtk_box_append(GTK_BOX(line), widget);
    va_end(rest);
    return line;
}

void dj_text_show(GtkWidget *label, const char *text)
{
    gtk_widget_set_visible(label, text && *text);
    if (text && !g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
        gtk_label_set_text(GTK_LABEL(label), text);
}

void dj_set_style(GtkWidget *widget, const char *style, bool is_set)
{
    (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

void dj_set_accessible_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void dj_name_widget(GtkWidget *widget, const char *name)
{
    gtk_widget_set_tooltip_text(widget, name);
    dj_set_accessible_name(widget, name);
}

GtkWidget *dj_icon_button(GtkWidget *button, const char *icon, const char *name)
{
    g_object_set(button, "icon-name", icon, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    dj_name_widget(button, name);
    return styled(button, "dj-small");
}

void dj_button_change_icon(GtkWidget *button, const char *icon)
{
    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    dj_set_accessible_name(button, gtk_widget_get_tooltip_text(button));
}

GtkWidget *dj_remove_button_new(const char *what)
{
    g_autofree char *name = g_strdup_printf(_("Remove “%s”"), what);

    return dj_icon_button(gtk_button_new(), "window-close-symbolic", name);
}

GtkWidget *dj_status_dot_new(DjStatus status)
{
    static const struct {
        const char *style, *name;
    } looks[] = {
        [DJ_STATUS_NONE] = {"none", N_("Note")},
        [DJ_STATUS_GOOD] = {"good", N_("Passed")},
        [DJ_STATUS_WARNING] = {"warning", N_("Warning")},
        [DJ_STATUS_ERROR] = {"error", N_("Error")},
    };
    GtkWidget *dot = g_object_new(ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_IMG, NULL);

    dj_name_widget(dot, _(looks[status].name));
    return styled(styled(dot, "dj-dot"), looks[status].style);
}

GtkWidget *dj_status_line_new(DjStatus status, const char *text)
{
    return dj_line_new(dj_status_dot_new(status), dj_note_new(text, NULL), NULL);
}

void dj_on_focus_leave(GtkWidget *widget, GCallback callback, void *object)
{
    GtkEventController *focus = gtk_event_controller_focus_new();

    g_signal_connect_object(focus, "leave", callback, object, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(widget, focus);
}
