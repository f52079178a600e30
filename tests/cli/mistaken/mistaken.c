/* A plugin with every callback. MISTAKE="step crash" has one of them make a mistake. */
#include <dejeweled/format.h>
#include <dejeweled/kernel.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *mistake = "";
static int *volatile nowhere;
static volatile bool forever = true;

static bool is(const char *callback, const char *deed)
{
    size_t length = strlen(callback);

    return strncmp(mistake, callback, length) == 0 && mistake[length] == ' ' &&
           strcmp(mistake + length + 1, deed) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): that is the mistake.
static int descend(const volatile char *above)
{
    volatile char here[256] = {above[0]};

    return forever ? descend(here) + here[1] : 0;
}

static void misbehave(const char *callback)
{
    if (is(callback, "crash"))
        *nowhere = 1;
    if (is(callback, "abort"))
        abort();
    if (is(callback, "exit"))
        exit(0);
    if (is(callback, "vanish"))
        _exit(0);
    if (is(callback, "recurse"))
        descend("");
    for (bool hangs = is(callback, "hang"); hangs && forever;) {
    }
    for (bool sleeps = is(callback, "sleep"); sleeps && forever;)
        sleep(1000);
}

static double act(const char *callback, DjActor self)
{
    double *state = dj_actor_state(self);

    misbehave(callback);
    if (is(callback, "misspell"))
        dj_actor_number(self, "powr");
    if (is(callback, "emit"))
        dj_actor_emit(self, "oops", "Oops", DJ_RED, 0);
    if (is(callback, "reserve"))
        dj_actor_reserve_state(self, 8);
    if (is(callback, "particle"))
        dj_actor_position(self, 2);
    if (is(callback, "constraint"))
        dj_actor_set_enabled(self, 1, true);
    if (is(callback, "parameter"))
        dj_actor_set_parameter(self, 0, DJ_MAX_PARAMETERS, 1, 0);
    if (is(callback, "force") && dj_actor_frame(self) == 4)
        dj_actor_apply_force(dj_actor_particle(self, 1), dj_vec(NAN, 0), dj_vec(0, 0));
    if (is(callback, "write") && state)
        *state += 1;
    return is(callback, "nan") ? NAN : 1;
}

__attribute__((constructor)) static void load(void)
{
    const char *wanted = getenv("MISTAKE");

    mistake = wanted ? wanted : "";
    misbehave("load");
}

static float hold(const DjVecF *at, int count, const float *parameter, DjVecF *gradient)
{
    misbehave("kernel");
    return is("kernel", "nan") ? NAN : dj_vecf_length(at[1]) - parameter[0];
}
DJ_KERNEL_OF_MANY(kernel, hold, 0);

#define PLAIN(name) \
    static void name(DjActor self) \
    { \
        act(#name, self); \
    }
#define NUMBER(name) \
    static double name(DjActor self) \
    { \
        return act(#name, self); \
    }
#define WITH(name, ...) \
    static void name(DjActor self, __VA_ARGS__) \
    { \
        act(#name, self); \
    }

PLAIN(check)
PLAIN(step)
PLAIN(follow)
PLAIN(start)
PLAIN(drive)
NUMBER(cost)
NUMBER(distance)
NUMBER(as_drawn)
NUMBER(usual_gain)
WITH(transform, const DjTransform *map, DjPart *moved)
WITH(schedule, DjMomentFunc add, void *data)
WITH(input, const DjInput *given)
WITH(solve, DjInputFunc add, void *data)
WITH(trace, DjTraceFunc add, void *data)
WITH(react, const DjEvent *event)

static void build(DjActor self)
{
    DjConstraintDef def = dj_constraint_def(&kernel);

    dj_actor_reserve_state(self, sizeof(double));
    def.parameters[0] = 2 * act("build", self);
    dj_actor_add_constraint(self, &def);
}

static void paint(DjActor self, DjPainter *painter)
{
    const double *state = dj_actor_state(self);
    double x = act("paint", self);

    /* Pictures of the level as drawn are not for designers either. */
    if (is("paint", "state") && !dj_painter_is_design(painter))
        x = *state;
    dj_paint_line(painter, dj_actor_position(self, 0), dj_vec(x, 0), &(DjStyle){DJ_INK});
}

static DjProgress progress(DjActor self)
{
    return (DjProgress){"Progress", act("progress", self), 2};
}

static bool take_pose(DjActor self, DjPart *posed)
{
    if (is("take_pose", "set"))
        dj_part_set_text(posed, "powr", "1");
    return act("take_pose", self) > 0;
}

static bool is_pending(DjActor self)
{
    return act("is_pending", self) > 0;
}

static bool takes_action(DjActor self, const char *action)
{
    return act("takes_action", self) > 0;
}

static void icon(DjPainter *painter)
{
    misbehave("icon");
}

static bool is_support(int index, int count)
{
    misbehave("is_support");
    return index == 0;
}

static void make(DjLevel *level, const DjPart *options)
{
    misbehave("make");
    dj_level_add_particle(level, dj_vec(0, 0), is("make", "set") ? "fixd=true" : "fixed=true");
}

static bool read_file(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    misbehave("read");
    return !is("read", "silent");
}

static bool recognises(GBytes *beginning)
{
    misbehave("recognises");
    return true;
}

static GBytes *write_file(DjJob *job, const DjPack *pack, GError **error)
{
    misbehave("write");
    return g_bytes_new_static("bytes", 5);
}

static const DjProperty properties[] = {
    {"power", DJ_NUMBER, .flags = DJ_DRIVABLE, .as_drawn = as_drawn, .usual_gain = usual_gain},
};
static const DjTool tools[] = {
    {"acme.all", .gesture = DJ_GESTURE_PICK, .icon = icon, .is_support = is_support}};
static const DjAction actions[] = {{"acme.go", "Go", "g"}};

static const DjPartType type = {
    .name = "acme.all",
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    DJ_ACTIONS(actions),
    .check = check,
    .transform = transform,
    .cost = cost,
    .schedule = schedule,
    .build = build,
    .input = input,
    .step = step,
    .follow = follow,
    .start = start,
    .solve = solve,
    .paint = paint,
    .progress = progress,
    .take_pose = take_pose,
    .is_pending = is_pending,
    .takes_action = takes_action,
    .trace = trace,
    .drive = drive,
    .react = react,
    .distance = distance,
};
static const DjStamp stamp = {"acme.stamp", .make = make};
static const DjFormat format = {"acme.bytes", .extensions = "bytes", .read = read_file,
                                .write = write_file, .recognises = recognises};

static const DjPartType *const types[] = {&type, NULL};
static const DjStamp *const stamps[] = {&stamp, NULL};
static const DjFormat *const formats[] = {&format, NULL};

DJ_PLUGIN(.types = types, .stamps = stamps, .formats = formats);
