#include "solver/pushes.h"

#include "solver/islands.h"
#include "solver/shapes.h"

/* A push that changes by less than this share of itself leaves a node at rest. The lift on
 * something that floats is never quite the same twice. */
#define LEAST_CHANGE 1e-3F

void dj_solver_push(DjSolver *solver, DjSolverShape shape, const DjSolverPush *push)
{
    int node = shape_node(solver, shape);
    double squared = solver->substep * solver->substep;
    DjVec acceleration = dj_vec_add_scaled(dj_vec_scale(push->flow, push->drag), push->force,
                                           solver->nodes[node].inv_mass);

    if (is_fixed(solver, node))
        return;
    while (solver->pushes.count < solver->n_nodes)
        DJ_ARRAY_PUSH(solver->pushes) = (NodePushes){0};

    Push *sum = &solver->pushes.items[node].next;

    sum->x += (float)(acceleration.x * squared);
    sum->y += (float)(acceleration.y * squared);
    sum->spin += (float)(push->torque * inv_inertia_of(solver, node) * squared);
    sum->drag += (float)(push->drag * solver->substep);
}

static float size_of(Push push, float reach)
{
    return fabsf(push.x) + fabsf(push.y) + fabsf(push.spin) * reach;
}

void dj_pushes_begin(DjSolver *solver)
{
    solver->pushed.count = 0;
    for (int node = 0; node < solver->pushes.count; node++) {
        Push next = solver->pushes.items[node].next;
        Push *felt = &solver->pushes.items[node].felt;
        Push change = {next.x - felt->x, next.y - felt->y, next.spin - felt->spin};
        float reach = reach_of(solver, node);

        if (size_of(change, reach) > LEAST_CHANGE * size_of(*felt, reach))
            dj_islands_wake(solver, node);
        if (!is_asleep(solver, node))
            *felt = next;
        /* One that sleeps may be woken within the frame. */
        if (size_of(*felt, reach) + felt->drag > 0)
            DJ_ARRAY_PUSH(solver->pushed) = node;
        solver->pushes.items[node].next = (Push){0};
    }
}

/* Drag is implicit, so it is stable however strong, and gives the exact terminal velocity. */
void dj_pushes_apply(DjSolver *solver)
{
    DJ_ARRAY_EACH(node, solver->pushed) {
        Push push = solver->pushes.items[*node].felt;
        DjVecF *move = &solver->motions[*node].move;
        float *spin = &solver->motions[turning_of(solver, *node)].move.x;
        float loss = push.drag / (1 + push.drag);

        if (!is_moving(solver, *node))
            continue;
        move->x += push.x - (move->x + push.x) * loss;
        move->y += push.y - (move->y + push.y) * loss;
        *spin += push.spin - (*spin + push.spin) * loss;
    }
}
