#include "editor/live/forecaster.h"

/* All in microseconds. A stale run that has shown its frame may forecast for this long, so that
 * paths keep up with a drag too. */
#define GRACE (30 * G_TIME_SPAN_MILLISECOND)
/* A stale run that has shown nothing gives way once the edits have stopped for this long. */
#define PATIENCE (150 * G_TIME_SPAN_MILLISECOND)
/* Between reports of an unfinished forecast. */
#define NEWS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    enum { ORDER, INPUT, QUIT } kind;
    DjOrder order; /* For input, only its run. */
    DjInput input;
} Message;

/* A run that is being served, and what has been reported of it. */
typedef struct {
    DjRun *run;
    bool is_ghost;
    double shown; /* The position, or -1. */
    guint revision;
    gint64 started, reported;
} Job;

struct DjForecaster {
    GAsyncQueue *messages, *reports;
    GSource *source;
    GThread *thread;
    DjReportFunc report;
    void *data;

    /* The thread's own: */
    DjOrder order;
    gint64 run_ordered;
    Job job, ghost_job;
};

static void order_clear(DjOrder *order)
{
    dj_set_run(&order->run, NULL);
    dj_set_run(&order->ghost, NULL);
    g_clear_pointer(&order->watched, g_bytes_unref);
}

static void report_free(void *data)
{
    DjReport *report = data;

    g_clear_pointer(&report->frame, dj_frame_unref);
    g_clear_pointer(&report->forecast, dj_forecast_free);
    dj_run_unref(report->run);
    g_free(report);
}

/* ---- On the forecaster's thread ---- */

static void post(DjForecaster *self, const Job *job, DjReport report)
{
    report.run = dj_run_ref(job->run);
    report.is_ghost = job->is_ghost;
    g_async_queue_push(self->reports, g_memdup2(&report, sizeof report));
    g_source_set_ready_time(self->source, 0);
}

static void post_news(DjForecaster *self, Job *job)
{
    if (job->revision == dj_run_revision(job->run))
        return;
    post(self, job, (DjReport){.forecast = dj_run_forecast(job->run)});
    job->revision = dj_run_revision(job->run);
    job->reported = g_get_monotonic_time();
}

static void assign(Job *job, DjRun *run)
{
    dj_set_run(&job->run, run);
    job->shown = -1;
    job->revision = 0;
    job->started = job->reported = g_get_monotonic_time();
}

/* Returns false if the job had nothing left to do. */
static bool serve(DjForecaster *self, Job *job, bool wants_frame)
{
    const DjOrder *order = &self->order;
    DjFrame *frame;
    bool is_busy = true;

    if (!job->run)
        return false;
    dj_run_watch(job->run, order->watched, order->first, order->last, !job->is_ghost);
    if (!wants_frame || job->shown == order->position) {
        is_busy = dj_run_look_ahead(job->run);
    } else if (dj_run_approach(job->run, order->position, &frame)) {
        job->shown = order->position;
        post(self, job, (DjReport){.has_frame = true, .position = job->shown, .frame = frame});
    }
    if (!is_busy || g_get_monotonic_time() - job->reported > NEWS_INTERVAL)
        post_news(self, job);
    return is_busy;
}

/* Dropping each run for the next would show nothing at all during a drag. */
static bool should_give_way(const DjForecaster *self)
{
    gint64 now = g_get_monotonic_time();

    if (self->job.shown >= 0)
        return now - self->job.started > GRACE;
    return !self->order.is_passing && now - self->run_ordered > PATIENCE;
}

static bool work(DjForecaster *self)
{
    const DjOrder *order = &self->order;

    if (!order->run)
        return false;
    if (self->job.run != order->run) {
        if (!should_give_way(self) && serve(self, &self->job, true))
            return true;
        if (self->job.run && self->job.shown >= 0)
            post_news(self, &self->job);
        assign(&self->job, order->run);
    }
    return serve(self, &self->job, true) || serve(self, &self->ghost_job, order->wants_ghost_frame);
}

static void obey(DjForecaster *self, Message *message)
{
    if (message->kind == INPUT) {
        dj_run_add_input(message->order.run, &message->input);
        order_clear(&message->order);
        return;
    }
    if (message->order.run != self->order.run)
        self->run_ordered = g_get_monotonic_time();
    /* Whoever changes the ghost drops its reports, and needs them again if it comes back. */
    if (message->order.ghost != self->order.ghost)
        assign(&self->ghost_job, message->order.ghost);
    order_clear(&self->order);
    self->order = message->order;
}

static void *run_thread(void *data)
{
    DjForecaster *self = data;
    bool is_busy = false;

    for (;;) {
        g_autofree Message *message =
            is_busy ? g_async_queue_try_pop(self->messages) : g_async_queue_pop(self->messages);

        if (message && message->kind == QUIT)
            break;
        if (message)
            obey(self, message);
        is_busy = message || work(self);
    }
    order_clear(&self->order);
    assign(&self->job, NULL);
    assign(&self->ghost_job, NULL);
    return NULL;
}

/* ---- On the main thread ---- */

static gboolean deliver_reports(void *data)
{
    DjForecaster *self = data;
    DjReport *report = g_async_queue_try_pop(self->reports);

    /* One at a time, since the receiver may free the forecaster. */
    if (report) {
        g_source_set_ready_time(self->source, 0);
        self->report(report, self->data);
        report_free(report);
    }
    return G_SOURCE_CONTINUE;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *data)
{
    g_source_set_ready_time(source, -1);
    return callback(data);
}

DjForecaster *dj_forecaster_new(DjReportFunc report, void *data)
{
    static GSourceFuncs when_ready = {.dispatch = dispatch};
    DjForecaster *self = g_new0(DjForecaster, 1);

    self->messages = g_async_queue_new();
    self->reports = g_async_queue_new_full(report_free);
    self->report = report;
    self->data = data;
    self->ghost_job.is_ghost = true;
    self->source = g_source_new(&when_ready, sizeof(GSource));
    g_source_set_callback(self->source, deliver_reports, self, NULL);
    g_source_attach(self->source, NULL);
    self->thread = g_thread_new("forecast", run_thread, self);
    return self;
}

static void send_message(DjForecaster *self, Message message)
{
    g_async_queue_push(self->messages, g_memdup2(&message, sizeof message));
}

void dj_forecaster_free(DjForecaster *self)
{
    send_message(self, (Message){.kind = QUIT});
    g_thread_join(self->thread);
    g_source_destroy(self->source);
    g_source_unref(self->source);
    g_async_queue_unref(self->reports);
    g_async_queue_unref(self->messages);
    g_free(self);
}

void dj_forecaster_order(DjForecaster *self, const DjOrder *order)
{
    if (order->run)
        dj_run_ref(order->run);
    if (order->ghost)
        dj_run_ref(order->ghost);
    if (order->watched)
        g_bytes_ref(order->watched);
    send_message(self, (Message){ORDER, *order});
}

void dj_forecaster_add_input(DjForecaster *self, DjRun *run, const DjInput *input)
{
    send_message(self, (Message){INPUT, {.run = dj_run_ref(run)}, *input});
}
