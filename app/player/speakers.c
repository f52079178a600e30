#include "player/speakers.h"

#include "common/soundtrack.h"

#define SAMPLE_RATE 44100
/* Each voice is a media stream, which is slow to open, so the last few are kept for reuse. */
#define N_VOICES 20
/* How many times over one of a level's sounds may be heard at once. */
#define MOST_OVERLAPS 4
#define MUSIC_PATIENCE_MS 500

typedef struct {
    DjSoundKind kind;
    int semitones;
} Note;

typedef struct {
    DjSoundtrack *track; /* Or NULL. */
    Note note;
    char *asset; /* In place of the note: a level's name, and that of one of its files. */
    gint64 last_played;
} Voice;

struct DjSpeakers {
    bool is_muted, is_shown;
    Voice voices[N_VOICES];
    DjSoundtrack *music;
    int music_level; /* The one whose music is loaded, or -1. */
    guint music_timer;
};

DjSpeakers *dj_speakers_new(void)
{
    DjSpeakers *self = g_new0(DjSpeakers, 1);

    self->music = dj_soundtrack_new();
    self->music_level = -1;
    return self;
}

static void voice_clear(Voice *voice)
{
    g_clear_pointer(&voice->track, dj_soundtrack_free);
    g_clear_pointer(&voice->asset, g_free);
}

void dj_speakers_free(DjSpeakers *self)
{
    for (int i = 0; i < N_VOICES; i++)
        voice_clear(&self->voices[i]);
    g_clear_handle_id(&self->music_timer, g_source_remove);
    dj_soundtrack_free(self->music);
    g_free(self);
}

void dj_speakers_set_muted(DjSpeakers *self, bool is_muted)
{
    self->is_muted = is_muted;
    for (int i = 0; is_muted && i < N_VOICES; i++)
        voice_clear(&self->voices[i]);
}

void dj_speakers_set_shown(DjSpeakers *self, bool is_shown)
{
    self->is_shown = is_shown;
}

/* A stream has only one speed, so the pitch is set by the rate that its file claims. */
static GBytes *synthesise(void *data)
{
    const Note *note = data;
    int count;
    g_autofree float *samples = dj_sound_render(note->kind, SAMPLE_RATE, &count);

    return dj_wave_encode(samples, count, (int)lround(SAMPLE_RATE * exp2(note->semitones / 12.0)));
}

static Voice *take_oldest_voice(DjSpeakers *self)
{
    Voice *oldest = self->voices;

    for (Voice *voice = self->voices; voice < self->voices + N_VOICES; voice++)
        if (voice->last_played < oldest->last_played)
            oldest = voice;
    g_clear_pointer(&oldest->asset, g_free);
    if (!oldest->track)
        oldest->track = dj_soundtrack_new();
    return oldest;
}

static Voice *voice_for_note(DjSpeakers *self, DjSound sound)
{
    /* Impacts come at every pitch. In steps of half an octave they need few voices. */
    int step = sound.kind == DJ_SOUND_IMPACT ? 6 : 1;
    Note note = {sound.kind, step * (int)lround(12 * log2(CLAMP(sound.pitch, 0.25, 4)) / step)};

    for (Voice *voice = self->voices; voice < self->voices + N_VOICES; voice++)
        if (voice->track && !voice->asset && voice->note.kind == note.kind &&
            voice->note.semitones == note.semitones)
            return voice;

    Voice *voice = take_oldest_voice(self);
    voice->note = note;
    dj_soundtrack_load(voice->track, synthesise, g_memdup2(&note, sizeof note), g_free);
    return voice;
}

static Voice *voice_for_asset(DjSpeakers *self, const DjLevel *level, const char *name)
{
    g_autofree char *asset = g_strconcat(dj_level_name(level), "\n", name, NULL);
    Voice *oldest = NULL;
    int n_busy = 0;

    for (Voice *voice = self->voices; voice < self->voices + N_VOICES; voice++) {
        if (g_strcmp0(voice->asset, asset) != 0)
            continue;
        if (!dj_soundtrack_is_busy(voice->track))
            return voice;
        if (n_busy++ == 0 || voice->last_played < oldest->last_played)
            oldest = voice;
    }
    if (n_busy >= MOST_OVERLAPS)
        return oldest;

    Voice *voice = take_oldest_voice(self);
    voice->asset = g_steal_pointer(&asset);
    dj_soundtrack_load_asset(voice->track, level, name);
    return voice;
}

void dj_speakers_play(DjSpeakers *self, const DjLevel *level, DjSound sound)
{
    if (self->is_muted)
        return;

    Voice *voice = sound.asset && level ? voice_for_asset(self, level, sound.asset)
                                        : voice_for_note(self, sound);

    voice->last_played = g_get_monotonic_time();
    dj_soundtrack_play_once(voice->track, sound.volume);
}

static void pause_music(void *data)
{
    DjSpeakers *self = data;

    self->music_timer = 0;
    dj_soundtrack_follow(self->music, false, 0);
}

void dj_speakers_follow_music(DjSpeakers *self, const DjGame *game)
{
    DjGameStatus status = dj_game_status(game);
    bool sounds =
        status.soundtrack && status.phase > DJ_PHASE_BUILDING && !status.is_slow && !self->is_muted;

    if (status.soundtrack && status.level != self->music_level) {
        self->music_level = status.level;
        dj_soundtrack_load_asset(self->music, dj_game_level(game), status.soundtrack);
    }
    g_clear_handle_id(&self->music_timer, g_source_remove);
    dj_soundtrack_set_loops(self->music, status.soundtrack_loops);
    if (status.is_soundtrack_free || !status.soundtrack) {
        dj_soundtrack_play_freely(self->music,
                                  status.soundtrack && self->is_shown && !self->is_muted);
        return;
    }
    dj_soundtrack_follow(self->music, sounds, status.time);
    if (sounds)
        self->music_timer = g_timeout_add_once(MUSIC_PATIENCE_MS, pause_music, self);
}
