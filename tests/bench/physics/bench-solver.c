/* Dejeweled against itself: a small level, growth with size, and plugins from outside. */
#include <malloc.h>

#include "dejeweled.h"

enum { REPEATS = 3, SEEDS = 20 };

typedef struct {
    double ms;    /* A frame, in the fastest of the repeats. */
    double bytes; /* That the world holds at the end, beyond its level. */
} Cost;

static double bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();

    return (double)(info.uordblks + info.hblkhd);
}

static Cost measure_level(const DjLevel *level, int frames, int repeats)
{
    Cost cost = {INFINITY, 0};

    for (int i = 0; i < repeats; i++) {
        double before = bytes_in_use();
        g_autoptr(DjWorld) world = world_new(level);

        cost.ms = fmin(cost.ms, world_run(world, frames) / frames);
        cost.bytes = bytes_in_use() - before;
    }
    return cost;
}

/* Frees the scene. */
static Cost measure(Scene *scene, const DjRegistry *registry, const char *rod_type, int frames)
{
    g_autoptr(DjLevel) level = scene_level(scene, registry, rod_type);

    scene_free(scene);
    return measure_level(level, frames, REPEATS);
}

static void report_contraption(const DjRegistry *registry)
{
    g_autoptr(DjLevel) level = scene_contraption(registry, dj_vec(0, 0));
    double ms = measure_level(level, 20 * DJ_FRAME_RATE, REPEATS).ms;

    g_print("contraption of 200 particles, awake  %7.4f ms/frame  %5.0fx real time\n", ms,
            1e3 * DJ_FRAME_TIME / ms);
}

static void report_growth(const char *name, Cost small, Cost large, int n_particles)
{
    g_print("%-5s 1,000 to 10,000 particles      %7.4f ms/frame  %5.1fx time  %4.1fx memory  %4.0f "
            "bytes a particle\n",
            name, large.ms, large.ms / small.ms, large.bytes / small.bytes,
            large.bytes / n_particles);
}

static void report_plugins(const DjRegistry *registry, Cost bundled)
{
    static const char *const rods[][2] = {
        {"outside.rod", "a copy of the rod"},
        {"outside.gradients", "C and gradients"},
        {"outside.value", "C alone"},
    };

    for (int i = 0; i < DJ_COUNT(rods); i++) {
        double ms = measure(scene_net(100, 100), registry, rods[i][0], 120).ms;

        g_print("net of outside rods: %-17s%6.4f ms/frame  %5.2fx the bundled rod\n", rods[i][1],
                ms, ms / bundled.ms);
    }
}

static void report_crossings(const DjRegistry *registry)
{
    int crossed = 0;

    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Scene) scene = scene_ragdolls(20, 10, seed);
        g_autoptr(DjLevel) level = scene_level(scene, registry, "rod");
        g_autoptr(DjWorld) world = world_new(level);
        g_autoptr(ScenePose) pose = scene_pose_new(scene);

        for (int looks = 0; looks < 36; looks++) {
            world_run(world, 10);
            scene_pose_read(scene, world, pose);
            crossed += scene_overlap(scene, pose).crossed;
        }
    }
    g_print("ragdolls in %d seeds                 %d crossed limbs\n", SEEDS, crossed);
}

int main(void)
{
    g_setenv("DEJEWELED_PLUGIN_PATH", OUTSIDE_FOLDER, TRUE);

    g_autoptr(DjRegistry) registry = dj_registry_new();

    report_contraption(registry);

    /* The scenes grow sideways, so that each particle bears the same load. */
    Cost net = measure(scene_net(100, 100), registry, "rod", 120);

    report_plugins(registry, net);
    report_growth("net", measure(scene_net(10, 100), registry, "rod", 120), net, 10000);
    report_growth("pile", measure(scene_pile(50, 20), registry, "rod", 240),
                  measure(scene_pile(500, 20), registry, "rod", 240), 10000);

    g_autoptr(Scene) pile = scene_pile(100, 100);
    g_autoptr(DjLevel) level = scene_level(pile, registry, "rod");

    g_print("pile of 100 by 100                   %.0f bytes a particle\n",
            measure_level(level, 360, 1).bytes / pile->n_points);
    report_crossings(registry);
    return 0;
}
