#include "player/player-window.h"

#include <glib/gi18n-lib.h>

#include "common/command.h"
#include "common/dialogs.h"
#include "common/graphics.h"
#include "common/messages.h"
#include "common/paths.h"
#include "player/pack-loader.h"
#include "player/pieces.h"
#include "player/play-view.h"
#include "player/progress-file.h"
#include "player/screens.h"

#define SAVE_DELAY_MS 1000

struct _DjPlayerWindow {
    AdwApplicationWindow parent_instance;
    char *path;
    GSettings *settings;
    DjSession *session; /* NULL until the pack has loaded, as are the next three. */
    DjGame *game;
    DjProgressFile *progress;
    DjPlayView *view;
    GtkStack *stack;
    guint save_timer;
    bool has_warned; /* That saving fails. Once is enough, until it has worked again. */
    bool may_close;
};

G_DEFINE_FINAL_TYPE(DjPlayerWindow, dj_player_window, ADW_TYPE_APPLICATION_WINDOW)

/* ---- Progress ---- */

static void save_or_warn(DjPlayerWindow *self)
{
    g_autoptr(GError) error = NULL;

    g_clear_handle_id(&self->save_timer, g_source_remove);
    if (!dj_progress_file_save(self->progress, &error) && !self->has_warned)
        dj_show_message(GTK_WIDGET(self), _("Cannot Save Your Progress"), error->message);
    self->has_warned = error != NULL;
}

static void on_save_timer(void *data)
{
    DjPlayerWindow *self = data;

    self->save_timer = 0;
    save_or_warn(self);
    dj_session_sync(self->session);
}

static void on_changed(DjPlayerWindow *self)
{
    if (!self->save_timer && dj_game_has_unsaved_progress(self->game))
        self->save_timer = g_timeout_add_once(SAVE_DELAY_MS, on_save_timer, self);
}

static void on_close_answered(GtkWidget *self, const char *id)
{
    DJ_PLAYER_WINDOW(self)->may_close = g_str_equal(id, "close");
    if (DJ_PLAYER_WINDOW(self)->may_close)
        gtk_window_close(GTK_WINDOW(self));
}

static gboolean dj_player_window_close_request(GtkWindow *window)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"close", N_("Close _Anyway"), DJ_ANSWER_DESTRUCTIVE},
        {NULL},
    };
    DjPlayerWindow *self = DJ_PLAYER_WINDOW(window);
    g_autoptr(GError) error = NULL;

    if (self->may_close || !self->progress || dj_progress_file_save(self->progress, &error))
        return GTK_WINDOW_CLASS(dj_player_window_parent_class)->close_request(window);
    dj_ask(GTK_WIDGET(self), _("Cannot Save Your Progress"), error->message, answers,
           on_close_answered);
    return GDK_EVENT_STOP;
}

static void on_export_chosen(GtkWidget *window, const char *const *paths)
{
    g_autoptr(GError) error = NULL;

    if (paths && !dj_progress_file_export(DJ_PLAYER_WINDOW(window)->progress, paths[0], &error))
        dj_show_message(window, _("Cannot Save Your Progress"), error->message);
}

static void on_import_chosen(GtkWidget *window, const char *const *paths)
{
    DjPlayerWindow *self = DJ_PLAYER_WINDOW(window);
    g_autoptr(GError) error = NULL;

    if (paths && !dj_progress_file_import(self->progress, paths[0], &error))
        dj_show_message(window, _("Cannot Read Your Progress"), error->message);
    save_or_warn(self);
    dj_session_sync(self->session);
}

static void on_choose_file(GtkWidget *window, const char *action, GVariant *unused)
{
    bool saves = g_str_equal(action, "player.save-progress");
    g_autofree char *name = dj_path_display_stem(DJ_PLAYER_WINDOW(window)->path);
    DjFileRequest request = {
        saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
        saves ? _("Save Progress") : _("Load Progress"),
        .kind = _("Progress"),
        .extensions = DJ_PROGRESS_EXTENSION,
        .name = saves ? name : NULL,
    };

    dj_choose_files(window, &request, saves ? on_export_chosen : on_import_chosen);
}

/* ---- The screens ---- */

static bool shows(DjPlayerWindow *self, const char *screen)
{
    return g_strcmp0(gtk_stack_get_visible_child_name(self->stack), screen) == 0;
}

/* Each screen takes the focus as it appears. A stack that held the focus would then move it on. */
static void show(DjPlayerWindow *self, const char *screen)
{
    if (shows(self, screen))
        return;
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_stack_set_visible_child_name(self->stack, screen);
}

static const char *way_on(const DjGameStatus *status)
{
    if (status->is_replay || status->next_level == status->level)
        return NULL;
    if (status->next_level < 0)
        return _("All _Levels");
    return status->phase == DJ_PHASE_WON ? _("_Next Level") : _("_Down a Level");
}

static void on_revised(DjPlayerWindow *self)
{
    DjGameStatus status = dj_game_status(self->game);
    g_autofree char *heading =
        status.level >= 0 ? dj_level_heading(self->game, status.level) : NULL;

    gtk_window_set_title(GTK_WINDOW(self), heading ? heading : dj_pack_heading(self->game));
    if (heading || shows(self, "level"))
        show(self, heading ? "level" : "map");
    if (status.phase > DJ_PHASE_RUNNING) {
        dj_play_view_offer(self->view, way_on(&status), NULL);
        save_or_warn(self);
    }
}

/* -1 is the map. */
static void go_to(DjPlayerWindow *self, int level)
{
    DjFault fault;

    dj_session_click(self->session);
    if (level < 0) {
        dj_game_leave(self->game);
        show(self, "map");
    } else if (!dj_game_enter(self->game, level, &fault)) {
        dj_show_message(GTK_WIDGET(self), _("Cannot Play This Level"), fault.message);
    }
    dj_session_sync(self->session);
}

static void on_accepted(DjPlayerWindow *self)
{
    go_to(self, dj_game_status(self->game).next_level);
}

static void on_open(GtkWidget *window, const char *action, GVariant *level)
{
    go_to(DJ_PLAYER_WINDOW(window), g_variant_get_int32(level));
}

static void on_continue(GtkWidget *window, const char *action, GVariant *unused)
{
    go_to(DJ_PLAYER_WINDOW(window), dj_game_suggested_level(DJ_PLAYER_WINDOW(window)->game));
}

static void on_map(GtkWidget *window, const char *action, GVariant *unused)
{
    go_to(DJ_PLAYER_WINDOW(window), -1);
}

static void on_back(GtkWidget *window, const char *action, GVariant *unused)
{
    DjPlayerWindow *self = DJ_PLAYER_WINDOW(window);

    if (shows(self, "level"))
        go_to(self, -1);
    else if (shows(self, "map"))
        show(self, "title");
}

static GMenuModel *menu_new(bool watches)
{
    GMenu *menu = g_menu_new();

    if (watches)
        g_menu_append(menu, _("_Watch a Copied Code"), "play.watch");
    g_menu_append(menu, _("_Full Screen"), "player.full-screen");
    g_menu_append(menu, _("Save _Progress to a File…"), "player.save-progress");
    g_menu_append(menu, _("L_oad Progress…"), "player.load-progress");
    return G_MENU_MODEL(menu);
}

static GtkWidget *back_button_new(const char *icon, const char *name)
{
    return dj_round_button_new(GTK_TYPE_BUTTON, icon, name, "player.back");
}

/* Returns the screen's header bar. */
static AdwHeaderBar *add_screen(DjPlayerWindow *self, const char *name, GtkWidget *content)
{
    GtkWidget *screen = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *header =
        g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", gtk_label_new(NULL), NULL);

    gtk_widget_add_css_class(header, "flat");
    gtk_widget_set_vexpand(content, TRUE);
    gtk_box_append(GTK_BOX(screen), header);
    gtk_box_append(GTK_BOX(screen), content);
    gtk_stack_add_named(self->stack, screen, name);
    return ADW_HEADER_BAR(header);
}

static AdwHeaderBar *add_menu_screen(DjPlayerWindow *self, const char *name, GtkWidget *content)
{
    AdwHeaderBar *header = add_screen(self, name, content);
    g_autoptr(GMenuModel) menu = menu_new(true);
    GtkWidget *menu_button =
        dj_round_button_new(GTK_TYPE_MENU_BUTTON, "view-more-symbolic", _("Game Menu"), NULL);

    gtk_widget_add_css_class(gtk_widget_get_parent(content), "menu-screen");
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(menu_button), menu);
    adw_header_bar_pack_end(header, menu_button);
    adw_header_bar_pack_end(header, dj_mute_button_new());
    return header;
}

static void add_screens(DjPlayerWindow *self)
{
    g_autoptr(GMenuModel) menu = menu_new(false);

    self->view = dj_play_view_new(self->session);
    dj_play_view_add_frame(self->view, back_button_new("view-grid-symbolic", _("All Levels")),
                           g_object_new(GTK_TYPE_WINDOW_CONTROLS, "side", GTK_PACK_END,
                                        "decoration-layout", ":close", NULL),
                           menu);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "play", dj_play_view_actions(self->view));
    g_signal_connect_swapped(self->view, "accepted", G_CALLBACK(on_accepted), self);
    gtk_stack_add_named(self->stack, GTK_WIDGET(self->view), "level");

    add_menu_screen(self, "title", dj_title_screen_new(self->session));

    AdwHeaderBar *header = add_menu_screen(self, "map", dj_level_map_new(self->session));
    adw_header_bar_pack_start(header, back_button_new("go-previous-symbolic", _("Title Screen")));
    adw_header_bar_set_title_widget(header, dj_star_total_new(self->session));
    show(self, "title");
}

/* ---- Loading ---- */

static void show_failure(DjPlayerWindow *self, const char *text)
{
    g_autofree char *markup = dj_text_to_markup(text);

    add_screen(self, "failure",
               g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "dialog-warning-symbolic", "title",
                            _("Cannot Play This Pack"), "description", markup, NULL));
    show(self, "failure");
}

static void on_loaded(DjPack *pack, const GError *failure, void *data)
{
    DjPlayerWindow *self = data;
    g_autoptr(GError) error = NULL;

    if (!pack || dj_pack_n_levels(pack) == 0) {
        show_failure(self, pack ? _("It has no levels.") : failure->message);
        g_clear_pointer(&pack, dj_pack_free);
        return;
    }
    self->session = dj_session_new(pack, self->settings);
    self->game = dj_session_game(self->session);
    self->progress = dj_progress_file_new(self->game);
    if (!dj_progress_file_load(self->progress, self->path, &error))
        dj_show_message(GTK_WIDGET(self), _("Cannot Read Your Progress"), error->message);
    add_screens(self);
    g_signal_connect_swapped(self->session, "revised", G_CALLBACK(on_revised), self);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(on_changed), self);
    on_revised(self);
}

static void dj_player_window_dispose(GObject *object)
{
    DjPlayerWindow *self = DJ_PLAYER_WINDOW(object);

    g_clear_handle_id(&self->save_timer, g_source_remove);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    G_OBJECT_CLASS(dj_player_window_parent_class)->dispose(object);
    g_clear_pointer(&self->progress, dj_progress_file_free);
    g_clear_object(&self->session);
    g_clear_object(&self->settings);
    g_clear_pointer(&self->path, g_free);
}

static void dj_player_window_class_init(DjPlayerWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_player_window_dispose;
    GTK_WINDOW_CLASS(klass)->close_request = dj_player_window_close_request;
    gtk_widget_class_install_action(widget_class, "player.open", "i", on_open);
    gtk_widget_class_install_action(widget_class, "player.continue", NULL, on_continue);
    gtk_widget_class_install_action(widget_class, "player.map", NULL, on_map);
    gtk_widget_class_install_action(widget_class, "player.back", NULL, on_back);
    gtk_widget_class_install_action(widget_class, "player.save-progress", NULL, on_choose_file);
    gtk_widget_class_install_action(widget_class, "player.load-progress", NULL, on_choose_file);
    gtk_widget_class_install_property_action(widget_class, "player.full-screen", "fullscreened");
}

static void dj_player_window_init(DjPlayerWindow *self)
{
    static const DjCommand commands[] = {
        {"player.back", .keys = "<Alt>Left"},
        {"player.full-screen", .keys = "F11"},
        {"play.watch", .keys = "<Control>v"},
        {"play.muted", .keys = "<Control>m"},
        {"window.close", .keys = "<Control>w"},
        {"app.quit", .keys = "<Control>q"},
        {NULL},
    };

    gtk_widget_add_controller(GTK_WIDGET(self),
                              dj_shortcuts_new((const DjCommand *[]){commands, NULL}));
    dj_load_style(DJ_PLAYER_STYLE);
    self->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->stack), "game");
    g_object_set(self, "content", self->stack, "title", _("Dejeweled"), "default-width", 1240,
                 "default-height", 720, NULL);
}

GtkWidget *dj_player_window_new(GtkApplication *application, const DjRegistry *registry,
                                GSettings *settings, const char *path)
{
    DjPlayerWindow *self = g_object_new(DJ_TYPE_PLAYER_WINDOW, "application", application, NULL);

    self->path = g_strdup(path);
    self->settings = g_object_ref(settings);
    add_screen(self, "loading", dj_pack_loader_new(registry, path, on_loaded, self));
    return GTK_WIDGET(self);
}
