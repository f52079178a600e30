/* The checks that the editor lists and `dejeweled-cli check` prints. */
#pragma once

#include <dejeweled/level.h>

#include "private.h"

typedef struct {
    bool is_error; /* The level cannot run. */
    int slot;      /* The culprit. */
    int other;     /* A second culprit, or -1. */
    int line;      /* In the file, or 0. */
    char *message; /* Translated; starts with the culprit's id. */
} DjProblem;

/* DjProblem, errors first and then in the level's order. Any thread, on its own copy. */
DJ_PRIVATE GPtrArray *dj_level_check(const DjLevel *level);
/* NULL if there are only warnings. */
const DjProblem *dj_problems_first_error(const GPtrArray *problems);
