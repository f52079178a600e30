/* With x the change of the moves and c a row's value, this minimises
 *
 *     x' M x / 2 + the sum over the rows of the integral of clamp(c / compliance, low, high)
 *
 * which is convex and piecewise quadratic, by Newton's method with a line search. Then friction's
 * limits follow the normal impulses, and it minimises again. Redundant rows and any ratio of masses
 * do it no harm.
 *
 * It needs few steps if it can guess which rows are active. In a stack it cannot, and would find
 * them one at a time, so it gives way to the interior point method. */
#include "solver/newton.h"

#include "solver/nodes.h"

/* A line search seldom passes more than one change of piece, so a few whole steps are tried first.
 */
enum { MOST_GUESSES = 5 };

/* In a wedge, friction's limits can swing between all and nothing. So after EAGER_UPDATES they go
 * only half of the way. */
enum { EAGER_UPDATES = 2, MOST_STEPS = 120, MOST_UPDATES = 12, MOST_TRIALS = 48 };

/* Steps in a row that may be spent on finding the active rows: with FEW_DOFS, and with more. */
enum { FEW_DOFS = 40, MOST_SEARCHES = 32, MOST_LARGE_SEARCHES = 8 };

static double wanted_impulse(const Penalty *penalty, double value)
{
    return penalty->stiffness * value;
}

/* The Newton step, which takes the active rows to have no limits. */
static void find_step(Newton *newton, const Equation *row)
{
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        penalty->impulse = penalty->piece == 0  ? wanted_impulse(penalty, penalty->value)
                           : penalty->piece < 0 ? row->low
                                                : row->high;
        row++;
    }
    dj_newton_find_step(newton);
}

/* Which of its three pieces F is on. */
static int piece_at(const Penalty *penalty, const Equation *row, double value)
{
    double wanted = wanted_impulse(penalty, value);

    return row->low == row->high ? 1 : wanted <= row->low ? -1 : wanted >= row->high;
}

/* Whether the whole step leaves every row on the piece that it assumed, so that it is exact. */
static bool keeps_pieces(const Newton *newton, const Equation *row)
{
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        if (piece_at(penalty, row++, penalty->value + penalty->step) != penalty->piece)
            return false;
    }
    return true;
}

/* How much of the step to take: where the objective's slope, which only rises, passes zero. */
static double search_line(Newton *newton, const Equation *rows)
{
    double first_slope = 0;
    double inertia = 0;
    double low = 0;
    double high = 1;
    double share = 1;

    DJ_ARRAY_EACH(dof, newton->dofs) {
        first_slope += dof->mass * dof->change * dof->step;
        inertia += dof->mass * dof->step * dof->step;
    }
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
        double slope = first_slope + inertia * share;
        double curvature = inertia;
        double size = fabs(first_slope) + inertia * share;
        const Equation *row = rows;

        DJ_ARRAY_EACH(penalty, newton->penalties) {
            double wanted = wanted_impulse(penalty, penalty->value + penalty->step * share);
            double impulse = clamped(wanted, row->low, row->high);

            slope += impulse * penalty->step;
            size += fabs(impulse * penalty->step);
            if (impulse == wanted)
                curvature += penalty->stiffness * penalty->step * penalty->step;
            row++;
        }
        newton->work += 6 * newton->penalties.count;
        if (fabs(slope) <= 1e-3 * size || (slope < 0 && share == 1))
            break;
        *(slope < 0 ? &low : &high) = share;
        share -= slope / curvature;
        if (!(share > low && share < high))
            share = (low + high) / 2;
    }
    return share;
}

/* True if any row has become active or ceased to be, which changes the matrix. */
static bool update_pieces(Newton *newton, const Equation *row, bool is_guessing)
{
    bool changed = false;

    DJ_ARRAY_EACH(penalty, newton->penalties) {
        int piece = piece_at(penalty, row++, penalty->value);

        /* What would leap from one limit to the other most likely belongs between them. */
        if (is_guessing && piece * penalty->piece < 0 && row[-1].low < row[-1].high)
            piece = 0;
        changed |= (piece == 0) != (penalty->piece == 0);
        penalty->piece = piece;
    }
    return changed;
}

/* Sets the impulses. True if friction obeys Coulomb's law; its limits are moved by `share` of the
 * way towards doing so. A wedge has many states of rest, so friction that holds with less than it
 * could is left alone. Raising it would lower the loads that it rests on, and so go round in
 * circles. */
static bool update_friction(Newton *newton, Equation *row, double share)
{
    double greatest = 0;
    double worst = 0;

    DJ_ARRAY_EACH(penalty, newton->penalties) {
        double wanted = wanted_impulse(penalty, penalty->value);

        row->impulse = clamped(wanted, row->low, row->high);
        if (row->n_normals > 0) {
            double limit = coulomb_limit(row);
            double used = fabs(row->impulse + row->friction_impulse);
            bool slips = fabs(wanted - row->impulse) * row->compliance > newton->least_slip;
            double error = slips ? fabs(used - limit) : used - limit;

            greatest = greater(greatest, limit);
            worst = greater(worst, error - FRICTION_TOLERANCE * limit);
            if (error > 0)
                limit_friction(row, used + (limit - used) * (slips ? share : 1));
            else if (wanted == row->impulse)
                limit_friction(row, limit);
        }
        row++;
    }
    return worst <= 1e-5 * greatest;
}

static void begin(Newton *newton, Equation *row, double touching)
{
    DJ_ARRAY_EACH(dof, newton->dofs)
        dof->change = 0;
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        double value = penalty->value = penalty->start;

        penalty->stiffness = 1 / row->compliance;
        if (row->n_normals > 0)
            limit_friction(row, row->grip);

        bool is_active = row->low < row->high && (row->low < 0 || value > -touching) &&
                         (row->high > 0 || value < touching) &&
                         (row->n_normals == 0 || fabs(value) < touching);

        penalty->piece = row->guess && row->low < row->high ? (int)row->guess - GUESS_BETWEEN
                         : is_active                        ? 0
                                                            : piece_at(penalty, row, value);
        row++;
    }
}

bool dj_newton_solve(Newton *newton, Equation *rows, double touching)
{
    int most_searches = newton->dofs.count <= FEW_DOFS ? MOST_SEARCHES : MOST_LARGE_SEARCHES;
    bool changed = true;

    begin(newton, rows, touching);
    for (int steps = 0, updates = 0, guesses = 0;
         steps < MOST_STEPS && guesses < most_searches && newton->work < newton->most_work;
         steps++) {
        if (changed)
            dj_newton_factorise(newton);
        find_step(newton, rows);

        bool is_exact = keeps_pieces(newton, rows);

        dj_newton_take_step(newton,
                            is_exact || guesses++ < MOST_GUESSES ? 1 : search_line(newton, rows));
        if (is_exact && (update_friction(newton, rows, updates < EAGER_UPDATES ? 1 : 0.5) ||
                         ++updates == MOST_UPDATES || steps > MOST_STEPS / 2))
            return true;
        guesses = is_exact ? 0 : guesses;
        changed = update_pieces(newton, rows, !is_exact && guesses < MOST_GUESSES);
    }
    return dj_interior_point_solve(newton, rows, touching);
}
