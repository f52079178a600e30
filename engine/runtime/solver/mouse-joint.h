/* The spring by which a pointer drags a node. dj_solver_hold() sets it. */
#pragma once

#include "solver/state.h"

/* In each substep, while a site is held. */
void dj_mouse_joint_solve(DjSolver *solver);
