#include <glib/gi18n-lib.h>

#include "player/controls.h"
#include "player/pieces.h"

static void on_next(GtkWidget *button)
{
    DjSession *session = dj_session_of(button);

    gtk_widget_activate_action(button, "play.focus-scene", NULL);
    dj_game_open_hint(dj_session_game(session));
    dj_session_sync(session);
}

static GtkWidget *next_button_new(int n_opened, int count)
{
    g_autofree char *label = g_strdup_printf(_("Show Hint %d of %d"), n_opened + 1, count);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "next_hint", "label", label,
                                     "focus-on-click", FALSE, NULL);

    gtk_widget_add_css_class(button, "pill");
    g_signal_connect(button, "clicked", G_CALLBACK(on_next), NULL);
    return button;
}

static void update(GtkWidget *column)
{
    DjGame *game = dj_game_of(column);
    int count = dj_game_n_hints(game), n_opened = 0;

    while (n_opened < count && dj_game_hint(game, n_opened))
        n_opened++;

    g_autofree char *key = g_strdup_printf("%d %d", dj_game_status(game).level, n_opened);
    if (!dj_box_renew(column, key))
        return;
    for (int i = 0; i < n_opened; i++) {
        GtkWidget *hint = dj_text_new("hint");

        g_object_set(hint, "label", dj_game_hint(game, i), "justify", GTK_JUSTIFY_LEFT, "xalign",
                     0.0F, NULL);
        gtk_box_append(GTK_BOX(column), hint);
    }
    if (n_opened < count)
        gtk_box_append(GTK_BOX(column), next_button_new(n_opened, count));
}

GtkWidget *dj_hints_new(DjSession *session)
{
    GtkWidget *column = dj_styled_box_new(GTK_ORIENTATION_VERTICAL, 10, "hints");

    dj_session_bind(session, column, "revised", update);
    return dj_sheet_new(column);
}
