/* Shapes, and which collide with which. */
#pragma once

#include "solver/nodes.h"
#include "solver/sweep.h"

/* Makes the shapes from the definitions, once the sites are known. `bodies` gives each collider
 * that is a plate the first plate of its body. */
void dj_shapes_prepare(DjSolver *solver, const int *bodies);
/* The rules for all but families. */
bool dj_shapes_linked(const DjSolver *solver, const Shape *a, const Shape *b);
/* Whether a constraint that joins links an end of the shape to the hull's body. */
bool dj_shape_joined_to_body(const DjSolver *solver, const Shape *shape, const Shape *hull);

/* hulls.c */

/* Adds copies of `shape` for the convex pieces of a simple polygon, which is in its node's frame
 * and runs either way round. One or two points make a disc or a capsule. */
void dj_hulls_add(DjSolver *solver, Shape shape, const DjVec *outline, int count);

static inline Shape *shape_at(const DjSolver *solver, int shape)
{
    return &solver->shapes.items[shape];
}

/* The node of a particle or a plate. */
static inline int shape_node(const DjSolver *solver, DjSolverShape shape)
{
    return shape.is_disc ? node_of(solver, solver->sites[shape.index])
                         : shape_at(solver, solver->first_shapes.items[shape.index])->nodes[0];
}

static inline bool is_solid(const DjSolver *solver, int shape)
{
    return solver->solid[shape];
}

static inline bool is_static(const DjSolver *solver, const Shape *shape)
{
    return is_fixed(solver, shape->nodes[0]) && is_fixed(solver, shape->nodes[1]);
}

static inline bool shapes_ignore(const DjSolver *solver, int first, int second)
{
    const Shape *a = shape_at(solver, first);
    const Shape *b = shape_at(solver, second);

    return (a->family > 0 && a->family == b->family) ||
           (a->cluster == b->cluster && dj_shapes_linked(solver, a, b));
}

/* The widest solid disc or segment that ends at the plain particle and collides with `other`, or
 * -1. With an `other` of -1, the widest solid one. */
static inline int widest_shape_at(const DjSolver *solver, int node, int other)
{
    EACH_LISTED(shape, solver->shapes_at, node) {
        if (is_solid(solver, *shape) && shape_at(solver, *shape)->kind <= SHAPE_SEGMENT &&
            (other < 0 || !shapes_ignore(solver, *shape, other)))
            return *shape;
    }
    return -1;
}

/* The distance between the shapes' cores that a contact keeps, once any overlap that it began with
 * has gone. Only a polygon, which has an inside, may touch another core. */
static inline float radius_sum(const DjSolver *solver, int first, int second)
{
    const Shape *a = shape_at(solver, first);
    const Shape *b = shape_at(solver, second);
    float sum = (float)(a->radius + b->radius);

    return a->n_corners > 2 || b->n_corners > 2 ? sum : dj_maxf(sum, LEAST_DISTANCE);
}
