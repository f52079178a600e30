/* What is wrong with a level or a build, and the checks that the runtime needs. */
#pragma once

#include "world/stage.h"

typedef struct {
    bool is_error;      /* The level cannot run, or the build is against the rules. */
    int slot;           /* The culprit. */
    int other;          /* A second culprit, or -1. */
    int line;           /* In the file, or 0. */
    char *message;      /* Translated; starts with the culprit's id. */
    const char *reason; /* The rest of the message. */
} DjProblem;

typedef struct DjProblems {
    DjProblem *items;
    int count, capacity;
} DjProblems;

DjProblems *dj_problems_new(void);
DJ_PRIVATE void dj_problems_free(DjProblems *problems);
DJ_DEFINE_AUTO(DjProblems, dj_problems_free)
/* NULL if there are only warnings. */
const DjProblem *dj_problems_first_error(const DjProblems *problems);
/* Adds to the stage's problems. `other` is a second culprit's slot, or -1. Mark `format` N_(). */
void dj_actor_report(DjActor culprit, bool is_error, int other, const char *format, ...)
    DJ_PRINTF(4, 5);

/* Fails with the first thing that stops a world being built. */
bool dj_level_can_run(const DjLevel *level, DjFault *fault);
/* Reports all such things but unknown types, and the types' own warnings. */
void dj_check_parts(DjStage *stage);
/* Reports a plate's outline, or what it carries, if the solver could not take it. */
void dj_check_plate(DjActor plate);
/* Warns of solid shapes that start inside each other. */
void dj_check_overlaps(DjStage *stage, const struct DjWorldDef *world_def);
/* Reports as errors only the overlaps of shapes from `first_slot` on. */
void dj_check_build_overlaps(DjStage *stage, const struct DjWorldDef *world_def, int first_slot);
