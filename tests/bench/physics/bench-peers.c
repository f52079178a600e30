/* The four scenes, in Dejeweled at its default settings and in other engines. */
#include "dejeweled.h"
#include "engine.h"

enum { N_PEERS = 3 };

typedef struct {
    const char *name;
    Scene *(*make)(void);
    int frames;
    /* For each peer: as much as leaves its error near Dejeweled's or above it. The options try
     * other amounts. */
    Effort efforts[N_PEERS];
} Trial;

typedef struct {
    double ms; /* A frame. */
    SceneStretch stretch;
    SceneOverlap overlap; /* In the last second. */
} Result;

static const Engine *const peers[N_PEERS] = {
#ifdef HAVE_BOX2D3
    &box2d3_engine,
#else
    NULL,
#endif
    &box2d2_engine,
    &chipmunk_engine,
};

static Scene *make_net(void)
{
    return scene_net(100, 100);
}

static Scene *make_chain(void)
{
    return scene_chain(100, 100);
}

static Scene *make_pile(void)
{
    return scene_pile(100, 100);
}

static Scene *make_ragdolls(void)
{
    return scene_ragdolls(20, 10, 1);
}

static const Trial trials[] = {
    /* Correcting positions hard sets the net shaking. */
    {"net",
     make_net,
     180,
     {{1, 16}, {4, 8, .position_iterations = 1}, {8, 8, .joint_correction = 0.1}}},
    {"chain", make_chain, 600, {{1, 128}, {64, 4}, {64, 4}}},
    {"pile", make_pile, 360, {{1, 32}, {3, 8}, {4, 8}}},
    {"ragdolls", make_ragdolls, 360, {{4, 4}, {2, 8}, {6, 8}}},
};

static void add_frame(Result *result, const Trial *trial, int frame, const Scene *scene,
                      const ScenePose *pose)
{
    SceneStretch stretch = scene_stretch(scene, pose);

    result->stretch.worst = fmax(result->stretch.worst, stretch.worst);
    result->stretch.mean += stretch.mean / trial->frames;
    if (scene->box_width > 0 && frame >= trial->frames - DJ_FRAME_RATE) {
        SceneOverlap overlap = scene_overlap(scene, pose);

        result->overlap.worst = fmax(result->overlap.worst, overlap.worst);
        result->overlap.crossed = overlap.crossed;
    }
}

static Result run_dejeweled(const Trial *trial, const Scene *scene, const DjRegistry *registry)
{
    g_autoptr(DjLevel) level = scene_level(scene, registry, "rod");
    g_autoptr(DjWorld) world = world_new(level);
    g_autoptr(ScenePose) pose = scene_pose_new(scene);
    Result result = {0};

    for (int frame = 0; frame < trial->frames; frame++) {
        result.ms += world_run(world, 1) / trial->frames;
        scene_pose_read(scene, world, pose);
        add_frame(&result, trial, frame, scene, pose);
    }
    return result;
}

static Result run_peer(const Trial *trial, const Scene *scene, const Engine *engine, Effort effort)
{
    g_autofree LimbBody *limbs = limb_bodies_new(scene);
    g_autoptr(ScenePose) pose = scene_pose_new(scene);
    void *world = engine->build(scene, limbs, effort);
    Result result = {0};

    for (int frame = 0; frame < trial->frames; frame++) {
        double start = bench_cpu_ms();

        engine->step(world);
        result.ms += (bench_cpu_ms() - start) / trial->frames;
        engine_read(engine, world, scene, limbs, pose);
        add_frame(&result, trial, frame, scene, pose);
    }
    engine->free(world);
    return result;
}

static void print_row(const Trial *trial, const Scene *scene, const char *engine, Effort effort,
                      Result result, Result ours)
{
    g_print("%-9s %-10s %3d x %-3d %9.4f %6.1fx ", trial->name, engine, effort.steps,
            effort.iterations, result.ms, result.ms / ours.ms);
    if (scene->n_rods > 0)
        g_print(" worst stretch %.3g%%", 100 * result.stretch.worst);
    if (scene->n_rods > 0 && scene->box_width > 0)
        g_print(", mean %.2g%%, %d crossed,", 100 * result.stretch.mean, result.overlap.crossed);
    if (scene->box_width > 0)
        g_print(" overlap %.2g mm", 1e3 * result.overlap.worst);
    g_print("\n");
}

static void run_trial(const Trial *trial, const DjRegistry *registry, const char *only,
                      Effort forced)
{
    g_autoptr(Scene) scene = trial->make();
    Result ours = run_dejeweled(trial, scene, registry);

    print_row(trial, scene, "Dejeweled", (Effort){1, 32}, ours, ours);
    for (int i = 0; i < N_PEERS; i++) {
        Effort effort = trial->efforts[i];

        if (forced.steps > 0)
            effort.steps = forced.steps;
        if (forced.iterations > 0)
            effort.iterations = forced.iterations;
        if (peers[i] && (!only || g_str_equal(only, peers[i]->name)))
            print_row(trial, scene, peers[i]->name, effort,
                      run_peer(trial, scene, peers[i], effort), ours);
    }
}

int main(int argc, char **argv)
{
    g_autofree char *only = NULL;
    Effort forced = {0, 0};
    const GOptionEntry entries[] = {
        {"peer", 0, 0, G_OPTION_ARG_STRING, &only, "Run only the peer of this name", "NAME"},
        {"steps", 0, 0, G_OPTION_ARG_INT, &forced.steps, "The peers' steps in a frame", "N"},
        {"iterations", 0, 0, G_OPTION_ARG_INT, &forced.iterations,
         "The peers' iterations in a step", "N"},
        {NULL},
    };
    g_autoptr(GOptionContext) options = g_option_context_new("[net] [chain] [pile] [ragdolls]");
    g_autoptr(GError) error = NULL;

    g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, &argc, &argv, &error)) {
        g_printerr("%s\n", error->message);
        return 2;
    }

    g_autoptr(DjRegistry) registry = dj_registry_new();

    if (!peers[0])
        g_print("Box2D 3 is left out: the build option box2d3 names no installed copy.\n");
    g_print("scene     engine     steps      ms/frame   ratio  error\n");
    for (int i = 0; i < DJ_COUNT(trials); i++) {
        if (argc == 1 || g_strv_contains((const char *const *)argv + 1, trials[i].name))
            run_trial(&trials[i], registry, only, forced);
    }
    return 0;
}
