/* Checks a copy of a level off the main thread and then, if it has a goal, verifies it: first the
 * proof, which is quick, and then the advice. */
#pragma once

#include "proof/verify.h"

typedef struct DjChecker DjChecker;

typedef enum {
    DJ_CHECKER_CHECKING,
    DJ_CHECKER_PROVING,
    DJ_CHECKER_ADVISING,
    DJ_CHECKER_DONE,
    DJ_CHECKER_STOPPED,
} DjCheckerStage;

typedef struct {
    DjCheckerStage stage;
    double fraction;     /* Of this stage. */
    GPtrArray *problems; /* DjProblem; NULL until the first check is done. */
    GPtrArray *verdicts; /* One DjVerdict, or NULL. While proving, it is the last level's. */
    char *failure;       /* Why the verifier could not run, or NULL. */
} DjFindings;

/* Called on the main thread. `fresh` is false if only the stage or the fraction has changed. */
typedef void (*DjFindingsFunc)(const DjFindings *findings, bool fresh, void *data);

DjChecker *dj_checker_new(DjFindingsFunc found, void *data);
void dj_checker_free(DjChecker *self);
/* Drops any work on an earlier level. */
void dj_checker_start(DjChecker *self, const DjLevel *level);
/* Drops the work silently, and keeps the findings until the next start replaces them. */
void dj_checker_abandon(DjChecker *self);
/* Stops, and drops the findings that are about an earlier state of the level. */
void dj_checker_stop(DjChecker *self);
const DjFindings *dj_checker_findings(const DjChecker *self);
