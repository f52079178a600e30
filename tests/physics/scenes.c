#include "scenes.h"

#include <dejeweled/trig.h>

#include "doll.h"

#define LINK 0.1
#define PILE_PITCH 0.11
#define DOLL_PITCH 1.5

static Scene *scene_new(int most_points, double box_width)
{
    Scene *scene = g_new0(Scene, 1);

    scene->points = g_new(ScenePoint, most_points);
    scene->rods = g_new(SceneRod, 2 * (gsize)most_points);
    scene->box_width = box_width;
    return scene;
}

void scene_free(Scene *scene)
{
    g_free(scene->points);
    g_free(scene->rods);
    g_free(scene);
}

static int add_point(Scene *scene, ScenePoint point)
{
    scene->points[scene->n_points] = point;
    return scene->n_points++;
}

static void add_rod(Scene *scene, int first, int second)
{
    scene->rods[scene->n_rods++] = (SceneRod){
        {first, second}, dj_vec_distance(scene->points[first].at, scene->points[second].at)};
}

Scene *scene_net(int columns, int rows)
{
    Scene *scene = scene_new(columns * rows, 0);
    g_autoptr(GRand) jitter = g_rand_new_with_seed(1);

    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            DjVec velocity = dj_vec(row ? g_rand_double_range(jitter, 0.9, 1.1) : 0, 0);
            int point =
                add_point(scene, (ScenePoint){{column * LINK, -row * LINK}, velocity, row > 0});

            if (row > 0)
                add_rod(scene, point - columns, point);
            if (row > 0 && column > 0)
                add_rod(scene, point - 1, point);
        }
    }
    return scene;
}

Scene *scene_chain(int links, double load)
{
    Scene *scene = scene_new(links + 1, 0);

    add_point(scene, (ScenePoint){0});
    for (int i = 1; i <= links; i++)
        add_rod(scene, i - 1,
                add_point(scene, (ScenePoint){{i * LINK, 0}, .mass = i < links ? 1 : load}));
    return scene;
}

Scene *scene_pile(int columns, int rows)
{
    Scene *scene = scene_new(columns * rows, columns * PILE_PITCH + 0.2);
    g_autoptr(GRand) jitter = g_rand_new_with_seed(1);

    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            double x = 0.13 + column * PILE_PITCH + (row % 2) * SCENE_RADIUS +
                       g_rand_double_range(jitter, -1e-3, 1e-3);

            add_point(scene, (ScenePoint){{x, 0.06 + row * PILE_PITCH}, .mass = 1});
        }
    }
    return scene;
}

Scene *scene_ragdolls(int columns, int rows, guint32 seed)
{
    Scene *scene = scene_new(columns * rows * DOLL_JOINTS, columns * DOLL_PITCH);
    g_autoptr(GRand) jitter = g_rand_new_with_seed(seed);

    for (int doll = 0; doll < columns * rows; doll++) {
        int row = doll / columns;
        DjVec hips = dj_vec((doll % columns + 0.5) * DOLL_PITCH, 1.2 + 2 * row);
        double tilt = g_rand_double_range(jitter, -0.2, 0.2);
        int first = scene->n_points;

        for (int i = 0; i < DOLL_JOINTS; i++) {
            add_point(scene, (ScenePoint){dj_vec_add(hips, dj_vec_turn(doll_joints[i].at, tilt)),
                                          .mass = 1, .family = doll + 1});
            if (i > 0)
                add_rod(scene, first + doll_joints[i].parent, first + i);
        }
    }
    return scene;
}

DjVec scene_corner(const Scene *scene, int index)
{
    return dj_vec(index < 2 ? 0 : scene->box_width, index % 3 ? 0 : SCENE_WALL_HEIGHT);
}

DjLevel *scene_empty_level(const DjRegistry *registry)
{
    static const char xml[] = "<level version='1'><physics sleep='false'/></level>";
    g_autoptr(GBytes) bytes = g_bytes_new_static(xml, sizeof xml - 1);

    return dj_level_parse(registry, bytes, "scene", NULL);
}

static const char *add_particle(DjLevel *level, const ScenePoint *point, bool solid)
{
    if (point->family)
        return dj_level_add_particle(level, point->at, "family=doll%d", point->family);
    if (solid)
        return dj_level_add_particle(level, point->at, NULL);
    if (point->mass == 0)
        return dj_level_add_particle(level, point->at, "solid=false;fixed=true");
    return dj_level_add_particle(level, point->at, "solid=false;mass=%g;velocity=%.17g %.17g",
                                 point->mass, point->velocity.x, point->velocity.y);
}

static void add_box(const Scene *scene, DjLevel *level)
{
    const char *corners[4];

    for (int i = 0; i < 4; i++) {
        corners[i] = dj_level_add_particle(level, scene_corner(scene, i), "fixed=true");
        if (i > 0)
            dj_level_add_part(level, "wall", DJ_ON(corners[i - 1], corners[i]), NULL);
    }
}

DjLevel *scene_level(const Scene *scene, const DjRegistry *registry, const char *rod_type)
{
    DjLevel *level = scene_empty_level(registry);
    g_autofree const char **ids = g_new(const char *, scene->n_points);
    bool solid = scene->box_width > 0;

    for (int i = 0; i < scene->n_points; i++)
        ids[i] = add_particle(level, &scene->points[i], solid);
    for (const SceneRod *rod = scene->rods; rod < scene->rods + scene->n_rods; rod++) {
        const char *const *on = DJ_ON(ids[rod->ends[0]], ids[rod->ends[1]]);

        if (solid)
            dj_level_add_part(level, rod_type, on, "solid=true;family=doll%d",
                              scene->points[rod->ends[0]].family);
        else
            dj_level_add_part(level, rod_type, on, NULL);
    }
    if (solid)
        add_box(scene, level);
    return level;
}
