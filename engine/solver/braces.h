/* Keeps triangles of rigid rods right side out.
 *
 * A triangle's mirror image satisfies its rods just as well, and a hard blow can push a corner
 * through to it. So after a blow, any triangle that has lost much of its area is given it back. */
#pragma once

#include "solver/state.h"

void dj_braces_find(DjSolver *solver);
/* True if it had to restore any. */
bool dj_braces_restore(DjSolver *solver);
