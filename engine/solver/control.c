/* Changes between frames. */
#include "solver/constraints.h"
#include "solver/islands.h"
#include "solver/shapes.h"

/* The hand pulls as if on all that is linked to the particle, up to this many times its mass. More
 * would tear the particle from its neighbours. */
#define HEAVIEST_HANDFUL 100.0

void dj_solver_set_velocity(DjSolver *solver, int particle, DjVec velocity)
{
    DjVecF move = narrow(dj_vec_scale(velocity, solver->substep));
    DjVecF *present = &solver->motions[particle].move;

    if (is_fixed(solver, particle) || solver->particles[particle].lost ||
        (move.x == present->x && move.y == present->y))
        return;
    dj_islands_wake(solver, particle);
    *present = move;
}

void dj_solver_set_enabled(DjSolver *solver, int constraint, bool enabled)
{
    if (dj_solver_is_enabled(solver, constraint) == enabled)
        return;
    solver->constraint_states[constraint].enabled = enabled;
    solver->constraint_states[constraint].altered = true;
    solver->forces[constraint] = 0;
    solver->constraints_stale = true;
    if (solver->constraints.items[constraint].def.joins)
        renew_contacts(solver);
    dj_islands_wake_members(solver, constraint);
    if (enabled)
        dj_ramps_ease_in(solver, constraint);
}

static void wake_shape(DjSolver *solver, const Shape *shape)
{
    dj_islands_wake(solver, shape->ends[0]);
    dj_islands_wake(solver, shape->ends[1]);
}

void dj_solver_set_solid(DjSolver *solver, DjSolverShape shape, bool solid)
{
    int index = shape_index(solver, shape);
    const Shape *changed = shape_at(solver, index);

    if (solver->solid[index] == solid || changed->replaced ||
        solver->particles[changed->ends[0]].lost || solver->particles[changed->ends[1]].lost)
        return;
    solver->solid[index] = solid;
    renew_contacts(solver);
    wake_shape(solver, changed);
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->own == index || contact->other == index) {
            dj_islands_wake(solver, contact->point);
            wake_shape(solver, shape_at(solver, contact->other));
        }
    }
    /* No list tells what sleeps where a shape appears. */
    for (int i = 0; solid && i < solver->n_particles; i++) {
        if (dj_solver_is_asleep(solver, i))
            dj_islands_wake(solver, i);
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
    state->altered = true;
    dj_ramps_add(solver, constraint);
    if (state->enabled)
        dj_islands_wake_members(solver, constraint);
}

void dj_solver_hold(DjSolver *solver, int particle, DjVec target)
{
    if (particle < 0 || is_fixed(solver, particle)) {
        solver->run.hand = -1;
        return;
    }
    if (particle != solver->run.hand)
        solver->run.hand_mass = fmin(dj_islands_linked_mass(solver, particle),
                                     HEAVIEST_HANDFUL / solver->free_weights[particle]);
    solver->run.hand = particle;
    solver->run.hand_target = target;
    dj_islands_wake(solver, particle);
}
