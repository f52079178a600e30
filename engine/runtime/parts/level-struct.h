/* The inside of a level, for the files that read, write and copy levels. */
#pragma once

#include "base/host.h"
#include "parts/bodies.h"
#include "parts/pages.h"
#include "parts/part-struct.h"

/* Open addressing over cells of (hash << 32 | slot). Nothing is ever removed: a cell counts only
 * while its slot holds a part of that id, and stale ones go when the table is rebuilt. */
typedef struct {
    DjPages cells;
    int capacity, n_used;
} DjIdIndex;

struct DjLevel {
    const DjRegistry *registry;
    DjPages slots;
    int n_slots, n_parts, n_plates, n_pattern_owners;
    DjIdIndex ids;
    char *name;
    struct DjStore *store; /* Has the assets of a level that was read from a .djgame. */
    DjLevelHost *host;
    DjLevelObserver observer;
    void *observer_data;
    /* NULL until it is asked for. Readers may set it, so it comes last and is not copied as bytes.
     */
    struct DjBodies *_Atomic bodies;
};

/* Call once the slot holds its part. */
void dj_level_index_id(DjLevel *level, int slot);
/* Gives a level with no parts these, which it takes, in one pass. Returns the id of one that is
 * there twice, or NULL. */
const char *dj_level_fill(DjLevel *level, DjPart *const *parts, int count);
/* The element of each of the settings, by slot; NULL for a slot that is kept for later. */
const char *dj_settings_element(int slot);
void dj_level_move_assets(DjLevel *level, DjAssetFunc move, void *data);
