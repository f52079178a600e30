#include "solver/islands.h"

/* A particle is still once it has stayed within this many metres for this many frames. Distance is
 * a better sign than speed, which is never quite zero in a pile and is briefly so in a swing. */
#define STILL_DISTANCE 5e-4F
enum { STILL_FRAMES = 45, FRAMES_BETWEEN_CHECKS = 15 };

static void set_weight(DjSolver *solver, int particle, float weight)
{
    solver->weights[particle] = weight;
    solver->falls[particle].move = weight > 0 ? substep_fall(solver) : dj_vecf(0, 0);
}

void dj_islands_weigh(DjSolver *solver)
{
    solver->n_moving = solver->n_asleep = 0;
    for (int i = 0; i < solver->n_particles; i++) {
        bool idle = solver->particles[i].lost || dj_solver_is_asleep(solver, i);

        set_weight(solver, i, idle ? 0 : solver->free_weights[i]);
        solver->n_moving += is_moving(solver, i);
        solver->n_asleep += dj_solver_is_asleep(solver, i);
    }
    solver->constraints_stale = true;
}

void dj_islands_wake(DjSolver *solver, int particle)
{
    solver->particles[particle].still_frames = 0;
    while (dj_solver_is_asleep(solver, particle)) {
        int next = solver->particles[particle].next_asleep;

        solver->particles[particle] = (ParticleState){.next_asleep = -1};
        set_weight(solver, particle, solver->free_weights[particle]);
        solver->n_moving++;
        solver->n_asleep--;
        solver->constraints_stale = true;
        solver->run.contacts_stale = true;
        particle = next;
    }
}

void dj_islands_wake_members(DjSolver *solver, int constraint)
{
    const Constraint *changed = &solver->constraints.items[constraint];

    for (int i = 0; i < changed->n_members; i++)
        dj_islands_wake(solver, members_of(solver, changed)[i]);
}

void dj_islands_track(DjSolver *solver, int particle, DjVecF travel)
{
    ParticleState *state = &solver->particles[particle];

    state->drift = dj_vecf_add(state->drift, travel);
    state->still_frames += state->still_frames < STILL_FRAMES;
    if (dj_vecf_dot(state->drift, state->drift) > STILL_DISTANCE * STILL_DISTANCE) {
        state->drift = dj_vecf(0, 0);
        state->still_frames = 0;
    }
}

void dj_sets_join(const DjSolver *solver, int *parents, const int *particles, int count)
{
    int root = -1;

    for (int i = 0; i < count; i++) {
        if (is_fixed(solver, particles[i]))
            continue;
        if (root < 0)
            root = set_root(parents, particles[i]);
        parents[set_root(parents, particles[i])] = root;
    }
}

static int *join_by_constraints(DjSolver *solver)
{
    int *parents = solver->per_particle;

    for (int i = 0; i < solver->n_particles; i++)
        parents[i] = i;
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        if (solver->constraint_states[i].enabled)
            dj_sets_join(solver, parents, members_of(solver, constraint), constraint->n_members);
    }
    return parents;
}

double dj_islands_linked_mass(DjSolver *solver, int particle)
{
    int *parents = join_by_constraints(solver);
    double mass = 0;

    for (int i = 0; i < solver->n_particles; i++) {
        if (!is_fixed(solver, i) && set_root(parents, i) == set_root(parents, particle))
            mass += 1 / (double)solver->free_weights[i];
    }
    return mass;
}

static bool is_still(const DjSolver *solver, int particle)
{
    return solver->particles[particle].still_frames >= STILL_FRAMES;
}

static bool is_any_still(const DjSolver *solver)
{
    for (int i = 0; i < solver->n_particles; i++) {
        if (is_moving(solver, i) && is_still(solver, i))
            return true;
    }
    return false;
}

void dj_islands_settle(DjSolver *solver)
{
    if (solver->run.frame % FRAMES_BETWEEN_CHECKS != 0 || !is_any_still(solver))
        return;

    int *parents = join_by_constraints(solver);
    /* For each root: -1 if its island is restless, else the last to fall asleep, plus one. */
    int *rings = parents + solver->n_particles;
    bool slept = false;

    ARRAY_EACH(contact, solver->contacts) {
        const int *ends = shape_at(solver, contact->other)->ends;

        dj_sets_join(solver, parents, (int[]){contact->point, ends[0], ends[1]}, 3);
    }
    for (int i = 0; i < solver->n_particles; i++)
        rings[i] = 0;
    for (int i = 0; i < solver->n_particles; i++) {
        if (is_moving(solver, i) && !is_still(solver, i))
            rings[set_root(parents, i)] = -1;
    }
    for (int i = 0; i < solver->n_particles; i++) {
        int *ring = &rings[set_root(parents, i)];

        if (!is_moving(solver, i) || *ring < 0)
            continue;

        int *link = &solver->particles[*ring ? *ring - 1 : i].next_asleep;

        solver->particles[i].next_asleep = *link;
        *link = i;
        *ring = i + 1;
        solver->motions[i].move = dj_vecf(0, 0);
        slept = true;
    }
    if (slept) {
        dj_islands_weigh(solver);
        solver->run.contacts_stale = true;
    }
}
