#include "editor/pack/pack-verifier.h"

#include <glib/gi18n-lib.h>

#include "editor/panels/verdict-lines.h"
#include "search/search.h"

struct DjPackJob {
    DjListing *listing;
    GPtrArray *verdicts; /* One for each level. */
    GError *error;
};

DjPackJob *dj_pack_job_new(DjListing *listing)
{
    return g_memdup2(&(DjPackJob){listing}, sizeof(DjPackJob));
}

void dj_pack_job_run(void *data, DjTask *task)
{
    DjPackJob *job = data;
    /* A level that cannot be read keeps its place, since its entry may unlock a tool. */
    g_autoptr(DjLevel) empty = dj_level_new(job->listing->registry);
    g_autoptr(DjPack) pack = dj_pack_of_stand_ins(job->listing->manifest, empty);

    for (int i = 0;
         i < job->listing->n_levels && !g_cancellable_is_cancelled(dj_task_cancellable(task));
         i++) {
        g_autoptr(DjLevel) level = dj_listing_read(job->listing, i);

        if (level)
            dj_pack_replace(pack, i, level);
    }
    job->verdicts =
        dj_verify(pack, true, dj_task_cancellable(task), dj_task_progress, task, &job->error);
}

/* Shows the first of the worst lines, and gives its status. */
static DjStatus judge(const DjListedLevel *listed, const DjVerdict *verdict, DjPreviews *previews)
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
    int unproven = 0;

    if (!job->verdicts)
        return g_strdup(job->error->message);
    for (int i = 0; i < job->listing->n_levels; i++) {
        const DjListedLevel *listed = &job->listing->levels[i];

        if (listed->error)
            dj_previews_judge(previews, listed->path, listed->revision, DJ_STATUS_ERROR,
                              listed->error->message);
        unproven +=
            listed->error || judge(listed, job->verdicts->pdata[i], previews) == DJ_STATUS_ERROR;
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

    dj_listing_free(job->listing);
    g_clear_pointer(&job->verdicts, g_ptr_array_unref);
    g_clear_error(&job->error);
    g_free(job);
}
