/* The inside of a pack. Its manifest is a part of the settings in <dejeweled/runtime/pack.h>, whose
 * children of type "entry" list the levels. */
#pragma once

#include <dejeweled/runtime/pack.h>

#include "parts/parts.h"

struct DjPack {
    DjPart *manifest;
    DJ_ARRAY(const DjPart *) entries; /* Those of its children that list a level. */
    DJ_ARRAY(DjLevel *) levels;
    char *path; /* Of the project or exported pack that it was read from; or NULL. */
    /* What else the desktop library has read with it, such as thumbnails; or NULL. */
    void *files;
    void (*free_files)(void *files);
};

DJ_DEFINE_AUTO(DjPack, dj_pack_free)

bool dj_part_is_entry(const DjPart *part);
/* Takes `manifest`. The caller adds a level for each of its entries. */
DjPack *dj_pack_alloc(DjPart *manifest);
/* Takes both, and adds them at the end. */
void dj_pack_take_level(DjPack *pack, DjLevel *level, DjPart *entry);
