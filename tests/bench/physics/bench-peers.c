/* The scenes, in Dejeweled at its default settings and in other engines. */
#include "arguments.h"
#include "runs.h"

/* An error counts as equal to ours up to this many times it. */
#define NEAR 1.25

enum { DEJEWELED = N_PEERS };

static const struct {
    const char *option, *name;
    const Engine *particles;
    const BodyEngine *bodies;
} engines[] = {
#ifdef HAVE_BOX2D3
    [BOX2D3] = {"box2d3", "Box2D 3", &box2d3_engine, &box2d3_bodies},
#else
    [BOX2D3] = {"box2d3", "Box2D 3"},
#endif
    [BOX2D2] = {"box2d2", "Box2D 2.4", &box2d2_engine},
    [CHIPMUNK] = {"chipmunk", "Chipmunk", &chipmunk_engine},
    [DEJEWELED] = {"dejeweled", "Dejeweled"},
};

/* For Box2D 3, roughly from the cheapest up. More steps find contacts sooner, and more substeps
 * make them stiffer. */
static const char ladder[] = "1x4,1x8,2x4,1x16,2x8,4x4,1x32,2x16,4x8,8x4,1x64,4x16,8x8,16x4,1x128";

static struct {
    char **engines;
    char *efforts;
    gboolean search;
    int frames;
} asked;

static bool is_wanted(int engine)
{
    return !asked.engines ||
           g_strv_contains((const char *const *)asked.engines, engines[engine].option);
}

/* STEPSxITERATIONS, then @HERTZ if it is not the stiffest. */
static Effort parse_effort(const char *text, Effort effort)
{
    char *rest;

    effort.steps = (int)g_ascii_strtoll(text, &rest, 10);
    effort.iterations = *rest == 'x' ? (int)g_ascii_strtoll(rest + 1, &rest, 10) : 0;
    effort.hertz = *rest == '@' ? g_ascii_strtod(rest + 1, &rest) : 0;
    if (*rest || effort.steps < 1 || effort.iterations < 1 || !(effort.hertz >= 0))
        refuse("Not an effort", text);
    return effort;
}

static Result run(const Trial *trial, int engine, Effort effort)
{
    int frames = asked.frames > 0 ? asked.frames : trial->frames;

    if (trial->bodies) {
        g_autoptr(BodyScene) scene = trial->bodies();

        return run_bodies(scene, frames, engines[engine].bodies, effort);
    }

    g_autoptr(Scene) scene = trial->particles();

    return run_particles(scene, frames, engines[engine].particles, effort);
}

static bool is_as_good(Result theirs, Result ours)
{
    return ours.ms > 0 && theirs.errors[0] <= NEAR * ours.errors[0] &&
           theirs.errors[1] <= NEAR * ours.errors[1];
}

/* `ours` is all zero if Dejeweled has not been run. */
static Result report(const Trial *trial, int engine, Effort effort, Result ours)
{
    Result result = run(trial, engine, effort);
    g_autofree char *stiffness = effort.as_shipped  ? g_strdup("default")
                                 : effort.hertz > 0 ? g_strdup_printf("%g Hz", effort.hertz)
                                                    : g_strdup("");
    g_autofree char *ratio =
        ours.ms > 0 ? g_strdup_printf("%.2fx", result.ms / ours.ms) : g_strdup("");

    g_print("%-10s %-9s %3d x %-3d %-7s %9.4f %7s  %s%s\n", trial->name, engines[engine].name,
            effort.steps, effort.iterations, stiffness, result.ms, ratio, result.text,
            is_as_good(result, ours) ? " (as good)" : "");
    return result;
}

/* Bisects down towards half the iterations of `good`, to within a tenth of the least that do. */
static void trim(const Trial *trial, int peer, Effort good, Result ours)
{
    for (int few = good.iterations / 2; good.iterations - few > MAX(1, few / 10);) {
        Effort between = good;

        between.iterations = (few + good.iterations) / 2;
        if (is_as_good(report(trial, peer, between, ours), ours))
            good = between;
        else
            few = between.iterations;
    }
    g_print("%-10s %s is as good from %d x %d\n", trial->name, engines[peer].name, good.steps,
            good.iterations);
}

static void report_peer(const Trial *trial, int peer, Result ours)
{
    const char *list = asked.efforts ?: asked.search ? ladder : NULL;

    if (!list) {
        report(trial, peer, trial->efforts[peer], ours);
        if (trial->bodies)
            report(trial, peer, (Effort){1, 4, .as_shipped = true}, ours);
        return;
    }

    g_auto(GStrv) efforts = g_strsplit(list, ",", -1);

    for (char **each = efforts; *each; each++) {
        Effort effort = parse_effort(*each, trial->efforts[peer]);

        if (is_as_good(report(trial, peer, effort, ours), ours) && asked.search) {
            trim(trial, peer, effort, ours);
            return;
        }
    }
}

static void report_trial(const Trial *trial)
{
    Result ours = {0};

    if (is_wanted(DEJEWELED) || asked.search)
        ours = report(trial, DEJEWELED, (Effort){1, 32}, ours);
    for (int peer = 0; peer < N_PEERS; peer++) {
        bool can_run =
            trial->bodies ? engines[peer].bodies != NULL : engines[peer].particles != NULL;

        if (can_run && (asked.search && !asked.engines ? peer == BOX2D3 : is_wanted(peer)))
            report_peer(trial, peer, ours);
    }
}

int main(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"engine", 'e', 0, G_OPTION_ARG_STRING_ARRAY, &asked.engines,
         "Run only dejeweled, box2d3, box2d2 or chipmunk. May be repeated", "NAME"},
        {"efforts", 0, 0, G_OPTION_ARG_STRING, &asked.efforts,
         "Run the peers at each of these, such as 1x8,2x4@60: steps in a frame, iterations in a "
         "step, and Box2D 3's stiffness in hertz if it is not the greatest",
         "LIST"},
        {"search", 0, 0, G_OPTION_ARG_NONE, &asked.search,
         "Raise Box2D 3's effort until its error is near Dejeweled's", NULL},
        {"frames", 0, 0, G_OPTION_ARG_INT, &asked.frames, "Run this many frames", "N"},
        {NULL},
    };

    parse_arguments(&argc, &argv, TRIAL_NAMES, entries);
    for (char **name = asked.engines; name && *name; name++) {
        int found = 0;

        while (found < DJ_COUNT(engines) && !g_str_equal(*name, engines[found].option))
            found++;
        if (found == DJ_COUNT(engines))
            refuse("Unknown engine", *name);
    }
    if (!engines[BOX2D3].particles)
        g_print("Box2D 3 is left out: the build option box2d3 names no installed copy.\n");
    g_print("scene      engine     effort            ms/frame   ratio  error\n");
    for (const Trial *trial = trials; trial->name; trial++) {
        if (is_asked_for(argv, trial->name))
            report_trial(trial);
    }
    return 0;
}
