#include "player/session.h"

#include "common/graphics.h"
#include "common/settings.h"
#include "common/signals.h"
#include "player/speakers.h"

#define SESSION_KEY "dj-session"

struct _DjSession {
    GObject parent_instance;
    DjGame *game;
    GSettings *settings;
    DjSpeakers *speakers;
    unsigned revision;
};

G_DEFINE_FINAL_TYPE(DjSession, dj_session, G_TYPE_OBJECT)

enum { REVISED, CHANGED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void dj_session_finalize(GObject *object)
{
    DjSession *self = DJ_SESSION(object);

    dj_speakers_free(self->speakers);
    dj_game_free(self->game);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(dj_session_parent_class)->finalize(object);
}

static void dj_session_class_init(DjSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_session_finalize;
    signals[REVISED] = dj_signal_new(klass, "revised", G_TYPE_NONE);
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dj_session_init(DjSession *self)
{
    dj_load_style(DJ_PLAYER_STYLE);
    self->speakers = dj_speakers_new();
}

static void follow_preferences(DjSession *self)
{
    gboolean animates;

    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &animates, NULL);
    dj_game_set_reduced_motion(self->game, !animates);
    dj_speakers_set_muted(self->speakers, g_settings_get_boolean(self->settings, DJ_MUTED_KEY));
    dj_session_sync(self);
}

DjSession *dj_session_new(DjPack *pack, GSettings *settings)
{
    DjSession *self = g_object_new(DJ_TYPE_SESSION, NULL);

    self->game = dj_game_new(pack);
    self->settings = g_object_ref(settings);
    g_signal_connect_object(settings, "changed", G_CALLBACK(follow_preferences), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_settings_get_default(), "notify::gtk-enable-animations",
                            G_CALLBACK(follow_preferences), self, G_CONNECT_SWAPPED);
    follow_preferences(self);
    return self;
}

DjGame *dj_session_game(DjSession *self)
{
    return self->game;
}

GSettings *dj_session_settings(DjSession *self)
{
    return self->settings;
}

void dj_session_sync(DjSession *self)
{
    unsigned revision = dj_game_status(self->game).revision;

    for (DjSound sound; dj_game_next_sound(self->game, &sound);)
        dj_speakers_play(self->speakers, dj_game_level(self->game), sound);
    dj_speakers_follow_music(self->speakers, self->game);
    g_object_ref(self);
    if (revision != self->revision) {
        self->revision = revision;
        g_signal_emit(self, signals[REVISED], 0);
    }
    g_signal_emit(self, signals[CHANGED], 0);
    g_object_unref(self);
}

void dj_session_set_shown(DjSession *self, bool is_shown)
{
    dj_speakers_set_shown(self->speakers, is_shown);
    dj_speakers_follow_music(self->speakers, self->game);
}

void dj_session_click(DjSession *self)
{
    dj_speakers_play(self->speakers, NULL, (DjSound){DJ_SOUND_BUTTON, .volume = 1, .pitch = 1});
}

void dj_session_bind(DjSession *self, GtkWidget *widget, const char *signal,
                     void (*update)(GtkWidget *widget))
{
    g_object_set_data_full(G_OBJECT(widget), SESSION_KEY, g_object_ref(self), g_object_unref);
    g_signal_connect_object(self, signal, G_CALLBACK(update), widget, G_CONNECT_SWAPPED);
    update(widget);
}

DjSession *dj_session_of(GtkWidget *widget)
{
    while (!g_object_get_data(G_OBJECT(widget), SESSION_KEY))
        widget = gtk_widget_get_parent(widget);
    return g_object_get_data(G_OBJECT(widget), SESSION_KEY);
}

DjGame *dj_game_of(GtkWidget *widget)
{
    return dj_session_of(widget)->game;
}
