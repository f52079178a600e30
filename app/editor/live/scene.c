#include "editor/live/scene.h"

#include "editor/live/drawing.h"
#include "paint/editing.h"

#define GHOST_COLOR 0x7b879438U
/* Below this, painting at once is cheap, and shows the picture a frame sooner. */
#define FEWEST_PARTS_FOR_THREAD 1000

typedef struct {
    DjScene scene;
    DjCamera camera;
    cairo_surface_t *surface;
} Job;

struct DjScenePainter {
    DjRenderer *renderer; /* The job's, while there is one. */
    GThreadPool *thread;  /* NULL until it is needed. */
    GAsyncQueue *done;    /* Job */
    bool is_busy;
};

static bool has_own_view(const DjLevel *level)
{
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);

    return dj_part_is_set(view, "from") || dj_part_is_set(view, "to") ||
           dj_part_is_set(view, "follow-ref");
}

/* Without a view of its own, a level is framed as on the canvas, which holds still in a drag. */
static DjCamera choose_camera(const DjScene *scene)
{
    const DjLevel *level = scene->frame ? dj_frame_level(scene->frame) : scene->level;
    DjCamera camera = scene->canvas;

    if (camera.scale <= 0 || camera.width <= 0 || camera.height <= 0 || has_own_view(level))
        return dj_camera_for_level(level, scene->frame, scene->width, scene->height);
    camera.scale *= MIN((double)scene->width / camera.width, (double)scene->height / camera.height);
    camera.width = scene->width;
    camera.height = scene->height;
    return camera;
}

static void draw(DjRenderer *renderer, cairo_t *cr, const DjScene *scene, const DjCamera *camera)
{
    DjStage as_drawn = dj_stage_for_level(scene->level);
    DjStage *faint = scene->ghost        ? dj_frame_actor(scene->ghost, 0).stage
                     : scene->cannot_run ? &as_drawn
                                         : NULL;

    if (faint || !scene->frame) {
        dj_mark_color(cr, DJ_WHITE);
        cairo_paint(cr);
    }
    if (faint)
        dj_renderer_draw_parts(renderer, cr, faint, NULL, 0, camera, 0, DJ_LOOK_SILHOUETTE,
                               GHOST_COLOR);
    if (scene->frame)
        dj_renderer_draw_frame(renderer, cr, scene->frame, camera,
                               scene->flags | (faint ? DJ_RENDER_CLEAR : 0));
}

static void paint(void *data, void *painter)
{
    DjScenePainter *self = painter;
    Job *job = data;
    DjScene *scene = &job->scene;

    job->camera = choose_camera(scene);
    job->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, scene->width * scene->scale,
                                              scene->height * scene->scale);
    cairo_surface_set_device_scale(job->surface, scene->scale, scene->scale);

    cairo_t *cr = cairo_create(job->surface);
    draw(self->renderer, cr, scene, &job->camera);
    cairo_destroy(cr);

    g_clear_pointer(&scene->frame, dj_frame_unref);
    g_clear_pointer(&scene->ghost, dj_frame_unref);
    dj_level_free((DjLevel *)g_steal_pointer(&scene->level));
    g_async_queue_push(self->done, job);
}

static void job_free(void *job)
{
    cairo_surface_destroy(((Job *)job)->surface);
    g_free(job);
}

DjScenePainter *dj_scene_painter_new(void)
{
    DjScenePainter *self = g_new0(DjScenePainter, 1);

    self->renderer = dj_renderer_new();
    self->done = g_async_queue_new_full(job_free);
    return self;
}

void dj_scene_painter_free(DjScenePainter *self)
{
    if (self->thread)
        g_thread_pool_free(self->thread, FALSE, TRUE);
    g_async_queue_unref(self->done);
    dj_renderer_free(self->renderer);
    g_free(self);
}

bool dj_scene_painter_is_busy(const DjScenePainter *self)
{
    return self->is_busy;
}

void dj_scene_painter_begin(DjScenePainter *self, const DjScene *scene)
{
    g_return_if_fail(!self->is_busy);

    Job *job = g_new0(Job, 1);
    job->scene = *scene;
    job->scene.level = dj_level_copy(scene->level);
    job->scene.frame = scene->frame ? dj_frame_ref(scene->frame) : NULL;
    job->scene.ghost = scene->ghost ? dj_frame_ref(scene->ghost) : NULL;
    self->is_busy = true;

    /* The renderer's fonts belong to the thread that made them, so it changes threads only once. */
    if (!self->thread && dj_level_n_parts(scene->level) >= FEWEST_PARTS_FOR_THREAD) {
        self->thread = g_thread_pool_new(paint, self, 1, TRUE, NULL);
        dj_renderer_free(self->renderer);
        self->renderer = dj_renderer_new();
    }
    if (self->thread)
        g_thread_pool_push(self->thread, job, NULL);
    else
        paint(job, self);
}

GdkTexture *dj_scene_painter_collect(DjScenePainter *self, DjCamera *camera)
{
    g_autofree Job *job = g_async_queue_try_pop(self->done);

    if (!job)
        return NULL;
    self->is_busy = false;
    *camera = job->camera;
    return dj_texture_from_surface(job->surface);
}
