/* A primal-dual interior point method for the problem of newton.c. It takes about thirty steps,
 * however many rows there are and whichever are active.
 *
 * Each limit of a row has a slack s, which is how far the impulse is from it, and a gap z, which is
 * how far the row's value lies beyond what would reach it. At the solution one of the two is zero.
 * Each step aims at s z = mu for all, and mu falls. With c the compliance,
 *
 *     value - c impulse = z_high - z_low
 *
 * and once that is linearised, the row is a spring of stiffness 1 / (c + the sum of z / s).
 * Friction's limits follow the normal impulses after each step. */
#include "solver/newton.h"
#include "solver/nodes.h"

/* In a wedge, friction's limits may never settle, so after FOLLOWING_STEPS they are left alone. */
enum { FOLLOWING_STEPS = 24, MOST_STEPS = 60 };

#define TOLERANCE 0.01       /* Of `touching`. */
#define BOUNDARY_SHARE 0.99  /* A step goes at most this far towards a slack or gap of zero. */
#define LEAST_CENTRING 0.1   /* What mu falls to after a whole step. */
#define FRICTION_MARGIN 0.05 /* Of the distance between its limits. */

/* Side 0 is the low limit. */
static double sign_of(int side)
{
    return side ? -1 : 1;
}

static double slack_of(const Equation *row, int side)
{
    return side ? row->high - row->impulse : row->impulse - row->low;
}

static bool has_limit(const Equation *row, int side)
{
    return row->low < row->high && isfinite(side ? row->high : row->low);
}

static void keep_inside(Equation *row, double margin)
{
    margin = lesser(margin, FRICTION_MARGIN * (row->high - row->low));
    row->impulse = clamped(row->impulse, row->low + margin, row->high - margin);
}

static void begin(Newton *newton, Equation *rows, double move, double impulse)
{
    DJ_ARRAY_EACH(dof, newton->dofs)
        dof->change = 0;
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        Equation *row = rows++;

        if (row->n_normals > 0)
            limit_friction(row, coulomb_limit(row));
        row->impulse = 0;
        keep_inside(row, impulse);
        penalty->value = penalty->start;
        penalty->piece = row->low == row->high;
        for (int side = 0; side < 2; side++)
            penalty->gaps[side] = has_limit(row, side) ? move * impulse / slack_of(row, side) : 0;
    }
}

static void linearise(Newton *newton, const Equation *rows, double mu)
{
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        const Equation *row = rows++;
        double compliance = row->compliance;
        double error = penalty->value - row->compliance * row->impulse;

        for (int side = 0; side < 2; side++) {
            if (has_limit(row, side)) {
                compliance += penalty->gaps[side] / slack_of(row, side);
                error += sign_of(side) * mu / slack_of(row, side);
            }
        }
        penalty->stiffness = penalty->piece ? 0 : 1 / compliance;
        penalty->impulse = row->impulse + penalty->stiffness * error;
    }
}

/* Takes `share` of the step in the impulses and the gaps, which may be none. Returns the greatest
 * share of itself that the whole step would take from any slack or gap. */
static double advance(Newton *newton, Equation *rows, double mu, double share)
{
    double greatest = 0;

    DJ_ARRAY_EACH(penalty, newton->penalties) {
        Equation *row = rows++;
        double step = penalty->impulse + penalty->stiffness * penalty->step - row->impulse;

        for (int side = 0; side < 2; side++) {
            if (!has_limit(row, side))
                continue;

            double slack_loss = -sign_of(side) * step / slack_of(row, side);
            double gap_loss = 1 - slack_loss - mu / (slack_of(row, side) * penalty->gaps[side]);

            greatest = greater(greatest, greater(slack_loss, gap_loss));
            penalty->gaps[side] *= 1 - share * gap_loss;
        }
        row->impulse += share * step;
    }
    return greatest;
}

/* Moves friction's limits if `follows`, and returns the mean of s z. */
static double follow_loads(Newton *newton, Equation *rows, bool follows)
{
    double sum = 0;
    int count = 0;

    DJ_ARRAY_EACH(penalty, newton->penalties) {
        Equation *row = rows++;

        if (follows && row->n_normals > 0) {
            double margin = lesser(slack_of(row, 0), slack_of(row, 1));

            limit_friction(row, coulomb_limit(row));
            keep_inside(row, margin);
        }
        for (int side = 0; side < 2; side++) {
            sum += has_limit(row, side) ? slack_of(row, side) * penalty->gaps[side] : 0;
            count += has_limit(row, side);
        }
    }
    return sum / DJ_MAX(count, 1);
}

static void snap_to_limits(Newton *newton, Equation *rows, double mass)
{
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        Equation *row = rows++;

        for (int side = 0; side < 2; side++) {
            if (penalty->gaps[side] * mass > slack_of(row, side))
                row->impulse = side ? row->high : row->low;
        }
    }
}

bool dj_interior_point_solve(Newton *newton, Equation *rows, double touching)
{
    double lightest = INFINITY, heaviest = 0;
    double move = touching;
    double share = 1;
    double unsolved = 1; /* The share that is left of the first errors. */

    DJ_ARRAY_EACH(dof, newton->dofs) {
        lightest = lesser(lightest, dof->mass);
        heaviest = greater(heaviest, dof->mass);
    }
    DJ_ARRAY_EACH(penalty, newton->penalties)
        move = greater(move, penalty->start);
    begin(newton, rows, move, move * heaviest);

    double tolerance = TOLERANCE * touching;

    for (int steps = 0; steps < MOST_STEPS && newton->work < newton->most_work; steps++) {
        double mu = follow_loads(newton, rows, steps < FOLLOWING_STEPS);

        if (mu < lightest * tolerance * tolerance && unsolved * move < tolerance) {
            snap_to_limits(newton, rows, lightest);
            return true;
        }
        mu *= greater(LEAST_CENTRING, (1 - share) * (1 - share));
        linearise(newton, rows, mu);
        dj_newton_factorise(newton);
        dj_newton_find_step(newton);
        share = BOUNDARY_SHARE / greater(advance(newton, rows, mu, 0), BOUNDARY_SHARE);
        advance(newton, rows, mu, share);
        dj_newton_take_step(newton, share);
        unsolved *= 1 - share;
    }
    return false;
}
