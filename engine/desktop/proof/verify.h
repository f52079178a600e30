/* Proves levels winnable: the one verifier of the command line, the checks list and export. */
#pragma once

#include <dejeweled/pack.h>
#include <dejeweled/world.h>

#include "game/rules.h"
#include "level/pack-private.h"
#include "proof/check.h"

#define DJ_NUDGED_RUNS 100

/* What was found of one level. */
typedef struct {
    char *name; /* The level's file. */
    bool has_goal;
    GPtrArray *errors; /* Text that names the file. The level is proven if there is none. */
    int win_frame;     /* When the solution wins, or -1. */
    int idle_frame;    /* When the level wins if left alone, or -1. */
    double cost;
    /* Advice, given only for a proven level with a goal: */
    bool has_advice;
    int n_nudged_wins;
    bool nudged_wins[DJ_NUDGED_RUNS]; /* By seed. */
    GPtrArray *spare_parts;           /* Ids of the solution's parts without which it still wins. */
    double simulated_seconds;
} DjVerdict;

/* DjVerdict for each level, in order, using all cores. NULL once cancelled. `progress`, which may
 * be NULL, is called on the caller's thread. Without `advice`, only the proof is run. */
DJ_PRIVATE GPtrArray *dj_verify(const DjPack *pack, bool advice, GCancellable *cancellable,
                                DjProgressFunc progress, void *data, GError **error);

/* One of the verifier's runs, to open on the timeline. */
typedef struct {
    enum { DJ_TRIAL_SOLUTION, DJ_TRIAL_ALONE, DJ_TRIAL_NUDGED, DJ_TRIAL_WITHOUT } kind;
    int seed;         /* For a nudged run. */
    const char *part; /* The id to leave out. */
} DjTrial;

/* Whether it has particles. Without, each nudged run is the solution's own, bit for bit. */
bool dj_solution_can_be_nudged(const DjPart *solution);
/* The level to run, and in `input` the input to give it. */
DJ_PRIVATE DjLevel *dj_trial_prepare(const DjLevel *level, const DjTrial *trial, DjInputLog *input,
                                     GError **error);
