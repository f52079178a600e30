#include "editor/live/transport.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "editor/live/scrubber.h"

static const char *command_label(const char *action)
{
    const DjCommand *command = dj_live_commands;

    while (!g_str_equal(command->action, action))
        command++;
    return _(command->label);
}

static GtkWidget *add_button(GtkWidget *box, GType type, const char *action, const char *icon)
{
    const char *label = command_label(action);
    GtkWidget *button = g_object_new(type, "action-name", action, "tooltip-text", label, "valign",
                                     GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);

    if (icon)
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    gtk_button_set_has_frame(GTK_BUTTON(button), FALSE);
    dj_set_accessible_name(button, label);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void update_play(GtkWidget *button, DjLive *live)
{
    const char *icon =
        live->is_playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";

    if (g_strcmp0(icon, gtk_button_get_icon_name(GTK_BUTTON(button))) != 0)
        dj_button_change_icon(button, icon);
}

/* Drawn, since a label that changed at every frame would have the window laid out as often. */
static void draw_clock(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *live)
{
    g_autofree char *text = g_strdup_printf(_("%.2f s"), DJ_LIVE(live)->asked * DJ_FRAME_TIME);

    dj_draw_text(cr, GTK_WIDGET(area), width - 4, height / 2.0, 1, text, DJ_TEXT_BOLD,
                 dj_chrome_ink());
}

static GtkWidget *clock_new(DjLive *live)
{
    GtkWidget *clock = dj_live_area_new(live, GTK_ACCESSIBLE_ROLE_TIMER, _("Time"), draw_clock);

    dj_load_style(DJ_LIVE_STYLE);
    g_object_set(clock, "name", "clock", "content-width", 74, NULL);
    gtk_widget_add_css_class(clock, "clock");
    return clock;
}

static void update_solution(GtkWidget *button, DjLive *live)
{
    gtk_widget_set_visible(button, dj_live_has_solution(live));
}

static void add_options(GtkWidget *bar, DjLive *live)
{
    GtkWidget *solution = add_button(bar, GTK_TYPE_TOGGLE_BUTTON, "live.solution", NULL);
    GtkWidget *loads = add_button(bar, GTK_TYPE_TOGGLE_BUTTON, "live.loads", NULL);

    gtk_button_set_label(GTK_BUTTON(solution), _("Solution"));
    gtk_button_set_label(GTK_BUTTON(loads), _("Loads"));
    dj_live_bind(live, solution, update_solution);
    add_button(bar, GTK_TYPE_TOGGLE_BUTTON, "live.loop", "media-playlist-repeat-symbolic");
    add_button(bar, GTK_TYPE_BUTTON, "live.use-pose", "camera-photo-symbolic");
}

GtkWidget *dj_transport_new(DjLive *live)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);

    gtk_widget_add_css_class(bar, "transport");
    add_button(bar, GTK_TYPE_BUTTON, "live.reset", "media-skip-backward-symbolic");
    add_button(bar, GTK_TYPE_BUTTON, "live.step-back", "go-previous-symbolic");

    GtkWidget *play = add_button(bar, GTK_TYPE_BUTTON, "live.play", NULL);
    gtk_widget_set_css_classes(play,
                               (const char *[]){"play", "circular", "suggested-action", NULL});
    dj_live_bind(live, play, update_play);

    add_button(bar, GTK_TYPE_BUTTON, "live.step-forward", "go-next-symbolic");
    gtk_box_append(GTK_BOX(bar), clock_new(live));
    gtk_box_append(GTK_BOX(bar), dj_scrubber_new(live));
    add_options(bar, live);
    return bar;
}
