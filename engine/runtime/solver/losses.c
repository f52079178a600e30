#include "solver/losses.h"

#include "solver/islands.h"
#include "solver/shapes.h"

static void freeze(DjSolver *solver, int node)
{
    dj_islands_wake(solver, node);
    solver->node_states[node].lost = true;
    solver->motions[node].move = dj_vecf(0, 0);
    solver->motions[turning_of(solver, node)].move.x = 0;
    EACH_LISTED(shape, solver->shapes_at, node) {
        solver->solid[*shape] = false;
        for (int end = 0; end < 2; end++)
            solver->node_states[shape_at(solver, *shape)->nodes[end]].is_stale = true;
    }
    dj_islands_update_mass(solver, node);
}

void dj_solver_freeze(DjSolver *solver, DjSolverShape shape)
{
    freeze(solver, shape_node(solver, shape));
}

void dj_solver_remove_particle(DjSolver *solver, int particle)
{
    int site = solver->sites[particle];

    if (site < solver->n_nodes || solver->points.items[site - solver->n_nodes].is_essential)
        freeze(solver, node_of(solver, site));
}

void dj_losses_check_bounds(DjSolver *solver)
{
    uint32_t lost = new_visit(solver);
    bool any = false;

    for (int i = 0; i < solver->n_nodes; i++) {
        if (is_moving(solver, i) && !dj_box_contains(solver->def.bounds, solver->positions[i])) {
            freeze(solver, i);
            solver->node_marks[i].visit = lost;
            any = true;
        }
    }
    for (int i = 0; any && i < solver->n_particles; i++) {
        if (solver->node_marks[node_of(solver, solver->sites[i])].visit == lost)
            DJ_ARRAY_PUSH(solver->events) = (DjSolverEvent){DJ_SOLVER_LOST, i};
    }
}

static double speed_for_blame(const DjSolver *solver, int node)
{
    double speed = dj_vec_length(widen(solver->motions[node].move)) + fabsf(spin_of(solver, node));

    return is_fixed(solver, node) ? -1 : isfinite(speed) ? speed : INFINITY;
}

void dj_losses_report_non_finite(DjSolver *solver)
{
    int fastest = 0;

    for (int i = 1; i < solver->n_nodes; i++) {
        if (speed_for_blame(solver, i) > speed_for_blame(solver, fastest))
            fastest = i;
    }
    fail_run(solver, DJ_SOLVER_NON_FINITE, fastest);
}
