#include "solver/particle-index.h"

#include <stdlib.h>

ParticleIndex dj_particle_index(Listings listings, int n_particles)
{
    ParticleIndex index = {dj_alloc_aligned(n_particles + 2, sizeof(int)),
                           dj_alloc_aligned(listings.count, sizeof(int))};
    /* Each entry is a cursor: it starts at its particle's first item and ends at the next
     * particle's. */
    int *cursors = index.starts + 1;

    DJ_ARRAY_EACH(listing, listings)
        cursors[listing->particle + 1]++;
    for (int i = 0; i < n_particles; i++)
        cursors[i + 1] += cursors[i];
    DJ_ARRAY_EACH(listing, listings)
        index.items[cursors[listing->particle]++] = listing->item;
    free(listings.items);
    return index;
}

void dj_particle_index_clear(ParticleIndex *index)
{
    free(index->starts);
    free(index->items);
}
