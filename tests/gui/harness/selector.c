#include "selector.h"

#include <stdbool.h>

const char *widget_text(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget))
        return gtk_label_get_text(GTK_LABEL(widget));
    if (GTK_IS_INSCRIPTION(widget))
        return gtk_inscription_get_text(GTK_INSCRIPTION(widget));
    return GTK_IS_TEXT(widget) ? gtk_editable_get_text(GTK_EDITABLE(widget)) : NULL;
}

GPtrArray *widgets_inside(GtkWidget *widget)
{
    GPtrArray *widgets = g_ptr_array_new();
    g_autoptr(GPtrArray) to_visit = g_ptr_array_new();

    g_ptr_array_add(to_visit, widget);
    while (to_visit->len > 0) {
        GtkWidget *next = g_ptr_array_steal_index(to_visit, to_visit->len - 1);
        if (!gtk_widget_get_mapped(next))
            continue;
        g_ptr_array_add(widgets, next);
        for (GtkWidget *child = gtk_widget_get_last_child(next); child;
             child = gtk_widget_get_prev_sibling(child))
            g_ptr_array_add(to_visit, child);
    }
    return widgets;
}

GPtrArray *shown_windows(void)
{
    GListModel *all = gtk_window_get_toplevels();
    GPtrArray *shown = g_ptr_array_new();

    for (guint i = g_list_model_get_n_items(all); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(all, i);
        if (gtk_widget_get_mapped(window))
            g_ptr_array_add(shown, window);
    }
    return shown;
}

static bool text_matches(const char *text, const char *wanted)
{
    return text && (*wanted == '~' ? strstr(text, wanted + 1) != NULL : g_str_equal(text, wanted));
}

static bool has_text(GtkWidget *widget, const char *wanted)
{
    return text_matches(widget_text(widget), wanted) ||
           text_matches(gtk_widget_get_tooltip_text(widget), wanted);
}

static bool holds_text(GtkWidget *widget, const char *wanted)
{
    g_autoptr(GPtrArray) inside = widgets_inside(widget);

    for (guint i = 0; i < inside->len; i++)
        if (has_text(inside->pdata[i], wanted))
            return true;
    return false;
}

static bool is_kind(const char *kind)
{
    return (*kind && strchr("#.@", *kind)) || g_type_is_a(g_type_from_name(kind), GTK_TYPE_WIDGET);
}

static bool is_of_kind(GtkWidget *widget, const char *kind)
{
    switch (*kind) {
    case '#':
        return g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), kind + 1) == 0 ||
               g_str_equal(gtk_widget_get_name(widget), kind + 1);
    case '.':
        return gtk_widget_has_css_class(widget, kind + 1);
    case '@':
        return GTK_IS_ACTIONABLE(widget) &&
               g_strcmp0(gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)), kind + 1) == 0;
    default:
        return g_type_is_a(G_OBJECT_TYPE(widget), g_type_from_name(kind));
    }
}

static bool matches(GtkWidget *widget, const char *step)
{
    const char *colon = strchr(step, ':');
    g_autofree char *kind = g_strndup(step, strcspn(step, ":"));

    if (!is_kind(kind))
        return has_text(widget, step);
    return is_of_kind(widget, kind) && (!colon || holds_text(widget, colon + 1));
}

static int menus_first(const void *a, const void *b)
{
    return GTK_IS_POPOVER(gtk_widget_get_native(*(GtkWidget *const *)b)) -
           GTK_IS_POPOVER(gtk_widget_get_native(*(GtkWidget *const *)a));
}

/* Cuts "[N]" from the end of the step, and returns N; or -1. */
static int take_index(char *step)
{
    char *bracket = strrchr(step, '[');

    if (!bracket || !g_ascii_isdigit(bracket[1]))
        return -1;
    *bracket = '\0';
    return (int)g_ascii_strtoll(bracket + 1, NULL, 10);
}

static GPtrArray *take_step(const GPtrArray *scopes, char *step)
{
    GPtrArray *found = g_ptr_array_new();
    int index = take_index(step);

    for (guint i = 0; i < scopes->len; i++) {
        g_autoptr(GPtrArray) inside = widgets_inside(scopes->pdata[i]);
        for (guint j = 0; j < inside->len; j++)
            if (matches(inside->pdata[j], step) && !g_ptr_array_find(found, inside->pdata[j], NULL))
                g_ptr_array_add(found, inside->pdata[j]);
    }
    g_ptr_array_sort(found, menus_first);
    if (index >= 0) {
        g_ptr_array_remove_range(found, 0, MIN((guint)index, found->len));
        g_ptr_array_set_size(found, MIN(1, (int)found->len));
    }
    return found;
}

GPtrArray *select_widgets(const char *selector)
{
    g_auto(GStrv) steps = g_strsplit(selector, " > ", -1);
    GPtrArray *found = shown_windows();

    for (char **step = steps; *step; step++) {
        g_autoptr(GPtrArray) scopes = found;
        found = take_step(scopes, *step);
    }
    return found;
}

GtkWidget *select_widget(const char *selector)
{
    g_autoptr(GPtrArray) found = select_widgets(selector);

    return found->len > 0 ? found->pdata[0] : NULL;
}
