/* For each particle, a list of things that touch it. */
#pragma once

#include "base/memory.h"

typedef struct {
    int *starts; /* Particle i's items run from starts[i] up to starts[i + 1]. */
    int *items;
} ParticleIndex;

typedef struct {
    int particle, item;
} Listing;

typedef DJ_ARRAY(Listing) Listings;

/* Frees the listings. Each particle's items keep their order. */
ParticleIndex dj_particle_index(Listings listings, int n_particles);
void dj_particle_index_clear(ParticleIndex *index);

#define EACH_LISTED(item, index, particle) \
    for (const int *(item) = (index).items + (index).starts[particle]; \
         (item) < (index).items + (index).starts[(particle) + 1]; (item)++)
