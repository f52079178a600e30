#include "player/player-window.h"

#include <glib/gi18n-lib.h>

#include "editor/command.h"
#include "editor/dialogs.h"
#include "editor/graphics.h"
#include "editor/messages.h"
#include "editor/panels/pieces.h"
#include "player/build-view.h"
#include "player/level-list.h"
#include "player/pack-loader.h"

#define SAVE_DELAY_SECONDS 1

struct _DjPlayerWindow {
    AdwApplicationWindow parent_instance;
    char *path;
    DjPack *pack;
    DjSavedGame *game;
    DjBuildView *view; /* NULL while the list is on show. */
    int level;         /* The one in the view. */
    int next_level;    /* Where the result's button leads; -1 is the list. */
    guint save_timer;
    bool has_warned; /* That saving fails. Once is enough, until it has worked again. */
    bool may_close;

    AdwWindowTitle *title;
    GtkWidget *back_button, *list;
    GtkStack *stack;
};

G_DEFINE_FINAL_TYPE(DjPlayerWindow, dj_player_window, ADW_TYPE_APPLICATION_WINDOW)

/* ---- Saving ---- */

static bool save(DjPlayerWindow *self, GError **error)
{
    g_clear_handle_id(&self->save_timer, g_source_remove);
    if (self->view) {
        g_autoptr(DjPart) solution = dj_build_view_solution(self->view);

        dj_saved_game_set_build(self->game, self->level, solution,
                                dj_build_view_unfinished_frame(self->view));
    }
    return !self->game || dj_saved_game_save(self->game, error);
}

static void save_or_warn(DjPlayerWindow *self)
{
    g_autoptr(GError) error = NULL;

    if (!save(self, &error) && !self->has_warned)
        dj_show_message(GTK_WIDGET(self), _("Cannot Save Your Progress"), error->message);
    self->has_warned = error != NULL;
}

static void on_save_timer(void *self)
{
    DJ_PLAYER_WINDOW(self)->save_timer = 0;
    save_or_warn(self);
}

static void save_soon(DjPlayerWindow *self)
{
    if (!self->save_timer)
        self->save_timer = g_timeout_add_once(SAVE_DELAY_SECONDS * 1000, on_save_timer, self);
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

    if (self->may_close || save(self, &error))
        return GTK_WINDOW_CLASS(dj_player_window_parent_class)->close_request(window);
    dj_ask(GTK_WIDGET(self), _("Cannot Save Your Progress"), error->message, answers,
           on_close_answered);
    return GDK_EVENT_STOP;
}

/* ---- The list and the levels ---- */

static const char *pack_title(DjPlayerWindow *self)
{
    const char *title = dj_part_text(dj_pack_settings(self->pack), "title");

    return *title ? title : _("Dejeweled");
}

static void show_page(DjPlayerWindow *self, GtkWidget *page, const char *title,
                      const char *subtitle)
{
    gtk_stack_set_visible_child(self->stack, page);
    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, subtitle);
    gtk_widget_set_visible(self->back_button, self->view != NULL);
}

static void leave_level(DjPlayerWindow *self)
{
    if (!self->view)
        return;
    save_or_warn(self);
    g_signal_handlers_disconnect_by_data(self->view, self);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_stack_remove(self->stack, GTK_WIDGET(g_steal_pointer(&self->view)));
}

static void show_list(DjPlayerWindow *self)
{
    leave_level(self);
    show_page(self, gtk_stack_get_child_by_name(self->stack, "list"), pack_title(self),
              dj_part_text(dj_pack_settings(self->pack), "author"));
    dj_level_list_update(self->list, self->pack, self->game);
}

static void show_win(DjPlayerWindow *self)
{
    DjScore score = {dj_build_view_cost(self->view), dj_build_view_decided_frame(self->view)};
    bool was_won = dj_saved_game_best(self->game, self->level, &(DjScore){0});
    bool is_record = dj_saved_game_win(self->game, self->level, score) && was_won;
    bool is_last = self->level + 1 == dj_pack_n_levels(self->pack);
    const char *praise = dj_part_text(dj_pack_entry(self->pack, self->level), "win-text");
    g_autofree char *figures = dj_score_describe(score);
    g_autofree char *text = g_strconcat(praise, *praise ? "\n" : "", figures, NULL);

    self->next_level = is_last ? -1 : self->level + 1;
    dj_build_view_show_result(self->view, is_record ? _("Your Best Yet") : _("You Win"), text,
                              is_last ? _("All _Levels") : _("_Next Level"), true);
}

static void show_loss(DjPlayerWindow *self)
{
    self->next_level = dj_saved_game_lose(self->game, self->level);

    bool is_demoted = self->next_level != self->level;
    dj_build_view_show_result(self->view, _("You Lose"),
                              dj_part_text(dj_pack_entry(self->pack, self->level), "loss-text"),
                              is_demoted ? _("_Down a Level") : NULL,
                              dj_saved_game_is_open(self->game, self->level));
}

static void on_decided(DjPlayerWindow *self, DjOutcome outcome)
{
    if (outcome == DJ_WON)
        show_win(self);
    else
        show_loss(self);
    save_or_warn(self);
}

static void open_level(DjPlayerWindow *self, int level);

static void on_accepted(DjPlayerWindow *self)
{
    if (self->next_level < 0)
        show_list(self);
    else
        open_level(self, self->next_level);
}

static void resume_build(DjPlayerWindow *self)
{
    g_autoptr(GError) error = NULL;
    int frame;
    g_autoptr(DjPart) solution = dj_saved_game_build(self->game, self->level, &frame, &error);

    if (solution)
        dj_build_view_resume(self->view, solution, frame, &error);
    if (error)
        dj_show_message(GTK_WIDGET(self), _("Your Last Build No Longer Fits This Level"),
                        error->message);
}

static void open_level(DjPlayerWindow *self, int level)
{
    leave_level(self);

    g_auto(GStrv) locked = dj_saved_game_locked_tools(self->game);
    g_autofree char *heading = dj_level_heading(self->pack, level);
    GtkWidget *view = dj_build_view_new(dj_pack_level(self->pack, level), (const char **)locked);

    self->view = DJ_BUILD_VIEW(view);
    self->level = level;
    resume_build(self);
    g_signal_connect_swapped(view, "changed", G_CALLBACK(save_soon), self);
    g_signal_connect_swapped(view, "decided", G_CALLBACK(on_decided), self);
    g_signal_connect_swapped(view, "accepted", G_CALLBACK(on_accepted), self);
    gtk_stack_add_child(self->stack, view);
    show_page(self, view, heading, pack_title(self));
    gtk_widget_grab_focus(view);
}

static void on_open(GtkWidget *widget, const char *action, GVariant *index)
{
    DjPlayerWindow *self = DJ_PLAYER_WINDOW(widget);

    open_level(self, g_variant_get_int32(index));
}

static void on_back(GtkWidget *widget, const char *action, GVariant *unused)
{
    if (DJ_PLAYER_WINDOW(widget)->view)
        show_list(DJ_PLAYER_WINDOW(widget));
}

/* ---- Loading ---- */

static void show_failure(DjPlayerWindow *self, const char *text)
{
    g_autofree char *markup = dj_text_to_markup(text);
    GtkWidget *page =
        g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "dialog-warning-symbolic", "title",
                     _("Cannot Play This Pack"), "description", markup, NULL);

    gtk_stack_add_child(self->stack, page);
    gtk_stack_set_visible_child(self->stack, page);
}

static void on_loaded(DjPack *pack, const GError *failure, void *data)
{
    DjPlayerWindow *self = data;
    g_autoptr(GError) error = NULL;

    self->pack = pack;
    if (!pack || dj_pack_n_levels(pack) == 0) {
        show_failure(self, pack ? _("It has no levels.") : failure->message);
        return;
    }
    self->game = dj_saved_game_new(pack, self->path);
    if (!dj_saved_game_load(self->game, &error))
        dj_show_message(GTK_WIDGET(self), _("Cannot Read Your Progress"), error->message);
    self->list = dj_level_list_new(pack);
    gtk_stack_add_named(self->stack,
                        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "child", self->list, NULL),
                        "list");
    show_list(self);
}

static void dj_player_window_dispose(GObject *object)
{
    DjPlayerWindow *self = DJ_PLAYER_WINDOW(object);

    g_clear_handle_id(&self->save_timer, g_source_remove);
    if (self->view)
        g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->view), self);
    G_OBJECT_CLASS(dj_player_window_parent_class)->dispose(object);
    g_clear_pointer(&self->game, dj_saved_game_free);
    g_clear_pointer(&self->pack, dj_pack_free);
    g_clear_pointer(&self->path, g_free);
}

static void dj_player_window_class_init(DjPlayerWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_player_window_dispose;
    GTK_WINDOW_CLASS(klass)->close_request = dj_player_window_close_request;
    gtk_widget_class_install_action(widget_class, "player.open", "i", on_open);
    gtk_widget_class_install_action(widget_class, "player.back", NULL, on_back);
}

static void add_shortcuts(DjPlayerWindow *self)
{
    static const DjCommand commands[] = {
        {"player.back", .keys = "<Alt>Left"},
        {"window.close", .keys = "<Control>w"},
        {"app.quit", .keys = "<Control>q"},
        {NULL},
    };
    GtkEventController *shortcuts = dj_shortcuts_new((const DjCommand *[]){commands, NULL});

    /* Ahead of the canvas, which would take any arrow for itself. */
    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), shortcuts);
}

static void dj_player_window_init(DjPlayerWindow *self)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    add_shortcuts(self);
    dj_load_style("/org/dejeweled/Editor/player/player.css");
    self->title = ADW_WINDOW_TITLE(adw_window_title_new(_("Dejeweled"), ""));
    self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                               "vhomogeneous", FALSE, NULL);
    self->back_button = g_object_new(GTK_TYPE_BUTTON, "icon-name", "go-previous-symbolic",
                                     "action-name", "player.back", "visible", FALSE, NULL);
    dj_name_widget(self->back_button, _("All Levels"));

    AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", self->title, NULL);
    adw_header_bar_pack_start(header, self->back_button);
    gtk_box_append(GTK_BOX(content), GTK_WIDGET(header));
    gtk_box_append(GTK_BOX(content), GTK_WIDGET(self->stack));
    g_object_set(self, "content", content, "title", _("Dejeweled"), "default-width", 1240,
                 "default-height", 720, NULL);
}

GtkWidget *dj_player_window_new(GtkApplication *application, const DjRegistry *registry,
                                const char *path)
{
    DjPlayerWindow *self = g_object_new(DJ_TYPE_PLAYER_WINDOW, "application", application, NULL);

    self->path = g_strdup(path);
    gtk_stack_add_child(self->stack, dj_pack_loader_new(G_APPLICATION(application), registry, path,
                                                        on_loaded, self));
    return GTK_WIDGET(self);
}
