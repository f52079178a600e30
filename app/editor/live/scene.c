#include "editor/live/scene.h"

#include "common/worker.h"
#include "editor/live/drawing.h"
#include "render/editing.h"
#include "shapes/painter.h"

#define GHOST_COLOR 0x7b879438U
/* Below this, painting at once is cheap, and shows the picture a frame sooner. */
#define FEWEST_PARTS_FOR_THREAD 1000

typedef struct {
    DjRenderer *renderer;
    DjLevel *level; /* The copy that `scene` borrows. */
    DjScene scene;
    DjCamera camera;
    cairo_surface_t *surface;
} Job;

struct DjScenePainter {
    DjRenderer *renderer; /* The job's, while there is one. */
    DjWorker *worker;     /* NULL until it is needed. */
    DjPaintedFunc painted;
    void *data;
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

/* Wires and the like, which players do not see. */
static void draw_wiring(DjRenderer *renderer, cairo_t *cr, const DjFrame *frame,
                        const DjCamera *camera)
{
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(int));

    for (DjActor each = dj_actor_first(dj_frame_actor(frame, 0), NULL); dj_actor_exists(each);
         each = dj_actor_next(each, NULL))
        if (dj_actor_type(each)->flags & DJ_IS_WIRING)
            g_array_append_val(slots, each.slot);
    if (slots->len > 0)
        dj_renderer_draw_parts(renderer, cr, dj_frame_actor(frame, 0).stage,
                               (const int *)slots->data, (int)slots->len, camera, DJ_RENDER_DESIGN,
                               DJ_LOOK_NORMAL, 0);
}

static bool has_backdrop(const DjLevel *level)
{
    dj_level_foreach(level, slot)
        if (dj_part_depth(dj_level_get(level, slot)) == DJ_DEPTH_BACKDROP)
            return true;
    return false;
}

/* A ghost lies under the run, unless a backdrop may hide it there. */
static void draw(DjRenderer *renderer, cairo_t *cr, const DjScene *scene, const DjCamera *camera)
{
    DjStage as_drawn = dj_stage_for_level(scene->level);
    DjStage *faint = scene->ghost        ? dj_frame_actor(scene->ghost, 0).stage
                     : scene->cannot_run ? &as_drawn
                                         : NULL;
    bool is_on_top = faint && scene->frame && has_backdrop(scene->level);

    if (is_on_top) {
        dj_renderer_draw_frame(renderer, cr, scene->frame, camera, scene->flags);
    } else if (faint || !scene->frame) {
        dj_set_color(cr, DJ_WHITE);
        cairo_paint(cr);
    }
    if (faint)
        dj_renderer_draw_parts(renderer, cr, faint, NULL, 0, camera, 0, DJ_LOOK_SILHOUETTE,
                               GHOST_COLOR);
    if (scene->frame && !is_on_top)
        dj_renderer_draw_frame(renderer, cr, scene->frame, camera,
                               scene->flags | (faint ? DJ_RENDER_CLEAR : 0));
    if (scene->frame)
        draw_wiring(renderer, cr, scene->frame, camera);
}

static void paint(void *data, DjTask *task)
{
    Job *job = data;
    const DjScene *scene = &job->scene;

    job->camera = choose_camera(scene);
    job->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, scene->width * scene->scale,
                                              scene->height * scene->scale);
    cairo_surface_set_device_scale(job->surface, scene->scale, scene->scale);

    cairo_t *cr = cairo_create(job->surface);
    draw(job->renderer, cr, scene, &job->camera);
    cairo_destroy(cr);
}

static void hand_over(void *data, void *owner)
{
    DjScenePainter *self = owner;
    Job *job = data;

    self->painted(dj_texture_from_surface(g_steal_pointer(&job->surface)), &job->camera,
                  self->data);
}

static void job_free(void *data)
{
    Job *job = data;

    g_clear_pointer(&job->scene.frame, dj_frame_unref);
    g_clear_pointer(&job->scene.ghost, dj_frame_unref);
    g_clear_pointer(&job->surface, cairo_surface_destroy);
    dj_level_free(job->level);
    g_free(job);
}

DjScenePainter *dj_scene_painter_new(DjPaintedFunc painted, void *data)
{
    DjScenePainter *self = g_new(DjScenePainter, 1);

    *self = (DjScenePainter){dj_renderer_new_fine(), .painted = painted, .data = data};
    return self;
}

void dj_scene_painter_free(DjScenePainter *self)
{
    if (self->worker)
        dj_worker_free_with(self->worker, (GDestroyNotify)dj_renderer_free, self->renderer);
    else
        dj_renderer_free(self->renderer);
    g_free(self);
}

bool dj_scene_painter_is_busy(const DjScenePainter *self)
{
    return self->worker && dj_worker_is_busy(self->worker);
}

void dj_scene_painter_begin(DjScenePainter *self, const DjScene *scene)
{
    static const DjWorkerFuncs painting = {.run = paint, .done = hand_over, .free_job = job_free};

    g_return_if_fail(!dj_scene_painter_is_busy(self));

    /* A renderer's fonts belong to the thread that made them, so the worker gets a new renderer and
     * paints all pictures from then on. */
    if (!self->worker && dj_level_n_parts(scene->level) >= FEWEST_PARTS_FOR_THREAD) {
        self->worker = dj_worker_new(&painting, self);
        dj_renderer_free(self->renderer);
        self->renderer = dj_renderer_new_fine();
    }

    Job *job = g_new(Job, 1);
    *job = (Job){self->renderer, dj_level_copy(scene->level), *scene};
    job->scene.level = job->level;
    job->scene.frame = scene->frame ? dj_frame_ref(scene->frame) : NULL;
    job->scene.ghost = scene->ghost ? dj_frame_ref(scene->ghost) : NULL;
    if (self->worker) {
        dj_worker_push(self->worker, job);
        return;
    }
    paint(job, NULL);
    hand_over(job, self);
    job_free(job);
}
