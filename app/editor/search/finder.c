#include "editor/search/finder.h"

#include "common/graphics.h"
#include "common/signals.h"
#include "common/worker.h"
#include "render/editing.h"

/* The seconds at which what has been found is shown. The last ends the search. */
static const double round_ends[] = {1.5, 5, 10, 20};

#define SEARCHING_SHARE 0.85 /* Of the progress. Nudging takes the rest. */
#define HALO_COLOR 0xf5a623c0U

enum { OVERSAMPLING = 2 };

typedef struct {
    DjSearchReport *report;
    GPtrArray *pictures; /* GdkTexture, by find. */
} Findings;

typedef struct {
    DjLevel *level;
    DjSearch *search;
    GCancellable *stop; /* Ends the search, where the task's own also drops the finds. */
    GError *error;
} Job;

struct _DjFinder {
    GObject parent_instance;
    DjDocument *document;
    DjWorker *worker;
    DjPart *manifest;
    int index;

    DjLevel *searched; /* The level as it was searched, or NULL. */
    DjSearch *search;  /* NULL while a job has it. */
    GCancellable *stop;
    Findings findings;
    char *failure;
    double progress;
    bool is_outdated, shows_map;
};

G_DEFINE_FINAL_TYPE(DjFinder, dj_finder, G_TYPE_OBJECT)

enum { CHANGED, PROGRESS, WATCH, N_SIGNALS };
static guint signals[N_SIGNALS];

static void findings_clear(Findings *findings)
{
    g_clear_pointer(&findings->report, dj_search_report_unref);
    g_clear_pointer(&findings->pictures, g_ptr_array_unref);
}

static void findings_free(void *findings)
{
    findings_clear(findings);
    g_free(findings);
}

static void job_free(void *data)
{
    Job *job = data;

    dj_level_free(job->level);
    g_clear_pointer(&job->search, dj_search_free);
    g_object_unref(job->stop);
    g_clear_error(&job->error);
    g_free(job);
}

/* ---- On the worker's thread ---- */

/* The find's own parts have a halo, since the cheapest are often too small to see. */
static GdkTexture *draw_find(const DjLevel *level, const DjFind *find)
{
    g_autoptr(DjLevel) build = dj_solution_build(level, find->solution, NULL);
    g_autoptr(DjRenderer) renderer = dj_renderer_new_fine();
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(int));
    DjCamera camera =
        dj_camera_for_level(level, NULL, DJ_FIND_PICTURE_WIDTH, DJ_FIND_PICTURE_HEIGHT);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, camera.width * OVERSAMPLING, camera.height * OVERSAMPLING);
    DjStage stage = dj_stage_for_level(build);

    cairo_surface_set_device_scale(surface, OVERSAMPLING, OVERSAMPLING);
    for (int slot = dj_level_n_slots(level); slot < dj_level_n_slots(build); slot++)
        g_array_append_val(slots, slot);

    cairo_t *cr = cairo_create(surface);
    dj_renderer_draw_level(renderer, cr, build, &camera, 0);
    for (int pass = 0; pass < 2 && slots->len > 0; pass++)
        dj_renderer_draw_parts(renderer, cr, &stage, (const int *)slots->data, (int)slots->len,
                               &camera, 0, pass == 0 ? DJ_LOOK_HALO : DJ_LOOK_NORMAL, HALO_COLOR);
    cairo_destroy(cr);
    return dj_texture_from_surface(surface);
}

/* False if it was cancelled. */
static bool send_findings(const Job *job, int n_nudged_runs, const DjTrialWatch *watch,
                          DjTask *task)
{
    Findings findings = {dj_search_report(job->search, n_nudged_runs, watch)};

    if (!findings.report)
        return false;
    findings.pictures = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < findings.report->finds->len; i++)
        g_ptr_array_add(findings.pictures, draw_find(job->level, findings.report->finds->pdata[i]));
    dj_task_report(task, g_memdup2(&findings, sizeof findings), findings_free);
    return true;
}

static void work(void *data, DjTask *task)
{
    const int last = DJ_COUNT(round_ends) - 1;
    Job *job = data;
    DjTrialWatch watch = {job->stop, dj_task_progress, task};

    job->search = job->search ?: dj_search_new(job->level, 1, &job->error);
    if (!job->search)
        return;
    for (int i = 0; i <= last && !dj_search_status(job->search).is_finished; i++) {
        watch.to = SEARCHING_SHARE * round_ends[i] / round_ends[last];
        dj_search_run(job->search, round_ends[i] - (i > 0 ? round_ends[i - 1] : 0), INT_MAX,
                      &watch);
        watch.from = watch.to;
        send_findings(job, 0, &watch, task);
    }
    watch.to = 1;
    if (send_findings(job, DJ_NUDGED_RUNS, &watch, task))
        return;
    watch.cancellable = dj_task_cancellable(task);
    send_findings(job, DJ_HURRIED_NUDGED_RUNS, &watch, task);
}

/* ---- On the main thread ---- */

static void announce(DjFinder *self)
{
    g_signal_emit(self, signals[CHANGED], 0);
}

static void on_progress(double fraction, void *owner)
{
    DJ_FINDER(owner)->progress = fraction;
    g_signal_emit(owner, signals[PROGRESS], 0);
}

static void on_report(void *item, void *owner)
{
    DjFinder *self = owner;
    Findings *findings = item, old = self->findings;

    self->findings = *findings;
    *findings = old;
    announce(self);
}

static void on_done(void *data, void *owner)
{
    DjFinder *self = owner;
    Job *job = data;

    self->search = g_steal_pointer(&job->search);
    self->failure = job->error ? g_strdup(job->error->message) : NULL;
    announce(self);
}

static DjLevel *level_to_search(DjFinder *self)
{
    return dj_level_as_first_met(dj_document_level(self->document), self->manifest, self->index);
}

static void note_difference(int slot, const DjPart *before, const DjPart *after, void *differs)
{
    g_autoptr(DjPart) first = before ? dj_part_copy(before) : NULL;
    g_autoptr(DjPart) second = after ? dj_part_copy(after) : NULL;

    if (slot == DJ_SLOT_RULES) {
        dj_part_unset(first, "par");
        dj_part_unset(second, "par");
    }
    if (slot != DJ_SLOT_SOLUTION && !dj_part_equal(first, second))
        *(bool *)differs = true;
}

/* The search uses every core, so an edit, whose forecast needs them, stops it. */
static void on_level_changed(DjFinder *self)
{
    if (!self->searched)
        return;

    g_autoptr(DjLevel) level = level_to_search(self);
    bool differs = dj_level_registry(level) != dj_level_registry(self->searched);
    dj_level_diff(self->searched, level, note_difference, &differs);
    if (differs)
        dj_finder_stop(self);
    self->is_outdated = differs;
    announce(self);
}

void dj_finder_set_place(DjFinder *self, const DjPart *manifest, int index)
{
    g_autoptr(DjPart) old = self->manifest;

    self->manifest = manifest ? dj_part_ref(manifest) : NULL;
    self->index = index;
    on_level_changed(self);
}

void dj_finder_start(DjFinder *self)
{
    if (dj_finder_is_busy(self) && !self->is_outdated)
        return;
    dj_finder_stop(self);
    dj_worker_cancel(self->worker);
    if (self->is_outdated || !self->search) {
        g_clear_pointer(&self->search, dj_search_free);
        findings_clear(&self->findings);
        dj_level_free(self->searched);
        self->searched = level_to_search(self);
    }
    g_clear_pointer(&self->failure, g_free);
    g_clear_object(&self->stop);
    self->stop = g_cancellable_new();
    self->is_outdated = false;
    self->progress = 0;

    Job job = {dj_level_copy(self->searched), g_steal_pointer(&self->search),
               g_object_ref(self->stop)};
    dj_worker_push(self->worker, g_memdup2(&job, sizeof job));
    announce(self);
}

void dj_finder_stop(DjFinder *self)
{
    g_cancellable_cancel(self->stop);
}

DjDocument *dj_finder_document(DjFinder *self)
{
    return self->document;
}

bool dj_finder_is_busy(DjFinder *self)
{
    return dj_worker_is_busy(self->worker);
}

double dj_finder_progress(DjFinder *self)
{
    return self->progress;
}

const DjSearchReport *dj_finder_report(DjFinder *self)
{
    return self->findings.report;
}

GdkTexture *dj_finder_picture(DjFinder *self, guint find)
{
    return self->findings.pictures->pdata[find];
}

const char *dj_finder_failure(DjFinder *self)
{
    return self->failure;
}

bool dj_finder_is_outdated(DjFinder *self)
{
    return self->is_outdated;
}

bool dj_finder_shows_map(DjFinder *self)
{
    return self->shows_map;
}

void dj_finder_set_shows_map(DjFinder *self, bool shows)
{
    self->shows_map = shows;
    announce(self);
}

void dj_finder_watch(DjFinder *self, const DjFind *find)
{
    g_signal_emit(self, signals[WATCH], 0, find->solution);
}

static void dj_finder_finalize(GObject *object)
{
    DjFinder *self = DJ_FINDER(object);

    dj_finder_stop(self);
    dj_worker_free(self->worker);
    findings_clear(&self->findings);
    g_clear_pointer(&self->search, dj_search_free);
    g_clear_pointer(&self->manifest, dj_part_unref);
    g_clear_object(&self->stop);
    dj_level_free(self->searched);
    g_free(self->failure);
    g_object_unref(self->document);
    G_OBJECT_CLASS(dj_finder_parent_class)->finalize(object);
}

static void dj_finder_class_init(DjFinderClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_finder_finalize;
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
    signals[PROGRESS] = dj_signal_new(klass, "progress", G_TYPE_NONE);
    signals[WATCH] = dj_signal_new(klass, "watch", G_TYPE_POINTER);
}

static void dj_finder_init(DjFinder *self)
{
    static const DjWorkerFuncs finding = {work, on_progress, on_report, on_done, job_free};

    self->worker = dj_worker_new(&finding, self);
    self->shows_map = true;
}

DjFinder *dj_finder_new(DjDocument *document)
{
    DjFinder *self = g_object_new(DJ_TYPE_FINDER, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "settled", G_CALLBACK(on_level_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}
