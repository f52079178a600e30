/* Verifies all of a project's levels off the main thread, and gives each preview its verdict. */
#pragma once

#include "common/worker.h"
#include "editor/document/project.h"
#include "editor/pack/previews.h"

/* A job for a DjWorker. Levels that are open are taken as they stand in their tabs. */
typedef struct DjPackJob DjPackJob;

DjPackJob *dj_pack_job_new(const DjRegistry *registry, DjProject *project, DjPreviews *previews,
                           DjOpenLevelFunc find_open, void *data);
void dj_pack_job_run(void *job, DjTask *task);
/* On the main thread, once it has run. Returns a sentence that sums up. */
char *dj_pack_job_report(DjPackJob *job, DjPreviews *previews);
void dj_pack_job_free(void *job);
