/* Plays a game's synthesised sounds, and its levels' sounds and music. What cannot be played is
 * silence. */
#pragma once

#include <dejeweled/game.h>

typedef struct DjSpeakers DjSpeakers;

DjSpeakers *dj_speakers_new(void);
void dj_speakers_free(DjSpeakers *self);
void dj_speakers_set_muted(DjSpeakers *self, bool is_muted);
/* `level` has the sound's asset. It may be NULL for a sound with none. */
void dj_speakers_play(DjSpeakers *self, const DjLevel *level, DjSound sound);
/* Call it after each change to the game, and in each frame of a run. Music that is timed by the run
 * pauses when the calls stop, as in a hidden window. */
void dj_speakers_follow_music(DjSpeakers *self, const DjGame *game);
/* Free music is heard only while the level is on the screen. */
void dj_speakers_set_shown(DjSpeakers *self, bool is_shown);
