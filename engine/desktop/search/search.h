/* Searches a level for wins, as a player could come by them, and blind to its stored solution. The
 * command line and the editor both use this. docs/search.md has the method. */
#pragma once

#include "proof/trial-pool.h"

enum {
    DJ_MOST_FINDS = 10,
    DJ_HURRIED_NUDGED_RUNS = 10, /* For a user who has asked the search to stop. */
};

/* A find that costs less than this share of the par undercuts the level. */
#define DJ_FAR_CHEAPER 0.7

/* One way to win. */
typedef struct {
    DjPart *solution; /* Pruned to what it needs, and proven. */
    char *summary;    /* Translated: its tools, anchors and keys. */
    double cost;
    int win_frame;
    int n_nudged_runs, n_nudged_wins;
} DjFind;

/* A line along which a part of some win lies. Both ends are the same for a part at one point. */
typedef struct {
    DjVec from, to;
} DjWinningPlace;

typedef struct {
    int n_runs;
    int first_win_run; /* Counting from 1; or 0. */
    double least_cost; /* INFINITY without a win. */
    bool wins_alone;   /* With nothing built and nothing pressed. */
    bool is_finished;  /* There is nothing more to try. */
} DjSearchStatus;

/* Reference-counted. It never changes, and may go to any thread. */
typedef struct {
    DjSearchStatus status;
    GPtrArray *finds;        /* DjFind: one for each trick, cheapest first. */
    GPtrArray *unused_tools; /* The labels of those that no find needs. Empty without a find. */
    GArray *places;          /* DjWinningPlace, from many variations of the finds. */
} DjSearchReport;

/* It belongs to one thread at a time. */
typedef struct DjSearch DjSearch;

/* A pack with a copy of `level` for each entry of the manifest. It says what is unlocked where. */
DJ_PRIVATE DjPack *dj_pack_of_stand_ins(const DjPart *manifest, const DjLevel *level);
/* A copy of the level that has this place in a pack, with only the tools that a player has on first
 * reaching it. `manifest` is the pack's settings, or NULL for a level on its own. */
DJ_PRIVATE DjLevel *dj_level_as_first_met(const DjLevel *level, const DjPart *manifest, int index);

/* Fails if the level cannot run. One with no goal is finished at once. */
DJ_PRIVATE DjSearch *dj_search_new(const DjLevel *level, uint64_t seed, GError **error);
DJ_PRIVATE void dj_search_free(DjSearch *search);
/* Searches on for this many seconds of wall time or this many runs, whichever ends first, or until
 * cancelled. By runs alone, what is found depends on the seed and not on the threads. */
DJ_PRIVATE void dj_search_run(DjSearch *search, double seconds, int n_runs,
                              const DjTrialWatch *watch);
DJ_PRIVATE DjSearchStatus dj_search_status(const DjSearch *search);

/* What has been found so far, with this many of the verifier's nudged runs for each find. The
 * search can go on afterwards. NULL once cancelled. */
DJ_PRIVATE DjSearchReport *dj_search_report(const DjSearch *search, int n_nudged_runs,
                                            const DjTrialWatch *watch);
DJ_PRIVATE DjSearchReport *dj_search_report_ref(const DjSearchReport *report);
DJ_PRIVATE void dj_search_report_unref(DjSearchReport *report);

/* What the level's stored solution costs; NAN if it has none that obeys the rules. */
DJ_PRIVATE double dj_level_solution_cost(const DjLevel *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjSearch, dj_search_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjSearchReport, dj_search_report_unref)
