#include "editor/panels/checker.h"

#include "common/worker.h"

struct DjChecker {
    DjWorker *worker;
    DjFindings findings;
    DjFindingsFunc found;
    void *data;
};

typedef struct {
    DjCheckerStage stage;
    DjLevel *level;
    GPtrArray *result;
    bool has_more; /* The next stage has something to do. */
    GError *error;
} Job;

static void job_free(void *data)
{
    Job *job = data;

    g_clear_pointer(&job->level, dj_level_free);
    g_clear_pointer(&job->result, g_ptr_array_unref);
    g_clear_error(&job->error);
    g_free(job);
}

static void check(Job *job)
{
    job->result = dj_level_check(job->level);
    const DjProblem *worst = job->result->len > 0 ? job->result->pdata[0] : NULL;
    job->has_more = !(worst && worst->is_error) && dj_level_has_goal(job->level);
}

static void verify(Job *job, DjTask *task)
{
    g_autoptr(DjPack) pack = dj_pack_new();
    bool advice = job->stage == DJ_CHECKER_ADVISING;

    dj_pack_add(pack, job->level);
    job->result =
        dj_verify(pack, advice, dj_task_cancellable(task), dj_task_progress, task, &job->error);
    const DjVerdict *verdict = job->result ? job->result->pdata[0] : NULL;
    job->has_more = !advice && verdict && verdict->errors->len == 0;
}

static void work(void *data, DjTask *task)
{
    Job *job = data;

    if (job->stage == DJ_CHECKER_CHECKING)
        check(job);
    else
        verify(job, task);
}

/* Takes `level`. */
static void start_stage(DjChecker *self, DjCheckerStage stage, DjLevel *level)
{
    Job *job = g_new(Job, 1);

    *job = (Job){.stage = stage, .level = level};
    self->findings.stage = stage;
    self->findings.fraction = 0;
    dj_worker_cancel(self->worker);
    dj_worker_push(self->worker, job);
}

static void replace(GPtrArray **array, GPtrArray *next)
{
    g_clear_pointer(array, g_ptr_array_unref);
    *array = next;
}

static void on_done(void *data, void *owner)
{
    DjChecker *self = owner;
    DjFindings *findings = &self->findings;
    Job *job = data;
    bool checked = job->stage == DJ_CHECKER_CHECKING;

    replace(checked ? &findings->problems : &findings->verdicts, g_steal_pointer(&job->result));
    if (checked && !job->has_more)
        replace(&findings->verdicts, NULL);
    g_free(findings->failure);
    findings->failure = job->error ? g_strdup(job->error->message) : NULL;
    findings->stage = DJ_CHECKER_DONE;
    if (job->has_more)
        start_stage(self, checked ? DJ_CHECKER_PROVING : DJ_CHECKER_ADVISING,
                    g_steal_pointer(&job->level));
    self->found(findings, true, self->data);
}

static void on_progress(double fraction, void *owner)
{
    DjChecker *self = owner;

    self->findings.fraction = fraction;
    self->found(&self->findings, false, self->data);
}

DjChecker *dj_checker_new(DjFindingsFunc found, void *data)
{
    static const DjWorkerFuncs checking = {
        .run = work, .progress = on_progress, .done = on_done, .free_job = job_free};
    DjChecker *self = g_new(DjChecker, 1);

    *self = (DjChecker){dj_worker_new(&checking, self), .found = found, .data = data};
    return self;
}

void dj_checker_free(DjChecker *self)
{
    dj_worker_free(self->worker);
    replace(&self->findings.problems, NULL);
    replace(&self->findings.verdicts, NULL);
    g_free(self->findings.failure);
    g_free(self);
}

void dj_checker_start(DjChecker *self, const DjLevel *level)
{
    start_stage(self, DJ_CHECKER_CHECKING, dj_level_copy(level));
    self->found(&self->findings, false, self->data);
}

void dj_checker_abandon(DjChecker *self)
{
    dj_worker_cancel(self->worker);
}

void dj_checker_stop(DjChecker *self)
{
    bool unproven = self->findings.stage < DJ_CHECKER_ADVISING;

    if (!dj_worker_is_busy(self->worker))
        return;
    dj_checker_abandon(self);
    if (unproven)
        replace(&self->findings.verdicts, NULL);
    self->findings.stage = DJ_CHECKER_STOPPED;
    self->found(&self->findings, true, self->data);
}

const DjFindings *dj_checker_findings(const DjChecker *self)
{
    return &self->findings;
}
