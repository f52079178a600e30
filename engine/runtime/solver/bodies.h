/* Rigid bodies: making them from plates, and giving them velocities. */
#pragma once

#include "solver/nodes.h"

/* Makes the nodes and the sites, and a hinge wherever bodies share a particle. The constraints'
 * members become sites. `bodies` receives, for each collider, the first plate of its body, or -1.
 */
void dj_nodes_prepare(DjSolver *solver, int *bodies);
/* See dj_solver_set_velocity(). */
void dj_body_fit_move(DjSolver *solver, int node, DjVec arm, DjVec move);
/* Sets how far it has turned since the frame began. */
void dj_body_set_angle(DjSolver *solver, int node, float angle);
