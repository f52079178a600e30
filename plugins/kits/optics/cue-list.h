/* Reads a level's cues, for the parts that play them and the format that exports them. */
#pragma once

#include <dejeweled/actor.h>
#include <dejeweled/level.h>

#define CUE_COLOR 0x8a55f0ffU
#define LATEST_CUE 86400 /* Seconds. */

typedef struct {
    double time; /* With the track's offset. */
    const DjPart *part;
} TimedCue;

static inline int compare_timed_cues(const void *first, const void *second)
{
    const TimedCue *a = first, *b = second;

    return (a->time > b->time) - (a->time < b->time);
}

/* The track's cues (TimedCue), in order of time. */
static inline GArray *list_cues(const DjLevel *level, const DjPart *track)
{
    GArray *cues = g_array_new(FALSE, FALSE, sizeof(TimedCue));

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (!g_str_equal(dj_part_type_name(part), "cue"))
            continue;
        DjValue tracks = dj_part_get(part, "track-ref");
        TimedCue cue = {dj_part_number(part, "time") + dj_part_number(track, "offset"), part};
        if (tracks.count > 0 && g_strv_contains(tracks.refs, dj_part_id(track)))
            g_array_append_val(cues, cue);
    }
    g_array_sort(cues, compare_timed_cues);
    return cues;
}
