/* The sizes at which masses collide. XSpringies lets masses rest inside each other, and only turns
 * back those that approach. Our solver would push them apart, so they are made to fit instead. */
#pragma once

#include "model.h"

typedef struct {
    double radius; /* Pixels. */
    bool shrunk;
    bool coincides; /* It is too near another for any radius to part them. */
} Fit;

/* The program's own radius for collisions, in pixels. */
double mass_radius(const Mass *mass);
/* One for each mass, or NULL if they are too crowded to search. */
Fit *fit_masses(const Model *model);
