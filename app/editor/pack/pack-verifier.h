/* Verifies all of a project's levels off the main thread, and gives each preview its verdict. */
#pragma once

#include "common/worker.h"
#include "editor/pack/listing.h"

/* A job for a DjWorker. */
typedef struct DjPackJob DjPackJob;

/* Takes `listing`. */
DjPackJob *dj_pack_job_new(DjListing *listing);
void dj_pack_job_run(void *job, DjTask *task);
/* On the main thread, once it has run. Returns a sentence that sums up. */
char *dj_pack_job_report(DjPackJob *job, DjPreviews *previews);
void dj_pack_job_free(void *job);
