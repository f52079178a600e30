/* Runs one build, and measures how near it comes to winning. */
#pragma once

#include "search/chance.h"
#include "search/keys.h"

enum {
    DJ_MOST_SIGHTS = 32,
    DJ_MOST_GOAL_SCORES = 8, /* Further goals share these. */
};

typedef struct {
    DjPlan plan;
    double cost;
    int family; /* The number of the run that it descends from by variation. */
    bool is_won;
    int n_frames; /* Up to the win, or to where the run was given up. */
    /* From 0 for a goal that was met to 1, by the nearest that the run came. */
    double goal_shortfalls[DJ_MOST_GOAL_SCORES];
    double shortfall;  /* Their sum, and more for each part that lost the level. */
    int longest_wait;  /* Frames before the run next came nearer, or had a new event. */
    uint64_t story;    /* A hash of the kinds of event that befell the level's own parts. */
    uint64_t standing; /* A hash of roughly how the run ended. */
    DjKeys keys;
    /* Points of the zones through which something passed: a part there would make a difference. */
    int n_sights;
    DjVec sights[DJ_MOST_SIGHTS];
} DjAttempt;

typedef struct {
    int patience;              /* The longest wait, in frames, before a run is given up. */
    gint64 deadline;           /* In monotonic time, or 0. */
    GCancellable *cancellable; /* Or NULL. */
} DjAttemptLimits;

bool dj_attempt_must_stop(const DjAttemptLimits *limits);
/* Fills in all of `attempt` but its plan, cost and family, from a run of `build`. False if the
 * build cannot run, or the run was cut short by the deadline or the cancellable. */
bool dj_attempt_run(DjAttempt *attempt, const DjWorkshop *shop, DjLevel *build,
                    const DjAttemptLimits *limits);
