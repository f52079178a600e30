/* An emitter sits on its first particle and points at its second. It owns its sparks. */
#include "cue-track.h"
#include "flight.h"
#include "pens.h"

/* In a whole level. Each takes 40 bytes of every snapshot. */
#define MOST_SPARKS 200000
#define SPARK_PIXELS 2.2
#define FADING_FRAMES 20.0

static const DjProperty properties[] = {
    {.name = "rate",
     .kind = DJ_NUMBER,
     .label = N_("Rate"),
     .help = DJ_HELP("How many sparks it streams in a second."),
     .unit = "1/s",
     .fallback = {.number = 60},
     .max = 1e6},
    {.name = "speed",
     .kind = DJ_NUMBER,
     .label = N_("Speed"),
     .help = DJ_HELP("Of its sparks."),
     .unit = "m/s",
     .fallback = {.number = 4},
     .min = 0.01,
     .max = 1000},
    {.name = "width",
     .kind = DJ_NUMBER,
     .label = N_("Width"),
     .help = DJ_HELP("Of the beam, where it starts."),
     .unit = "m",
     .fallback = {.number = 0.3},
     .max = 1000,
     .flags = DJ_LENGTH},
    {.name = "spread",
     .kind = DJ_NUMBER,
     .label = N_("Spread"),
     .help = DJ_HELP("The angle over which the beam fans out. At 0° its sparks are parallel."),
     .unit = "°",
     .max = 360},
    {.name = "life",
     .kind = DJ_NUMBER,
     .label = N_("Life"),
     .help = DJ_HELP("How long a spark stays alight."),
     .unit = "s",
     .fallback = {.number = 6},
     .min = 0.1,
     .max = 600},
    {.name = "cues-ref",
     .kind = DJ_REFS,
     .label = N_("Cue tracks"),
     .help =
         DJ_HELP("With these, it fires a burst on each cue, and streams only while a cue lasts."),
     .flags = DJ_FILTER},
    {.name = "burst",
     .kind = DJ_INTEGER,
     .label = N_("Burst"),
     .help = DJ_HELP("How many sparks it fires on a cue of full loudness."),
     .fallback = {.number = 12},
     .max = MOST_SPARKS},
    {.name = "waits",
     .kind = DJ_FLAG,
     .label = N_("Waits"),
     .help = DJ_HELP("It sends nothing until another part starts it.")},
};

static int life_in_frames(DjActor self)
{
    return (int)lround(dj_actor_number(self, "life") * DJ_FRAME_RATE);
}

/* The most sparks that can be alight at once. */
static double capacity_of(DjActor self, const Score *score)
{
    int frames = life_in_frames(self);
    double most = ceil(dj_actor_number(self, "rate") * frames / DJ_FRAME_RATE) + 1;

    for (int i = 0; i < dj_actor_n_refs(self, "cues-ref"); i++) {
        DjActor track = dj_actor_nth_ref(self, "cues-ref", i);
        if (dj_actor_type(track) == &cue_track_type)
            most += dj_actor_number(self, "burst") * track_busiest(score, track, frames);
    }
    return most;
}

static void check_total(DjActor first)
{
    DJ_AUTOFREE Score *score = score_new(first);
    double total = 0;

    for (DjActor emitter = first; dj_actor_exists(emitter) && total <= MOST_SPARKS;
         emitter = dj_actor_next(emitter, emitter_type.name)) {
        total += capacity_of(emitter, score);
        if (total > MOST_SPARKS)
            dj_actor_error(emitter,
                           N_("the level could have over %d sparks alight at once; "
                              "lower the rate, the burst or the life"),
                           MOST_SPARKS);
    }
}

static void check(DjActor self)
{
    if (dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, 1)) == 0)
        dj_actor_error(self, N_("its two particles are in one place, so it points nowhere"));
    for (int i = 0; i < dj_actor_n_refs(self, "cues-ref"); i++) {
        DjActor track = dj_actor_nth_ref(self, "cues-ref", i);
        if (dj_actor_type(track) != &cue_track_type)
            dj_actor_error(self, N_("“%s” is not a cue track"), dj_part_id(dj_actor_part(track)));
    }
    if (dj_actor_first(self, emitter_type.name).slot == self.slot)
        check_total(self);
}

static void build(DjActor self)
{
    int capacity = (int)dj_min(capacity_of(self, score_of(self)), MOST_SPARKS);
    Emitter *emitter = dj_actor_reserve_state(self, sizeof *emitter + capacity * sizeof(Spark));

    emitter->capacity = capacity;
    emitter->is_on = !dj_actor_flag(self, "waits");
    scenery_build(self);
}

static void start(DjActor self)
{
    Emitter *emitter = dj_actor_state(self);

    emitter->is_on = true;
}

static bool take_pose(DjActor self, DjPart *posed)
{
    const Emitter *emitter = dj_actor_state(self);

    dj_part_set_flag(posed, "waits", !emitter->is_on);
    return !dj_actor_is_broken(self);
}

static DjVec aim_of(DjActor self)
{
    return dj_vec_unit(dj_vec_sub(dj_actor_position(self, 1), dj_actor_position(self, 0)));
}

/* `across` the beam and `around` its spread each run from 0 to 1. */
static Spark new_spark(DjActor self, double across, double around)
{
    DjVec aim = aim_of(self);

    return (Spark){
        dj_vec_add_scaled(dj_actor_position(self, 0), dj_vec_left(aim),
                          (across - 0.5) * dj_actor_number(self, "width")),
        dj_vec_turn(dj_vec_scale(aim, dj_actor_number(self, "speed")),
                    (around - 0.5) * dj_actor_number(self, "spread") * DJ_DEGREE),
        life_in_frames(self),
    };
}

static void send(DjActor self, const Scenery *scenery, double time, double across, double around)
{
    Emitter *emitter = dj_actor_state(self);
    Spark *spark = &emitter->sparks[emitter->n_sent++ % emitter->capacity];

    *spark = new_spark(self, across, around);
    spark_fly(spark, time, scenery, self);
}

/* Each spark leaves at its own moment within the frame. Multiples of the golden and silver ratios
 * fill the beam evenly, where chance would leave clumps. */
static void stream(DjActor self, const Scenery *scenery)
{
    Emitter *emitter = dj_actor_state(self);
    double due = dj_actor_number(self, "rate") / DJ_FRAME_RATE;

    emitter->owed += due;
    while (emitter->owed >= 1) {
        double count = (double)emitter->n_sent;
        emitter->owed--;
        send(self, scenery, 1 - emitter->owed / due, fmod(0.5 + count * 0.6180339887498949, 1),
             fmod(0.5 + count * 0.41421356237309515, 1));
    }
}

/* Fires a burst for each track on which a cue begins. Returns whether any cue lasts. */
static bool answer_cues(DjActor self, const Scenery *scenery)
{
    bool is_held = false;

    for (int i = 0; i < dj_actor_n_refs(self, "cues-ref"); i++) {
        const Track *track = dj_actor_state(dj_actor_nth_ref(self, "cues-ref", i));
        if (!track)
            continue;
        int count = (int)ceil(track->level * dj_actor_number(self, "burst"));
        for (int k = 0; k < count; k++)
            send(self, scenery, 0, (k + 0.5) / count, (k + 0.5) / count);
        is_held = is_held || dj_actor_frame(self) < track->held_until;
    }
    return is_held;
}

static void step(DjActor self)
{
    Emitter *emitter = dj_actor_state(self);

    emitter->has_stepped = true;
    scenery_begin_frame(self);
}

static void follow(DjActor self)
{
    Emitter *emitter = dj_actor_state(self);

    if (!emitter->has_stepped)
        return;

    const Scenery *scenery = scenery_end_frame(self);

    for (int i = 0; i < emitter->capacity; i++)
        if (emitter->sparks[i].frames_left > 0)
            spark_fly(&emitter->sparks[i], 0, scenery, self);
    if (!emitter->is_on || dj_actor_is_broken(self) || dj_actor_is_out_of_bounds(self))
        return;
    if (dj_actor_n_refs(self, "cues-ref") == 0 || answer_cues(self, scenery))
        stream(self, scenery);
}

/* The cues that it waits for are pending in their tracks. */
static bool has_sparks_to_come(DjActor self)
{
    const Emitter *emitter = dj_actor_state(self);

    for (int i = 0; i < emitter->capacity; i++)
        if (emitter->sparks[i].frames_left > 0)
            return true;
    return emitter->is_on && !dj_actor_is_broken(self) && !dj_actor_is_out_of_bounds(self) &&
           dj_actor_n_refs(self, "cues-ref") == 0 && dj_actor_number(self, "rate") > 0;
}

/* The paths of a few sparks across the beam, through the optics as they stand. */
static void trace(DjActor self, DjTraceFunc add, void *data)
{
    enum { N_RAYS = 9, MOST_FRAMES = 10 * DJ_FRAME_RATE };
    const Scenery *scenery = scenery_end_frame(self);
    DjVec path[MOST_FRAMES];

    for (int ray = 0; ray < N_RAYS; ray++) {
        Spark spark = new_spark(self, (ray + 0.5) / N_RAYS, (ray + 0.5) / N_RAYS);
        int count = 0;

        for (; spark.frames_left > 0 && count < MOST_FRAMES; spark_fly(&spark, 0, scenery, self))
            path[count++] = spark.at;
        add(path, count, SPARK_COLOR, data);
    }
}

static void paint_spark(DjPainter *painter, DjVec at, double radius, DjColor color)
{
    dj_paint_disc(painter, at, radius,
                  &(DjStyle){.fill = color, .glow = color, .flags = DJ_DECORATION});
}

/* In slow motion each spark is carried on from its frame. */
static void paint_sparks(DjActor self, DjPainter *painter)
{
    const Emitter *emitter = dj_actor_state(self);
    double ahead = dj_actor_time(self) - (double)dj_actor_frame(self) / DJ_FRAME_RATE;
    double radius = SPARK_PIXELS * dj_painter_pixel(painter);

    for (int i = 0; emitter && i < emitter->capacity; i++) {
        const Spark *spark = &emitter->sparks[i];
        double light = dj_min(1, (double)spark->frames_left / FADING_FRAMES);
        if (light > 0)
            paint_spark(painter, dj_vec_add_scaled(spark->at, spark->velocity, ahead), radius,
                        dj_color_fade(SPARK_COLOR, light));
    }
}

/* A dark housing behind a bright mouth. */
static void paint_lamp(DjPainter *painter, DjVec at, DjVec aim, double half_width, double depth)
{
    DjVec side = dj_vec_scale(dj_vec_left(aim), half_width);
    DjVec back = dj_vec_add_scaled(at, aim, -depth);
    double taper = dj_max(0.5, 1 - 0.5 * depth / half_width);
    DjVec housing[] = {dj_vec_add(at, side), dj_vec_add_scaled(back, side, taper),
                       dj_vec_add_scaled(back, side, -taper), dj_vec_sub(at, side)};

    dj_paint_polygon(painter, housing, DJ_COUNT(housing),
                     &(DjStyle){.stroke = DJ_INK, .fill = DJ_INK, .pixels = 2});
    dj_paint_line(painter, housing[0], housing[3],
                  &(DjStyle){.stroke = SPARK_COLOR, .pixels = 3, .glow = SPARK_COLOR});
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec at = dj_actor_position(self, 0), target = dj_actor_position(self, 1);

    paint_sparks(self, painter);
    if (dj_actor_is_broken(self))
        return;
    if (!dj_actor_is_running(self)) {
        dj_paint_line(painter, at, target, &guide_pen);
        paint_arrowhead(painter, target, aim_of(self), 9 * dj_painter_pixel(painter), SPARK_COLOR);
    }
    paint_lamp(painter, at, aim_of(self), dj_actor_number(self, "width") / 2 + 0.06, 0.28);
}

static void icon(DjPainter *painter)
{
    static const DjVec sparks[] = {{2, 3}, {5, -4}, {9, 5}, {12, -1}};

    paint_lamp(painter, dj_vec(-4, 0), dj_vec(1, 0), 8, 8);
    for (int i = 0; i < DJ_COUNT(sparks); i++)
        dj_paint_disc(painter, sparks[i], 1.8, &(DjStyle){.fill = SPARK_COLOR});
}

static const DjTool tools[] = {
    {.name = "emitter",
     .label = N_("Emitter"),
     .hint = N_("Drag from where the sparks start, the way that they should go."),
     .order = 430,
     .gesture = DJ_GESTURE_DRAG,
     .icon = icon,
     .particle_presets = PEG_PRESETS},
};

const DjPartType emitter_type = {
    .name = "emitter",
    .label = N_("Emitter"),
    .help = DJ_HELP("Sends sparks from its first particle towards its second."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES | DJ_PAINTS_BROKEN,
    .depth = DJ_DEPTH_AREA,
    .check = check,
    .build = build,
    .step = step,
    .follow = follow,
    .is_pending = has_sparks_to_come,
    .trace = trace,
    .start = start,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
};
