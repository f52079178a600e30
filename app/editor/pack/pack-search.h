/* Searches each of a project's levels for solutions, off the main thread, to rate it. */
#pragma once

#include "common/worker.h"
#include "editor/document/project.h"
#include "editor/pack/previews.h"

/* Reference-counted. */
typedef struct {
    char *path;
    guint revision; /* The preview's, when the level was taken. */
    char *failure;  /* Why it cannot be read or run; or NULL. */
    bool has_goal, is_won, wins_alone;
    /* The geometric mean, over a few seeds, of the runs up to a first win; or else all the runs. */
    double n_runs;
    double least_cost, par;
    GPtrArray *unused_tools; /* Labels; or NULL. */
} DjRating;

DjRating *dj_rating_ref(DjRating *rating);
void dj_rating_unref(void *rating);

/* A job for a DjWorker, which reports a DjRating for each level. Levels that are open are taken as
 * they stand in their tabs. */
typedef struct DjPackSearch DjPackSearch;

DjPackSearch *dj_pack_search_new(const DjRegistry *registry, DjProject *project,
                                 DjPreviews *previews, DjOpenLevelFunc find_open, void *data);
void dj_pack_search_run(void *job, DjTask *task);
void dj_pack_search_free(void *job);
