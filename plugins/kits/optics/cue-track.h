/* Cues, and the tracks that play them. */
#pragma once

#include "optics.h"

/* A track's state, as its `step` leaves it for this frame. */
typedef struct {
    int32_t next;       /* The first cue that has not begun. */
    int32_t held_until; /* The first frame in which none of those that have begun still lasts. */
    double level;       /* Of the loudest cue that begins in this frame, or 0. */
} Track;

/* A cue as a track's `step` reads it. */
typedef struct {
    int track; /* Its slot. */
    int frame, end;
    double level;
} Beat;

/* All of a level's cues, by track and then by frame. */
typedef struct {
    bool is_written;
    int count;
    Beat beats[];
} Score;

/* For `check`. The caller frees it. */
Score *score_new(DjActor self);
/* The world's own. Cues never change, so snapshots can do without. */
const Score *score_of(DjActor self);
/* The most frames in which one of the track's cues begins, among any `n_frames` in a row. */
int track_busiest(const Score *score, DjActor track, int n_frames);
