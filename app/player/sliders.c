#include "common/widgets.h"
#include "player/controls.h"
#include "player/pieces.h"

#define WORDS_WIDTH 76

static void change(GtkWidget *control, void *index, double value)
{
    DjGame *game = dj_game_of(control);

    if (GPOINTER_TO_INT(index) >= dj_game_n_settings(game))
        return;
    dj_game_change_setting(game, GPOINTER_TO_INT(index), value);
    dj_session_sync(dj_session_of(control));
}

/* Only the user's changes come here, and the slider then shows what the game has made of them. */
static gboolean on_slid(GtkWidget *scale, GtkScrollType scroll, double value, void *index)
{
    GtkAdjustment *range = gtk_range_get_adjustment(GTK_RANGE(scale));
    double min = gtk_adjustment_get_lower(range), max = gtk_adjustment_get_upper(range);
    double step = gtk_adjustment_get_step_increment(range);
    double stepped = step > 0 ? round(value / step) * step : value;

    change(scale, index, value <= min ? min : value >= max ? max : CLAMP(stepped, min, max));
    return GDK_EVENT_STOP;
}

/* A flag or a choice goes on to its next value. */
static void on_cycled(GtkWidget *button, void *index)
{
    DjSetting setting = dj_game_setting(dj_game_of(button), GPOINTER_TO_INT(index));

    change(button, index, setting.value < setting.max ? setting.value + 1 : setting.min);
}

static GtkWidget *control_new(DjSetting setting, int index)
{
    bool cycles = setting.kind == DJ_FLAG || setting.kind == DJ_CHOICE;
    GtkWidget *control =
        cycles ? gtk_button_new() : gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL);

    g_object_set(control, "focus-on-click", FALSE, "hexpand", TRUE, NULL);
    g_signal_connect(control, cycles ? "clicked" : "change-value",
                     cycles ? G_CALLBACK(on_cycled) : G_CALLBACK(on_slid), GINT_TO_POINTER(index));
    return control;
}

/* The setting's name over its value, beside its control. */
static GtkWidget *row_new(DjSetting setting, int index)
{
    GtkWidget *row = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 0, "setting");
    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, "width-request", WORDS_WIDTH, NULL);

    gtk_box_append(GTK_BOX(words), g_object_new(GTK_TYPE_LABEL, "label", setting.label, "xalign",
                                                0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(GTK_BOX(words), g_object_new(GTK_TYPE_LABEL, "name", "value", "xalign", 0.0F,
                                                "visible", FALSE, NULL));
    gtk_box_append(GTK_BOX(row), words);
    gtk_box_append(GTK_BOX(row), control_new(setting, index));
    return row;
}

static void show_setting(GtkWidget *row, DjSetting setting)
{
    GtkWidget *value = gtk_widget_get_last_child(gtk_widget_get_first_child(row));
    GtkWidget *control = gtk_widget_get_last_child(row);

    if (GTK_IS_BUTTON(control)) {
        gtk_button_set_label(GTK_BUTTON(control), setting.text);
    } else {
        dj_text_show(value, setting.text);
        gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(control)), setting.value,
                                 setting.min, setting.max, setting.step, 10 * setting.step, 0);
    }
    dj_set_accessible_name(control, setting.label);
}

static void update(GtkWidget *scroller)
{
    DjGame *game = dj_game_of(scroller);
    GtkWidget *column = g_object_get_data(G_OBJECT(scroller), "dj-column");
    int count = dj_game_status(game).phase == DJ_PHASE_BUILDING ? dj_game_n_settings(game) : 0;
    g_autoptr(GString) key = g_string_new(NULL);

    for (int i = 0; i < count; i++)
        g_string_append_printf(key, "%s %d ", dj_game_setting(game, i).label,
                               dj_game_setting(game, i).kind);
    if (dj_box_renew(column, key->str))
        for (int i = 0; i < count; i++)
            gtk_box_append(GTK_BOX(column), row_new(dj_game_setting(game, i), i));

    GtkWidget *row = gtk_widget_get_first_child(column);
    for (int i = 0; row; i++, row = gtk_widget_get_next_sibling(row))
        show_setting(row, dj_game_setting(game, i));
    gtk_widget_set_visible(scroller, count > 0);
}

GtkWidget *dj_sliders_new(DjSession *session)
{
    GtkWidget *column = dj_styled_box_new(GTK_ORIENTATION_VERTICAL, 0, "sliders");
    GtkWidget *scroller = dj_sheet_new(column);

    g_object_set_data(G_OBJECT(scroller), "dj-column", column);
    dj_session_bind(session, scroller, "revised", update);
    return scroller;
}
