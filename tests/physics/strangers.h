/* Constraints as a stranger would write them, of which the solver knows nothing:
 *
 *     stranger.apart   keeps two particles as far apart as they are drawn, and gives C alone
 *     stranger.level   keeps two particles' difference in height, and gives its gradients
 *     stranger.midway  keeps the first of three particles midway between the others, in two rows */
#pragma once

#include <dejeweled/registry.h>

/* These and the bundled modules, loaded once. */
const DjRegistry *registry_with_strangers(void);
