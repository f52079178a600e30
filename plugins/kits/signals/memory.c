/* The chips that remember: the latch, the counter and the delay. */

#include "signals.h"

#include <stdio.h>

#define RESET_PROPERTY \
    INPUT_PROPERTY("reset", DJ_FLAG, N_("Reset"), \
                   DJ_HELP("While this is on, it is held at 0, whatever its other input does."))

/* ---- The latch ---- */

typedef struct {
    int is_on;
} Latch;

static const DjProperty latch_properties[] = {
    MARKER_PROPERTY,
    INPUT_PROPERTY("set", DJ_FLAG, N_("Set"), DJ_HELP("Turns it on.")),
    RESET_PROPERTY,
    {.name = "latched",
     .kind = DJ_FLAG,
     .label = N_("Latched"),
     .help = DJ_HELP("It is on from the start.")},
};

static void build_latch(DjActor self)
{
    Latch *latch = dj_actor_reserve_state(self, sizeof *latch);

    latch->is_on = dj_actor_flag(self, "latched");
}

static void step_latch(DjActor self)
{
    Latch *latch = dj_actor_state(self);

    latch->is_on = (latch->is_on || count_on(self, "set")) && !count_on(self, "reset");
    dj_actor_set_output(self, latch->is_on);
}

static bool take_latch_pose(DjActor self, DjPart *posed)
{
    const Latch *latch = dj_actor_state(self);

    dj_part_set_flag(posed, "latched", latch->is_on);
    return true;
}

static void paint_latch(DjActor self, DjPainter *painter)
{
    paint_chip(self, painter, dj_translate(NULL, latch_type.label));
}

static void latch_icon(DjPainter *painter)
{
    paint_chip_icon(painter, (const DjVec[]){{-8, -4}, {-3, -4}, {-3, 4}, {8, 4}}, 4);
}

static const DjTool latch_tools[] = {
    {.name = "latch",
     .label = N_("Latch"),
     .hint =
         N_("Click to place it. One wire turns it on, and it stays on until another resets it."),
     .order = 348,
     .icon = latch_icon},
};

const DjPartType latch_type = {
    .name = "latch",
    .label = N_("Latch"),
    .help = DJ_HELP("Stays on from when it is set until it is reset."),
    DJ_PROPERTIES(latch_properties),
    WIRING_TOOLS(latch_tools),
    CHIP_FIELDS,
    .build = build_latch,
    .step = step_latch,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_latch_pose),
    .paint = DJ_FOR_DESIGNERS(paint_latch),
};

/* ---- The counter ---- */

#define LARGEST_COUNT 1000000
/* Each has a bit for 32 wires. Any further wires share bits. */
#define N_WORDS 64

typedef struct {
    int count;
    int n_on;                  /* Of its wires, in the last frame. */
    uint32_t were_on[N_WORDS]; /* The same, wire by wire. */
} Counter;

#define COUNT_PROPERTY(name_, label_, help_, usual, flags_) \
    { \
        .name = (name_), .kind = DJ_INTEGER, .label = (label_), .help = (help_), \
        .fallback = {.number = (usual)}, .max = LARGEST_COUNT, .flags = (flags_) \
    }

static const DjProperty counter_properties[] = {
    MARKER_PROPERTY,
    INPUT_PROPERTY("in", DJ_FLAG, N_("Count"), DJ_HELP("Each wire that comes on adds one.")),
    RESET_PROPERTY,
    COUNT_PROPERTY(
        "target", N_("Target"),
        DJ_HELP("It is on once it has counted this many. With 0, its output is the count."), 3, 0),
    COUNT_PROPERTY("count", N_("Count"), DJ_HELP("What it has counted at the start."), 0, 0),
    COUNT_PROPERTY("held", N_("Held"),
                   DJ_HELP("How many of its wires are on at the start, and counted already."), 0,
                   DJ_HIDDEN),
};

static void build_counter(DjActor self)
{
    Counter *counter = dj_actor_reserve_state(self, sizeof *counter);

    counter->count = (int)dj_actor_number(self, "count");
    counter->n_on = (int)dj_actor_number(self, "held");
}

static void step_counter(DjActor self)
{
    Counter *counter = dj_actor_state(self);
    double target = dj_actor_number(self, "target");
    int n_wires = dj_actor_n_wires(self, "in"), n_on = 0, n_risen = 0;

    for (int word = 0; word < DJ_MIN(n_wires, N_WORDS); word++) {
        uint32_t are_on = 0;

        for (int i = word; i < n_wires; i += N_WORDS) {
            uint32_t bit = 1U << i / N_WORDS % 32;

            if (!dj_signal_is_on(dj_actor_wire_value(self, "in", i)))
                continue;
            n_on++;
            n_risen += !((counter->were_on[word] | are_on) & bit);
            are_on |= bit;
        }
        counter->were_on[word] = are_on;
    }

    /* A pose, like a shared bit, says only how many were on. */
    n_risen = dj_actor_frame(self) > 0 ? n_risen : 0;
    int count = counter->count + DJ_MAX(n_risen, n_on - counter->n_on);
    count = count_on(self, "reset") ? 0 : DJ_MIN(count, LARGEST_COUNT);
    dj_actor_set_output(self, target > 0 ? count >= target : count);
    counter->count = count;
    counter->n_on = n_on;
}

static bool take_counter_pose(DjActor self, DjPart *posed)
{
    const Counter *counter = dj_actor_state(self);

    dj_part_set_number(posed, "count", counter->count);
    dj_part_set_number(posed, "held", counter->n_on);
    return true;
}

static void paint_counter(DjActor self, DjPainter *painter)
{
    const Counter *counter = dj_actor_state(self);
    int count = counter ? counter->count : (int)dj_actor_number(self, "count");
    int target = (int)dj_actor_number(self, "target");
    char caption[CAPTION_SIZE];

    if (target > 0)
        (void)snprintf(caption, sizeof caption, "%d / %d", count, target);
    else
        (void)snprintf(caption, sizeof caption, "# %d", count);
    paint_chip(self, painter, caption);
}

static void counter_icon(DjPainter *painter)
{
    static const DjVec stairs[] = {{-8, -5}, {-3, -5}, {-3, 0}, {2, 0}, {2, 5}, {8, 5}};

    paint_chip_icon(painter, stairs, DJ_COUNT(stairs));
}

static const DjTool counter_tools[] = {
    {.name = "counter",
     .label = N_("Counter"),
     .hint = N_("Click to place it. It counts the times that a wire comes on, up to a target."),
     .order = 349,
     .icon = counter_icon},
};

const DjPartType counter_type = {
    .name = "counter",
    .label = N_("Counter"),
    .help = DJ_HELP("Counts the times that its wires come on."),
    DJ_PROPERTIES(counter_properties),
    WIRING_TOOLS(counter_tools),
    CHIP_FIELDS,
    .build = build_counter,
    .step = step_counter,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_counter_pose),
    .paint = DJ_FOR_DESIGNERS(paint_counter),
};

/* ---- The delay ---- */

typedef struct {
    int length;          /* In frames. */
    int next;            /* The index of the oldest value, which comes out next. */
    int64_t frames_busy; /* Until the last change of its input has come out. */
    double values[];
} Delay;

static const DjProperty delay_properties[] = {
    MARKER_PROPERTY,
    INPUT_PROPERTY("in", DJ_NUMBER, N_("In"), DJ_HELP("The sum of its wires.")),
    {.name = "delay",
     .kind = DJ_NUMBER,
     .label = N_("Delay"),
     .help = DJ_HELP("How much later its input comes out. For a longer wait, start a timer."),
     .unit = "s",
     .fallback = {.number = 1},
     .min = 0.01,
     .max = 10},
    {.name = "pending",
     .kind = DJ_POINTS,
     .label = N_("Pending"),
     .help = DJ_HELP("What is on its way at the start: each a frame, and the output from then on."),
     .flags = DJ_HIDDEN},
};

static void build_delay(DjActor self)
{
    int length = (int)lround(dj_actor_number(self, "delay") * DJ_FRAME_RATE);
    Delay *delay = dj_actor_reserve_state(self, sizeof *delay + length * sizeof(double));
    DjValue pending = dj_part_get(dj_actor_part(self), "pending");

    delay->length = length;
    delay->frames_busy = pending.count > 0 ? length : 0;
    for (int frame = 0, n_due = 0; frame < length; frame++) {
        while (n_due < pending.count && pending.points[n_due].x <= frame)
            n_due++;
        delay->values[frame] = n_due > 0 ? pending.points[n_due - 1].y : 0;
    }
}

static void step_delay(DjActor self)
{
    Delay *delay = dj_actor_state(self);
    double in = dj_actor_number(self, "in");

    if (in != delay->values[(delay->next + delay->length - 1) % delay->length])
        delay->frames_busy = delay->length + 1;
    else if (delay->frames_busy > 0)
        delay->frames_busy--;
    dj_actor_set_output(self, delay->values[delay->next]);
    delay->values[delay->next] = in;
    delay->next = (delay->next + 1) % delay->length;
}

static bool is_delaying(DjActor self)
{
    const Delay *delay = dj_actor_state(self);

    return delay->frames_busy > 0;
}

static bool take_delay_pose(DjActor self, DjPart *posed)
{
    const Delay *delay = dj_actor_state(self);
    DJ_AUTOFREE DJ_ARRAY(DjVec) changes = {0};
    double last = 0;

    for (int frame = 0; frame < delay->length; frame++) {
        double value = delay->values[(delay->next + frame) % delay->length];

        if (value != last)
            DJ_ARRAY_PUSH(changes) = dj_vec(frame, value);
        last = value;
    }
    dj_part_set(posed, "pending", (DjValue){.points = changes.items, .count = changes.count});
    return true;
}

static void paint_delay(DjActor self, DjPainter *painter)
{
    char caption[CAPTION_SIZE];

    (void)snprintf(caption, sizeof caption, "%s " CAPTION_NUMBER " s",
                   dj_translate(NULL, delay_type.label), dj_actor_number(self, "delay"));
    paint_chip(self, painter, caption);
}

static void delay_icon(DjPainter *painter)
{
    paint_chip_icon(painter, (const DjVec[]){{-4, 6}, {4, 6}, {-4, -6}, {4, -6}, {-4, 6}}, 5);
}

static const DjTool delay_tools[] = {
    {.name = "delay",
     .label = N_("Delay"),
     .hint = N_("Click to place it. What goes in comes out a little later."),
     .order = 350,
     .icon = delay_icon},
};

const DjPartType delay_type = {
    .name = "delay",
    .label = N_("Delay"),
    .help = DJ_HELP("Gives what its input was a set time ago."),
    DJ_PROPERTIES(delay_properties),
    WIRING_TOOLS(delay_tools),
    CHIP_FIELDS,
    .build = build_delay,
    .step = step_delay,
    .is_pending = is_delaying,
    .take_pose = DJ_FOR_DESIGNERS(take_delay_pose),
    .paint = DJ_FOR_DESIGNERS(paint_delay),
};
