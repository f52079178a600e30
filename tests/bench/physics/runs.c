#include "runs.h"

#include "dejeweled.h"

static bool is_in_last_second(int frame, int frames)
{
    return frame >= frames - DJ_FRAME_RATE;
}

static void describe_particles(Result *result, const Scene *scene, SceneStretch stretch,
                               SceneOverlap overlap)
{
    if (scene->box_width == 0) {
        result->errors[0] = stretch.worst;
        g_snprintf(result->text, sizeof result->text, "worst stretch %.3g%%", 100 * stretch.worst);
    } else if (scene->n_rods == 0) {
        result->errors[0] = overlap.worst;
        g_snprintf(result->text, sizeof result->text, "overlap %.2g mm", 1e3 * overlap.worst);
    } else {
        result->errors[0] = overlap.crossed ? INFINITY : overlap.worst;
        result->errors[1] = stretch.mean;
        g_snprintf(result->text, sizeof result->text,
                   "worst stretch %.3g%%, mean %.2g%%, %d crossed, overlap %.2g mm",
                   100 * stretch.worst, 100 * stretch.mean, overlap.crossed, 1e3 * overlap.worst);
    }
}

Result run_particles(const Scene *scene, int frames, const Engine *engine, Effort effort)
{
    g_autoptr(DjLevel) level = engine ? NULL : scene_level(scene, bench_registry(), "rod");
    g_autoptr(DjWorld) ours = engine ? NULL : world_new(level);
    g_autofree LimbBody *limbs = limb_bodies_new(scene);
    g_autoptr(ScenePose) pose = scene_pose_new(scene);
    void *theirs = engine ? engine->build(scene, limbs, effort) : NULL;
    SceneStretch stretch = {0, 0};
    SceneOverlap overlap = {0, 0};
    Result result = {0};

    for (int frame = 0; frame < frames; frame++) {
        if (engine) {
            double start = bench_cpu_ms();

            engine->step(theirs);
            result.ms += (bench_cpu_ms() - start) / frames;
            engine_read(engine, theirs, scene, limbs, pose);
        } else {
            result.ms += world_run(ours, 1) / frames;
            scene_pose_read(scene, ours, pose);
        }

        SceneStretch now = scene_stretch(scene, pose);

        stretch = (SceneStretch){fmax(stretch.worst, now.worst), stretch.mean + now.mean / frames};
        if (scene->box_width > 0 && is_in_last_second(frame, frames)) {
            SceneOverlap last = scene_overlap(scene, pose);

            overlap = (SceneOverlap){fmax(overlap.worst, last.worst), last.crossed};
        }
    }
    if (engine)
        engine->free(theirs);
    describe_particles(&result, scene, stretch, overlap);
    return result;
}

/* A scene is judged by its hinges if nothing in it collides, and by its last shape's move if
 * nothing in it is driven. */
static void describe_bodies(Result *result, const BodyScene *scene, const BodyPose *poses,
                            double gap, double overlap)
{
    guint last = scene->shapes->len - 1;

    if (BODY_SHAPE(scene, last)->ghost) {
        result->errors[0] = gap;
        g_snprintf(result->text, sizeof result->text, "worst gap %.3g mm", 1e3 * gap);
    } else if (scene->hinges->len == 0) {
        result->errors[0] = overlap;
        result->errors[1] = dj_vec_distance(poses[last].at, BODY_SHAPE(scene, last)->at);
        g_snprintf(result->text, sizeof result->text, "overlap %.3g mm, top moved %.4g mm",
                   1e3 * overlap, 1e3 * result->errors[1]);
    } else {
        int escapes = body_scene_escapes(scene, poses);

        result->errors[0] = escapes ? INFINITY : overlap;
        g_snprintf(result->text, sizeof result->text, "overlap %.3g mm, %d escaped", 1e3 * overlap,
                   escapes);
    }
}

Result run_bodies(const BodyScene *scene, int frames, const BodyEngine *engine, Effort effort)
{
    const BodyEngine *runner = engine ?: &dejeweled_bodies;
    g_autofree BodyPose *poses = g_new0(BodyPose, scene->shapes->len);
    void *world = runner->build(scene, effort);
    Result result = {0};
    double gap = 0;
    double overlap = 0;

    runner->read(world, poses);
    g_assert_cmpfloat(body_scene_overlap(scene, poses), <, 1e-4);
    for (int frame = 0; frame < frames; frame++) {
        double start = bench_cpu_ms();

        runner->step(world);
        result.ms += (bench_cpu_ms() - start) / frames;
        runner->read(world, poses);
        gap = fmax(gap, body_scene_hinge_gap(scene, poses));
        if (is_in_last_second(frame, frames))
            overlap = fmax(overlap, body_scene_overlap(scene, poses));
    }
    runner->free(world);
    describe_bodies(&result, scene, poses, gap, overlap);
    return result;
}
