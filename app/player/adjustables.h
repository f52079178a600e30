#pragma once

#include <dejeweled/level.h>

/* What the level's rules let a player change, a line to each kind of part, as in
 * "Particle: Mass, Radius". Empty if there is nothing. */
char *dj_describe_adjustables(const DjLevel *level);
