/* Nodes that leave a run: those that are removed or go out of bounds, which are frozen where they
 * are, and one whose move is not finite, which ends the run. */
#pragma once

#include "solver/state.h"

/* After a frame. */
void dj_losses_check_bounds(DjSolver *solver);
/* Blames the fastest node. */
void dj_losses_report_non_finite(DjSolver *solver);
