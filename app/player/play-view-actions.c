#include "player/play-view-private.h"

#include <glib/gi18n-lib.h>

#include "common/command.h"
#include "common/dialogs.h"
#include "common/settings.h"
#include "game/share.h"
#include "level/old-progress.h"
#include "player/controls.h"

#define ZOOM_STEP 1.25

static const DjCommand commands[] = {
    {"play.run", .keys = "space|F5|<Control>space"},
    {"play.restart", .keys = "<Shift>F5"},
    {"play.slow", .keys = "F6"},
    {"play.loads", .keys = "F7"},
    {"play.go-on", .keys = "Return|KP_Enter"},
    {"play.undo", .keys = "<Control>z"},
    {"play.redo", .keys = "<Control><Shift>z|<Control>y"},
    {"play.erase", .keys = "Delete|BackSpace"},
    {"play.hints", .keys = "question|F1"},
    {"play.muted", .keys = "<Control>m"},
    {"play.share", .keys = "<Control>c"},
    {"play.watch", .keys = "<Control>v"},
    {"play.zoom-in", .keys = "plus|equal|KP_Add"},
    {"play.zoom-out", .keys = "minus|KP_Subtract"},
    {"play.reset-view", .keys = "Home|<Control>0"},
    {NULL},
};

static void run_or_stop(DjPlayView *self, DjGame *game)
{
    DjFault fault;

    if (dj_game_status(game).phase != DJ_PHASE_BUILDING)
        dj_game_stop(game);
    else if (!dj_game_run(game, &fault))
        dj_play_view_tell(self, fault.message);
}

static void restart(DjPlayView *self, DjGame *game)
{
    dj_game_stop(game);
    if (!dj_game_status(game).has_run_button)
        dj_play_view_tell(self, _("The level has started afresh. Undo brings your work back."));
}

static void accept(DjPlayView *self, DjGame *game)
{
    g_signal_emit_by_name(self, "accepted");
}

static void go_on(DjPlayView *self, DjGame *game)
{
    if (dj_result_card_has_offer(self->layout.result))
        accept(self, game);
    else
        dj_game_stop(game);
}

static void share(DjPlayView *self, DjGame *game)
{
    g_autofree char *code = dj_game_share(game);

    if (!code)
        return;
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), code);
    dj_play_view_tell(self, _("A code for this build has been copied. Send it to a friend."));
}

/* Release 1's XML names no level, so it is taken to be for the open one. */
static bool watch_old_build(DjGame *game, const char *xml, DjFault *fault)
{
    int level = dj_game_status(game).level;
    g_autoptr(GError) error = NULL;

    if (level < 0)
        return dj_fail(fault, DJ_ERROR_USAGE, _("Open the level that this build is for."));

    g_autoptr(DjPart) solution =
        dj_old_build_parse(dj_level_registry(dj_game_level(game)), xml, _("clipboard"), &error);
    if (!solution)
        return dj_fail(fault, DJ_ERROR_INVALID, "%s", error->message);
    if (dj_part_n_children(solution) == 0)
        return dj_fail(fault, DJ_ERROR_INVALID, _("There is no build in this text."));

    g_autofree char *code =
        dj_share_write(dj_game_id(game), dj_game_level_status(game, level).id, solution);
    return dj_game_watch(game, code, fault);
}

static bool watch_text(DjGame *game, const char *text, DjFault *fault)
{
    return dj_is_old_build(text) ? watch_old_build(game, text, fault)
                                 : dj_game_watch(game, text, fault);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(GtkWidget) view = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    DjFault fault;

    if (!gtk_widget_get_root(view))
        return;
    if (!watch_text(dj_game_of(view), text ? text : "", &fault))
        dj_show_message(view, _("Cannot Watch This Build"), fault.message);
    dj_session_sync(dj_session_of(view));
}

static void watch(DjPlayView *self, DjGame *game)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL,
                                  on_clipboard_read, g_object_ref(self));
}

static void zoom(DjGame *game, double factor)
{
    DjCamera camera = dj_game_camera(game);

    dj_game_zoom(game, factor, dj_vec(camera.width / 2.0, camera.height / 2.0));
}

static void zoom_in(DjGame *game)
{
    zoom(game, ZOOM_STEP);
}

static void zoom_out(DjGame *game)
{
    zoom(game, 1 / ZOOM_STEP);
}

static void toggle_slow(DjGame *game)
{
    dj_game_set_slow(game, !dj_game_status(game).is_slow);
}

/* The first hint opens with the card, since asking for the card is asking for a hint. */
static void toggle_hints(DjPlayView *self, DjGame *game)
{
    bool shows = !gtk_widget_get_visible(self->layout.hints);

    if (shows && !dj_game_hint(game, 0))
        dj_game_open_hint(game);
    dj_session_click(dj_session_of(GTK_WIDGET(self)));
    g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "hints",
                                       g_variant_new_boolean(shows));
}

static void on_hints_shown(GAction *action, GParamSpec *unused, GtkWidget *hints)
{
    g_autoptr(GVariant) shows = g_action_get_state(action);

    gtk_widget_set_visible(hints, g_variant_get_boolean(shows));
}

static void focus_scene(DjPlayView *self, DjGame *game)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

/* Each has one of the two functions. */
typedef struct {
    const char *name;
    void (*on_game)(DjGame *game);
    void (*on_view)(DjPlayView *self, DjGame *game);
    bool is_toggle;
} Action;

static const Action actions[] = {
    {"undo", dj_game_undo},
    {"redo", dj_game_redo},
    {"clear", dj_game_clear},
    {"erase", dj_game_erase_selected},
    {"retry", dj_game_stop},
    {"reset-view", dj_game_reset_view},
    {"zoom-in", zoom_in},
    {"zoom-out", zoom_out},
    {"slow", toggle_slow, .is_toggle = true},
    {"hints", .on_view = toggle_hints, .is_toggle = true},
    {"run", .on_view = run_or_stop},
    {"restart", .on_view = restart},
    {"accept", .on_view = accept},
    {"go-on", .on_view = go_on},
    {"share", .on_view = share},
    {"watch", .on_view = watch},
    {"focus-scene", .on_view = focus_scene},
};

/* An action may take the view out of its window. */
static void on_activate(GSimpleAction *source, GVariant *unused, DjPlayView *self)
{
    const Action *action = g_object_get_data(G_OBJECT(source), "dj-action");
    g_autoptr(DjSession) session = g_object_ref(dj_session_of(GTK_WIDGET(self)));

    if (action->on_game)
        action->on_game(dj_session_game(session));
    else
        action->on_view(self, dj_session_game(session));
    dj_session_sync(session);
}

void dj_play_view_add_actions(DjPlayView *self, GSettings *settings)
{
    static const char *const remembered[] = {DJ_MUTED_KEY, DJ_LOADS_KEY};

    self->actions = g_simple_action_group_new();

    GActionMap *map = G_ACTION_MAP(self->actions);
    for (const Action *entry = actions; entry < actions + DJ_COUNT(actions); entry++) {
        g_autoptr(GSimpleAction) action =
            entry->is_toggle
                ? g_simple_action_new_stateful(entry->name, NULL, g_variant_new_boolean(FALSE))
                : g_simple_action_new(entry->name, NULL);
        g_object_set_data(G_OBJECT(action), "dj-action", (void *)entry);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), self, 0);
        g_action_map_add_action(map, G_ACTION(action));
    }
    for (int i = 0; i < DJ_COUNT(remembered); i++) {
        g_autoptr(GAction) action = g_settings_create_action(settings, remembered[i]);
        g_action_map_add_action(map, action);
    }
    g_signal_connect_object(g_action_map_lookup_action(map, "hints"), "notify::state",
                            G_CALLBACK(on_hints_shown), self->layout.hints, 0);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "play", G_ACTION_GROUP(map));
    gtk_widget_add_controller(GTK_WIDGET(self),
                              dj_shortcuts_new((const DjCommand *[]){commands, NULL}));
}

void dj_play_view_update_actions(DjPlayView *self)
{
    DjGame *game = dj_game_of(GTK_WIDGET(self));
    DjGameStatus status = dj_game_status(game);

    dj_actions_enable(self->actions, "undo", status.can_undo);
    dj_actions_enable(self->actions, "redo", status.can_redo);
    dj_actions_enable(self->actions, "clear", status.can_clear);
    dj_actions_enable(self->actions, "run slow", status.has_run_button);
    dj_actions_enable(self->actions, "restart", status.phase > DJ_PHASE_BUILDING);
    dj_actions_enable(self->actions, "accept go-on", status.phase > DJ_PHASE_RUNNING);
    dj_actions_enable(self->actions, "share", status.phase != DJ_PHASE_MAP);
    dj_actions_enable(self->actions, "hints", dj_game_n_hints(game) > 0);
    g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "slow",
                                       g_variant_new_boolean(status.is_slow));
}
