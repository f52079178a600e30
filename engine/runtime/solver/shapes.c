#include "solver/shapes.h"

#include <stdlib.h>

#include "solver/sets.h"

typedef struct {
    int shape, preference;
    double radius;
} Rank;

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first;
    const Rank *b = second;

    if (a->radius != b->radius)
        return a->radius > b->radius ? -1 : 1;
    return a->preference != b->preference ? b->preference - a->preference : a->shape - b->shape;
}

/* Among shapes of equal radius, a watched one gets the contact, or else a collider. */
static ParticleIndex index_shapes(const DjSolver *solver)
{
    Rank *ranks = dj_alloc_aligned(solver->n_shapes, sizeof *ranks);
    Listings listings = {0};

    for (int i = 0; i < solver->n_shapes; i++) {
        const Shape *shape = shape_at(solver, i);

        ranks[i] = (Rank){i, 2 * shape->watched + (shape->kind != SHAPE_DISC), shape->radius};
    }
    qsort(ranks, (size_t)solver->n_shapes, sizeof *ranks, compare_ranks);
    for (int i = 0; i < solver->n_shapes; i++) {
        const int *nodes = shape_at(solver, ranks[i].shape)->nodes;

        for (int end = 0; end <= (nodes[1] != nodes[0]); end++)
            DJ_ARRAY_PUSH(listings) = (Listing){nodes[end], ranks[i].shape};
    }
    free(ranks);
    return dj_particle_index(listings, solver->n_nodes);
}

static void add_discs(DjSolver *solver)
{
    DJ_ARRAY_RESERVE(solver->shapes, solver->n_plain + solver->collider_defs.count);
    for (int node = 0; node < solver->n_plain; node++) {
        const ParticleDef *particle = &solver->particle_defs.items[solver->nodes[node].particle];

        DJ_ARRAY_PUSH(solver->shapes) = (Shape){
            .radius = particle->def.radius,
            .ends = {node, node},
            .nodes = {node, node},
            .root_friction = (float)sqrt(particle->def.friction),
            .bounce = (float)particle->def.bounce,
            .size = (float)particle->def.radius,
            .family = particle->def.family,
            .collider = -1,
            .body = -1,
            .kind = SHAPE_DISC,
            .watched = particle->watched,
            .replaced = solver->bodies_at.starts[node + 1] > solver->bodies_at.starts[node],
        };
    }
}

/* The first plate of a moving body that has both sites as points, or -1. */
static int common_body(const DjSolver *solver, const int *ends)
{
    EACH_LISTED(first, solver->bodies_at, ends[0]) {
        EACH_LISTED(second, solver->bodies_at, ends[1]) {
            if (*first == *second && is_body(solver, solver->collider_defs.items[*first].node))
                return *first;
        }
    }
    return -1;
}

static void add_hulls(DjSolver *solver, Shape shape, const int *particles, int count)
{
    DjVec outline[DJ_MAX_CORNERS];
    int node = solver->collider_defs.items[shape.body].node;

    for (int i = 0; i < count; i++)
        outline[i] = dj_vec_sub(solver->particle_defs.items[particles[i]].def.position,
                                solver->positions[node]);
    shape.kind = SHAPE_HULL;
    shape.nodes[0] = shape.nodes[1] = node;
    dj_hulls_add(solver, shape, outline, count);
}

static void add_collider(DjSolver *solver, int index, int body)
{
    const ColliderDef *def = &solver->collider_defs.items[index];
    const int *particles = solver->collider_particles.items + def->first_particle;
    Shape shape = {
        .radius = def->surface.thickness / 2,
        .ends = {-1, -1},
        .root_friction = (float)sqrt(def->surface.friction),
        .bounce = (float)def->surface.bounce,
        .size = (float)def->surface.thickness / 2,
        .family = def->family,
        .collider = index,
        .body = body,
        .endless = def->surface.endless,
        .one_way = def->surface.one_way,
        .watched = def->watched,
    };

    if (def->n_outline > 0) {
        add_hulls(solver, shape, particles, def->plate.is_disc ? 1 : def->n_outline);
        return;
    }
    for (int end = 0; end < 2; end++) {
        shape.ends[end] = solver->sites[particles[end]];
        shape.nodes[end] = node_of(solver, shape.ends[end]);
        if (def->surface.replaces_ends && shape.ends[end] < solver->n_plain)
            shape_at(solver, shape.ends[end])->replaced = true;
    }
    shape.kind =
        DJ_MAX(shape.ends[0], shape.ends[1]) < solver->n_plain ? SHAPE_SEGMENT : SHAPE_LINK;
    shape.body = shape.kind == SHAPE_LINK ? common_body(solver, shape.ends) : -1;
    if (shape.body >= 0)
        add_hulls(solver, shape, particles, 2);
    else
        DJ_ARRAY_PUSH(solver->shapes) = shape;
}

static void find_clusters(DjSolver *solver)
{
    int *parents = solver->per_node;
    int n_sites = solver->n_nodes + solver->points.count;
    Listings listings = {0};

    sets_reset(parents, solver->n_nodes);
    DJ_ARRAY_EACH(shape, solver->shapes)
        set_unite(parents, shape->nodes[0], shape->nodes[1]);
    for (int site = 0; site < n_sites; site++) {
        EACH_LISTED(body, solver->bodies_at, site)
            set_unite(parents, node_of(solver, site), solver->collider_defs.items[*body].node);
    }
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        for (int member = 0; constraint->def.joins && member < constraint->n_members; member++) {
            set_unite(parents, member_node(solver, constraint, 0),
                      member_node(solver, constraint, member));
            DJ_ARRAY_PUSH(listings) = (Listing){members_of(solver, constraint)[member], i};
        }
    }
    solver->joints = dj_particle_index(listings, n_sites);
    DJ_ARRAY_EACH(shape, solver->shapes)
        shape->cluster = set_root(parents, shape->nodes[0]);

    /* For each cluster, the family that all its shapes share, or 0. */
    int *families = parents + solver->n_nodes;

    DJ_ARRAY_EACH(shape, solver->shapes)
        families[shape->cluster] = shape->family;
    DJ_ARRAY_EACH(shape, solver->shapes)
        families[shape->cluster] *= families[shape->cluster] == shape->family;
    DJ_ARRAY_EACH(shape, solver->shapes)
        shape->one_family = families[shape->cluster] > 0;
}

void dj_shapes_prepare(DjSolver *solver, const int *bodies)
{
    add_discs(solver);
    for (int i = 0; i < solver->collider_defs.count; i++) {
        DJ_ARRAY_PUSH(solver->first_shapes) = solver->shapes.count;
        add_collider(solver, i, bodies[i]);
    }
    DJ_ARRAY_PUSH(solver->first_shapes) = solver->n_shapes = solver->shapes.count;
    solver->solid = dj_alloc_aligned(solver->n_shapes, sizeof *solver->solid);
    for (int i = 0; i < solver->n_shapes; i++) {
        const Shape *shape = shape_at(solver, i);

        solver->solid[i] = shape->kind == SHAPE_DISC
                               ? solver->particle_defs.items[solver->nodes[i].particle].def.solid &&
                                     !shape->replaced
                               : solver->collider_defs.items[shape->collider].plate.solid;
        if (shape->endless)
            DJ_ARRAY_PUSH(solver->endless_shapes) = i;
    }
    solver->shapes_at = index_shapes(solver);
    find_clusters(solver);
}

static bool is_listed(const ParticleIndex *index, int key, int wanted)
{
    EACH_LISTED(item, *index, key) {
        if (*item == wanted)
            return true;
    }
    return false;
}

/* Whether the site is an end of a capsule, or a point of a hull's body. */
static bool is_on(const DjSolver *solver, int site, const Shape *shape)
{
    return site == shape->ends[0] || site == shape->ends[1] ||
           (shape->body >= 0 && is_listed(&solver->bodies_at, site, shape->body));
}

static bool is_joined(const DjSolver *solver, int site, const Shape *shape)
{
    EACH_LISTED(index, solver->joints, site) {
        const Constraint *joint = &solver->constraints.items[*index];

        for (int i = 0; i < joint->n_members; i++) {
            if (is_on(solver, members_of(solver, joint)[i], shape) &&
                solver->constraint_states[*index].enabled)
                return true;
        }
    }
    return false;
}

bool dj_shape_joined_to_body(const DjSolver *solver, const Shape *shape, const Shape *hull)
{
    return shape->body < 0 && hull->body >= 0 && shape->cluster == hull->cluster &&
           (is_joined(solver, shape->ends[0], hull) || is_joined(solver, shape->ends[1], hull));
}

bool dj_shapes_linked(const DjSolver *solver, const Shape *a, const Shape *b)
{
    if (a->body >= 0 && b->body >= 0 &&
        (a->body == b->body || is_listed(&solver->hinged, a->body, b->body)))
        return true;
    if (a->ends[0] < 0 && b->ends[0] < 0)
        return false;

    const Shape *capsule = a->ends[0] < 0 || (a->body >= 0 && b->ends[0] >= 0) ? b : a;
    const Shape *other = capsule == a ? b : a;

    for (int end = 0; end <= (capsule->ends[1] != capsule->ends[0]); end++) {
        if (is_on(solver, capsule->ends[end], other) ||
            (other->body < 0 && is_joined(solver, capsule->ends[end], other)))
            return true;
    }
    return false;
}
