#include "dejeweled.h"
#include "engine.h"

const DjRegistry *bench_registry(void)
{
    static DjRegistry *registry;

    return registry ?: (registry = dj_registry_new());
}

typedef struct {
    const BodyScene *scene;
    DjWorld *world;
} World;

static void *build(const BodyScene *scene, Effort unused)
{
    g_autoptr(DjLevel) level = body_scene_level(scene, bench_registry());
    World *world = g_new(World, 1);

    *world = (World){scene, world_new(level)};
    return world;
}

static void step(void *world)
{
    world_run(((World *)world)->world, 1);
}

static void read_poses(void *data, BodyPose *poses)
{
    const World *world = data;

    body_scene_read(world->scene, world->world, poses);
}

static void destroy(void *world)
{
    dj_world_free(((World *)world)->world);
    g_free(world);
}

const BodyEngine dejeweled_bodies = {"Dejeweled", build, step, read_poses, destroy};
