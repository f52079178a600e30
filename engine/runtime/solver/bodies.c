#include "solver/bodies.h"

#include <dejeweled/trig.h>

#include "solver/welding.h"

/* The least mass and radius of gyration, for a plate that has no area. */
#define LEAST_MASS 1e-9
#define LEAST_GYRATION 1e-4

DJ_INLINE void hold_together(const DjPose *pose, DjRow *row)
{
    row[0] = (DjRow){pose->at[1].x, {{-1, 0}, {1, 0}}};
    row[1] = (DjRow){pose->at[1].y, {{0, -1}, {0, 1}}};
}

static void hinge_scalar(DjKernelBlock *block, int lane)
{
    DjPose pose = dj_kernel_read(block, lane);
    DjRow rows[2];

    hold_together(&pose, rows);
    for (int i = 0; i < 2; i++)
        dj_kernel_write(&block->row[i], lane, &rows[i], 2, DJ_KERNEL_GRADIENTS);
}

/* Only patches call it. Blocks of hinges have their own loop. */
static const DjKernel hinge_kernel = {sizeof(DjKernel), 2, 2, DJ_KERNEL_GRADIENTS, hinge_scalar};

/* Integrals over a body, from its first plate's first particle. */
typedef struct {
    double mass, second_moment;
    DjVec moment;
    int n_plates;
} Moments;

static const int *particles_of(const DjSolver *solver, int collider)
{
    return solver->collider_particles.items + solver->collider_defs.items[collider].first_particle;
}

static DjVec drawn_at(const DjSolver *solver, int particle)
{
    return solver->particle_defs.items[particle].def.position;
}

static void add_plate(DjSolver *solver, int collider, DjVec origin, Moments *body)
{
    ColliderDef *def = &solver->collider_defs.items[collider];
    const int *outline = particles_of(solver, collider);
    Moments plate = {0};

    for (int i = 0; !def->plate.is_disc && i < def->n_outline; i++) {
        DjVec a = dj_vec_sub(drawn_at(solver, outline[i]), origin);
        DjVec b = dj_vec_sub(drawn_at(solver, outline[(i + 1) % def->n_outline]), origin);
        double area = dj_vec_cross(a, b) / 2;

        plate.mass += area;
        plate.moment = dj_vec_add_scaled(plate.moment, dj_vec_add(a, b), area / 3);
        plate.second_moment += area * (dj_vec_dot(a, a) + dj_vec_dot(a, b) + dj_vec_dot(b, b)) / 6;
    }
    if (def->plate.is_disc) {
        DjVec centre = dj_vec_sub(drawn_at(solver, outline[0]), origin);
        double radius = dj_vec_distance(drawn_at(solver, outline[0]), drawn_at(solver, outline[1]));

        def->surface.thickness = 2 * radius;
        plate.mass = DJ_PI * radius * radius;
        plate.moment = dj_vec_scale(centre, plate.mass);
        plate.second_moment = plate.mass * (radius * radius / 2 + dj_vec_dot(centre, centre));
    }

    double mass = def->plate.mass > 0 ? def->plate.mass : def->plate.density * fabs(plate.mass);
    double density = plate.mass != 0 ? greater(mass, LEAST_MASS) / plate.mass : 0;

    body->mass += density * plate.mass;
    body->moment = dj_vec_add_scaled(body->moment, plate.moment, density);
    body->second_moment += density * plate.second_moment;
    body->n_plates++;
}

static void add_loads(const DjSolver *solver, const ParticleIndex *bodies_at, Moments *moments)
{
    for (int i = 0; i < solver->n_particles; i++) {
        double load = solver->particle_defs.items[i].def.load;

        if (load == 0 || bodies_at->starts[i] == bodies_at->starts[i + 1])
            continue;

        int body = bodies_at->items[bodies_at->starts[i]];
        DjVec arm =
            dj_vec_sub(drawn_at(solver, i), drawn_at(solver, particles_of(solver, body)[0]));

        moments[body].mass += load;
        moments[body].moment = dj_vec_add_scaled(moments[body].moment, arm, load);
        moments[body].second_moment += load * dj_vec_dot(arm, arm);
    }
}

/* Returns, by particle, whether it is fixed. */
static bool *weld(const DjSolver *solver, int *bodies)
{
    int count = solver->collider_defs.count;
    DJ_AUTOFREE DjPlatePoints *plates = DJ_NEW(DjPlatePoints, count);
    bool *fixed = DJ_NEW(bool, solver->n_particles);

    for (int i = 0; i < solver->n_particles; i++)
        fixed[i] = solver->particle_defs.items[i].def.fixed;
    for (int i = 0; i < count; i++) {
        if (solver->collider_defs.items[i].n_outline > 0)
            plates[i] = (DjPlatePoints){particles_of(solver, i),
                                        solver->collider_defs.items[i].n_particles};
    }
    dj_weld_plates(plates, count, fixed, solver->n_particles, bodies);
    for (int i = 0; i < count; i++)
        bodies[i] = plates[i].count > 0 ? bodies[i] : -1;
    return fixed;
}

/* By particle: the bodies that it is a point of, each once. */
static ParticleIndex index_bodies(const DjSolver *solver, const int *bodies)
{
    DJ_AUTOFREE int *last_bodies = DJ_NEW(int, solver->n_particles);
    Listings by_body = {0};
    Listings listings = {0};

    for (int i = 0; i < solver->collider_defs.count; i++) {
        for (int j = 0; bodies[i] >= 0 && j < solver->collider_defs.items[i].n_particles; j++)
            DJ_ARRAY_PUSH(by_body) = (Listing){bodies[i], particles_of(solver, i)[j]};
    }

    ParticleIndex points = dj_particle_index(by_body, solver->collider_defs.count);

    for (int body = 0; body < solver->collider_defs.count; body++) {
        EACH_LISTED(particle, points, body) {
            if (last_bodies[*particle] != body + 1)
                DJ_ARRAY_PUSH(listings) = (Listing){*particle, body};
            last_bodies[*particle] = body + 1;
        }
    }
    dj_particle_index_clear(&points);
    return dj_particle_index(listings, solver->n_particles);
}

static void allocate_nodes(DjSolver *solver)
{
    int count = solver->n_nodes;

    solver->nodes = dj_alloc_aligned(count, sizeof *solver->nodes);
    solver->positions = dj_alloc_aligned(count, sizeof *solver->positions);
    solver->motions = dj_alloc_aligned(count_motions(solver), sizeof *solver->motions);
    solver->body_states = dj_alloc_aligned(solver->bodies.count, sizeof *solver->body_states);
    solver->per_node = dj_alloc_aligned(2 * count, sizeof *solver->per_node);
    for (int i = empty_motion(solver) + 1; i < count_motions(solver); i++)
        solver->motions[i].offset = dj_vecf(1, 0);
}

static void make_plain_node(DjSolver *solver, int particle, bool fixed)
{
    const DjParticleDef *def = &solver->particle_defs.items[particle].def;
    int node = solver->sites[particle];

    solver->nodes[node] =
        (Node){fixed ? 0 : (float)(1 / (def->mass + def->load)), .particle = particle};
    solver->positions[node] = def->position;
    if (!fixed)
        solver->motions[node].move = narrow(dj_vec_scale(def->velocity, solver->substep));
}

static void make_body(DjSolver *solver, int node, const Moments *moments, DjVec origin)
{
    double mass = greater(moments->mass, LEAST_MASS);
    DjVec centre = dj_vec_scale(moments->moment, 1 / mass);
    double inertia = greater(moments->second_moment - mass * dj_vec_dot(centre, centre),
                             mass * LEAST_GYRATION * LEAST_GYRATION);

    solver->nodes[node] = (Node){(float)(1 / mass), .particle = -1};
    solver->positions[node] = dj_vec_add(origin, centre);
    solver->bodies.items[node - solver->n_plain] = (Body){(float)(1 / inertia)};
    solver->body_states[node - solver->n_plain].rotation = dj_vec(1, 0);
}

static int add_point(DjSolver *solver, int node, int particle)
{
    DjVec arm = dj_vec_sub(drawn_at(solver, particle), solver->positions[node]);
    Body *body = &solver->bodies.items[node - solver->n_plain];

    DJ_ARRAY_PUSH(solver->points) = (BodyPoint){arm, node};
    body->reach = dj_maxf(body->reach, (float)dj_vec_length(arm));
    return solver->n_nodes + solver->points.count - 1;
}

/* A particle that is not fixed belongs to the heaviest of its bodies. The others are hinged to it.
 */
static void attach(DjSolver *solver, int particle, const ParticleIndex *bodies_at)
{
    const DjParticleDef *def = &solver->particle_defs.items[particle].def;
    DjConstraintDef hinge = dj_constraint_def(&hinge_kernel);
    bool is_nail = solver->sites[particle] >= 0;
    int owner = -1;

    EACH_LISTED(body, *bodies_at, particle) {
        int node = solver->collider_defs.items[*body].node;

        if (!is_nail && (owner < 0 || mass_of(solver, node) > mass_of(solver, owner)))
            owner = node;
    }
    if (owner >= 0)
        solver->sites[particle] = add_point(solver, owner, particle);
    EACH_LISTED(body, *bodies_at, particle) {
        int node = solver->collider_defs.items[*body].node;

        if (!is_body(solver, node))
            continue;
        dj_body_fit_move(solver, node, dj_vec_sub(def->position, solver->positions[node]),
                         dj_vec_scale(def->velocity, is_nail ? 0 : solver->substep));
        if (node != owner)
            dj_solver_add_constraint(
                solver, &hinge, (int[]){solver->sites[particle], add_point(solver, node, particle)},
                2);
    }
}

/* A nailed body can only turn about its nail, so that is the motion to fit. */
static void fit_to_nail(DjSolver *solver, const Constraint *hinge)
{
    int node = member_node(solver, hinge, 1);
    const BodyState *sums = &solver->body_states[node - solver->n_plain];
    DjVec nail = drawn_arm(solver, members_of(solver, hinge)[1]);
    double spread = sums->squared_arms - 2 * dj_vec_dot(nail, sums->arms) +
                    sums->count * dj_vec_dot(nail, nail);
    double spin = (sums->moments - dj_vec_cross(nail, sums->moves)) / greater(spread, 1e-18);

    solver->motions[node].move = narrow(dj_vec_scale(dj_vec_left(nail), -spin));
    solver->motions[turning_of(solver, node)].move.x = (float)spin;
}

static void index_sites(DjSolver *solver, const ParticleIndex *bodies_at)
{
    Listings at_sites = {0};
    Listings hinged = {0};

    for (int particle = 0; particle < solver->n_particles; particle++) {
        EACH_LISTED(body, *bodies_at, particle) {
            DJ_ARRAY_PUSH(at_sites) = (Listing){solver->sites[particle], *body};
            EACH_LISTED(other, *bodies_at, particle) {
                if (other != body)
                    DJ_ARRAY_PUSH(hinged) = (Listing){*body, *other};
            }
        }
    }
    solver->bodies_at = dj_particle_index(at_sites, solver->n_nodes + solver->points.count);
    solver->hinged = dj_particle_index(hinged, solver->collider_defs.count);
}

static void find_essential_points(DjSolver *solver, const int *bodies, const Moments *moments)
{
    DJ_AUTOFREE int *n_plates = DJ_NEW(int, solver->points.count);

    for (int i = 0; i < solver->collider_defs.count; i++) {
        for (int j = 0; j < solver->collider_defs.items[i].n_outline; j++) {
            int point = solver->sites[particles_of(solver, i)[j]] - solver->n_nodes;

            if (point >= 0 &&
                solver->points.items[point].node == solver->collider_defs.items[bodies[i]].node)
                solver->points.items[point].is_essential =
                    ++n_plates[point] == moments[bodies[i]].n_plates;
        }
    }
}

void dj_nodes_prepare(DjSolver *solver, int *bodies)
{
    int n_colliders = solver->collider_defs.count;
    DJ_AUTOFREE bool *fixed = weld(solver, bodies);
    DJ_AUTOFREE Moments *moments = DJ_NEW(Moments, n_colliders);
    ParticleIndex bodies_at = index_bodies(solver, bodies);
    int n_members = solver->members.count;

    solver->sites = dj_alloc_aligned(solver->n_particles, sizeof *solver->sites);
    for (int i = 0; i < solver->n_particles; i++)
        solver->sites[i] =
            fixed[i] || bodies_at.starts[i] == bodies_at.starts[i + 1] ? solver->n_plain++ : -1;
    solver->n_nodes = solver->n_plain;
    for (int i = 0; i < n_colliders; i++) {
        const int *outline = particles_of(solver, i);

        if (bodies[i] >= 0)
            add_plate(solver, i, drawn_at(solver, particles_of(solver, bodies[i])[0]),
                      &moments[bodies[i]]);
        if (bodies[i] == i)
            solver->collider_defs.items[i].node = fixed[outline[0]] && fixed[outline[1]]
                                                      ? solver->sites[outline[0]]
                                                      : solver->n_nodes++;
    }
    add_loads(solver, &bodies_at, moments);
    DJ_ARRAY_RESIZE(solver->bodies, solver->n_nodes - solver->n_plain);
    allocate_nodes(solver);
    for (int i = 0; i < n_colliders; i++) {
        if (bodies[i] == i && is_body(solver, solver->collider_defs.items[i].node))
            make_body(solver, solver->collider_defs.items[i].node, &moments[i],
                      drawn_at(solver, particles_of(solver, i)[0]));
    }
    solver->n_public_constraints = solver->constraints.count;
    for (int i = 0; i < solver->n_particles; i++) {
        if (solver->sites[i] >= 0)
            make_plain_node(solver, i, fixed[i]);
        attach(solver, i, &bodies_at);
    }
    for (int i = solver->n_public_constraints; i < solver->constraints.count; i++) {
        if (is_fixed(solver, member_node(solver, &solver->constraints.items[i], 0)))
            fit_to_nail(solver, &solver->constraints.items[i]);
    }
    for (int i = 0; i < solver->bodies.count; i++)
        solver->body_states[i] = (BodyState){{1, 0}};
    for (int i = 0; i < n_members; i++)
        solver->members.items[i] = solver->sites[solver->members.items[i]];
    index_sites(solver, &bodies_at);
    find_essential_points(solver, bodies, moments);
    dj_particle_index_clear(&bodies_at);
}

/* Least squares over the points so far. While they are all on one spot, an impulse there. */
void dj_body_fit_move(DjSolver *solver, int node, DjVec arm, DjVec move)
{
    BodyState *sums = &solver->body_states[node - solver->n_plain];
    float *spin = &solver->motions[turning_of(solver, node)].move.x;

    sums->count++;
    sums->arms = dj_vec_add(sums->arms, arm);
    sums->moves = dj_vec_add(sums->moves, move);
    sums->squared_arms += dj_vec_dot(arm, arm);
    sums->moments += dj_vec_cross(arm, move);

    DjVec middle = dj_vec_scale(sums->arms, 1 / sums->count);
    double spread = sums->squared_arms - dj_vec_dot(middle, sums->arms);

    if (spread > 1e-9 * sums->squared_arms) {
        *spin = (float)((sums->moments - dj_vec_cross(middle, sums->moves)) / spread);
        move = dj_vec_scale(sums->moves, 1 / sums->count);
    } else {
        /* Angular momentum about the point is kept. */
        double gyration = solver->nodes[node].inv_mass / inv_inertia_of(solver, node);
        DjVec gained = dj_vec_sub(move, widen(solver->motions[node].move));

        *spin = (float)((gyration * *spin + dj_vec_cross(arm, gained)) /
                        (gyration + dj_vec_dot(arm, arm)));
    }
    solver->motions[node].move = narrow(dj_vec_add_scaled(move, dj_vec_left(middle), -*spin));
}

void dj_body_set_angle(DjSolver *solver, int node, float angle)
{
    Motion *turning = &solver->motions[turning_of(solver, node)];

    turning->offset =
        narrow(dj_vec_turn(solver->body_states[node - solver->n_plain].rotation, angle));
    turning->move.y = angle;
}
