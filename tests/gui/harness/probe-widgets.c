/* Questions about what widgets hold. */
#include <stdbool.h>

#include "questions.h"
#include "selector.h"

static GVariant *take_string(GString *text)
{
    return g_variant_new_take_string(g_string_free(text, FALSE));
}

GVariant *ask_count(const char *selector)
{
    g_autoptr(GPtrArray) found = select_widgets(selector);

    return g_variant_new_int32((int)found->len);
}

static GString *text_inside(GtkWidget *widget)
{
    g_autoptr(GPtrArray) inside = widgets_inside(widget);
    GString *all = g_string_new(NULL);

    for (guint i = 0; i < inside->len; i++) {
        const char *text = widget_text(inside->pdata[i]);
        if (text && *text)
            g_string_append_printf(all, "%s%s", all->len > 0 ? "\n" : "", text);
    }
    return all;
}

GVariant *ask_text(const char *selector)
{
    GtkWidget *widget = select_widget(selector);

    return widget ? take_string(text_inside(widget)) : NULL;
}

static char *value_text(const GValue *value)
{
    g_auto(GValue) plain = G_VALUE_INIT;

    if (G_VALUE_HOLDS_STRING(value))
        return g_strdup(g_value_get_string(value) ? g_value_get_string(value) : "");
    if (G_VALUE_HOLDS_BOOLEAN(value))
        return g_strdup(g_value_get_boolean(value) ? "true" : "false");
    if (G_VALUE_HOLDS_ENUM(value))
        return g_strdup(
            g_enum_get_value(g_type_class_peek(G_VALUE_TYPE(value)), g_value_get_enum(value))
                ->value_nick);
    if (!g_value_transform(value, g_value_init(&plain, G_TYPE_DOUBLE)))
        return g_strdup_value_contents(value);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(number, sizeof number, "%g", g_value_get_double(&plain)));
}

GVariant *ask_property(const char *name_and_selector)
{
    g_auto(GStrv) words = g_strsplit(name_and_selector, "\n", 2);
    GtkWidget *widget = select_widget(words[1]);
    g_auto(GValue) value = G_VALUE_INIT;

    if (!widget)
        return NULL;
    g_object_get_property(G_OBJECT(widget), words[0], &value);
    return g_variant_new_take_string(value_text(&value));
}

GVariant *ask_has_focus(const char *selector)
{
    GtkWidget *widget = select_widget(selector);

    if (!widget)
        return NULL;
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
    return g_variant_new_boolean(focus &&
                                 (focus == widget || gtk_widget_is_ancestor(focus, widget)));
}

static void list_keys(GString *lines, GListModel *shortcuts)
{
    for (guint i = 0; i < g_list_model_get_n_items(shortcuts); i++) {
        g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(shortcuts, i);
        gtk_shortcut_trigger_print(gtk_shortcut_get_trigger(shortcut), lines);
        g_string_append_c(lines, '\n');
    }
}

/* GTK's own controllers have names. */
GVariant *ask_keys(const char *selector)
{
    GtkWidget *widget = select_widget(selector);

    if (!widget)
        return NULL;
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_SHORTCUT_CONTROLLER(controller) && !gtk_event_controller_get_name(controller))
            list_keys(lines, G_LIST_MODEL(controller));
    }
    return take_string(lines);
}

static void describe(GString *lines, GtkWidget *widget)
{
    const char *id = gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget));
    const char *action =
        GTK_IS_ACTIONABLE(widget) ? gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) : NULL;
    g_auto(GStrv) classes = gtk_widget_get_css_classes(widget);

    for (GtkWidget *parent = widget; (parent = gtk_widget_get_parent(parent));)
        g_string_append_c(lines, ' ');
    g_string_append(lines, G_OBJECT_TYPE_NAME(widget));
    if (id && !g_str_has_prefix(id, "___"))
        g_string_append_printf(lines, " #%s", id);
    if (!g_str_equal(gtk_widget_get_name(widget), G_OBJECT_TYPE_NAME(widget)))
        g_string_append_printf(lines, " #%s", gtk_widget_get_name(widget));
    for (char **name = classes; *name; name++)
        g_string_append_printf(lines, " .%s", *name);
    if (action)
        g_string_append_printf(lines, " @%s", action);
    if (widget_text(widget))
        g_string_append_printf(lines, " “%s”", widget_text(widget));
    if (gtk_widget_get_tooltip_text(widget))
        g_string_append_printf(lines, " (%s)", gtk_widget_get_tooltip_text(widget));
    g_string_append(lines, gtk_widget_is_focus(widget) ? " FOCUS\n" : "\n");
}

/* `wanted` may be NULL, for all. */
static GVariant *describe_all(bool (*wanted)(GtkWidget *widget))
{
    g_autoptr(GPtrArray) widgets = select_widgets("GtkWidget");
    GString *lines = g_string_new(NULL);

    for (guint i = 0; i < widgets->len; i++)
        if (!wanted || wanted(widgets->pdata[i]))
            describe(lines, widgets->pdata[i]);
    return take_string(lines);
}

GVariant *ask_tree(const char *unused)
{
    return describe_all(NULL);
}

/* GTK 4.8 labels a button with the name of its icon, which tells a listener nothing. */
static bool has_real_label(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    const char *icon = GTK_IS_BUTTON(widget) ? gtk_button_get_icon_name(GTK_BUTTON(widget)) : NULL;

    if (!gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
        return false;

    g_autofree char *other =
        icon ? gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, icon)
             : NULL;
    return !icon || other;
}

/* From 4.12, GTK gives a screen reader the tooltip of a widget that has no other name. */
static bool is_named_by_tooltip(GtkWidget *widget)
{
    return !gtk_check_version(4, 12, 0) && gtk_widget_get_tooltip_text(widget);
}

static bool is_named(GtkWidget *widget)
{
    g_autoptr(GString) text = text_inside(widget);

    return (text->len > 0 && !GTK_IS_EDITABLE(widget)) || has_real_label(widget) ||
           is_named_by_tooltip(widget) ||
           gtk_test_accessible_has_relation(GTK_ACCESSIBLE(widget),
                                            GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* An entry or a menu button is named as a whole, and its inner widget takes the focus. */
static bool is_unnamed_control(GtkWidget *widget)
{
    GtkWidget *parent = gtk_widget_get_parent(widget);
    bool is_inner = GTK_IS_MENU_BUTTON(parent) || GTK_IS_EDITABLE(parent);
    bool is_control =
        GTK_IS_BUTTON(widget) || GTK_IS_TEXT(widget) || GTK_IS_SWITCH(widget) ||
        GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SCALE(widget) ||
        (gtk_widget_get_focusable(widget) && g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Dj"));

    return is_control && !is_named(widget) && !(is_inner && is_named(parent));
}

GVariant *ask_unnamed(const char *unused)
{
    return describe_all(is_unnamed_control);
}
