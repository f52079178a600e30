/* Which plates make one body, and which bodies are scenery. */
#pragma once

#include "base/private.h"

/* The solver lists each pair of bodies that are hinged together. */
#define DJ_MOST_BODIES_ON_A_POINT 256

/* All the particles that a plate is on or carries. */
typedef struct {
    const int *particles;
    int count;
} DjPlatePoints;

/* Bodies that share two particles are one. A body with two fixed particles is scenery, which fixes
 * all the others. `fixed` is by particle, and gains those. `bodies` receives, for each plate, the
 * first plate of its body. Returns -1, or the first particle that has too many bodies on it; some
 * of those may then have been left unwelded. */
int dj_weld_plates(const DjPlatePoints *plates, int n_plates, bool *fixed, int n_particles,
                   int *bodies);
