/* What the files that find problems share. */
#pragma once

#include "play/check.h"
#include "play/stage.h"

struct DjBlueprint;

GPtrArray *dj_problems_new(void);
/* Adds to the stage's problems. `other` is a second culprit's slot, or -1. Mark `format` N_(). */
void dj_actor_report(DjActor culprit, bool is_error, int other, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Fails with the first thing that stops a world being built. */
bool dj_level_can_run(const DjLevel *level, GError **error);
/* Reports all such things but unknown types, and the types' own warnings. */
void dj_check_parts(DjStage *stage);
void dj_check_overlaps(DjStage *stage, const struct DjBlueprint *blueprint);
void dj_check_lengths(DjStage *stage, const struct DjBlueprint *blueprint);
void dj_check_rules(DjStage *stage);
