/* Changes between frames. */
#include <string.h>

#include "solver/bodies.h"
#include "solver/constraints.h"
#include "solver/contacts.h"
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

void dj_solver_reset_constraint(DjSolver *solver, int constraint)
{
    const DjConstraintDef *def = &solver->constraints.items[constraint].def;
    ConstraintState *state = &solver->constraint_states[constraint];

    dj_solver_set_enabled(solver, constraint, false);
    *state = (ConstraintState){0};
    memcpy(state->parameters, def->parameters, sizeof state->parameters);
    dj_solver_set_enabled(solver, constraint, def->enabled);
}

DjSolverPose dj_solver_pose(const DjSolver *solver, DjSolverShape shape)
{
    int node = shape_node(solver, shape);

    return (DjSolverPose){
        solver->positions[node],
        is_body(solver, node) ? solver->body_states[node - solver->n_plain].rotation : dj_vec(1, 0),
        dj_vec_scale(widen(solver->motions[node].move), 1 / solver->substep),
        spin_of(solver, node) / solver->substep,
    };
}

void dj_solver_set_pose(DjSolver *solver, DjSolverShape shape, const DjSolverPose *pose)
{
    int node = shape_node(solver, shape);
    int body = node - solver->n_plain;

    dj_islands_wake(solver, node);
    /* A contact measures from where its nodes were. */
    EACH_LISTED(index, solver->shapes_at, node) {
        while (solver->first_links[*index] >= 0)
            dj_contact_remove(solver, solver->first_links[*index] / 2);
        renew_shape(solver, shape_at(solver, *index));
    }
    solver->node_states[node].lost = solver->node_states[node].in_crowd = false;
    solver->node_states[node].may_heap = true;
    solver->node_states[node].may_stack = !is_grain(solver, node);
    solver->positions[node] = pose->centre;
    if (!is_fixed(solver, node))
        solver->motions[node].move = narrow(dj_vec_scale(pose->velocity, solver->substep));
    if (body >= 0) {
        solver->body_states[body] = (BodyState){pose->rotation};
        solver->motions[turning_of(solver, node)] =
            (Motion){narrow(pose->rotation), {(float)(pose->spin * solver->substep)}};
        set_lane_vector(&solver->rotations[body / LANES], body % LANES, narrow(pose->rotation));
    }
    dj_islands_update_mass(solver, node);
    EACH_LISTED(index, solver->stiff_at, node) {
        if (solver->constraint_states[*index].enabled)
            dj_easing_begin(solver, *index);
    }
}

void dj_solver_set_mass(DjSolver *solver, DjSolverShape shape, double mass)
{
    int node = shape_node(solver, shape);
    float *inv_mass = &solver->nodes[node].inv_mass;
    float wanted = (float)(1 / mass);

    if (is_fixed(solver, node) || *inv_mass == wanted)
        return;
    if (is_body(solver, node))
        solver->bodies.items[node - solver->n_plain].inv_inertia *= wanted / *inv_mass;
    *inv_mass = wanted;
    dj_islands_wake(solver, node);
    dj_islands_update_mass(solver, node);
    EACH_LISTED(index, solver->shapes_at, node) {
        EACH_CONTACT_OF(link, solver, *index)
            dj_contact_reweigh(solver, &solver->contacts.items[link / 2], node);
    }
}
