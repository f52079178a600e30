/* Forces from outside the solver. Each is constant through one frame. */
#pragma once

#include "solver/state.h"

/* Before a frame: takes the pushes that were asked for, and wakes what feels a change. */
void dj_pushes_begin(DjSolver *solver);
/* In each substep, after gravity. */
void dj_pushes_apply(DjSolver *solver);
