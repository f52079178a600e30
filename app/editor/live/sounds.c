#include "editor/live/sounds.h"

#include "common/settings.h"
#include "common/soundtrack.h"
#include "editor/live/live-private.h"
#include "game/hearing.h"
#include "player/speakers.h"

/* A sound that is further behind the playhead than this has been jumped over. */
enum { MOST_FRAMES_LATE = 20 };

typedef struct {
    GSettings *settings;
    DjSoundtrack *soundtrack;
    DjSpeakers *speakers;
    DjSimulation *run; /* The one whose level was last looked at. */
    char *music;       /* Its asset, or NULL for none. */
    bool loops;
    int heard; /* The last frame whose sounds have had their turn. */
} Sounds;

static void load_music(Sounds *self, const DjLevel *level)
{
    DjMusic music = dj_level_music(level);

    self->loops = music.loops;
    if (g_strcmp0(music.asset, self->music) == 0)
        return;
    g_free(self->music);
    self->music = g_strdup(music.asset);
    if (music.asset)
        dj_soundtrack_load_asset(self->soundtrack, level, music.asset);
    else
        dj_soundtrack_unload(self->soundtrack);
}

/* Those after frame `heard`, up to `last`. Of several at once with one file, the loudest is played.
 */
static void play_sounds(Sounds *self, DjLive *live, int last)
{
    const GArray *events = live->forecast->sounds;
    g_autoptr(GHashTable) loudest = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    void *asset, *chosen;

    for (guint i = events->len; i-- > 0 && g_array_index(events, DjEvent, i).frame > self->heard;) {
        DjEvent *event = &g_array_index(events, DjEvent, i);
        const char *name =
            event->frame <= last ? dj_actor_sound(dj_frame_actor(live->frame, event->slot)) : NULL;
        const DjEvent *other = name ? g_hash_table_lookup(loudest, name) : NULL;

        if (name && event->value > (other ? other->value : 0))
            g_hash_table_insert(loudest, (char *)name, event);
    }
    g_hash_table_iter_init(&each, loudest);
    while (g_hash_table_iter_next(&each, &asset, &chosen))
        dj_speakers_play(
            self->speakers, live->level,
            (DjSound){.volume = MIN(((DjEvent *)chosen)->value, 1), .pitch = 1, .asset = asset});
}

static void follow_playhead(Sounds *self, DjLive *live)
{
    int shown = live->frame ? dj_frame_number(live->frame) : 0;

    if (!live->is_playing || live->is_suspended || shown < self->heard) {
        self->heard = shown;
    } else if (live->frame && live->frame_run == live->run && live->forecast &&
               live->forecast->sounds) {
        /* After input, the forecast may be a little behind the frame on show. */
        int last = MIN(shown, live->forecast->length);

        self->heard = MAX(self->heard, shown - MOST_FRAMES_LATE);
        play_sounds(self, live, last);
        self->heard = MAX(self->heard, last);
    }
}

/* A stream has only one speed, so slow motion and fast forward have no music. */
static void on_changed(DjLive *live, Sounds *self)
{
    bool is_muted = g_settings_get_boolean(self->settings, DJ_MUTED_KEY);
    bool has_music =
        live->is_playing && !live->is_suspended && live->speed * live->slowness == 1 && !is_muted;

    if (self->run != live->run && !dj_document_is_editing(live->document)) {
        dj_set_simulation(&self->run, live->run);
        load_music(self, live->level);
    }
    dj_soundtrack_set_loops(self->soundtrack, self->loops);
    dj_soundtrack_follow(self->soundtrack, has_music, live->clock * DJ_FRAME_TIME);
    dj_speakers_set_muted(self->speakers, is_muted);
    follow_playhead(self, live);
}

static void sounds_free(void *data, GClosure *closure)
{
    Sounds *self = data;

    dj_soundtrack_free(self->soundtrack);
    dj_speakers_free(self->speakers);
    dj_set_simulation(&self->run, NULL);
    g_object_unref(self->settings);
    g_free(self->music);
    g_free(self);
}

void dj_live_attach_sounds(DjLive *live, GSettings *settings)
{
    Sounds *self = g_new(Sounds, 1);
    g_autoptr(GAction) muted = g_settings_create_action(settings, DJ_MUTED_KEY);

    *self = (Sounds){g_object_ref(settings), dj_soundtrack_new(), dj_speakers_new()};
    g_action_map_add_action(G_ACTION_MAP(live->actions), muted);
    g_signal_connect_data(live, "changed", G_CALLBACK(on_changed), self, sounds_free, 0);
}
