/* The keys of a build, and the input that a plan's presses give. */
#pragma once

#include "search/workshop.h"

enum { DJ_MOST_KEYS = 32 };

typedef struct {
    int count;
    DjPlanKey items[DJ_MOST_KEYS];
} DjKeys;

/* Those that the game would show. */
DjKeys dj_build_keys(DjLevel *build);
/* With the workshop's script. A press gives each of the actions that are on its key. */
DjInputLog dj_plan_input(const DjWorkshop *shop, const DjPlan *plan, const DjKeys *keys);
