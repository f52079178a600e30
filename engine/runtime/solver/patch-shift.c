/* A patch's errors and gaps are closed by moving its nodes, with no change of velocity
 * (post-stabilisation). Friction has no part in it, so a wedge slides free and is left with no
 * stress. */
#include "solver/bodies.h"
#include "solver/impacts.h"
#include "solver/patch.h"
#include "solver/rows.h"

/* A constraint's error is closed once it is this large, in metres or radians. */
#define LEAST_ERROR (4 * LEAST_EXCUSED)

/* In a substep nothing is moved further than half the alarm, plus this share of the worst error. */
#define ERROR_SHARE 0.01

/* A row that is at the limit of its force is giving way, and stays so. */
static bool is_rigid_now(const Equation *row, const PatchRow *extra)
{
    return (extra->may_lower || extra->may_raise) &&
           !(extra->may_lower && row->impulse >= row->high) &&
           !(extra->may_raise && row->impulse <= row->low);
}

/* The worst error that calls for a shift, or 0. */
static double find_worst_error(DjSolver *solver)
{
    Patch *patch = &solver->patch;
    double worst = 0;

    DJ_ARRAY_EACH(item, patch->contacts) {
        double allowed = allowed_overlap(solver, &solver->contacts.items[item->index]);

        for (int i = item->first_row; i < item->first_row + item->n_rows; i++) {
            double error = patch->rows.items[i].error;

            worst = greater(worst, error > allowed ? error : 0);
        }
    }
    DJ_ARRAY_EACH(item, patch->constraints) {
        for (int i = item->first_row; i < item->first_row + item->n_rows; i++) {
            double error = fabs(patch->rows.items[i].error);

            if (error > LEAST_ERROR &&
                is_rigid_now(&solver->scratch_rows.rows.items[i], &patch->rows.items[i]))
                worst = greater(worst, error);
        }
    }
    return worst;
}

static void write_equations(DjSolver *solver)
{
    Patch *patch = &solver->patch;

    DJ_ARRAY_RESIZE(patch->shift_rows, solver->scratch_rows.rows.count);
    for (int i = 0; i < patch->shift_rows.count; i++) {
        const Equation *row = &solver->scratch_rows.rows.items[i];
        const PatchRow *extra = &patch->rows.items[i];
        Penalty *penalty = &patch->newton.penalties.items[i];
        bool is_rigid = is_rigid_now(row, extra);

        penalty->start =
            extra->has_room ? penalty->value - row->impulse * row->compliance : extra->error;
        patch->shift_rows.items[i] = (Equation){
            .compliance = row->compliance,
            .low = is_rigid && extra->may_raise ? -INFINITY : 0,
            .high = is_rigid && extra->may_lower ? INFINITY : 0,
        };
    }
}

/* By this share of the changes that were found. */
static void displace_nodes(DjSolver *solver, double share)
{
    DJ_ARRAY_EACH(node, solver->patch.nodes) {
        double angle;
        DjVec change = dj_patch_change(solver, *node, &angle);

        solver->motions[*node].offset =
            narrow(dj_vec_add_scaled(widen(solver->motions[*node].offset), change, share));
        if (is_body(solver, *node))
            dj_body_set_angle(solver, *node,
                              solver->motions[turning_of(solver, *node)].move.y +
                                  (float)(angle * share));
    }
}

void dj_patch_shift(DjSolver *solver)
{
    Patch *patch = &solver->patch;
    double worst = find_worst_error(solver);

    if (worst == 0)
        return;
    write_equations(solver);
    if (!dj_newton_solve(&patch->newton, patch->shift_rows.items, LEAST_ERROR))
        return;

    double share = lesser(1, (solver->alarm / 2 + ERROR_SHARE * worst) /
                                 greater(dj_patch_longest_change(solver), 1e-12));

    displace_nodes(solver, share);
}

/* `time`, or the share of `move` that uses up `room` if that is less. */
static double time_within(double time, double move, double room)
{
    return time * move > room ? room / move : time;
}

/* A struck node now starts from where it never was, so none is moved by much of its size. A point
 * that has not arrived may close its gap with the new moves, and the old ones must add little. */
void dj_patch_reach_impact(DjSolver *solver)
{
    const Rows *rows = &solver->scratch_rows;
    double longest = dj_patch_longest_change(solver);
    double time = 1;
    bool arrives = false;

    DJ_ARRAY_EACH(item, solver->patch.contacts) {
        time = time_within(time, longest,
                           SWEEP_SKIN * size_sum(solver, &solver->contacts.items[item->index]));
        for (int i = item->first_row; i < item->first_row + item->n_rows; i++) {
            const PatchRow *extra = &solver->patch.rows.items[i];
            double approach = dj_row_change(solver, solver->motions, rows, &rows->rows.items[i]);

            arrives |= extra->arrival > 0;
            time = extra->arrival > 0
                       ? time_within(time, approach, extra->gap)
                       : time_within(time, approach - extra->gap, LOAD_ROOM * solver->alarm);
        }
    }
    if (arrives)
        displace_nodes(solver, -time);
}
