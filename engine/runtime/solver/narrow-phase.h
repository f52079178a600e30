/* The geometry of any two shapes. Each is a convex core, of one corner or more, and a radius.
 *
 * The separating axis test finds the edge, of either, that the other lies furthest beyond: the
 * reference edge. The other's edge that most nearly faces it is the incident edge. Clipped to the
 * reference edge, it gives two points of contact. A round shape, or a corner near a corner, gives
 * one. A time is a fraction of the present moves. */
#pragma once

#include "solver/shapes.h"

typedef struct {
    DjVec normal;    /* Towards the first shape. */
    double distance; /* Between the cores along it, which is at most their true distance. */
} Separation;

/* In world coordinates. */
typedef struct {
    int reference; /* Which of the two shapes has that edge. */
    DjVec corner, tangent;
    double length; /* Below 0 if the shapes cannot push each other. */
    DjVec ends[2]; /* Of the incident edge. */
    bool is_round; /* Its ends are one point, which may go round the reference edge's ends. */
    double distance;
    /* How far an end may move from where it is, in the reference edge's frame, before other edges
     * might be the right ones. */
    double leeway;
} EdgePair;

/* A shape's node's position and rotation. */
typedef struct {
    DjVec origin, rotation;
} Placement;

Placement dj_placement_at(const DjSolver *solver, int node, double time);
Separation dj_shapes_separation(const DjSolver *solver, const Shape *const *shapes, double time);
/* Now, from the one edge of that side's hull that faces the other's node. It takes far less work.
 */
Separation dj_hulls_rough_separation(const DjSolver *solver, const Shape *const *shapes, int side);
/* When the cores come a little nearer than `rest_distance`, or 1 if they do not. */
double dj_shapes_time_of_impact(const DjSolver *solver, const Shape *const *shapes,
                                double rest_distance);
EdgePair dj_shapes_edges(const DjSolver *solver, const Shape *const *shapes, double time,
                         double rest_distance);
/* The most that the moves can take any point of one core towards the other. */
double dj_shapes_relative_move(const DjSolver *solver, const Shape *const *shapes);
/* Where the incident edge lies along and above the reference edge, once clipped to it. Returns the
 * number of points. `normal` receives theirs, which points towards the incident shape. */
int dj_edges_clip(const EdgePair *pair, DjVec *feet, double *distances, DjVec *normal);
