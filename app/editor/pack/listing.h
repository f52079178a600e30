/* A copy of a project and of its open levels, for a worker to go through. */
#pragma once

#include "editor/document/project.h"
#include "editor/pack/previews.h"

typedef struct {
    char *path;
    guint revision; /* The preview's, when the copy was taken. */
    DjLevel *open;  /* As it stood in its tab, or NULL. */
    GError *error;  /* Why dj_listing_read() could not read it, or NULL. */
} DjListedLevel;

typedef struct {
    const DjRegistry *registry;
    DjPart *manifest;
    DjListedLevel *levels;
    int n_levels;
} DjListing;

DjListing *dj_listing_new(const DjRegistry *registry, DjProject *project, DjPreviews *previews,
                          DjOpenLevelFunc find_open, void *data);
void dj_listing_free(void *listing);
/* A copy of that level, or NULL. Call it once for each level. */
DjLevel *dj_listing_read(DjListing *self, int index);
