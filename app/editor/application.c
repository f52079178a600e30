#include "editor/application.h"

#include <glib/gi18n-lib.h>

#include "common/settings.h"
#include "editor/plugins/loader.h"
#include "editor/window/window.h"
#include "level/pack-private.h"
#include "player/player-window.h"

struct _DjApplication {
    AdwApplication parent_instance;
    GSettings *settings;
    DjPluginLoader *plugins;
};

G_DEFINE_FINAL_TYPE(DjApplication, dj_application, ADW_TYPE_APPLICATION)

static DjWindow *find_editor(DjApplication *self)
{
    for (GList *item = gtk_application_get_windows(GTK_APPLICATION(self)); item; item = item->next)
        if (DJ_IS_WINDOW(item->data))
            return item->data;
    return NULL;
}

static const DjRegistry *registry_of(DjApplication *self)
{
    return dj_plugin_loader_registry(self->plugins);
}

/* `old` may be NULL. */
static void tell_of_plugins(DjApplication *self, DjWindow *window, const DjRegistry *old)
{
    bool is_bad = false;
    g_autofree char *news = dj_plugin_news(old, registry_of(self), &is_bad);

    if (news)
        dj_window_tell_of_plugin(window, news, is_bad);
}

static const DjPartType *find_misfit(const DjRegistry *registry, void *self, GError **error)
{
    DjWindow *window = find_editor(self);

    return window ? dj_window_find_misfit(window, registry, error) : NULL;
}

/* A player's window keeps the plugins that it began with. */
static void on_registry_replaced(const DjRegistry *old, void *self)
{
    DjWindow *window = find_editor(self);

    if (!window)
        return;
    dj_window_set_registry(window, registry_of(self));
    tell_of_plugins(self, window, old);
}

static void on_forgive_plugin(GSimpleAction *action, GVariant *path, void *self)
{
    dj_plugin_loader_forgive(DJ_APPLICATION(self)->plugins, g_variant_get_bytestring(path));
}

/* `files` may be NULL. */
static void present_editor(DjApplication *self, GPtrArray *files)
{
    DjWindow *running = find_editor(self);
    DjWindow *window =
        running ? running : dj_window_new(GTK_APPLICATION(self), registry_of(self), self->settings);

    if (files)
        dj_window_open_files(window, files);
    gtk_window_present(GTK_WINDOW(window));
    if (running)
        return;
    tell_of_plugins(self, window, NULL);
    dj_window_offer_recovery(window);
}

static void play(DjApplication *self, const char *path)
{
    gtk_window_present(GTK_WINDOW(
        dj_player_window_new(GTK_APPLICATION(self), registry_of(self), self->settings, path)));
}

static void on_play(GSimpleAction *action, GVariant *path, void *self)
{
    play(self, g_variant_get_bytestring(path));
}

/* Each window is asked to close, so that it can ask about what is unsaved. */
static void on_quit(GSimpleAction *action, GVariant *parameter, void *self)
{
    g_autolist(GtkWindow) windows = g_list_copy_deep(gtk_application_get_windows(self),
                                                     (GCopyFunc)(GCallback)g_object_ref, NULL);

    for (GList *item = windows; item; item = item->next)
        gtk_window_close(item->data);
}

static void dj_application_activate(GApplication *application)
{
    present_editor(DJ_APPLICATION(application), NULL);
}

static void dj_application_open(GApplication *application, GFile **files, int count,
                                const char *hint)
{
    DjApplication *self = DJ_APPLICATION(application);
    g_autoptr(GPtrArray) to_edit = g_ptr_array_new();

    for (int i = 0; i < count; i++) {
        const char *path = g_file_peek_path(files[i]);
        if (path && dj_path_is_exported_pack(path))
            play(self, path);
        else
            g_ptr_array_add(to_edit, files[i]);
    }
    if (to_edit->len > 0)
        present_editor(self, to_edit);
}

G_NORETURN static void give_up(const char *message)
{
    g_printerr("%s: %s\n", g_get_prgname(), message);
    exit(EXIT_FAILURE);
}

static void dj_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"play", on_play, "ay"}, {"forgive-plugin", on_forgive_plugin, "ay"}, {"quit", on_quit}};
    static const DjPluginLoaderFuncs reloading = {find_misfit, on_registry_replaced};
    DjApplication *self = DJ_APPLICATION(application);
    g_autoptr(GError) error = NULL;

    if (!gtk_init_check())
        give_up(_("There is no display to open a window on. Without one, dejeweled-cli can "
                  "simulate, check and convert levels."));
    self->settings = dj_settings_new(&error);
    if (!self->settings)
        give_up(error->message);
    G_APPLICATION_CLASS(dj_application_parent_class)->startup(application);

    g_auto(GStrv) switched_off = g_settings_get_strv(self->settings, DJ_SWITCHED_OFF_KEY);
    self->plugins = dj_plugin_loader_new((const char *const *)switched_off, &reloading, self);
    gtk_window_set_default_icon_name(DJ_APPLICATION_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}

static int dj_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("dejeweled %s\n", DJ_VERSION);
    return EXIT_SUCCESS;
}

static void dj_application_class_init(DjApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);

    application_class->handle_local_options = dj_application_handle_local_options;
    application_class->startup = dj_application_startup;
    application_class->activate = dj_application_activate;
    application_class->open = dj_application_open;
}

static void dj_application_init(DjApplication *self)
{
    GApplication *application = G_APPLICATION(self);

    g_set_application_name("Dejeweled");
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(
        application, _("Opens levels, projects and files to import in the editor, and exported "
                       "packs in the player."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
}

DjApplication *dj_application_new(void)
{
    /* An editor that is running already would not have these plugins. */
    const char *path = g_getenv("DEJEWELED_PLUGIN_PATH");
    GApplicationFlags apart = path && *path ? G_APPLICATION_NON_UNIQUE : 0;

    return g_object_new(DJ_TYPE_APPLICATION, "application-id", DJ_APPLICATION_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN | apart, NULL);
}
