/* Dejeweled against itself: a small level, growth with size, and plugins from outside. */
#include <malloc.h>

#include "arguments.h"
#include "dejeweled.h"

enum { SEEDS = 20 };

static int repeats = 3;

typedef struct {
    double ms;    /* A frame, in the fastest of the repeats. */
    double bytes; /* That the world holds at the end, beyond its level. */
} Cost;

static double bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();

    return (double)(info.uordblks + info.hblkhd);
}

static Cost measure_level(const DjLevel *level, int frames, int runs)
{
    Cost cost = {INFINITY, 0};

    for (int i = 0; i < runs; i++) {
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
    return measure_level(level, frames, repeats);
}

static void report_level(const char *name, DjLevel *taken)
{
    g_autoptr(DjLevel) level = taken;
    double ms = measure_level(level, 20 * DJ_FRAME_RATE, repeats).ms;

    g_print("%-36s %7.4f ms/frame  %5.0fx real time\n", name, ms, 1e3 * DJ_FRAME_TIME / ms);
}

/* The stamp's ragdolls, with their muscles and the stops at their joints, are thrown together in a
 * box. Every other one is limp. */
static DjLevel *ragdoll_level(const DjRegistry *registry, int count)
{
    const DjStamp *stamp = dj_registry_find_stamp(registry, "ragdoll");
    DjLevel *level = scene_empty_level(registry);
    const char *previous = NULL;

    for (int i = 0; i < count; i++) {
        g_autoptr(DjLevel) doll = dj_level_new(registry);
        DjPart *options = dj_part_new_options(stamp->properties, stamp->n_properties);
        int row = i / 4;
        DjVec place = {1.5 * (i % 4) - 2.25, 1.5 + 2.2 * row};

        dj_part_set_flag(options, "limp", i % 2);
        stamp->make(doll, options);
        dj_part_unref(options);
        for (int slot = DJ_FIRST_SLOT; slot < dj_level_n_slots(doll); slot++) {
            if (!dj_part_is_particle(dj_level_get(doll, slot)))
                continue;

            DjPart *particle = dj_part_copy(dj_level_get(doll, slot));

            dj_part_set_vector(particle, "at", dj_vec_add(dj_part_vector(particle, "at"), place));
            dj_part_set_vector(particle, "velocity", dj_vec(-place.x, 0));
            dj_level_put(doll, slot, particle);
        }
        dj_level_paste(level, doll);
    }
    for (int i = 0; i < 4; i++) {
        const char *corner =
            dj_level_add_particle(level, dj_vec(i < 2 ? -4 : 4, i % 3 ? 0 : 10), "fixed=true");

        if (previous)
            dj_level_add_part(level, "wall", DJ_ON(previous, corner), NULL);
        previous = corner;
    }
    return level;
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

static void report_sizes(const DjRegistry *registry)
{
    /* The scenes grow sideways, so that each particle bears the same load. */
    report_growth("net", measure(scene_net(10, 100), registry, "rod", 120),
                  measure(scene_net(100, 100), registry, "rod", 120), 10000);
    report_growth("pile", measure(scene_pile(50, 20), registry, "rod", 240),
                  measure(scene_pile(500, 20), registry, "rod", 240), 10000);

    g_autoptr(Scene) pile = scene_pile(100, 100);
    g_autoptr(DjLevel) level = scene_level(pile, registry, "rod");

    g_print("pile of 100 by 100                   %.0f bytes a particle\n",
            measure_level(level, 360, 1).bytes / pile->n_points);
}

int main(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"repeats", 0, 0, G_OPTION_ARG_INT, &repeats, "Take the best of this many runs", "N"},
        {NULL},
    };

    parse_arguments(&argc, &argv, "contraption ragdoll-level plugins growth crossings", entries);
    g_setenv("DEJEWELED_PLUGIN_PATH", OUTSIDE_FOLDER, TRUE);

    const DjRegistry *registry = bench_registry();

    if (is_asked_for(argv, "contraption"))
        report_level("contraption of 200 particles, awake",
                     scene_contraption(registry, dj_vec(0, 0)));
    if (is_asked_for(argv, "ragdoll-level")) {
        report_level("level of 1 ragdoll, awake", ragdoll_level(registry, 1));
        report_level("level of 8 ragdolls, awake", ragdoll_level(registry, 8));
    }
    if (is_asked_for(argv, "plugins"))
        report_plugins(registry, measure(scene_net(100, 100), registry, "rod", 120));
    if (is_asked_for(argv, "growth"))
        report_sizes(registry);
    if (is_asked_for(argv, "crossings"))
        report_crossings(registry);
    return 0;
}
