/* Cues run on simulation time: each begins in the frame nearest to it. */
#include "cue-track.h"

#include "cue-list.h"
#include "optic.h"

typedef struct {
    int frame, end;
    double level;
} Beat;

/* A track's cues as its `step` reads them. They never change, so snapshots can do without. */
typedef struct {
    int count;
    Beat beats[];
} Score;

static const DjProperty track_properties[] = {
    {.name = "offset",
     .kind = DJ_NUMBER,
     .label = N_("Offset"),
     .help = N_("Is added to the time of each of its cues."),
     .unit = "s",
     .min = -LATEST_CUE,
     .max = LATEST_CUE},
    {.name = "pulses",
     .kind = DJ_FLAG,
     .label = N_("Pulses the glow"),
     .help = N_("Whether its cues make mirrors and lenses glow."),
     .fallback = {.flag = true}},
    {.name = "color",
     .kind = DJ_COLOR,
     .label = N_("Colour"),
     .help = N_("Of its cues on the timeline."),
     .fallback = {.color = CUE_COLOR}},
};

static const DjProperty cue_properties[] = {
    {.name = "track-ref",
     .kind = DJ_REFS,
     .label = N_("Track"),
     .help = N_("The cue track that plays it.")},
    {.name = "time",
     .kind = DJ_NUMBER,
     .label = N_("Time"),
     .help = N_("When it begins."),
     .unit = "s",
     .max = LATEST_CUE},
    {.name = "duration",
     .kind = DJ_NUMBER,
     .label = N_("Duration"),
     .help = N_("How long it keeps emitters streaming."),
     .unit = "s",
     .max = LATEST_CUE},
    {.name = "level",
     .kind = DJ_NUMBER,
     .label = N_("Loudness"),
     .help = N_("Scales its burst of sparks and its pulse of glow."),
     .fallback = {.number = 1},
     .max = 1},
    {.name = "value",
     .kind = DJ_NUMBER,
     .label = N_("Value"),
     .help = N_("A number for a game to use, such as a note’s pitch.")},
    {.name = "label",
     .kind = DJ_TEXT,
     .label = N_("Label"),
     .help = N_("What the timeline calls it.")},
};

static GArray *cues_of(DjActor track)
{
    return list_cues(dj_actor_level(track), dj_actor_part(track));
}

static Beat beat_of(const GArray *cues, guint index)
{
    const TimedCue *cue = &g_array_index(cues, TimedCue, index);
    double end = cue->time + dj_part_number(cue->part, "duration");

    return (Beat){(int)lround(cue->time * DJ_FRAME_RATE), (int)lround(end * DJ_FRAME_RATE),
                  dj_part_number(cue->part, "level")};
}

int track_busiest(DjActor track, int n_frames)
{
    g_autoptr(GArray) cues = cues_of(track);
    g_autofree int *frames = g_new(int, cues->len);
    int count = 0, first = 0, most = 0;

    for (guint i = 0; i < cues->len; i++) {
        int frame = beat_of(cues, i).frame;
        if (count > 0 && frames[count - 1] == frame)
            continue;
        frames[count++] = frame;
        while (first < count - 1 && frames[first] <= frame - n_frames)
            first++;
        most = MAX(most, count - first);
    }
    return most;
}

static Score *score_of(DjActor self, guint n_beats)
{
    char key[32];

    g_snprintf(key, sizeof key, "optics.score.%d", self.slot);
    return dj_actor_scratch(self, key, sizeof(Score) + n_beats * sizeof(Beat));
}

static void build(DjActor self)
{
    g_autoptr(GArray) cues = cues_of(self);
    Score *score = score_of(self, cues->len);

    dj_actor_reserve_state(self, sizeof(Track));
    score->count = (int)cues->len;
    for (guint i = 0; i < cues->len; i++)
        score->beats[i] = beat_of(cues, i);
}

static void pulse_optics(DjActor self, double level)
{
    double now = dj_actor_time(self);

    for (DjActor optic = dj_actor_first(self, optic_type.name); dj_actor_exists(optic);
         optic = dj_actor_next(optic, optic_type.name)) {
        Pulse *pulse = dj_actor_state(optic);
        *pulse = (Pulse){now, pulse->time == now ? fmax(pulse->strength, level) : level};
    }
}

static void step(DjActor self)
{
    const Score *score = score_of(self, 0);
    Track *track = dj_actor_state(self);
    int frame = dj_actor_frame(self);

    track->level = 0;
    for (; track->next < score->count && score->beats[track->next].frame <= frame; track->next++) {
        const Beat *beat = &score->beats[track->next];
        track->held_until = MAX(track->held_until, beat->end);
        if (beat->frame == frame)
            track->level = fmax(track->level, beat->level);
    }
    if (track->level > 0 && dj_actor_flag(self, "pulses"))
        pulse_optics(self, track->level);
}

static void schedule(DjActor self, DjMomentFunc add, void *data)
{
    g_autoptr(GArray) cues = cues_of(self);

    for (guint i = 0; i < cues->len; i++) {
        const TimedCue *cue = &g_array_index(cues, TimedCue, i);
        add(&(DjMoment){cue->time, dj_part_number(cue->part, "duration"),
                        dj_part_text(cue->part, "label"), dj_actor_color(self, "color")},
            data);
    }
}

static void check_cue(DjActor self)
{
    if (dj_actor_type(dj_actor_nth_ref(self, "track-ref", 0)) != &cue_track_type)
        dj_actor_warn(self, N_("it is on no cue track, so it is never played"));
}

const DjPartType cue_track_type = {
    .name = "cue-track",
    .label = N_("Cue track"),
    .help = N_("Plays its cues, which pulse the glow and fire the emitters that name it."),
    DJ_PROPERTIES(track_properties),
    .build = build,
    .step = step,
    .schedule = schedule,
};

const DjPartType cue_type = {
    .name = "cue",
    .label = N_("Cue"),
    .help = N_("A beat, a note or a passage of the music."),
    DJ_PROPERTIES(cue_properties),
    .check = check_cue,
};
