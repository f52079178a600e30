#include "solver/braces.h"

#include "solver/constraints.h"

/* A triangle keeps this much of its area. One that falls below the second asks for another pass. */
#define KEPT_AREA 0.8
#define CRUSHED_AREA 0.7
/* A triangle lower than this much of its longest side is a straight beam, with no right side. */
#define LEAST_HEIGHT 0.02

/* Enough for any truss; a web of rods between every pair of particles needs no more. */
enum { MOST_BRACES_PER_ROD = 4, MOST_RODS_TRIED = 64 };

static bool is_strut(const Constraint *constraint)
{
    return is_link(constraint) && is_firm(&constraint->def) && !is_one_sided(&constraint->def) &&
           constraint->def.enabled;
}

static int other_end(const DjSolver *solver, int rod, int particle)
{
    const int *ends = members_of(solver, &solver->constraints.items[rod]);

    return ends[0] + ends[1] - particle;
}

static void add_brace(DjSolver *solver, Brace brace)
{
    double sides[3];

    for (int i = 0; i < 3; i++)
        sides[i] = solver->constraints.items[brace.rods[i]].def.parameters[0];

    /* Heron's formula. */
    double half = (sides[0] + sides[1] + sides[2]) / 2;
    double squared = half * (half - sides[0]) * (half - sides[1]) * (half - sides[2]);
    double longest = fmax(sides[0], fmax(sides[1], sides[2]));
    double least = LEAST_HEIGHT * longest * longest;
    double drawn = dj_vec_cross(span_between(solver, brace.corners[0], brace.corners[1]),
                                span_between(solver, brace.corners[0], brace.corners[2]));

    brace.doubled_area = copysign(2 * sqrt(fmax(squared, 0)), drawn);
    if (fabs(brace.doubled_area) > least && fabs(drawn) > least)
        ARRAY_PUSH(solver->braces) = brace;
}

/* Finds the triangles whose lowest particle is `a`. `rods_from_a` is -1 throughout, before and
 * after. */
static void find_at(DjSolver *solver, const ParticleIndex *struts, int a, int *rods_from_a)
{
    for (int i = struts->starts[a]; i < struts->starts[a + 1]; i++)
        rods_from_a[other_end(solver, struts->items[i], a)] = struts->items[i];
    for (int i = struts->starts[a]; i < struts->starts[a + 1]; i++) {
        int b = other_end(solver, struts->items[i], a);
        int most = solver->braces.count + MOST_BRACES_PER_ROD;

        for (int j = struts->starts[b];
             b > a && j < struts->starts[b + 1] && j < struts->starts[b] + MOST_RODS_TRIED; j++) {
            int c = other_end(solver, struts->items[j], b);

            if (c > b && rods_from_a[c] >= 0 && solver->braces.count < most)
                add_brace(solver,
                          (Brace){{a, b, c}, {struts->items[i], struts->items[j], rods_from_a[c]}});
        }
    }
    for (int i = struts->starts[a]; i < struts->starts[a + 1]; i++)
        rods_from_a[other_end(solver, struts->items[i], a)] = -1;
}

void dj_braces_find(DjSolver *solver)
{
    ParticleIndex struts = dj_index_constraints(solver, is_strut);

    for (int i = 0; i < solver->n_particles; i++)
        solver->per_particle[i] = -1;
    for (int i = 0; i < solver->n_particles; i++)
        find_at(solver, &struts, i, solver->per_particle);
    dj_particle_index_clear(&struts);
}

/* A triangle that was ever open, or whose sides have changed, may rightly have turned over. */
static bool is_intact(const DjSolver *solver, const Brace *brace)
{
    for (int i = 0; i < 3; i++) {
        const ConstraintState *state = &solver->constraint_states[brace->rods[i]];

        if (state->altered || state->easing_frames > 0)
            return false;
    }
    return true;
}

/* True if it was crushed. */
static bool restore(DjSolver *solver, const Brace *brace)
{
    DjVec at[3];
    DjVec gradients[3];
    double weight = 0;

    for (int i = 0; i < 3; i++)
        at[i] = dj_vec_add(position_now(solver, brace->corners[i]),
                           widen(solver->motions[brace->corners[i]].move));

    double share =
        dj_vec_cross(dj_vec_sub(at[1], at[0]), dj_vec_sub(at[2], at[0])) / brace->doubled_area;

    if (share >= KEPT_AREA || !is_intact(solver, brace))
        return false;
    for (int i = 0; i < 3; i++) {
        gradients[i] = dj_vec_left(dj_vec_sub(at[(i + 2) % 3], at[(i + 1) % 3]));
        weight += solver->weights[brace->corners[i]] * dj_vec_dot(gradients[i], gradients[i]);
    }
    if (!(weight > 0))
        return false;
    for (int i = 0; i < 3; i++) {
        DjVecF *move = &solver->motions[brace->corners[i]].move;
        double push = (KEPT_AREA - share) * brace->doubled_area / weight;

        *move = dj_vecf_add(
            *move, narrow(dj_vec_scale(gradients[i], push * solver->weights[brace->corners[i]])));
    }
    return share < CRUSHED_AREA;
}

bool dj_braces_restore(DjSolver *solver)
{
    bool crushed = false;

    ARRAY_EACH(brace, solver->braces)
        crushed |= restore(solver, brace);
    return crushed;
}
