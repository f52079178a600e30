#include "player/play-view-private.h"

#include <glib/gi18n-lib.h>

#include "common/signals.h"
#include "common/widgets.h"
#include "player/controls.h"
#include "player/pieces.h"
#include "player/play-scene.h"

#define LEAST_SIDE 320
#define MESSAGE_MS 5000

G_DEFINE_FINAL_TYPE(DjPlayView, dj_play_view, GTK_TYPE_WIDGET)

static void dj_play_view_measure(GtkWidget *widget, GtkOrientation way, int across, int *least,
                                 int *natural, int *least_baseline, int *natural_baseline)
{
    *least = *natural = LEAST_SIDE;
}

static void dj_play_view_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    const DjPlayLayout *layout = &DJ_PLAY_VIEW(widget)->layout;
    DjBox clear = dj_play_layout_allocate(layout, width, height);
    graphene_rect_t counter;

    dj_game_set_viewport(dj_game_of(widget), width, height, clear);
    if (gtk_widget_compute_bounds(gtk_widget_get_first_child(layout->counters), widget, &counter))
        dj_game_set_counter(dj_game_of(widget), dj_vec(counter.origin.x + counter.size.width / 2,
                                                       counter.origin.y + counter.size.height / 2));
    gtk_widget_queue_draw(layout->scene);
}

static gboolean dj_play_view_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(DJ_PLAY_VIEW(widget)->layout.scene);
}

/* Its shortcuts work only while the focus is inside it. */
static void dj_play_view_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dj_play_view_parent_class)->map(widget);
    gtk_widget_grab_focus(widget);
    dj_session_set_shown(dj_session_of(widget), true);
}

static void dj_play_view_unmap(GtkWidget *widget)
{
    dj_session_set_shown(dj_session_of(widget), false);
    GTK_WIDGET_CLASS(dj_play_view_parent_class)->unmap(widget);
}

static void dj_play_view_dispose(GObject *object)
{
    DjPlayView *self = DJ_PLAY_VIEW(object);

    g_signal_handlers_disconnect_by_data(dj_session_of(GTK_WIDGET(self)), self);
    g_clear_handle_id(&self->message_timer, g_source_remove);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_object(&self->menu);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(dj_play_view_parent_class)->dispose(object);
}

static void dj_play_view_class_init(DjPlayViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_play_view_dispose;
    widget_class->measure = dj_play_view_measure;
    widget_class->size_allocate = dj_play_view_size_allocate;
    widget_class->grab_focus = dj_play_view_grab_focus;
    widget_class->map = dj_play_view_map;
    widget_class->unmap = dj_play_view_unmap;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    dj_signal_new(klass, "accepted", G_TYPE_NONE);
}

static void dj_play_view_init(DjPlayView *self)
{
    g_object_set(self, "hexpand", TRUE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "game");
    self->level = -1;
}

/* ---- Following the game ---- */

static void show_run_button(DjPlayView *self, const DjGameStatus *status)
{
    bool builds = status->phase == DJ_PHASE_BUILDING;

    gtk_widget_set_visible(self->layout.run, status->has_run_button);
    dj_name_widget(self->run_button, builds ? _("Run") : _("Stop"));
    dj_button_change_icon(self->run_button, builds ? "media-playback-start-symbolic"
                                                   : "media-playback-stop-symbolic");
    dj_set_style(self->run_button, "running", !builds);
}

static void show_controls(DjPlayView *self, const DjGameStatus *status)
{
    DjGame *game = dj_game_of(GTK_WIDGET(self));
    bool has_tools = dj_game_n_tools(game) > 0, has_keys = dj_game_n_keys(game) > 0;
    bool shows_keys = has_keys && (!has_tools || status->phase != DJ_PHASE_BUILDING);

    self->layout.has_tools = has_tools;
    gtk_widget_set_visible(self->layout.strips, has_tools || has_keys);
    gtk_stack_set_visible_child(GTK_STACK(self->layout.strips),
                                shows_keys ? self->keys : self->tools);
    gtk_widget_set_sensitive(self->keys, status->phase <= DJ_PHASE_RUNNING && !status->is_replay);
    gtk_widget_set_visible(self->layout.edits, has_tools || !status->has_run_button);
    gtk_widget_set_visible(self->clear_button, has_tools);
    gtk_widget_set_visible(self->restart_button, !status->has_run_button);
    gtk_widget_set_visible(self->hint_button, dj_game_n_hints(game) > 0);
    dj_set_style(GTK_WIDGET(self), "decided", status->phase > DJ_PHASE_RUNNING);
    gtk_widget_set_sensitive(self->layout.edits, status->phase <= DJ_PHASE_RUNNING);
    show_run_button(self, status);
}

static void hide_message(DjPlayView *self)
{
    g_clear_handle_id(&self->message_timer, g_source_remove);
    gtk_widget_set_visible(self->layout.message, FALSE);
}

static void on_revised(GtkWidget *widget)
{
    DjPlayView *self = DJ_PLAY_VIEW(widget);
    DjGameStatus status = dj_game_status(dj_game_of(widget));
    bool has_moved_on = status.level != self->level || status.phase != self->phase;

    if (status.level != self->level && status.level >= 0) {
        g_autofree char *heading = dj_level_heading(dj_game_of(widget), status.level);

        gtk_label_set_text(GTK_LABEL(self->layout.title), heading);
        hide_message(self);
    }
    self->level = status.level;
    self->phase = status.phase;
    if (has_moved_on) {
        g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "hints",
                                           g_variant_new_boolean(FALSE));
        if (gtk_widget_get_mapped(widget))
            gtk_widget_grab_focus(widget);
    }
    show_controls(self, &status);
}

static void on_changed(GtkWidget *widget)
{
    DjPlayView *self = DJ_PLAY_VIEW(widget);
    DjGameStatus status = dj_game_status(dj_game_of(widget));
    const char *text = status.phase > DJ_PHASE_RUNNING ? NULL
                       : status.objection              ? status.objection
                       : status.is_replay              ? _("You are watching a shared build.")
                                                       : status.prompt;

    dj_text_show(self->layout.prompt, text);
    dj_set_style(self->layout.prompt, "objection", status.objection != NULL);
    dj_play_view_update_actions(self);
}

/* ---- Making it ---- */

static GtkWidget *adopt(DjPlayView *self, GtkWidget *child, const char *name)
{
    gtk_widget_set_name(child, name);
    gtk_widget_set_parent(child, GTK_WIDGET(self));
    return child;
}

static GtkWidget *add_button(GtkWidget *row, GType type, const char *icon, const char *name,
                             const char *action)
{
    GtkWidget *button = dj_round_button_new(type, icon, name, action);

    gtk_box_append(GTK_BOX(row), button);
    return button;
}

static void on_mute_toggled(GtkWidget *button)
{
    dj_button_change_icon(button, gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button))
                                      ? "audio-volume-muted-symbolic"
                                      : "audio-volume-high-symbolic");
}

GtkWidget *dj_mute_button_new(void)
{
    GtkWidget *button = dj_round_button_new(GTK_TYPE_TOGGLE_BUTTON, "audio-volume-high-symbolic",
                                            _("Mute"), "play.muted");

    g_signal_connect(button, "notify::active", G_CALLBACK(on_mute_toggled), NULL);
    return button;
}

static void add_top(DjPlayView *self, DjSession *session)
{
    DjPlayLayout *layout = &self->layout;
    GtkWidget *menu_button =
        dj_round_button_new(GTK_TYPE_MENU_BUTTON, "view-more-symbolic", _("Game Menu"), NULL);

    self->menu = g_menu_new();
    g_menu_append(self->menu, _("_Share This Build"), "play.share");
    g_menu_append(self->menu, _("_Watch a Copied Code"), "play.watch");
    g_menu_append(self->menu, _("Show the Whole _Level"), "play.reset-view");
    g_menu_append(self->menu, _("_Colour by Load"), "play.loads");
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(menu_button), G_MENU_MODEL(self->menu));

    layout->handle = adopt(self, gtk_window_handle_new(), "handle");
    gtk_widget_set_can_target(layout->handle, FALSE);
    layout->start = adopt(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "start");
    layout->title = adopt(self,
                          g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                       "can-target", FALSE, "visible", FALSE, NULL),
                          "heading");
    layout->counters = adopt(self, dj_counters_new(session), "counters");
    layout->end = adopt(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "end");
    self->hint_button = add_button(layout->end, GTK_TYPE_TOGGLE_BUTTON,
                                   "dialog-information-symbolic", _("Hints"), "play.hints");
    gtk_box_append(GTK_BOX(layout->end), dj_mute_button_new());
    gtk_box_append(GTK_BOX(layout->end), menu_button);
}

static void add_bottom(DjPlayView *self, DjSession *session)
{
    DjPlayLayout *layout = &self->layout;

    layout->edits = adopt(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "edits");
    add_button(layout->edits, GTK_TYPE_BUTTON, "edit-undo-symbolic", _("Undo"), "play.undo");
    add_button(layout->edits, GTK_TYPE_BUTTON, "edit-redo-symbolic", _("Redo"), "play.redo");
    self->clear_button = add_button(layout->edits, GTK_TYPE_BUTTON, "user-trash-symbolic",
                                    _("Clear Build"), "play.clear");
    self->restart_button = add_button(layout->edits, GTK_TYPE_BUTTON, "view-refresh-symbolic",
                                      _("Start Afresh"), "play.restart");

    layout->strips =
        adopt(self, g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, NULL), "strips");
    self->tools = dj_tool_strip_new(session);
    self->keys = dj_key_strip_new(session);
    gtk_stack_add_child(GTK_STACK(layout->strips), self->tools);
    gtk_stack_add_child(GTK_STACK(layout->strips), self->keys);

    layout->run = adopt(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8), "run");
    GtkWidget *slow = add_button(layout->run, GTK_TYPE_TOGGLE_BUTTON, "", "", "play.slow");
    gtk_button_set_label(GTK_BUTTON(slow), "¼×");
    dj_name_widget(slow, _("Slow Motion"));
    self->run_button = add_button(layout->run, GTK_TYPE_BUTTON, "media-playback-start-symbolic",
                                  _("Run"), "play.run");
    gtk_widget_add_css_class(self->run_button, "big");
}

static GtkWidget *notice_new(void)
{
    return g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, "wrap", TRUE,
                        "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER,
                        "can-target", FALSE, "visible", FALSE, NULL);
}

DjPlayView *dj_play_view_new(DjSession *session)
{
    DjPlayView *self = g_object_new(DJ_TYPE_PLAY_VIEW, NULL);
    DjPlayLayout *layout = &self->layout;

    layout->scene = adopt(self, dj_play_scene_new(session), "scene");
    add_top(self, session);
    add_bottom(self, session);
    layout->prompt = adopt(self, notice_new(), "prompt");
    layout->sliders = adopt(self, dj_sliders_new(session), "sliders");
    layout->hints = adopt(self, dj_hints_new(session), "hints");
    layout->result = adopt(self, dj_result_card_new(session), "result");
    layout->message = adopt(self, notice_new(), "message");
    gtk_widget_set_visible(layout->hints, FALSE);
    dj_play_view_add_actions(self, dj_session_settings(session));
    dj_session_bind(session, GTK_WIDGET(self), "revised", on_revised);
    dj_session_bind(session, GTK_WIDGET(self), "changed", on_changed);
    return self;
}

void dj_play_view_add_frame(DjPlayView *self, GtkWidget *start, GtkWidget *end, GMenuModel *menu)
{
    gtk_box_append(GTK_BOX(self->layout.start), start);
    gtk_box_append(GTK_BOX(self->layout.end), end);
    gtk_widget_set_visible(self->layout.title, TRUE);
    gtk_widget_set_can_target(self->layout.handle, TRUE);
    g_menu_append_section(self->menu, NULL, menu);
}

GActionGroup *dj_play_view_actions(DjPlayView *self)
{
    return G_ACTION_GROUP(self->actions);
}

void dj_play_view_offer(DjPlayView *self, const char *button, const char *note)
{
    dj_result_card_offer(self->layout.result, button, note);
}

static void on_message_timer(void *self)
{
    DJ_PLAY_VIEW(self)->message_timer = 0;
    hide_message(self);
}

void dj_play_view_tell(DjPlayView *self, const char *text)
{
    hide_message(self);
    dj_text_show(self->layout.message, text);
    self->message_timer = g_timeout_add_once(MESSAGE_MS, on_message_timer, self);
}
