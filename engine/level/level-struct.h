/* The inside of a level, for the files of this folder. */
#pragma once

#include "level/pages.h"
#include "level/part-private.h"

/* Open addressing over cells of (hash << 32 | slot). Nothing is ever removed: a cell counts only
 * while its slot holds a part of that id, and stale ones go when the table is rebuilt. */
typedef struct {
    DjPages cells;
    int capacity, n_used;
} DjIdIndex;

struct DjLevel {
    const DjRegistry *registry;
    DjPages slots;
    int n_slots, n_parts;
    DjIdIndex ids;
    GHashTable *users; /* Id -> GArray of slots; NULL until first asked for. */
    char *name, *folder;
    GHashTable *packed; /* Path -> GBytes, for a level in a pack; `folder` is then inside it. */
    struct DjPictureSizes *picture_sizes;
    DjLevelObserver observer;
    void *observer_data;
};

/* Call once the slot holds its part. */
void dj_level_index_id(DjLevel *level, int slot);
void dj_level_update_users(DjLevel *level, int slot, const DjPart *before, const DjPart *after);
/* Gives back the empty slots at the end, down to this many slots. */
void dj_level_trim(DjLevel *level, int n_slots);
/* The element of each of the settings, by slot; NULL for a slot that is kept for later. */
const char *dj_settings_element(int slot);
void dj_level_move_assets(DjLevel *level, DjAssetFunc move, void *data);

/* dj_level_parse(), adding the memory that the parts take to `weight`, which DJ_MAX_WEIGHT bounds.
 */
DjLevel *dj_level_parse_weighed(const DjRegistry *registry, GBytes *xml, const char *name,
                                size_t *weight, GError **error);
