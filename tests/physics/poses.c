/* Measuring a scene's errors. */
#include <dejeweled/world.h>
#include <stdlib.h>

#include "scenes.h"

/* A disc is a limb of no length. */
typedef struct {
    DjVec ends[2];
    DjBox box;
    int family;
} Limb;

ScenePose *scene_pose_new(const Scene *scene)
{
    ScenePose *pose = g_new(ScenePose, 1);

    pose->points = g_new0(DjVec, scene->n_points);
    pose->ends = g_malloc0_n(scene->n_rods, sizeof *pose->ends);
    return pose;
}

void scene_pose_free(ScenePose *pose)
{
    g_free(pose->points);
    g_free(pose->ends);
    g_free(pose);
}

void scene_pose_join(const Scene *scene, ScenePose *pose)
{
    for (int i = 0; i < 2 * scene->n_rods; i++)
        pose->ends[i / 2][i % 2] = pose->points[scene->rods[i / 2].ends[i % 2]];
}

void scene_pose_read(const Scene *scene, DjWorld *world, ScenePose *pose)
{
    for (int i = 0; i < scene->n_points; i++)
        pose->points[i] = dj_actor_position(dj_world_actor(world, DJ_FIRST_SLOT + i), 0);
    scene_pose_join(scene, pose);
}

SceneStretch scene_stretch(const Scene *scene, const ScenePose *pose)
{
    SceneStretch stretch = {0, 0};

    for (int i = 0; i < scene->n_rods; i++) {
        const SceneRod *rod = &scene->rods[i];
        double error = fabs(dj_vec_distance(pose->ends[i][0], pose->ends[i][1]) - rod->length);

        for (int end = 0; end < 2; end++)
            error += dj_vec_distance(pose->ends[i][end], pose->points[rod->ends[end]]);
        stretch.worst = isnan(error) ? INFINITY : fmax(stretch.worst, error / rod->length);
        stretch.mean += error / rod->length / scene->n_rods;
    }
    return stretch;
}

static bool straddles(const Limb *limb, const Limb *other)
{
    DjVec edge = dj_vec_sub(other->ends[1], other->ends[0]);

    return dj_vec_cross(edge, dj_vec_sub(limb->ends[0], other->ends[0])) *
               dj_vec_cross(edge, dj_vec_sub(limb->ends[1], other->ends[0])) <
           0;
}

static void add_overlap(SceneOverlap *overlap, const Limb *a, const Limb *b)
{
    if ((a->family && a->family == b->family) || !dj_box_overlaps(a->box, b->box))
        return;
    overlap->crossed += straddles(a, b) && straddles(b, a);
    for (int i = 0; i < 4; i++) {
        DjVec end = (i < 2 ? a : b)->ends[i % 2];
        const DjVec *other = (i < 2 ? b : a)->ends;
        double distance = dj_vec_distance(end, dj_segment_nearest(other[0], other[1], end));

        overlap->worst = fmax(overlap->worst, 2 * SCENE_RADIUS - distance);
    }
}

static int compare_limbs(const void *first, const void *second)
{
    double a = ((const Limb *)first)->box.min.x;
    double b = ((const Limb *)second)->box.min.x;

    return (a > b) - (a < b);
}

SceneOverlap scene_overlap(const Scene *scene, const ScenePose *pose)
{
    int count = scene->n_rods ? scene->n_rods : scene->n_points;
    g_autofree Limb *limbs = g_new(Limb, count);
    SceneOverlap overlap = {0, 0};

    for (int i = 0; i < count; i++) {
        DjVec a = scene->n_rods ? pose->ends[i][0] : pose->points[i];
        DjVec b = scene->n_rods ? pose->ends[i][1] : a;
        DjBox box = dj_box_grow(dj_box(a, b), SCENE_RADIUS);

        limbs[i] =
            (Limb){{a, b}, box, scene->n_rods ? scene->points[scene->rods[i].ends[0]].family : 0};
        overlap.worst =
            fmax(fmax(overlap.worst, box.max.x - scene->box_width), -fmin(box.min.x, box.min.y));
    }
    qsort(limbs, count, sizeof *limbs, compare_limbs);
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count && limbs[j].box.min.x <= limbs[i].box.max.x; j++)
            add_overlap(&overlap, &limbs[i], &limbs[j]);
    }
    return overlap;
}
