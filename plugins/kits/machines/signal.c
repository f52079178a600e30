/* Triggers and timers, by which one event sets off the next. Each is a source of a signal, and
 * what it starts and releases are wires that it makes itself. */

#include "../area.h"
#include "holding.h"
#include "machines.h"
#include "pens.h"

#define TARGET_PROPERTIES \
    {.name = "starts-ref", \
     .kind = DJ_REFS, \
     .label = N_("Starts"), \
     .help = DJ_HELP("The motors, fans, bombs and other waiting parts that it sets going.")}, \
    { \
        .name = "releases-ref", .kind = DJ_REFS, .label = N_("Releases"), \
        .help = DJ_HELP("The rods, ropes, walls and other parts that it takes away.") \
    }

#define DONE_PROPERTY \
    { \
        .name = "done", .kind = DJ_FLAG, .label = N_("Has gone off"), \
        .help = DJ_HELP("Its signal is on from the start, and it starts and releases nothing.") \
    }

static void check_targets(DjActor self)
{
    for (int i = 0; i < dj_actor_n_refs(self, "starts-ref"); i++) {
        DjActor target = dj_actor_nth_ref(self, "starts-ref", i);
        const DjPartType *type = dj_actor_type(target);

        if (type && !type->start)
            dj_actor_warn(self, N_("“%s” is not something that can be started"),
                          dj_part_id(dj_actor_part(target)));
    }
    if (dj_actor_n_refs(self, "starts-ref") + dj_actor_n_refs(self, "releases-ref") == 0 &&
        !dj_actor_is_referenced(self) && !dj_actor_flag(self, "done"))
        dj_actor_warn(self, N_("it starts nothing and releases nothing"));
}

static void connect_all(DjActor self, const char *property, const char *input)
{
    for (int i = 0; i < dj_actor_n_refs(self, property) && !dj_actor_flag(self, "done"); i++)
        dj_actor_connect(self, dj_actor_nth_ref(self, property, i), input, 1);
}

static void connect_targets(DjActor self)
{
    connect_all(self, "starts-ref", DJ_WIRE_START);
    connect_all(self, "releases-ref", DJ_WIRE_RELEASE);
}

static void paint_wires(DjActor self, DjPainter *painter, const char *property)
{
    static const DjStyle wire = {
        .stroke = 0xf5a62390, .pixels = 1, .flags = DJ_DASHED | DJ_DECORATION};

    for (int i = 0; i < dj_actor_n_refs(self, property); i++) {
        DjActor target = dj_actor_nth_ref(self, property, i);

        if (dj_actor_exists(target))
            dj_paint_line(painter, centre_of(self), centre_of(target), &wire);
    }
}

static void paint_wiring(DjActor self, DjPainter *painter)
{
    paint_wires(self, painter, "starts-ref");
    paint_wires(self, painter, "releases-ref");
}

static const DjProperty trigger_properties[] = {
    AREA_PROPERTIES,
    SUBJECT_PROPERTIES(DJ_FILTER),
    TARGET_PROPERTIES,
    {.name = "repeats",
     .kind = DJ_FLAG,
     .label = N_("Repeats"),
     .help =
         DJ_HELP("Its signal is on only while one of its parts is inside, and it goes off again "
                 "each time.")},
    DONE_PROPERTY,
};

static void check_trigger(DjActor self)
{
    check_tripwire(self);
    check_targets(self);
}

static void build_trigger(DjActor self)
{
    build_tripwire(self);
    connect_targets(self);

    Lookout *lookout = dj_actor_state(self);
    lookout->done = dj_actor_flag(self, "done");
}

static void step_trigger(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);
    bool was_on = lookout->done;

    if (was_on && dj_actor_flag(self, "repeats") && !dj_actor_flag(self, "done"))
        lookout->done = false;
    if (is_tripped(self) && !was_on)
        dj_actor_emit(self, "trigger", N_("Trigger set off"), DJ_AMBER, 0);
    dj_actor_set_output(self, lookout->done);
}

static bool take_trigger_pose(DjActor self, DjPart *posed)
{
    const Lookout *lookout = dj_actor_state(self);

    if (lookout->done && !dj_actor_flag(self, "repeats"))
        dj_part_set_flag(posed, "done", true);
    return !dj_actor_is_broken(self);
}

static void paint_trigger(DjActor self, DjPainter *painter)
{
    const Lookout *lookout = dj_actor_state(self);

    paint_area(self, painter, N_("Trigger"), DJ_AMBER);
    if (!lookout || !lookout->done)
        paint_wiring(self, painter);
}

static void trigger_icon(DjPainter *painter)
{
    static const DjVec bolt[] = {{2, 8}, {-5, -1}, {-1, -1}, {-2, -8}, {5, 1}, {1, 1}};

    paint_area_icon(painter, DJ_AMBER);
    dj_paint_polygon(painter, bolt, DJ_COUNT(bolt), &(DjStyle){.fill = DJ_AMBER});
}

static const DjTool trigger_tools[] = {
    {.name = "trigger",
     .label = N_("Trigger"),
     .hint = N_("Drag out an area, then wire it, or name what it starts or releases."),
     .order = 280,
     .gesture = DJ_GESTURE_BOX,
     .icon = trigger_icon},
};

const DjPartType trigger_type = {
    .name = "trigger",
    .label = N_("Trigger"),
    .help = DJ_HELP("Goes off when one of its parts enters. If it names none, anything counts."),
    DJ_PROPERTIES(trigger_properties),
    DJ_TOOLS(trigger_tools),
    .flags = DJ_HAS_OUTPUT,
    .depth = DJ_DEPTH_AREA,
    .check = DJ_FOR_DESIGNERS(check_trigger),
    .build = build_trigger,
    .step = step_trigger,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_trigger_pose),
    .paint = paint_trigger,
};

typedef struct {
    enum { TIMER_WAITING, TIMER_RUNNING, TIMER_DONE } phase;
    int first_frame;
} Timer;

static const DjProperty timer_properties[] = {
    MARKER_PROPERTY,
    {.name = "delay",
     .kind = DJ_NUMBER,
     .label = N_("Delay"),
     .help = DJ_HELP("How long it runs before it goes off."),
     .unit = "s",
     .fallback = {.number = 1},
     .max = 3600},
    WAITS_PROPERTY,
    TARGET_PROPERTIES,
    {.name = "repeats",
     .kind = DJ_FLAG,
     .label = N_("Repeats"),
     .help = DJ_HELP("It goes off again after each delay.")},
    {.name = "pulse",
     .kind = DJ_NUMBER,
     .label = N_("Pulse"),
     .help = DJ_HELP("How long its signal is on each time."),
     .unit = "s",
     .fallback = {.number = INFINITY},
     .max = 3600,
     .absent = N_("Half the delay"),
     .needs = "repeats"},
    {.name = "elapsed",
     .kind = DJ_NUMBER,
     .label = N_("Elapsed"),
     .help = DJ_HELP("How long it has already run at the start."),
     .unit = "s",
     .max = 7200,
     .needs = "repeats"},
    DONE_PROPERTY,
};

static void build_timer(DjActor self)
{
    Timer *timer = dj_actor_reserve_state(self, sizeof *timer);

    timer->phase = dj_actor_flag(self, "waits") ? TIMER_WAITING : TIMER_RUNNING;
    if (dj_actor_flag(self, "done"))
        timer->phase = TIMER_DONE;
    connect_targets(self);
}

static double in_frames(DjActor self, const char *name)
{
    return round(dj_actor_number(self, name) * DJ_FRAME_RATE);
}

/* Of a timer that repeats, in frames. It is on for at least one, and off for at least one. */
static double period_of(DjActor self)
{
    return dj_max(in_frames(self, "delay"), 2);
}

static double frames_run(DjActor self, const Timer *timer)
{
    return dj_actor_frame(self) - timer->first_frame + in_frames(self, "elapsed");
}

static bool is_pulsing(DjActor self, const Timer *timer)
{
    double period = period_of(self), run = frames_run(self, timer),
           pulse = in_frames(self, "pulse");

    if (isinf(pulse))
        pulse = floor(period / 2);
    return run >= period && fmod(run, period) < DJ_CLAMP(pulse, 1, period - 1);
}

static double frames_left(DjActor self, const Timer *timer)
{
    if (dj_actor_flag(self, "repeats"))
        return period_of(self) - fmod(frames_run(self, timer), period_of(self));
    return timer->first_frame + in_frames(self, "delay") - dj_actor_frame(self);
}

/* One that repeats has no event, which would crowd the timeline and chime for ever. */
static void step_timer(DjActor self)
{
    Timer *timer = dj_actor_state(self);
    bool repeats = timer->phase == TIMER_RUNNING && dj_actor_flag(self, "repeats");

    if (timer->phase == TIMER_RUNNING && frames_left(self, timer) <= 0) {
        timer->phase = TIMER_DONE;
        dj_actor_emit(self, "timer", N_("Timer ran out"), DJ_AMBER, 0);
    }
    dj_actor_set_output(self, repeats ? is_pulsing(self, timer) : timer->phase == TIMER_DONE);
}

static bool is_timer_running(DjActor self)
{
    const Timer *timer = dj_actor_state(self);

    return timer->phase == TIMER_RUNNING;
}

static void start_timer(DjActor self)
{
    Timer *timer = dj_actor_state(self);

    if (timer->phase == TIMER_WAITING)
        *timer = (Timer){TIMER_RUNNING, dj_actor_frame(self)};
}

/* A running timer goes on with the time that it has left. */
static bool take_timer_pose(DjActor self, DjPart *posed)
{
    const Timer *timer = dj_actor_state(self);

    dj_part_set_flag(posed, "waits", timer->phase != TIMER_RUNNING);
    dj_part_set_flag(posed, "done", timer->phase == TIMER_DONE);
    if (timer->phase != TIMER_RUNNING)
        return true;

    double run = frames_run(self, timer), period = period_of(self);

    if (dj_actor_flag(self, "repeats"))
        dj_part_set_number(posed, "elapsed",
                           dj_min(run, period + fmod(run, period)) / DJ_FRAME_RATE);
    else
        dj_part_set_number(posed, "delay", dj_max(frames_left(self, timer), 0) / DJ_FRAME_RATE);
    return true;
}

static double share_left(DjActor self, const Timer *timer)
{
    if (!timer || timer->phase == TIMER_WAITING)
        return 1;
    if (timer->phase == TIMER_DONE)
        return 0;
    return dj_min(dj_max(frames_left(self, timer), 0) / dj_max(in_frames(self, "delay"), 1), 1);
}

static void paint_dial(DjPainter *painter, DjVec at, double radius, double share)
{
    double sweep = 2 * DJ_PI * share;

    dj_paint_disc(painter, at, radius, &(DjStyle){.stroke = DJ_INK, .fill = DJ_WHITE, .pixels = 2});
    if (share > 0)
        dj_paint_arc(painter, at, 0.66 * radius, DJ_PI / 2, sweep,
                     &(DjStyle){.stroke = DJ_AMBER, .width = 0.25 * radius, .pixels = 2});
    dj_paint_line(painter, at, dj_vec_add(at, dj_vec_turn(dj_vec(0, 0.7 * radius), sweep)),
                  &ink_pen);
}

static void paint_timer(DjActor self, DjPainter *painter)
{
    double share = share_left(self, dj_actor_state(self));

    if (share > 0)
        paint_wiring(self, painter);
    paint_dial(painter, dj_actor_vector(self, "at"), 0.18, share);
}

static void timer_icon(DjPainter *painter)
{
    paint_dial(painter, dj_vec(0, 0), 11, 0.65);
}

static const DjTool timer_tools[] = {
    {.name = "timer",
     .label = N_("Timer"),
     .hint = N_("Click to place it, then wire it, or name what it starts or releases."),
     .order = 290,
     .gesture = DJ_GESTURE_CLICK,
     .icon = timer_icon},
};

const DjPartType timer_type = {
    .name = "timer",
    .label = N_("Timer"),
    .help = DJ_HELP("Goes off after a delay, once or again and again."),
    DJ_PROPERTIES(timer_properties),
    DJ_TOOLS(timer_tools),
    .flags = DJ_HAS_OUTPUT,
    .depth = DJ_DEPTH_AREA,
    .check = DJ_FOR_DESIGNERS(check_targets),
    .build = build_timer,
    .step = step_timer,
    .is_pending = is_timer_running,
    .start = start_timer,
    .take_pose = DJ_FOR_DESIGNERS(take_timer_pose),
    .paint = paint_timer,
};
