#include "common/widgets.h"
#include "player/controls.h"
#include "player/pieces.h"

#define NAME_LETTERS 10 /* To a line. */

static void press(GtkWidget *button, bool is_down)
{
    int index = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "dj-index"));

    if (gtk_widget_has_css_class(button, "held") == is_down)
        return;
    dj_set_style(button, "held", is_down);
    if (index < dj_game_n_keys(dj_game_of(button)))
        dj_game_press_key(dj_game_of(button), index, is_down);
    dj_session_sync(dj_session_of(button));
}

static void on_begin(GtkGesture *hold, GdkEventSequence *sequence, GtkWidget *button)
{
    gtk_gesture_set_state(hold, GTK_EVENT_SEQUENCE_CLAIMED);
    press(button, true);
}

static void on_end(GtkGesture *hold, GdkEventSequence *sequence, GtkWidget *button)
{
    press(button, false);
}

/* Only the keyboard and screen readers click, since the gesture claims the pointer. */
static void on_clicked(GtkWidget *button)
{
    press(button, true);
    press(button, false);
}

static char *key_cap(const char *name)
{
    static const char *const arrows[] = {"←", "↑", "→", "↓"};
    guint key = name ? gdk_keyval_from_name(name) : GDK_KEY_VoidSymbol;

    if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        return g_strdup(arrows[key - GDK_KEY_Left]);
    return key == GDK_KEY_VoidSymbol ? g_strdup("•") : gtk_accelerator_get_label(key, 0);
}

static GtkWidget *button_new(DjAction action, int index)
{
    g_autofree char *cap_text = key_cap(action.key);
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 4, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *cap =
        g_object_new(GTK_TYPE_LABEL, "label", cap_text, "halign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", action.label, "wrap", TRUE, "justify",
                                   GTK_JUSTIFY_CENTER, "max-width-chars", NAME_LETTERS, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", action.name, "child", column,
                                     "focus-on-click", FALSE, NULL);
    GtkEventController *hold = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());

    gtk_widget_add_css_class(cap, "cap");
    gtk_widget_add_css_class(name, "name");
    gtk_box_append(GTK_BOX(column), cap);
    gtk_box_append(GTK_BOX(column), name);
    dj_set_accessible_name(button, action.label);
    g_object_set_data(G_OBJECT(button), "dj-index", GINT_TO_POINTER(index));
    gtk_event_controller_set_propagation_phase(hold, GTK_PHASE_CAPTURE);
    g_signal_connect(hold, "begin", G_CALLBACK(on_begin), button);
    g_signal_connect(hold, "end", G_CALLBACK(on_end), button);
    gtk_widget_add_controller(button, hold);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
    return button;
}

static void update(GtkWidget *row)
{
    DjGame *game = dj_game_of(row);
    g_autoptr(GString) key = g_string_new(NULL);

    for (int i = 0; i < dj_game_n_keys(game); i++)
        g_string_append_printf(key, "%s %s ", dj_game_key(game, i).name,
                               dj_game_key(game, i).label);
    if (dj_box_renew(row, key->str))
        for (int i = 0; i < dj_game_n_keys(game); i++)
            gtk_box_append(GTK_BOX(row), button_new(dj_game_key(game, i), i));
}

GtkWidget *dj_key_strip_new(DjSession *session)
{
    GtkWidget *row = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "keys");

    dj_session_bind(session, row, "revised", update);
    return dj_strip_new(row);
}
