#include "editor/pack/listing.h"

DjListing *dj_listing_new(const DjRegistry *registry, DjProject *project, DjPreviews *previews,
                          DjOpenLevelFunc find_open, void *data)
{
    DjListing *self = g_new(DjListing, 1);
    int count = dj_project_n_levels(project);

    *self = (DjListing){registry, dj_part_ref(dj_project_manifest(project)),
                        g_new(DjListedLevel, count), count};
    for (int i = 0; i < count; i++) {
        char *path = dj_project_level_path(project, i);
        const DjLevel *open = find_open(path, data);

        self->levels[i] = (DjListedLevel){path, dj_previews_revision(previews, path),
                                          open ? dj_level_copy(open) : NULL};
    }
    return self;
}

void dj_listing_free(void *listing)
{
    DjListing *self = listing;

    for (int i = 0; i < self->n_levels; i++) {
        g_free(self->levels[i].path);
        dj_level_free(self->levels[i].open);
        g_clear_error(&self->levels[i].error);
    }
    dj_part_unref(self->manifest);
    g_free(self->levels);
    g_free(self);
}

DjLevel *dj_listing_read(DjListing *self, int index)
{
    DjListedLevel *listed = &self->levels[index];

    return listed->open ? dj_level_copy(listed->open)
                        : dj_level_load(self->registry, listed->path, &listed->error);
}
