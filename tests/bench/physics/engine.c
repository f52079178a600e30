#include "engine.h"

LimbBody *limb_bodies_new(const Scene *scene)
{
    if (scene->n_rods == 0 || scene->box_width == 0)
        return NULL;

    LimbBody *limbs = g_new0(LimbBody, scene->n_rods);
    g_autofree int *counts = g_new0(int, scene->n_points);
    g_autofree int *firsts = g_new0(int, scene->n_points);

    for (int i = 0; i < 2 * scene->n_rods; i++) {
        int point = scene->rods[i / 2].ends[i % 2];

        if (counts[point]++ == 0)
            firsts[point] = i / 2;
    }
    for (int i = 0; i < scene->n_rods; i++) {
        const int *ends = scene->rods[i].ends;
        const ScenePoint *a = &scene->points[ends[0]];
        const ScenePoint *b = &scene->points[ends[1]];
        double first = a->mass / counts[ends[0]];
        double second = b->mass / counts[ends[1]];
        double length = scene->rods[i].length;
        DjVec centre = dj_vec_lerp(a->at, b->at, second / (first + second));

        limbs[i] = (LimbBody){
            centre,         {dj_vec_sub(a->at, centre), dj_vec_sub(b->at, centre)},
            first + second, first * second / (first + second) * length * length,
            a->family,      {firsts[ends[0]], firsts[ends[1]]},
        };
    }
    return limbs;
}

void engine_read(const Engine *engine, void *world, const Scene *scene, const LimbBody *limbs,
                 ScenePose *pose)
{
    if (!limbs) {
        for (int i = 0; i < scene->n_points; i++)
            pose->points[i] = engine->locate(world, i, dj_vec(0, 0));
        scene_pose_join(scene, pose);
        return;
    }
    for (int i = 0; i < scene->n_rods; i++) {
        for (int end = 0; end < 2; end++) {
            pose->ends[i][end] = engine->locate(world, i, limbs[i].ends[end]);
            if (limbs[i].hinged_to[end] == i)
                pose->points[scene->rods[i].ends[end]] = pose->ends[i][end];
        }
    }
}

DjVec wall_end(const Scene *scene, int wall, int end)
{
    DjVec along = dj_vec_unit(dj_vec_sub(scene_corner(scene, wall + 1), scene_corner(scene, wall)));

    return dj_vec_add_scaled(scene_corner(scene, wall + end), dj_vec_left(along), -WALL_RADIUS);
}
