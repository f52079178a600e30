#include "solver/mouse-joint.h"

#include "solver/islands.h"
#include "solver/rows.h"

/* The mouse joint is a critically damped spring. These are its angular frequency, in rad/s, and the
 * greatest acceleration that it gives to `mouse_mass`, in m/s^2. */
#define MOUSE_FREQUENCY 60.0
#define MOUSE_ACCELERATION 300.0

/* The mouse joint is tuned for the mass of all that is linked to the node, up to this many times
 * the node's own. More force would pull the node away from its neighbours. */
#define MOUSE_MASS_LIMIT 100.0

void dj_solver_hold(DjSolver *solver, int particle, DjVec target)
{
    if (particle < 0 || dj_solver_is_fixed(solver, particle)) {
        solver->run.mouse_site = -1;
        return;
    }

    int site = solver->sites[particle];
    int node = node_of(solver, site);

    if (site != solver->run.mouse_site) {
        solver->run.mouse_mass =
            lesser(dj_islands_linked_mass(solver, node), MOUSE_MASS_LIMIT * mass_of(solver, node));
        solver->run.mouse_arm =
            node < solver->n_plain
                ? dj_vec(0, 0)
                : unrotated(dj_vec_sub(target, solver->positions[node]),
                            solver->body_states[node - solver->n_plain].rotation);
    }
    solver->run.mouse_site = site;
    solver->run.mouse_target = target;
    dj_islands_wake(solver, node);
}

void dj_mouse_joint_solve(DjSolver *solver)
{
    int node = node_of(solver, solver->run.mouse_site);
    DjVec arm = rotated(solver->run.mouse_arm, rotation_now(solver, node));
    DjVec move = dj_vec_add_scaled(widen(solver->motions[node].move), dj_vec_left(arm),
                                   spin_of(solver, node));
    Rows *rows = &solver->scratch_rows;
    double h = solver->substep;
    double spring = solver->run.mouse_mass * (MOUSE_FREQUENCY * h) * (MOUSE_FREQUENCY * h);
    double implicit = spring + solver->run.mouse_mass * 2 * MOUSE_FREQUENCY * h;
    double limit = solver->run.mouse_mass * MOUSE_ACCELERATION * h * h;
    DjVec gap = dj_vec_sub(solver->run.mouse_target, dj_vec_add(position_now(solver, node), arm));
    DjVec pull = dj_vec_add_scaled(dj_vec_scale(gap, spring), move, -implicit);

    rows_empty(rows);
    dj_rows_push(rows);
    dj_rows_add_at_arm(solver, rows, node, arm, dj_vec_unit(pull));
    dj_row_apply(solver, rows, last_row(rows),
                 -lesser(dj_vec_length(pull) /
                             (1 + implicit * dj_row_inv_mass(solver, rows, last_row(rows))),
                         limit));
}
