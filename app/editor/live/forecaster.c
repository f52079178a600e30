#include "editor/live/forecaster.h"

#include "common/worker.h"

/* All in microseconds. A superseded run that has shown its frame goes on forecasting until it is
 * this old, so that paths keep up with a drag. */
#define LEAST_SERVICE (30 * G_TIME_SPAN_MILLISECOND)
/* A superseded run that has shown nothing is dropped once the edits have stopped for this long. */
#define EDIT_PAUSE (150 * G_TIME_SPAN_MILLISECOND)
/* Between reports of an unfinished forecast. */
#define REPORT_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    DjForecaster *forecaster;
    enum { REQUEST, INPUT } kind;
    DjForecastRequest request; /* For input, only its run. */
    DjInput input;
} Message;

/* A run that is being served, and what has been reported of it. */
typedef struct {
    DjSimulation *run;
    bool is_ghost;
    double shown; /* The position, or -1. */
    guint revision;
    gint64 started, reported;
} Served;

struct DjForecaster {
    DjWorker *worker;
    DjForecastReportFunc report;
    void *data;

    /* The worker's own: */
    DjTask *task;
    DjForecastRequest request;
    gint64 run_requested;
    Served current, ghost;
};

static void request_clear(DjForecastRequest *request)
{
    dj_set_simulation(&request->run, NULL);
    dj_set_simulation(&request->ghost, NULL);
    g_clear_pointer(&request->watched, g_bytes_unref);
}

static void report_free(void *data)
{
    DjForecastReport *report = data;

    g_clear_pointer(&report->frame, dj_frame_unref);
    g_clear_pointer(&report->forecast, dj_forecast_free);
    dj_simulation_unref(report->run);
    g_free(report);
}

/* ---- On the forecaster's thread ---- */

static void post(DjForecaster *self, const Served *served, DjForecastReport report)
{
    report.run = dj_simulation_ref(served->run);
    report.is_ghost = served->is_ghost;
    dj_task_report(self->task, g_memdup2(&report, sizeof report), report_free);
}

static void post_forecast(DjForecaster *self, Served *served)
{
    if (served->revision == dj_simulation_revision(served->run))
        return;
    post(self, served, (DjForecastReport){.forecast = dj_simulation_forecast(served->run)});
    served->revision = dj_simulation_revision(served->run);
    served->reported = g_get_monotonic_time();
}

static void assign(Served *served, DjSimulation *run)
{
    dj_set_simulation(&served->run, run);
    served->shown = -1;
    served->revision = 0;
    served->started = served->reported = g_get_monotonic_time();
}

/* Returns false if the run had nothing left to do. */
static bool serve(DjForecaster *self, Served *served, bool wants_frame)
{
    const DjForecastRequest *request = &self->request;
    DjFrame *frame;
    bool is_busy = true;

    if (!served->run)
        return false;
    dj_simulation_watch(served->run, request->watched, request->first, request->last,
                        !served->is_ghost);
    if (!wants_frame || served->shown == request->position) {
        is_busy = dj_simulation_look_ahead(served->run);
    } else if (dj_simulation_approach(served->run, request->position, &frame)) {
        served->shown = request->position;
        post(self, served,
             (DjForecastReport){.has_frame = true, .position = served->shown, .frame = frame});
    }
    if (!is_busy || g_get_monotonic_time() - served->reported > REPORT_INTERVAL)
        post_forecast(self, served);
    return is_busy;
}

/* During a drag, a run is kept until it has shown a frame. Otherwise a slow level would show
 * none. */
static bool should_drop_old_run(const DjForecaster *self)
{
    gint64 now = g_get_monotonic_time();

    if (self->current.shown >= 0)
        return now - self->current.started > LEAST_SERVICE;
    return !self->request.is_mid_drag && now - self->run_requested > EDIT_PAUSE;
}

static bool work(DjForecaster *self)
{
    const DjForecastRequest *request = &self->request;

    if (!request->run)
        return false;
    if (self->current.run != request->run) {
        if (!should_drop_old_run(self) && serve(self, &self->current, true))
            return true;
        if (self->current.run && self->current.shown >= 0)
            post_forecast(self, &self->current);
        assign(&self->current, request->run);
    }
    return serve(self, &self->current, true) ||
           serve(self, &self->ghost, request->wants_ghost_frame);
}

static void take_message(DjForecaster *self, Message *message)
{
    if (message->kind == INPUT) {
        dj_simulation_add_input(message->request.run, &message->input);
        request_clear(&message->request);
        return;
    }
    if (message->request.run != self->request.run)
        self->run_requested = g_get_monotonic_time();
    /* The main thread drops a ghost's reports when the ghost changes, so they are all sent
     * again. */
    if (message->request.ghost != self->request.ghost)
        assign(&self->ghost, message->request.ghost);
    request_clear(&self->request);
    self->request = message->request;
    message->request = (DjForecastRequest){0};
}

/* Each message interrupts the work for the one before. */
static void run_message(void *data, DjTask *task)
{
    Message *message = data;
    DjForecaster *self = message->forecaster;
    bool has_more = true;

    self->task = task;
    take_message(self, message);
    while (has_more && !g_cancellable_is_cancelled(dj_task_cancellable(task)))
        has_more = work(self);
}

/* ---- On the main thread ---- */

static void message_free(void *message)
{
    request_clear(&((Message *)message)->request);
    g_free(message);
}

static void on_report(void *report, void *owner)
{
    DjForecaster *self = owner;

    self->report(report, self->data);
}

DjForecaster *dj_forecaster_new(DjForecastReportFunc report, void *data)
{
    static const DjWorkerFuncs forecasting = {
        .run = run_message, .report = on_report, .free_job = message_free};
    DjForecaster *self = g_new0(DjForecaster, 1);

    self->worker = dj_worker_new(&forecasting, self);
    self->report = report;
    self->data = data;
    self->ghost.is_ghost = true;
    return self;
}

static void free_rest(void *data)
{
    DjForecaster *self = data;

    request_clear(&self->request);
    assign(&self->current, NULL);
    assign(&self->ghost, NULL);
    g_free(self);
}

void dj_forecaster_free(DjForecaster *self)
{
    dj_worker_free_with(self->worker, free_rest, self);
}

static void send_message(DjForecaster *self, Message message)
{
    dj_worker_interrupt(self->worker);
    dj_worker_push(self->worker, g_memdup2(&message, sizeof message));
}

void dj_forecaster_request(DjForecaster *self, const DjForecastRequest *request)
{
    if (request->run)
        dj_simulation_ref(request->run);
    if (request->ghost)
        dj_simulation_ref(request->ghost);
    if (request->watched)
        g_bytes_ref(request->watched);
    send_message(self, (Message){self, REQUEST, *request});
}

void dj_forecaster_add_input(DjForecaster *self, DjSimulation *run, const DjInput *input)
{
    send_message(self, (Message){self, INPUT, {.run = dj_simulation_ref(run)}, *input});
}
