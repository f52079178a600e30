/* Building a solver, and reading it. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "solver/braces.h"
#include "solver/constraints.h"
#include "solver/islands.h"
#include "solver/leashes.h"
#include "solver/machine.h"
#include "solver/path.h"
#include "solver/shapes.h"
#include "solver/simd.h"

static const Path *path_for(DjSimd simd)
{
#ifdef __x86_64__
    if (simd == DJ_SIMD_AVX2)
        return &dj_path_8;
#endif
    return simd == DJ_SIMD_SCALAR ? &dj_path_1 : &dj_path_4;
}

DjSolver *dj_solver_new(const DjSolverDef *def)
{
    DjSolver *solver = dj_allocate(1, sizeof *solver);

    assert(def->substeps > 0 && "a frame needs at least one substep");
    solver->def = *def;
    solver->path = path_for(dj_simd_chosen());
    solver->substep = DJ_FRAME_TIME / def->substeps;
    solver->run.hand = -1;
    return solver;
}

void dj_solver_free(DjSolver *solver)
{
    if (!solver)
        return;

    void *owned[] = {
        solver->particle_defs.items,
        solver->discs.items,
        solver->colliders.items,
        solver->constraints.items,
        solver->members.items,
        solver->solving_order,
        solver->breakable.items,
        solver->braces.items,
        solver->free_weights,
        solver->positions,
        solver->motions,
        solver->leashes,
        solver->particles,
        solver->constraint_states,
        solver->forces,
        solver->solid,
        solver->contacts.items,
        solver->weights,
        solver->falls,
        solver->ranges,
        solver->constraint_batches.items,
        solver->links.items,
        solver->link_notes.items,
        solver->rows.items,
        solver->ramps.items,
        solver->poses,
        solver->many_scratch,
        solver->contact_batches.items,
        solver->disc_blocks.items,
        solver->segment_blocks.items,
        solver->contact_places.items,
        solver->easing.items,
        solver->watched.items,
        solver->crossed.items,
        solver->per_particle,
        solver->colours_used,
        solver->first_tally,
        solver->tallies.items,
        solver->events.items,
        solver->touches.items,
    };

    for (int i = 0; i < DJ_COUNT(owned); i++)
        free(owned[i]);
    dj_particle_index_clear(&solver->joints);
    dj_particle_index_clear(&solver->worn);
    dj_machines_free(solver);
    dj_broad_phase_clear(&solver->broad_phase);
    free(solver);
}

int dj_solver_add_particle(DjSolver *solver, const DjParticleDef *def)
{
    int index = solver->n_particles++;

    ARRAY_PUSH(solver->particle_defs) = *def;
    ARRAY_PUSH(solver->discs) = (Shape){
        {index, index}, def->radius, (float)sqrt(def->friction), (float)def->bounce, def->family,
    };
    return index;
}

int dj_solver_add_constraint(DjSolver *solver, const DjConstraintDef *def, const int *particles,
                             int n_particles)
{
    int index = solver->constraints.count;

    assert((def->kernel->of_many || def->kernel->n_particles == n_particles) &&
           "a constraint needs as many particles as its kernel takes");
    ARRAY_PUSH(solver->constraints) =
        (Constraint){*def, solver->members.count, n_particles, .machine = -1, .place = -1};
    for (int i = 0; i < n_particles; i++)
        ARRAY_PUSH(solver->members) = particles[i];
    if (isfinite(def->strength))
        ARRAY_PUSH(solver->breakable) = index;
    return index;
}

int dj_solver_add_collider(DjSolver *solver, const DjColliderDef *def, int first, int second,
                           int family)
{
    ARRAY_PUSH(solver->colliders) = (Shape){
        {first, second}, def->thickness / 2, (float)sqrt(def->friction), (float)def->bounce,
        family,          def->endless,       def->replaces_ends,
    };
    return solver->colliders.count - 1;
}

void dj_solver_watch(DjSolver *solver, DjSolverShape shape)
{
    shape_at(solver, shape_index(solver, shape))->watched = true;
    solver->any_watched = true;
}

static void prepare_particles(DjSolver *solver)
{
    int count = solver->n_particles;
    int padded = particle_blocks(solver) * LANES;

    solver->positions = dj_allocate(count, sizeof *solver->positions);
    solver->motions = dj_allocate(padded + 1, sizeof *solver->motions);
    solver->leashes = dj_allocate(particle_blocks(solver), sizeof *solver->leashes);
    solver->particles = dj_allocate(count, sizeof *solver->particles);
    solver->free_weights = dj_allocate(count, sizeof *solver->free_weights);
    solver->weights = dj_allocate(padded, sizeof *solver->weights);
    solver->falls = dj_allocate(padded, sizeof *solver->falls);
    solver->ranges = dj_allocate(count, sizeof *solver->ranges);
    solver->per_particle = dj_allocate(2 * count, sizeof *solver->per_particle);
    solver->colours_used = dj_allocate(4 * count, sizeof *solver->colours_used);
    for (int i = 0; i < count; i++) {
        const DjParticleDef *def = &solver->particle_defs.items[i];

        solver->positions[i] = def->position;
        solver->particles[i].next_asleep = -1;
        if (def->fixed)
            continue;
        solver->free_weights[i] = (float)(1 / def->mass);
        solver->motions[i].move = narrow(dj_vec_scale(def->velocity, solver->substep));
    }
    dj_islands_weigh(solver);
}

static void prepare_shapes(DjSolver *solver)
{
    int count = count_shapes(solver);

    solver->solid = dj_allocate(count, sizeof *solver->solid);
    solver->first_tally = dj_allocate(count, sizeof *solver->first_tally);
    for (int i = 0; i < count; i++) {
        solver->solid[i] = !is_disc(solver, i) || solver->particle_defs.items[i].solid;
        solver->first_tally[i] = -1;
    }
    dj_shapes_prepare(solver);
    dj_leashes_prepare(solver);
    renew_contacts(solver);
}

static void prepare_constraints(DjSolver *solver)
{
    int count = solver->constraints.count;
    int most_members = 0;
    int n_rows = 0;

    solver->constraint_states = dj_allocate(count, sizeof *solver->constraint_states);
    solver->forces = dj_allocate(count, sizeof *solver->forces);
    dj_constraints_order(solver);
    dj_braces_find(solver);
    for (int i = 0; i < count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        ConstraintState *state = &solver->constraint_states[i];

        memcpy(state->parameters, constraint->def.parameters, sizeof state->parameters);
        state->enabled = constraint->def.enabled;
        if (state->enabled)
            dj_ramps_ease_in(solver, i);
        n_rows += !is_link(constraint);
        if (constraint->n_members > most_members)
            most_members = constraint->n_members;
    }
    solver->poses = dj_allocate(KERNEL_CHUNK + (n_rows < KEPT_POSES ? n_rows : KEPT_POSES),
                                sizeof *solver->poses);
    solver->many_scratch = dj_allocate(3 * most_members, sizeof *solver->many_scratch);
}

void dj_solver_prepare(DjSolver *solver)
{
    prepare_particles(solver);
    prepare_shapes(solver);
    prepare_constraints(solver);
    free(solver->particle_defs.items);
    solver->particle_defs.items = NULL;
}

const DjSolverEvent *dj_solver_events(const DjSolver *solver, int *count)
{
    *count = solver->events.count;
    return solver->events.items;
}

const DjSolverTouch *dj_solver_touches(const DjSolver *solver, int *count)
{
    *count = solver->touches.count;
    return solver->touches.items;
}

DjVec dj_solver_position(const DjSolver *solver, int particle)
{
    return solver->positions[particle];
}

DjVec dj_solver_velocity(const DjSolver *solver, int particle)
{
    return dj_vec_scale(widen(solver->motions[particle].move),
                        (double)solver->def.substeps * DJ_FRAME_RATE);
}

bool dj_solver_is_asleep(const DjSolver *solver, int particle)
{
    return solver->particles[particle].next_asleep >= 0;
}

bool dj_solver_is_lost(const DjSolver *solver, int particle)
{
    return solver->particles[particle].lost;
}

double dj_solver_force(const DjSolver *solver, int constraint)
{
    return solver->forces[constraint];
}

bool dj_solver_is_enabled(const DjSolver *solver, int constraint)
{
    return solver->constraint_states[constraint].enabled;
}
