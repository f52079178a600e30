/* Cues run on simulation time: each begins in the frame nearest to it. */
#include "cue-track.h"

#include "cue-list.h"
#include "optic.h"

static const DjProperty track_properties[] = {
    {.name = "offset",
     .kind = DJ_NUMBER,
     .label = N_("Offset"),
     .help = DJ_HELP("Is added to the time of each of its cues."),
     .unit = "s",
     .min = -LATEST_CUE,
     .max = LATEST_CUE},
    {.name = "pulses",
     .kind = DJ_FLAG,
     .label = N_("Pulses the glow"),
     .help = DJ_HELP("Whether its cues make mirrors and lenses glow."),
     .fallback = {.flag = true}},
    {.name = "color",
     .kind = DJ_COLOR,
     .label = N_("Colour"),
     .help = DJ_HELP("Of its cues on the timeline."),
     .fallback = {.color = CUE_COLOR}},
};

static const DjProperty cue_properties[] = {
    {.name = "track-ref",
     .kind = DJ_REFS,
     .label = N_("Track"),
     .help = DJ_HELP("The cue track that plays it.")},
    {.name = "time",
     .kind = DJ_NUMBER,
     .label = N_("Time"),
     .help = DJ_HELP("When it begins."),
     .unit = "s",
     .max = LATEST_CUE},
    {.name = "duration",
     .kind = DJ_NUMBER,
     .label = N_("Duration"),
     .help = DJ_HELP("How long it keeps emitters streaming."),
     .unit = "s",
     .max = LATEST_CUE},
    {.name = "level",
     .kind = DJ_NUMBER,
     .label = N_("Loudness"),
     .help = DJ_HELP("Scales its burst of sparks and its pulse of glow."),
     .fallback = {.number = 1},
     .max = 1},
    {.name = "value",
     .kind = DJ_NUMBER,
     .label = N_("Value"),
     .help = DJ_HELP("A number for a game to use, such as a note’s pitch.")},
    {.name = "label",
     .kind = DJ_TEXT,
     .label = N_("Label"),
     .help = DJ_HELP("What the timeline calls it.")},
};

typedef DJ_ARRAY(Beat) Beats;

static void add_beats(Beats *beats, DjActor cue)
{
    for (int i = 0; i < dj_actor_n_refs(cue, "track-ref"); i++) {
        DjActor track = dj_actor_nth_ref(cue, "track-ref", i);
        if (dj_actor_type(track) != &cue_track_type)
            continue;
        double time = dj_actor_number(cue, "time") + dj_actor_number(track, "offset");
        double end = time + dj_actor_number(cue, "duration");
        Beat beat = {track.slot, (int)lround(time * DJ_FRAME_RATE),
                     (int)lround(end * DJ_FRAME_RATE), dj_actor_number(cue, "level")};
        DJ_ARRAY_PUSH(*beats) = beat;
    }
}

static int compare_beats(const void *first, const void *second, void *unused)
{
    const Beat *a = first, *b = second;

    return a->track - b->track ?: a->frame - b->frame;
}

static size_t score_size(int n_beats)
{
    return sizeof(Score) + n_beats * sizeof(Beat);
}

Score *score_new(DjActor self)
{
    DJ_AUTOFREE Beats beats = {0};

    for (DjActor cue = dj_actor_first(self, cue_type.name); dj_actor_exists(cue);
         cue = dj_actor_next(cue, cue_type.name))
        add_beats(&beats, cue);
    DJ_ARRAY_SORT(beats, compare_beats, NULL);

    Score *score = dj_alloc(1, score_size(beats.count));
    score->is_written = true;
    for (int i = 0; i < beats.count; i++)
        score->beats[score->count++] = beats.items[i];
    return score;
}

const Score *score_of(DjActor self)
{
    static const char key[] = "optics.score";
    const Score *kept = dj_actor_scratch(self, key, sizeof *kept);

    if (kept->is_written)
        return kept;

    DJ_AUTOFREE Score *score = score_new(self);
    size_t size = score_size(score->count);
    return memcpy(dj_actor_scratch(self, key, size), score, size);
}

/* The first beat of the track in this slot or a later one. */
static int first_beat(const Score *score, int slot)
{
    int low = 0;

    for (int high = score->count; low < high;) {
        int middle = (low + high) / 2;
        if (score->beats[middle].track < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Beat *beats_of(const Score *score, DjActor track, int *count)
{
    int first = first_beat(score, track.slot);

    *count = first_beat(score, track.slot + 1) - first;
    return &score->beats[first];
}

int track_busiest(const Score *score, DjActor track, int n_frames)
{
    int n_beats;
    const Beat *beats = beats_of(score, track, &n_beats);
    DJ_AUTOFREE int *frames = DJ_NEW(int, n_beats);
    int count = 0, first = 0, most = 0;

    for (int i = 0; i < n_beats; i++) {
        int frame = beats[i].frame;
        if (count > 0 && frames[count - 1] == frame)
            continue;
        frames[count++] = frame;
        while (first < count - 1 && frames[first] <= frame - n_frames)
            first++;
        most = DJ_MAX(most, count - first);
    }
    return most;
}

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(Track));
    score_of(self);
}

static void pulse_optics(DjActor self, double level)
{
    double now = dj_actor_time(self);

    for (DjActor optic = dj_actor_first(self, optic_type.name); dj_actor_exists(optic);
         optic = dj_actor_next(optic, optic_type.name)) {
        Pulse *pulse = dj_actor_state(optic);
        *pulse = (Pulse){now, pulse->time == now ? dj_max(pulse->strength, level) : level};
    }
}

static void step(DjActor self)
{
    int n_beats;
    const Beat *beats = beats_of(score_of(self), self, &n_beats);
    Track *track = dj_actor_state(self);
    int frame = dj_actor_frame(self);

    track->level = 0;
    for (; track->next < n_beats && beats[track->next].frame <= frame; track->next++) {
        const Beat *beat = &beats[track->next];
        track->held_until = DJ_MAX(track->held_until, beat->end);
        if (beat->frame == frame)
            track->level = dj_max(track->level, beat->level);
    }
    if (track->level > 0 && dj_actor_flag(self, "pulses"))
        pulse_optics(self, track->level);
}

static bool has_cues_left(DjActor self)
{
    const Track *track = dj_actor_state(self);
    int n_beats;

    beats_of(score_of(self), self, &n_beats);
    return track->next < n_beats || dj_actor_frame(self) <= track->held_until;
}

static void schedule(DjActor self, DjMomentFunc add, void *data)
{
    DJ_AUTOFREE TimedCues cues = list_cues(dj_actor_level(self), dj_actor_part(self));

    for (int i = 0; i < cues.count; i++) {
        const TimedCue *cue = &cues.items[i];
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
    .help = DJ_HELP("Plays its cues, which pulse the glow and fire the emitters that name it."),
    DJ_PROPERTIES(track_properties),
    .build = build,
    .step = step,
    .is_pending = has_cues_left,
    .schedule = DJ_FOR_DESIGNERS(schedule),
};

const DjPartType cue_type = {
    .name = "cue",
    .label = N_("Cue"),
    .help = DJ_HELP("A beat, a note or a passage of the music."),
    DJ_PROPERTIES(cue_properties),
    .check = DJ_FOR_DESIGNERS(check_cue),
};
