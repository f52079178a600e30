/* The contacts are a neighbour list (a Verlet list). Each node has a bounding circle in which it is
 * expected to stay, and a body has bounds on its angle too. A fast node's circle moves with it, and
 * expires. Only shapes that can touch from within their circles are listed. A node that leaves its
 * circle gets a new one, and its own contacts are found again; no other node's are. */
#pragma once

#include "solver/shapes.h"

/* Moving circles all expire together, after this many frames. */
enum { HORIZON_FRAMES = 1 };

/* Something stays within `radius` of `centre` + k `drift`, k substeps from now. */
typedef struct {
    DjVec centre, drift;
    double radius;
} Envelope;

/* Chooses the nodes' margins from their shapes' sizes. */
void dj_circles_prepare(DjSolver *solver);
/* Gives the node a new circle around its predicted motion, with `room` metres to spare. */
void dj_circle_fit(DjSolver *solver, int node, float room);
/* Before a frame: adds to `renewing` the nodes whose circles are stale, have expired, or have
 * proved larger than they need be. */
void dj_circles_review(DjSolver *solver);
/* Whether the node's move keeps it in its circle. */
bool dj_circle_holds(const DjSolver *solver, int node);
/* Holds every point of the shape's core, from where that point is now. `centre` is not used. */
Envelope dj_shape_envelope(const DjSolver *solver, const Shape *shape);
/* Holds all that the shape can touch. A disc stands for all the segments that end there too. */
Box dj_shape_box(const DjSolver *solver, int index);

/* In substeps. */
static inline int horizon(const DjSolver *solver)
{
    return (HORIZON_FRAMES - solver->run.frame % HORIZON_FRAMES) * solver->def.substeps -
           solver->substeps_done;
}

static inline float circle_radius(const DjSolver *solver, int node)
{
    return is_fixed(solver, node) ? 0 : solver->circles[node / LANES].radius[node % LANES];
}

static inline Envelope node_envelope(const DjSolver *solver, int node)
{
    const CircleBlock *circle = &solver->circles[node / LANES];
    DjVec drift = widen(lane_vector(&circle->drift, node % LANES));
    DjVec centre =
        dj_vec_add(solver->positions[node], widen(lane_vector(&circle->centre, node % LANES)));

    return (Envelope){dj_vec_add_scaled(centre, drift, solver->substeps_done), drift,
                      circle_radius(solver, node)};
}
