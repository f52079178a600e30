/* Changes between frames. */
#include "solver/bodies.h"
#include "solver/constraints.h"
#include "solver/islands.h"
#include "solver/shapes.h"

void dj_solver_set_velocity(DjSolver *solver, int particle, DjVec velocity)
{
    int site = solver->sites[particle];
    int node = node_of(solver, site);
    DjVecF move = narrow(dj_vec_scale(velocity, solver->substep));
    DjVecF present = narrow(site_move(solver, site));

    if (is_fixed(solver, node) || solver->node_states[node].lost)
        return;
    if (move.x != present.x || move.y != present.y)
        dj_islands_wake(solver, node);
    if (site == node)
        solver->motions[node].move = move;
    else if (is_moving(solver, node))
        dj_body_fit_move(solver, node, arm_now(solver, site), widen(move));
}

/* Call when a shape may collide with other things than it did. */
static void renew_shape(DjSolver *solver, const Shape *shape)
{
    for (int end = 0; end < 2; end++) {
        dj_islands_wake(solver, shape->nodes[end]);
        solver->node_states[shape->nodes[end]].is_stale = true;
        solver->node_states[shape->nodes[end]].may_be_crossed = true;
    }
}

void dj_solver_set_enabled(DjSolver *solver, int constraint, bool enabled)
{
    const Constraint *changed = &solver->constraints.items[constraint];
    ConstraintState *state = &solver->constraint_states[constraint];

    if (state->enabled == enabled)
        return;
    state->enabled = enabled;
    for (int row = 0; row < DJ_KERNEL_MAX_ROWS; row++)
        state->damping[row][0] = state->damping[row][1] = 0;
    solver->forces[constraint] = 0;
    /* Its lane may hold a damper's impulse, which must not be carried out again. */
    solver->constraints.items[constraint].place = -1;
    solver->constraints_stale = true;
    for (int i = 0; changed->def.joins && i < changed->n_members; i++) {
        EACH_LISTED(shape, solver->shapes_at, member_node(solver, changed, i))
            renew_shape(solver, shape_at(solver, *shape));
    }
    dj_islands_wake_members(solver, constraint);
    if (enabled)
        dj_easing_begin(solver, constraint);
}

void dj_solver_set_solid(DjSolver *solver, DjSolverShape shape, bool solid)
{
    int first =
        shape.is_disc ? solver->sites[shape.index] : solver->first_shapes.items[shape.index];
    int end = shape.is_disc ? DJ_MIN(first + 1, solver->n_plain)
                            : solver->first_shapes.items[shape.index + 1];

    for (int index = first; index < end; index++) {
        const Shape *changed = shape_at(solver, index);

        if (solver->solid[index] == solid || changed->replaced ||
            solver->node_states[changed->nodes[0]].lost ||
            solver->node_states[changed->nodes[1]].lost)
            continue;
        solver->solid[index] = solid;
        renew_shape(solver, changed);
    }
}

void dj_solver_set_parameter(DjSolver *solver, int constraint, int parameter, double value,
                             double rate)
{
    ConstraintState *state = &solver->constraint_states[constraint];

    if (state->parameters[parameter] == value && state->rates[parameter] == rate)
        return;
    state->parameters[parameter] = value;
    state->rates[parameter] = rate;
    dj_ramps_add(solver, constraint);
    if (state->enabled)
        dj_islands_wake_members(solver, constraint);
}
