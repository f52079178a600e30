/* Building a solver, and reading it. */
#include <assert.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "solver/bodies.h"
#include "solver/bounding-circles.h"
#include "solver/constraints.h"
#include "solver/direct-solve.h"
#include "solver/impacts.h"
#include "solver/islands.h"
#include "solver/simd.h"

DjSolver *dj_solver_new(const DjSolverDef *def)
{
    DjSolver *solver = dj_alloc_aligned(1, sizeof *solver);

    assert(def->substeps > 0 && "a frame needs at least one substep");
    solver->def = *def;
    solver->loops = dj_simd_chosen_loops();
    solver->substep = DJ_FRAME_TIME / def->substeps;
    solver->alarm = (float)(IMPACT_SPEED * solver->substep);
    solver->fall = dj_vecf_length(gravity_move(solver));
    solver->run.mouse_site = solver->run.unused_contact = -1;
    return solver;
}

/* Where a pointer, or an array that starts with one, lies in the solver. */
#define OWNS(field) offsetof(DjSolver, field)

void dj_solver_free(DjSolver *solver)
{
    if (!solver)
        return;

    static const uint16_t owned[] = {
        OWNS(particle_defs),
        OWNS(collider_defs),
        OWNS(collider_particles),
        OWNS(bodies),
        OWNS(points),
        OWNS(shapes),
        OWNS(corners),
        OWNS(first_shapes),
        OWNS(endless_shapes),
        OWNS(constraints),
        OWNS(members),
        OWNS(breakable),
        OWNS(slipping),
        OWNS(damped),
        OWNS(always_patched),
        OWNS(stressable),
        OWNS(contacts),
        OWNS(batches),
        OWNS(links),
        OWNS(link_cold_data),
        OWNS(hinges),
        OWNS(rows),
        OWNS(ramps),
        OWNS(general_rows.rows),
        OWNS(general_rows.terms),
        OWNS(easing),
        OWNS(watched),
        OWNS(running),
        OWNS(pushes),
        OWNS(pushed),
        OWNS(belts),
        OWNS(one_way_pairs),
        OWNS(mean_impulses),
        OWNS(contact_marks),
        OWNS(renewing),
        OWNS(changed),
        OWNS(moved),
        OWNS(candidates),
        OWNS(found),
        OWNS(crossed),
        OWNS(flagged),
        OWNS(spare_pairs),
        OWNS(scratch_rows.rows),
        OWNS(scratch_rows.terms),
        OWNS(close_lanes),
        OWNS(grips),
        OWNS(patch.nodes),
        OWNS(patch.constraints),
        OWNS(patch.contacts),
        OWNS(patch.rows),
        OWNS(patch.shift_rows),
        OWNS(touch_sums),
        OWNS(events),
        OWNS(touches),
        OWNS(sites),
        OWNS(nodes),
        OWNS(solving_order),
        OWNS(positions),
        OWNS(motions),
        OWNS(circles),
        OWNS(node_states),
        OWNS(body_states),
        OWNS(constraint_states),
        OWNS(forces),
        OWNS(solid),
        OWNS(first_links),
        OWNS(contact_colours),
        OWNS(inv_masses),
        OWNS(gravity_moves),
        OWNS(last_motions),
        OWNS(rotations),
        OWNS(poses),
        OWNS(kernel_scratch),
        OWNS(node_marks),
        OWNS(shape_marks),
        OWNS(per_node),
        OWNS(first_touch_sum),
    };
    ParticleIndex *indexes[] = {&solver->joints, &solver->bodies_at, &solver->hinged,
                                &solver->stiff_at, &solver->shapes_at};

    for (int i = 0; i < DJ_COUNT(owned); i++)
        dj_free_variable((char *)solver + owned[i]);
    for (int i = 0; i < DJ_COUNT(indexes); i++)
        dj_particle_index_clear(indexes[i]);
    for (int i = 0; i < N_GROUPS; i++)
        free(solver->groups[i].bytes.items);
    dj_direct_free(solver);
    dj_broad_phase_clear(&solver->broad_phase);
    dj_newton_clear(&solver->patch.newton);
    free(solver);
}

int dj_solver_add_particle(DjSolver *solver, const DjParticleDef *def)
{
    DJ_ARRAY_PUSH(solver->particle_defs) = (ParticleDef){*def};
    return solver->n_particles++;
}

int dj_solver_add_constraint(DjSolver *solver, const DjConstraintDef *def, const int *particles,
                             int n_particles)
{
    int index = solver->constraints.count;

    assert((def->kernel->of_many || def->kernel->n_particles == n_particles) &&
           "a constraint needs as many particles as its kernel takes");
    DJ_ARRAY_PUSH(solver->constraints) =
        (Constraint){*def, solver->members.count, n_particles, .system = -1, .place = -1};
    for (int i = 0; i < n_particles; i++)
        DJ_ARRAY_PUSH(solver->members) = particles[i];
    if (isfinite(def->strength))
        DJ_ARRAY_PUSH(solver->breakable) = index;
    if (def->slips && !is_hard(def) && is_rigid(def))
        DJ_ARRAY_PUSH(solver->slipping) = index;
    if (has_damper(def))
        DJ_ARRAY_PUSH(solver->damped) = index;
    return index;
}

static int add_collider(DjSolver *solver, ColliderDef def, const int *particles)
{
    def.first_particle = solver->collider_particles.count;
    for (int i = 0; i < def.n_particles; i++)
        DJ_ARRAY_PUSH(solver->collider_particles) = particles[i];
    DJ_ARRAY_PUSH(solver->belts) = (float)(def.surface.speed * solver->substep);
    DJ_ARRAY_PUSH(solver->collider_defs) = def;
    return solver->collider_defs.count - 1;
}

int dj_solver_add_collider(DjSolver *solver, const DjColliderDef *def, int first, int second,
                           int family)
{
    return add_collider(solver,
                        (ColliderDef){*def, dj_body_def(), .n_particles = 2, .family = family},
                        (int[]){first, second});
}

int dj_solver_add_plate(DjSolver *solver, const DjBodyDef *def, const int *particles, int n_outline,
                        int n_particles, int family)
{
    assert((def->is_disc ? n_outline == 2 : n_outline >= 3 && n_outline <= DJ_MAX_CORNERS) &&
           "a disc is on two particles, and a polygon on 3 to DJ_MAX_CORNERS");
    return add_collider(
        solver,
        (ColliderDef){{.friction = def->friction, .bounce = def->bounce, .speed = def->speed},
                      *def,
                      .n_particles = n_particles,
                      .n_outline = n_outline,
                      .family = family},
        particles);
}

void dj_solver_watch(DjSolver *solver, DjSolverShape shape)
{
    *(shape.is_disc ? &solver->particle_defs.items[shape.index].watched
                    : &solver->collider_defs.items[shape.index].watched) = true;
}

static void prepare_nodes(DjSolver *solver, int *bodies)
{
    dj_nodes_prepare(solver, bodies);

    int count = solver->n_nodes;

    solver->circles = dj_alloc_aligned(count_motions(solver) / LANES, sizeof *solver->circles);
    solver->node_states = dj_alloc_aligned(count, sizeof *solver->node_states);
    solver->node_marks = dj_alloc_aligned(count, sizeof *solver->node_marks);
    solver->inv_masses = dj_alloc_aligned(count, sizeof *solver->inv_masses);
    solver->gravity_moves = dj_alloc_aligned(empty_motion(solver), sizeof *solver->gravity_moves);
    solver->contact_colours =
        dj_alloc_aligned(N_COLOURINGS * count, sizeof *solver->contact_colours);
    solver->rotations =
        dj_alloc_aligned(whole_blocks(solver->bodies.count), sizeof *solver->rotations);
    for (int i = 0; i < solver->bodies.count; i++)
        solver->rotations[i / LANES].x[i % LANES] = 1;
    for (int i = 0; i < count; i++)
        solver->node_states[i] = (NodeState){.next_asleep = -1,
                                             .is_stale = !is_fixed(solver, i),
                                             .may_be_crossed = !is_fixed(solver, i)};
    dj_islands_update_masses(solver);
}

static void prepare_shapes(DjSolver *solver, const int *bodies)
{
    dj_shapes_prepare(solver, bodies);
    dj_circles_prepare(solver);

    int count = solver->n_shapes;

    solver->last_motions = dj_alloc_aligned(count_motions(solver), sizeof(Motion));
    solver->shape_marks = dj_alloc_aligned(count, sizeof *solver->shape_marks);
    solver->first_links = dj_alloc_aligned(count, sizeof *solver->first_links);
    solver->first_touch_sum = dj_alloc_aligned(count, sizeof *solver->first_touch_sum);
    dj_broad_phase_init(&solver->broad_phase, count);
    for (int i = 0; i < count; i++) {
        solver->first_links[i] = solver->first_touch_sum[i] = -1;
        if (is_static(solver, shape_at(solver, i)))
            dj_broad_phase_set(&solver->broad_phase, i, dj_shape_box(solver, i));
    }
}

static void prepare_constraints(DjSolver *solver)
{
    int count = solver->constraints.count;
    int most_members = 0;
    int n_rows = 0;

    solver->constraint_states = dj_alloc_aligned(count, sizeof *solver->constraint_states);
    solver->forces = dj_alloc_aligned(count, sizeof *solver->forces);
    for (int i = 0; i < count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        ConstraintState *state = &solver->constraint_states[i];

        memcpy(state->parameters, constraint->def.parameters, sizeof state->parameters);
        state->enabled = constraint->def.enabled;
        n_rows += !(constraint->def.kernel->traits & DJ_KERNEL_DISTANCE) || constraint->def.slips ||
                  is_on_a_body(solver, constraint);
        most_members = DJ_MAX(most_members, constraint->n_members);
    }
    solver->poses =
        dj_alloc_aligned(KERNEL_CHUNK + DJ_MIN(n_rows, KEPT_POSES), sizeof *solver->poses);
    solver->kernel_scratch = dj_alloc_aligned((1 + 2 * DJ_KERNEL_MAX_ROWS) * most_members,
                                              sizeof *solver->kernel_scratch);
    dj_assemblies_find(solver);
    dj_constraints_order(solver);
    for (int i = 0; i < solver->n_public_constraints; i++) {
        if (solver->constraint_states[i].enabled)
            dj_easing_begin(solver, i);
    }
}

void dj_solver_prepare(DjSolver *solver)
{
    DJ_AUTOFREE int *bodies = DJ_NEW(int, solver->collider_defs.count);

    prepare_nodes(solver, bodies);
    prepare_shapes(solver, bodies);
    prepare_constraints(solver);
    free(DJ_STEAL(solver->particle_defs.items));
    free(DJ_STEAL(solver->collider_defs.items));
    free(DJ_STEAL(solver->collider_particles.items));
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
    int site = solver->sites[particle];
    int node = node_of(solver, site);

    if (site == node)
        return solver->positions[node];
    return dj_vec_add(
        solver->positions[node],
        rotated(drawn_arm(solver, site), solver->body_states[node - solver->n_plain].rotation));
}

DjVec dj_solver_velocity(const DjSolver *solver, int particle)
{
    return dj_vec_scale(site_move(solver, solver->sites[particle]),
                        (double)solver->def.substeps * DJ_FRAME_RATE);
}

bool dj_solver_is_asleep(const DjSolver *solver, int particle)
{
    return is_asleep(solver, node_of(solver, solver->sites[particle]));
}

bool dj_solver_is_fixed(const DjSolver *solver, int particle)
{
    return is_fixed(solver, node_of(solver, solver->sites[particle]));
}

bool dj_solver_is_lost(const DjSolver *solver, int particle)
{
    return solver->node_states[node_of(solver, solver->sites[particle])].lost;
}

double dj_solver_force(const DjSolver *solver, int constraint)
{
    return solver->forces[constraint];
}

double dj_solver_slip(const DjSolver *solver, int constraint)
{
    return solver->constraint_states[constraint].slip;
}
