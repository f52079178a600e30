#include "editor/pack/pack-verifier.h"

#include <glib/gi18n-lib.h>

#include "editor/panels/verdict-lines.h"

typedef struct {
    char *path;
    guint revision;
    DjLevel *level;
    GError *error; /* Why it cannot be read. */
} Listed;

struct DjPackJob {
    const DjRegistry *registry;
    Listed *levels;
    int n_levels;
    GPtrArray *verdicts; /* For the levels that could be read. */
    GError *error;
};

DjPackJob *dj_pack_job_new(const DjRegistry *registry, DjProject *project, DjPreviews *previews,
                           DjOpenLevelFunc find_open, void *data)
{
    DjPackJob *job = g_new(DjPackJob, 1);
    int count = dj_project_n_levels(project);

    *job = (DjPackJob){registry, g_new(Listed, count), count};
    for (int i = 0; i < count; i++) {
        char *path = dj_project_level_path(project, i);
        const DjLevel *open = find_open(path, data);

        job->levels[i] =
            (Listed){path, dj_previews_revision(previews, path), open ? dj_level_copy(open) : NULL};
    }
    return job;
}

void dj_pack_job_run(void *data, DjTask *task)
{
    DjPackJob *job = data;
    g_autoptr(DjPack) pack = dj_pack_new();

    for (int i = 0; i < job->n_levels && !g_cancellable_is_cancelled(dj_task_cancellable(task));
         i++) {
        Listed *listed = &job->levels[i];

        if (!listed->level)
            listed->level = dj_level_load(job->registry, listed->path, &listed->error);
        if (listed->level)
            dj_pack_add(pack, listed->level);
    }
    job->verdicts =
        dj_verify(pack, true, dj_task_cancellable(task), dj_task_progress, task, &job->error);
}

/* Shows the first of the worst lines, and gives its status. */
static DjStatus judge(const Listed *listed, const DjVerdict *verdict, DjPreviews *previews)
{
    g_autoptr(GArray) lines = dj_verdict_lines(verdict);
    const DjVerdictLine *worst = &g_array_index(lines, DjVerdictLine, 0);

    for (guint i = 1; i < lines->len; i++)
        if (g_array_index(lines, DjVerdictLine, i).status > worst->status)
            worst = &g_array_index(lines, DjVerdictLine, i);
    dj_previews_judge(previews, listed->path, listed->revision, worst->status, worst->text);
    return worst->status;
}

char *dj_pack_job_report(DjPackJob *job, DjPreviews *previews)
{
    int next_verdict = 0, unproven = 0;

    if (!job->verdicts)
        return g_strdup(job->error->message);
    for (int i = 0; i < job->n_levels; i++) {
        const Listed *listed = &job->levels[i];

        if (listed->error)
            dj_previews_judge(previews, listed->path, listed->revision, DJ_STATUS_ERROR,
                              listed->error->message);
        unproven += listed->error || judge(listed, job->verdicts->pdata[next_verdict++],
                                           previews) == DJ_STATUS_ERROR;
    }
    if (unproven == 0)
        return g_strdup(_("Every level passes."));
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d level is not proven winnable.",
                                       "%d levels are not proven winnable.", unproven),
                           unproven);
}

void dj_pack_job_free(void *data)
{
    DjPackJob *job = data;

    for (int i = 0; i < job->n_levels; i++) {
        g_free(job->levels[i].path);
        g_clear_pointer(&job->levels[i].level, dj_level_free);
        g_clear_error(&job->levels[i].error);
    }
    g_clear_pointer(&job->verdicts, g_ptr_array_unref);
    g_clear_error(&job->error);
    g_free(job->levels);
    g_free(job);
}
