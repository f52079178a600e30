#include "solver/particle-index.h"

#include <stdlib.h>

ParticleIndex dj_particle_index(Listings listings, int n_particles)
{
    ParticleIndex index = {dj_allocate(n_particles + 2, sizeof(int)),
                           dj_allocate(listings.count, sizeof(int))};
    /* Each begins as where its particle's items start, and ends as where the next one's do. */
    int *cursors = index.starts + 1;

    ARRAY_EACH(listing, listings)
        cursors[listing->particle + 1]++;
    for (int i = 0; i < n_particles; i++)
        cursors[i + 1] += cursors[i];
    ARRAY_EACH(listing, listings)
        index.items[cursors[listing->particle]++] = listing->item;
    free(listings.items);
    return index;
}

void dj_particle_index_clear(ParticleIndex *index)
{
    free(index->starts);
    free(index->items);
}
