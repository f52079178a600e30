/* An assembly is a set of nodes that stiff constraints link. All that decides how a constraint is
 * solved is a property of its own assembly, so that nothing elsewhere can change its run. */
#include <string.h>

#include "solver/constraints.h"
#include "solver/patch.h"
#include "solver/rows.h"
#include "solver/sets.h"

/* A spring's damping over its stiffness, in seconds. */
#define LEAST_DAMPING_TIME 2e-3

/* As HEAVY_ASSEMBLY. */
#define HEAVY_LOOSE_ASSEMBLY 40.0

typedef struct {
    double mass, lightest;
    double lightest_joint; /* Of the nodes where stiff constraints meet. */
    int n_nodes, n_constraints;
    bool has_body, is_anchored;
} Totals;

static BatchKind kind_of(const DjSolver *solver, const Constraint *constraint)
{
    const DjConstraintDef *def = &constraint->def;

    if (constraint - solver->constraints.items >= solver->n_public_constraints)
        return BATCH_HINGES;
    if (def->kernel->of_many || is_on_a_body(solver, constraint))
        return BATCH_GENERAL;
    if (!(def->kernel->traits & DJ_KERNEL_DISTANCE) || def->slips)
        return BATCH_ROWS;
    return is_plain(def) && def->parameters[0] > 0 ? BATCH_RODS : BATCH_LINKS;
}

static void count_spring_degrees(DjSolver *solver)
{
    int *springs = memset(solver->per_node, 0, (size_t)solver->n_nodes * sizeof *springs);

    DJ_ARRAY_EACH(constraint, solver->constraints) {
        for (int i = 0; !is_rigid(&constraint->def) && i < constraint->n_members; i++)
            springs[member_node(solver, constraint, i)] += constraint->def.kernel->n_rows;
    }
    DJ_ARRAY_EACH(constraint, solver->constraints) {
        constraint->spring_degree = 1;
        for (int i = 0; i < constraint->n_members; i++) {
            int node = member_node(solver, constraint, i);

            if (!is_fixed(solver, node) && springs[node] > constraint->spring_degree)
                constraint->spring_degree = springs[node];
        }
    }
}

/* Whether a spring, as it is drawn, can be an explicit force. */
static bool is_soft(DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];
    Rows *rows = &solver->scratch_rows;
    double spring = constraint->def.stiffness * solver->substep * solver->substep;

    if (is_rigid(&constraint->def))
        return false;
    rows_empty(rows);
    dj_rows_of_constraint(solver, rows, index, 0, NULL);
    return spring * dj_row_inv_mass(solver, rows, rows->rows.items) * constraint->spring_degree <=
           1;
}

/* With more damping, any swing that is too small to see dies before its island could sleep. */
static bool may_ring(const DjConstraintDef *def)
{
    return !is_rigid(def) && def->damping < LEAST_DAMPING_TIME * def->stiffness;
}

void dj_sets_join(const DjSolver *solver, int *parents, const Constraint *constraint)
{
    int first = first_free_node(solver, constraint);

    for (int i = 1; i < constraint->n_members; i++) {
        if (!is_fixed(solver, member_node(solver, constraint, i)))
            set_unite(parents, first, member_node(solver, constraint, i));
    }
}

/* By the assemblies' lowest nodes. */
static Totals *add_up_assemblies(DjSolver *solver)
{
    Totals *all = DJ_NEW(Totals, solver->n_nodes);

    for (int i = 0; i < solver->n_nodes; i++) {
        Totals *totals = &all[solver->nodes[i].assembly = set_root(solver->per_node, i)];

        totals->mass += mass_of(solver, i);
        if (totals->n_nodes++ == 0)
            totals->lightest = totals->lightest_joint = INFINITY;
        totals->lightest = lesser(totals->lightest, mass_of(solver, i));
        if (solver->stiff_at.starts[i + 1] - solver->stiff_at.starts[i] > 1)
            totals->lightest_joint = lesser(totals->lightest_joint, mass_of(solver, i));
        totals->has_body |= is_body(solver, i);
    }
    DJ_ARRAY_EACH(constraint, solver->constraints) {
        if (!is_stiff(constraint) || first_free_node(solver, constraint) < 0)
            continue;

        Totals *totals = &all[solver->nodes[first_free_node(solver, constraint)].assembly];

        totals->n_constraints++;
        for (int i = 0; i < constraint->n_members; i++)
            totals->is_anchored |= is_fixed(solver, member_node(solver, constraint, i));
    }
    return all;
}

/* A loose assembly, such as a ragdoll, hangs from nothing. Only contacts load it, and those that
 * are too much for iteration are patched. */
static bool is_heavy(const Totals *totals)
{
    return totals->is_anchored ? totals->mass >= HEAVY_ASSEMBLY * totals->lightest
                               : totals->mass >= HEAVY_LOOSE_ASSEMBLY * totals->lightest_joint;
}

/* The direct solve takes no bodies, so patches do its work where iteration would misreport a force:
 * that of a stiff spring, or of something that may break as a heavy assembly rings. */
static bool needs_exact_force(const Constraint *constraint, const Totals *totals)
{
    return totals->has_body && totals->n_constraints > 1 &&
           (!is_rigid(&constraint->def) || (isfinite(constraint->def.strength) &&
                                            totals->mass >= HEAVY_ASSEMBLY * totals->lightest));
}

void dj_assemblies_find(DjSolver *solver)
{
    Listings listings = {0};

    count_spring_degrees(solver);
    sets_reset(solver->per_node, solver->n_nodes);
    for (int i = 0; i < solver->constraints.count; i++) {
        Constraint *constraint = &solver->constraints.items[i];

        constraint->kind = kind_of(solver, constraint);
        constraint->category = is_soft(solver, i) ? CATEGORY_SOFT : CATEGORY_SYMMETRIC;
        for (int member = 0; may_ring(&constraint->def) && member < constraint->n_members; member++)
            solver->nodes[member_node(solver, constraint, member)].may_ring = true;
        if (is_stiff(constraint))
            dj_sets_join(solver, solver->per_node, constraint);
        for (int member = 0; is_stiff(constraint) && member < constraint->n_members; member++)
            DJ_ARRAY_PUSH(listings) = (Listing){member_node(solver, constraint, member), i};
    }
    solver->stiff_at = dj_particle_index(listings, solver->n_nodes);

    DJ_AUTOFREE Totals *all = add_up_assemblies(solver);

    DJ_ARRAY_EACH(constraint, solver->constraints) {
        int node = first_free_node(solver, constraint);

        if (node < 0 || !is_stiff(constraint))
            continue;

        const Totals *totals = &all[solver->nodes[node].assembly];

        constraint->fits_a_patch = totals->n_nodes <= MOST_PATCH_NODES;
        if (totals->n_nodes <= MOST_STRESSED_NODES && needs_exact_force(constraint, totals))
            DJ_ARRAY_PUSH(solver->always_patched) = node;
    }
    for (int i = 0; i < solver->n_nodes; i++) {
        const Totals *totals = &all[solver->nodes[i].assembly];

        solver->nodes[i].is_heavy = is_heavy(totals);
        solver->nodes[i].is_stressable =
            totals->has_body && totals->n_constraints > 0 && totals->n_nodes <= MOST_STRESSED_NODES;
        if (solver->nodes[i].is_stressable)
            DJ_ARRAY_PUSH(solver->stressable) = i;
    }
}
