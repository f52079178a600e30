/* Music that keeps time with a run, or a short sound. The run leads and the sound follows, so a
 * sound that cannot be played is only silence. */
#pragma once

#include <dejeweled/level.h>
#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct DjSoundtrack DjSoundtrack;

/* Called off the main thread. Gives the bytes of a sound file, or NULL. */
typedef GBytes *(*DjSoundReadFunc)(void *source);

DjSoundtrack *dj_soundtrack_new(void);
void dj_soundtrack_free(DjSoundtrack *self);
/* Takes `source`, and replaces the sound with what `read` gives for it. */
void dj_soundtrack_load(DjSoundtrack *self, DjSoundReadFunc read, void *source,
                        GDestroyNotify free_source);
/* The same for one of a level's assets. */
void dj_soundtrack_load_asset(DjSoundtrack *self, const DjLevel *level, const char *asset);
void dj_soundtrack_unload(DjSoundtrack *self);
/* Call whenever the run moves, starts or stops. It keeps the sound at `seconds`, or silent. */
void dj_soundtrack_follow(DjSoundtrack *self, bool sounds, double seconds);
/* The same for any stream. One that loops is kept at `seconds` less its whole rounds. */
void dj_soundtrack_steer(GtkMediaStream *stream, bool sounds, double seconds);
/* It holds for every sound that is loaded from now on, too. */
void dj_soundtrack_set_loops(DjSoundtrack *self, bool loops);
/* In place of following a run: plays on from where it was, as soon as it has loaded, or pauses. */
void dj_soundtrack_play_freely(DjSoundtrack *self, bool sounds);
/* Whether it is being heard, or will be once it has loaded. */
bool dj_soundtrack_is_busy(const DjSoundtrack *self);
/* Plays it from its start, as soon as it has loaded. `volume` is from 0 to 1. */
void dj_soundtrack_play_once(DjSoundtrack *self, double volume);

/* A WAV file of 16 bits, from mono samples between -1 and 1. */
GBytes *dj_wave_encode(const float *samples, int count, int rate);
