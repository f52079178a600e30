/* Cues, and the tracks that play them. */
#pragma once

#include "optics.h"

/* A track's state, as its `step` leaves it for this frame. */
typedef struct {
    int32_t next;       /* The first cue that has not begun. */
    int32_t held_until; /* The first frame in which none of those that have begun still lasts. */
    double level;       /* Of the loudest cue that begins in this frame, or 0. */
} Track;

/* The most frames in which one of the track's cues begins, among any `n_frames` in a row. */
int track_busiest(DjActor track, int n_frames);
