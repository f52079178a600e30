/* Reads a level's cues, for the parts that play them and the format that exports them. */
#pragma once

#include <dejeweled/actor.h>
#include <dejeweled/memory.h>
#include <dejeweled/runtime/level.h>
#include <string.h>

#define CUE_COLOR 0x8a55f0ffU
#define LATEST_CUE 86400 /* Seconds. */

typedef struct {
    double time; /* With the track's offset. */
    const DjPart *part;
} TimedCue;

static inline int compare_timed_cues(const void *first, const void *second, void *unused)
{
    const TimedCue *a = first, *b = second;

    return (a->time > b->time) - (a->time < b->time);
}

typedef DJ_ARRAY(TimedCue) TimedCues;

/* The track's cues, in order of time. */
static inline TimedCues list_cues(const DjLevel *level, const DjPart *track)
{
    TimedCues cues = {0};

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (strcmp(dj_part_type_name(part), "cue") != 0)
            continue;
        DjValue tracks = dj_part_get(part, "track-ref");
        TimedCue cue = {dj_part_number(part, "time") + dj_part_number(track, "offset"), part};
        bool is_on_track = false;
        for (int i = 0; i < tracks.count; i++)
            is_on_track = is_on_track || strcmp(tracks.refs[i], dj_part_id(track)) == 0;
        if (is_on_track)
            DJ_ARRAY_PUSH(cues) = cue;
    }
    DJ_ARRAY_SORT(cues, compare_timed_cues, NULL);
    return cues;
}
