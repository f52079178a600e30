/* The order of jobs, and what is still heard of one that is interrupted or cancelled. */
#include "common/worker.h"
#include "support.h"

typedef struct {
    DjWorker *worker;
    GString *heard;
    GAsyncQueue *begun; /* Each job that has begun. */
    int n_jobs;         /* Not yet freed. */
} Owner;

typedef struct {
    Owner *owner;
    char name;
    bool waits; /* Until its cancellable is cancelled. */
} Job;

static void run(void *data, DjTask *task)
{
    Job *job = data;

    g_async_queue_push(job->owner->begun, job);
    while (job->waits && !g_cancellable_is_cancelled(dj_task_cancellable(task)))
        g_usleep(1000);
    dj_task_report(task, g_strdup_printf("%c?", job->name), g_free);
}

static void on_report(void *text, void *owner)
{
    g_string_append(((Owner *)owner)->heard, text);
}

static void on_done(void *job, void *owner)
{
    g_string_append_printf(((Owner *)owner)->heard, "%c!", ((Job *)job)->name);
}

static void job_free(void *job)
{
    ((Job *)job)->owner->n_jobs--;
    g_free(job);
}

static void push(Owner *owner, char name, bool waits)
{
    owner->n_jobs++;
    dj_worker_push(owner->worker, g_memdup2(&(Job){owner, name, waits}, sizeof(Job)));
}

/* Job "a" is running, and "b" is queued behind it. */
static void set_up(Owner *owner, const void *unused)
{
    static const DjWorkerFuncs funcs = {run, NULL, on_report, on_done, job_free};

    *owner = (Owner){dj_worker_new(&funcs, owner), g_string_new(NULL), g_async_queue_new()};
    push(owner, 'a', true);
    push(owner, 'b', true);
    g_async_queue_pop(owner->begun);
}

static void assert_hears(Owner *owner, const char *expected, int n_later_jobs)
{
    while (owner->n_jobs > 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpstr(owner->heard->str, ==, expected);
    g_assert_cmpint(g_async_queue_length(owner->begun), ==, n_later_jobs);
}

static void tear_down(Owner *owner, const void *unused)
{
    g_clear_pointer(&owner->worker, dj_worker_free);
    g_string_free(owner->heard, TRUE);
    g_async_queue_unref(owner->begun);
}

static void test_interrupt(Owner *owner, const void *unused)
{
    dj_worker_interrupt(owner->worker);
    push(owner, 'c', false);
    g_assert_true(dj_worker_is_busy(owner->worker));
    assert_hears(owner, "a?a!b?b!c?c!", 2);
    g_assert_false(dj_worker_is_busy(owner->worker));
}

static void test_cancel(Owner *owner, const void *unused)
{
    dj_worker_cancel(owner->worker);
    g_assert_false(dj_worker_is_busy(owner->worker));
    push(owner, 'c', false);
    assert_hears(owner, "c?c!", 1);
}

static void test_free(Owner *owner, const void *unused)
{
    g_clear_pointer(&owner->worker, dj_worker_free);
    assert_hears(owner, "", 0);
}

static GMutex gate;

static void wait_at_gate(void *begun, DjTask *task)
{
    g_async_queue_push(begun, task);
    g_mutex_lock(&gate);
    g_mutex_unlock(&gate);
}

static void note_freed(void *is_freed)
{
    *(bool *)is_freed = true;
}

/* The job takes no notice of its cancellable. */
static void test_a_stuck_job_is_left_behind(void)
{
    static const DjWorkerFuncs funcs = {.run = wait_at_gate};
    g_autoptr(GAsyncQueue) begun = g_async_queue_new();
    DjWorker *worker = dj_worker_new(&funcs, NULL);
    bool is_freed = false;

    g_mutex_lock(&gate);
    dj_worker_push(worker, begun);
    g_async_queue_pop(begun);
    dj_worker_free_with(worker, note_freed, &is_freed);
    g_main_context_iteration(NULL, FALSE);
    g_assert_false(is_freed);
    g_mutex_unlock(&gate);
    while (!is_freed)
        g_main_context_iteration(NULL, TRUE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/worker/interrupt", Owner, NULL, set_up, test_interrupt, tear_down);
    g_test_add("/worker/cancel", Owner, NULL, set_up, test_cancel, tear_down);
    g_test_add("/worker/free", Owner, NULL, set_up, test_free, tear_down);
    g_test_add_func("/worker/stuck", test_a_stuck_job_is_left_behind);
    return g_test_run();
}
