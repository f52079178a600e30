/* The inside of a search, for the files of this folder. */
#pragma once

#include "search/archive.h"
#include "search/search.h"

struct DjSearch {
    DjWorkshop *shop;
    DjArchive archive;
    DjChance chance;
    DjSearchStatus status;
    DjAttempt idle;     /* The run of the empty plan. */
    GHashTable *tried;  /* The hashes of the plans that have been run. */
    GPtrArray *samples; /* DjPlan: an even sample of all that have won. */
    int n_wins;
    int n_barren; /* Tasks in a row that came up with no plan to run. */
};
