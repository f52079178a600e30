/* A verdict in words, for the checks list and the Pack panel. */
#pragma once

#include "common/status.h"
#include "proof/verify.h"

typedef struct {
    DjStatus status;
    char *text;
    bool has_trial;
    DjTrial trial; /* The run that shows it. Its `part` belongs to the verdict. */
} DjVerdictLine;

/* DjVerdictLine: the proof, then the advice. */
GArray *dj_verdict_lines(const DjVerdict *verdict);
