/* A breadth-first search. Its order, reversed, keeps the matrix's envelope narrow (reverse
 * Cuthill-McKee). */
#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/impacts.h"
#include "solver/islands.h"
#include "solver/patch.h"
#include "solver/rows.h"

/* In a crowd, and among the surroundings, a patch stops at this many nodes. */
enum { FEW_NODES = 40 };

/* The patch of a blow grows until it weighs BLOW_MASS times the heavier of its pair, within these
 * numbers of nodes. It may double, to take in the rest of their assemblies. */
enum { BLOW_MASS = 6, FEWEST_BLOW_NODES = 6, MOST_BLOW_NODES = 128 };

/* In multiplications, for one patch. */
enum { MOST_WORK = 100000000 };

/* A node's patches may take BUDGET units of work between two censuses. A blow's unit grows with
 * each NODES_PER_UNIT of its nodes, so a heap's work is bounded by its size, however it is divided.
 */
enum { BUDGET = 10000, WORK_UNIT = 1000, NODES_PER_UNIT = 12 };

/* Iteration would fail a node that is far heavier than another, so their patches go on for longer
 * and are charged less. */
enum { FAR_HEAVIER = 50, UNEVEN_BUDGET = 2 * BUDGET, UNEVEN_WORK_UNIT = 8 * WORK_UNIT };

/* A deck this many times as heavy as a blow is as good as the ground. A lighter one must get the
 * momentum, which adds up as a heap lands. A bounce would be lost without supports. */
enum { GROUND_MASS = 1000, BOUNCING_GROUND_MASS = 20 };

/* A contact is under load if it bears this share of its nodes' weight. */
#define LEAST_LOAD 0.25F

/* As a share of what gravity adds to a move. */
#define LEAST_SLIP 2e-3

typedef struct {
    DjSolver *solver;
    Patch *patch;
    PatchReach reach;
    Crowd crowd;
    double seed_mass; /* Of the heaviest node that it began with, unless that is the ground. */
    DjVec heading;    /* The line along which the first and the last of those meet. */
    int spent;        /* The most that any of its nodes has. */
    bool may_heap;    /* All of them may. What joins a vast crowd is no heap. */
    bool is_surveyed; /* All of them are in islands that were no crowds in this frame. */
} Search;

/* True if the node is in the patch, or cannot move. */
static bool admit(Search *search, int node, int most_nodes)
{
    DjSolver *solver = search->solver;
    uint32_t *assembly = &solver->node_marks[solver->nodes[node].assembly].assembly_visit;

    if (!is_moving(solver, node) || is_in_patch(solver, node))
        return true;
    if (search->patch->nodes.count >= most_nodes)
        return false;
    DJ_ARRAY_PUSH(search->patch->nodes) = node;
    crowd_add(&search->crowd, solver, node, *assembly != search->patch->visit);
    solver->node_marks[node].visit = *assembly = search->patch->visit;
    search->may_heap &= solver->node_states[node].may_heap;
    search->is_surveyed &= solver->node_marks[node].surveyed_in == frame_mark(solver);
    search->spent =
        DJ_MAX(search->spent, solver->node_states[node].patch_work[search->patch->is_whole]);
    return true;
}

static bool is_blow(const Search *search)
{
    return search->reach == PATCH_BLOW || search->reach == PATCH_BOUNCING_BLOW;
}

static void follow_constraints(Search *search, int node)
{
    DjSolver *solver = search->solver;

    EACH_LISTED(index, solver->stiff_at, node) {
        Constraint *constraint = &solver->constraints.items[*index];
        bool is_inside = true;

        if (constraint->visit == search->patch->visit || constraint->place < 0 ||
            !solver->constraint_states[*index].enabled)
            continue;
        constraint->visit = search->patch->visit;
        for (int i = 0; i < constraint->n_members; i++)
            is_inside &= admit(search, member_node(solver, constraint, i),
                               search->reach == PATCH_ASSEMBLY ? FEW_NODES
                               : is_blow(search)               ? 2 * MOST_BLOW_NODES
                                                               : MOST_PATCH_NODES);
        if (is_inside || search->reach == PATCH_SURROUNDINGS)
            DJ_ARRAY_PUSH(search->patch->constraints) = (PatchItem){*index};
    }
}

static bool is_loaded(const DjSolver *solver, const Contact *contact)
{
    float impulse = normal_impulse_of(solver, contact);
    float inv_mass = 0;

    for (int i = 0; impulse > 0 && i < 4; i++)
        inv_mass = dj_maxf(inv_mass, solver->inv_masses[contact_node(solver, contact, i)]);
    return contact->is_seed || impulse * inv_mass > LEAST_LOAD * solver->fall + 1e-8F;
}

static int most_nodes_by_contact(const Search *search)
{
    if (is_blow(search))
        return search->crowd.mass < BLOW_MASS * search->seed_mass ? MOST_BLOW_NODES
                                                                  : FEWEST_BLOW_NODES;
    return search->reach == PATCH_ASSEMBLY       ? 0
           : search->reach == PATCH_SURROUNDINGS ? FEW_NODES
                                                 : MOST_PATCH_NODES;
}

/* Or of so few things that it could never be a crowd. */
static bool is_uneven(const Search *search)
{
    return search->crowd.heaviest * search->crowd.greatest_inv_mass > FAR_HEAVIER ||
           search->crowd.n_assemblies <= 2;
}

static bool is_over_budget(const Search *search)
{
    return search->spent > (is_uneven(search) ? UNEVEN_BUDGET : BUDGET);
}

static int work_unit(const Search *search)
{
    if (is_uneven(search))
        return UNEVEN_WORK_UNIT;
    return is_blow(search) ? WORK_UNIT * (1 + search->crowd.n_nodes / NODES_PER_UNIT) : WORK_UNIT;
}

/* A part of an island cannot be judged, since its load may lie in the rest. */
static bool has_found_crowd(const Search *search, bool is_complete)
{
    if (!is_complete)
        return search->crowd.n_nodes > FEW_NODES_WITH_A_LOAD && is_crowd(&search->crowd);
    return is_over_budget(search) || (!search->is_surveyed && is_crowd(&search->crowd));
}

/* A stack without its unloaded contacts is a mechanism, and a load would fling its parts about. A
 * bounce passes on in the next round. */
static bool follows_unloaded(const Search *search, const Contact *contact)
{
    return search->reach == PATCH_BLOW || (search->patch->is_whole && is_numerous(&search->crowd) &&
                                           bounce_of(search->solver, contact) == 0);
}

static bool is_support(const Search *search, int link)
{
    double ratio = search->reach == PATCH_BOUNCING_BLOW ? BOUNCING_GROUND_MASS : GROUND_MASS;

    return (is_blow(search) || search->reach == PATCH_ALL_BRACED) && !is_over_budget(search) &&
           dj_contact_supports(search->solver, link, search->heading, ratio * search->seed_mass);
}

static void follow_contacts(Search *search, int shape)
{
    DjSolver *solver = search->solver;
    bool takes_all = search->reach >= PATCH_SURROUNDINGS;

    EACH_CONTACT_OF(link, solver, shape) {
        const Contact *contact = &solver->contacts.items[link / 2];
        bool is_inside = true;

        if (solver->contact_marks.items[link / 2] == search->patch->visit)
            continue;

        bool is_followed =
            takes_all || follows_unloaded(search, contact) || is_loaded(solver, contact);

        if (!is_followed && !is_support(search, link))
            continue;
        for (int i = 0, most = most_nodes_by_contact(search); i < 4; i++)
            is_inside &= admit(search, contact_node(solver, contact, i), most);
        if (is_inside || takes_all || !is_followed || is_support(search, link)) {
            solver->contact_marks.items[link / 2] = search->patch->visit;
            DJ_ARRAY_PUSH(search->patch->contacts) = (PatchItem){link / 2};
        }
    }
}

/* Whether the node runs into a deck that is as good as the ground, and is not run into by it. */
static bool strikes_ground(const Search *search, int node, int deck)
{
    const DjSolver *solver = search->solver;
    DjVec arm = dj_vec_sub(position_now(solver, node), position_now(solver, deck));
    DjVec surface = dj_vec_add_scaled(widen(solver->motions[deck].move), dj_vec_left(arm),
                                      spin_of(solver, deck));

    return !is_fixed(solver, node) &&
           mass_of(solver, deck) >= GROUND_MASS * mass_of(solver, node) &&
           fabs(dj_vec_dot(widen(solver->motions[node].move), search->heading)) >
               fabs(dj_vec_dot(surface, search->heading));
}

bool dj_patch_gather(DjSolver *solver, const int *nodes, int count, PatchReach reach)
{
    Patch *patch = &solver->patch;
    Search search = {solver, patch, reach, .may_heap = true, .is_surveyed = true};
    int ends[] = {nodes[0], nodes[count - 1]};

    patch->visit = new_visit(solver);
    patch->is_whole =
        reach == PATCH_ALL_LOADED || reach == PATCH_ALL_BRACED || reach == PATCH_ISLAND;
    patch->nodes.count = patch->constraints.count = patch->contacts.count = 0;
    for (int i = 0; i < count; i++)
        admit(&search, nodes[i], MOST_PATCH_NODES);
    search.heading = dj_vec_unit(
        widen(dj_vecf_sub(solver->motions[ends[0]].move, solver->motions[ends[1]].move)));
    search.seed_mass = search.crowd.heaviest;
    for (int end = 0; end < 2; end++) {
        if (strikes_ground(&search, ends[end], ends[1 - end]))
            search.seed_mass = mass_of(solver, ends[end]);
    }
    for (int i = 0; i < patch->nodes.count; i++) {
        if (is_blow(&search) && search.spent > UNEVEN_BUDGET)
            return false;
        follow_constraints(&search, patch->nodes.items[i]);
        EACH_LISTED(shape, solver->shapes_at, patch->nodes.items[i])
            follow_contacts(&search, *shape);
        if (patch->is_whole && has_found_crowd(&search, i == patch->nodes.count - 1)) {
            DJ_ARRAY_EACH(node, patch->nodes) {
                solver->node_states[*node].in_crowd = true;
                solver->node_states[*node].may_heap = search.may_heap;
            }
            return false;
        }
    }
    patch->work_unit = work_unit(&search);
    patch->mass = search.crowd.mass;
    patch->is_blow = is_blow(&search);
    return !(patch->is_blow && is_over_budget(&search));
}

static void add_slopes(DjSolver *solver, const Term *term, int first)
{
    Newton *newton = &solver->patch.newton;
    const double slopes[] = {term->linear.x, term->linear.y, term->angular};
    int count = 2 + is_body(solver, term->node);
    int dof = solver->node_marks[term->node].dof;
    int place = newton->slopes.count;

    DJ_ARRAY_RESIZE(newton->slopes, place + count);
    for (; place > first && newton->slopes.items[place - 1].dof > dof; place--)
        newton->slopes.items[place - 1 + count] = newton->slopes.items[place - 1];
    for (int i = 0; i < count; i++)
        newton->slopes.items[place + i] = (Slope){dof + i, slopes[i]};
}

bool dj_patch_load(DjSolver *solver)
{
    const Rows *rows = &solver->scratch_rows;
    Newton *newton = &solver->patch.newton;

    newton->dofs.count = newton->slopes.count = newton->penalties.count = 0;
    for (int i = solver->patch.nodes.count - 1; i >= 0; i--) {
        int node = solver->patch.nodes.items[i];

        solver->node_marks[node].dof = (int16_t)newton->dofs.count;
        for (int axis = 0; axis < 2 + is_body(solver, node); axis++)
            DJ_ARRAY_PUSH(newton->dofs) =
                (Dof){axis < 2 ? mass_of(solver, node) : 1 / (double)inv_inertia_of(solver, node)};
    }
    DJ_ARRAY_EACH(row, rows->rows) {
        int first = newton->slopes.count;

        EACH_TERM(term, rows, row) {
            if (is_in_patch(solver, term->node))
                add_slopes(solver, term, first);
        }
        DJ_ARRAY_PUSH(newton->penalties) = (Penalty){first, newton->slopes.count};
    }
    newton->work = 20 * newton->slopes.count;
    newton->most_work = MOST_WORK;
    newton->least_slip = LEAST_SLIP * solver->fall;
    return dj_newton_plan(newton);
}

DjVec dj_patch_change(const DjSolver *solver, int node, double *spin)
{
    const Dof *dofs = solver->patch.newton.dofs.items + solver->node_marks[node].dof;

    *spin = is_body(solver, node) ? dofs[2].change : 0;
    return dj_vec(dofs[0].change, dofs[1].change);
}

double dj_patch_longest_change(const DjSolver *solver)
{
    double longest = 0;

    DJ_ARRAY_EACH(node, solver->patch.nodes) {
        double angle;
        double length = dj_vec_length(dj_patch_change(solver, *node, &angle));

        longest = greater(longest, length + fabs(angle) * reach_of(solver, *node));
    }
    return longest;
}
