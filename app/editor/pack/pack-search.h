/* Searches each of a project's levels for solutions, off the main thread, to rate it. */
#pragma once

#include "common/worker.h"
#include "editor/pack/listing.h"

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

/* The `run` of a DjWorker whose job is a DjListing. It reports a DjRating for each level. */
void dj_pack_search_run(void *listing, DjTask *task);
