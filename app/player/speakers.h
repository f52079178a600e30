/* Plays a game's synthesised sounds and its levels' music. What cannot be played is silence. */
#pragma once

#include <dejeweled/game.h>

typedef struct DjSpeakers DjSpeakers;

DjSpeakers *dj_speakers_new(void);
void dj_speakers_free(DjSpeakers *self);
void dj_speakers_set_muted(DjSpeakers *self, bool is_muted);
void dj_speakers_play(DjSpeakers *self, DjSound sound);
/* Call it in each frame of a run. The music pauses when the calls stop, as in a hidden window. */
void dj_speakers_follow_music(DjSpeakers *self, const DjGame *game);
