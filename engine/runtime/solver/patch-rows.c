/* The rows of a patch. They are on velocities: an error that the substep began with is left to
 * patch-shift.c, since closing it here would leave it as speed. */
#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/impacts.h"
#include "solver/patch.h"
#include "solver/surfaces.h"

/* A rigid constraint, like a contact, is a very stiff damper. It can add no energy, even where a
 * taut chain makes any force possible. Its impulse for a unit move is VISCOSITY times the patch's
 * mass, and more in a bounce, which it would otherwise deaden. */
#define VISCOSITY 4000.0
#define BOUNCE_VISCOSITY 1e5
#define CONTACT_VISCOSITY 4 /* Times those. */

/* A held contact bears this share of its last impulse without moving, so it hardly creeps (an
 * augmented Lagrangian). The stress that a blow leaves in a wedge still fades. */
#define KEPT_LOAD 0.97

/* So that a constraint does not creep, a substep closes this share of the first LEAST_EXCUSED of
 * its error. */
#define ERROR_SHARE 0.005

/* Smaller moves, in metres and radians, have no curvature to speak of. */
#define STILL_MOVE 1e-4F

static PatchRow *reserve_rows(DjSolver *solver, const PatchItem *item)
{
    int count = solver->scratch_rows.rows.count;
    PatchRow *rows = DJ_ARRAY_RESERVE(solver->patch.rows, count + 1);

    for (int i = item->first_row; i < count; i++)
        rows[i] = (PatchRow){0};
    return rows + item->first_row;
}

static double compliance_of(const DjSolver *solver, const Equation *row)
{
    return (dj_row_steepness(solver, &solver->scratch_rows, row) + 1e-12) /
           ((solver->patch.bounce > 0 ? BOUNCE_VISCOSITY : VISCOSITY) * solver->patch.mass);
}

/* Makes a row's limits and bias those of what it may still add in this substep. Its bias is its
 * error now, and `gain` is what that gains in the substep beyond its terms. */
static void limit_row(DjSolver *solver, const Constraint *constraint, int r, Equation *row,
                      PatchRow *extra, double gain)
{
    RowImpulses impulses = dj_constraint_impulses(solver, constraint, r);
    int lane = constraint->place % LANES;
    bool keeps_bias = false;

    row->compliance = compliance_of(solver, row);
    extra->may_lower = extra->may_raise = true;
    if (impulses.law) {
        double applied = *impulses.of_substep;
        double play = impulses.law->play[lane];
        double stop = applied != 0 ? applied : row->bias;
        double strength = impulses.law->breaking_impulse[lane];
        double softness = impulses.law->compliant[lane] / impulses.law->spring[lane];

        row->low =
            play > 0 && stop > 0 ? greater(impulses.law->low[lane], 0) : impulses.law->low[lane];
        row->high =
            play > 0 && stop <= 0 ? lesser(impulses.law->high[lane], 0) : impulses.law->high[lane];
        row->bias -= stop > 0 ? play : -play;
        row->compliance = greater(row->compliance, softness);
        extra->may_lower = softness == 0 && row->high > 0;
        extra->may_raise = softness == 0 && row->low < 0;
        keeps_bias =
            softness > 0 || (row->low >= 0 && row->bias < 0) || (row->high <= 0 && row->bias > 0);
        row->low = lesser(greater(row->low - applied, -strength - *impulses.of_frame), 0);
        row->high = greater(lesser(row->high - applied, strength - *impulses.of_frame), 0);
        gain += (impulses.memory->damping[lane] - applied) * softness;
    }
    extra->error = keeps_bias ? 0 : row->bias;
    extra->has_room = keeps_bias;
    if (!keeps_bias)
        row->bias = ERROR_SHARE * clamped(row->bias, -LEAST_EXCUSED, LEAST_EXCUSED);
    row->bias += gain;
}

/* The rows' values at a fraction of the frame, and with `ahead`, where those moves end. `changes`,
 * unless it is NULL, gets their gradients there times the last moves. */
static void sample(DjSolver *solver, int index, double progress, const Motion *ahead,
                   double *values, double *changes)
{
    Rows *rows = &solver->scratch_rows;
    int n_terms = rows->terms.count;
    int first = dj_rows_of_constraint(solver, rows, index, progress, ahead);

    for (int r = 0; first + r < rows->rows.count; r++) {
        values[r] = rows->rows.items[first + r].bias;
        if (changes)
            changes[r] =
                dj_row_change(solver, solver->last_motions, rows, &rows->rows.items[first + r]);
    }
    rows->rows.count = first;
    rows->terms.count = n_terms;
}

/* What C gains along a move beyond `change`, its gradient's share. The mean of the changes at the
 * two ends has no rounding noise, but the values' difference is exact in a fast turn. They differ
 * widely only where an angle wraps. */
static double curvature_of(double gained, double change, double end_change)
{
    double smooth = (end_change - change) / 2;
    double difference = fabs(gained - change - smooth);

    return difference > LEAST_EXCUSED && difference < 1 ? gained - change : smooth;
}

static bool was_still(const DjSolver *solver, const Constraint *constraint)
{
    float sum = 0;

    for (int i = 0; i < constraint->n_members; i++) {
        int node = member_node(solver, constraint, i);
        DjVecF move = solver->last_motions[node].move;

        sum += fabsf(move.x) + fabsf(move.y) +
               fabsf(solver->last_motions[turning_of(solver, node)].move.x);
    }
    return sum < STILL_MOVE;
}

/* Whether it has play that no move in the patch could use up. */
static bool is_far_from_stops(const DjSolver *solver, const Constraint *constraint,
                              const Equation *row)
{
    double room = constraint->def.play - fabs(row->bias);
    double reach = 4 * solver->patch.fastest;

    return room > 0 && !constraint->listed_as_ramp &&
           room * room > reach * reach * dj_row_steepness(solver, &solver->scratch_rows, row);
}

/* C gains from its parameters' change, and from its curvature. That is found along the last moves,
 * which unlike the present ones agree with all the constraints. */
static void add_constraint(DjSolver *solver, PatchItem *item)
{
    const Constraint *constraint = &solver->constraints.items[item->index];
    Rows *rows = &solver->scratch_rows;
    double began = (double)solver->substeps_done / solver->def.substeps;
    double ramped[DJ_KERNEL_MAX_ROWS] = {0};
    double moved[DJ_KERNEL_MAX_ROWS] = {0};
    double end_changes[DJ_KERNEL_MAX_ROWS] = {0};

    item->first_row = dj_rows_of_constraint(solver, rows, item->index, began, NULL);
    item->n_rows = constraint->def.kernel->n_rows;
    if (item->n_rows == 1 && is_far_from_stops(solver, constraint, last_row(rows))) {
        item->n_rows = 0;
        rows->rows.count--;
        return;
    }

    PatchRow *extras = reserve_rows(solver, item);
    bool turns = !was_still(solver, constraint);

    if (constraint->listed_as_ramp)
        sample(solver, item->index, frame_progress(solver), NULL, ramped, NULL);
    if (turns)
        sample(solver, item->index, began, solver->last_motions, moved, end_changes);
    for (int r = 0; r < item->n_rows; r++) {
        Equation *row = &rows->rows.items[item->first_row + r];
        double gain = 0;

        if (turns)
            extras[r].curvature = curvature_of(
                moved[r] - row->bias, dj_row_change(solver, solver->last_motions, rows, row),
                end_changes[r]);
        row->bias -= dj_ramps_error_offset(solver, item->index, r, began);
        if (constraint->listed_as_ramp)
            gain = ramped[r] - row->bias -
                   dj_ramps_error_offset(solver, item->index, r, frame_progress(solver));
        limit_row(solver, constraint, r, row, &extras[r], extras[r].curvature + gain);
    }
}

/* Once the patch's `bounce` is known.
 *
 * A held contact will most likely do what it did in the last substep. Otherwise the guess at its
 * load is ample if it may stick, and the pair's own if it slides. */
static void soften_contact(DjSolver *solver, const PatchItem *item)
{
    const Contact *contact = &solver->contacts.items[item->index];
    const Rows *rows = &solver->scratch_rows;
    Equation *row = rows->rows.items + item->first_row;
    Equation *friction = &row[item->n_rows];
    bool is_known = is_held(solver, contact) && contact->last.n_points == item->n_rows;
    bool slides = fabs(row_value(solver, rows, friction)) >= solver->alarm;
    double load = friction->normal_impulse;

    for (int i = 0; !is_known && i < item->n_rows; i++)
        load += greater(row_value(solver, rows, &row[i]), solver->fall) *
                (slides ? 1 / dj_row_inv_mass(solver, rows, &row[i]) : solver->patch.mass);
    friction->grip = is_known ? contact->last.grip : friction->friction * load;
    /* A belt would drag a thing into a wedge without end, as each pull adds to the load that lets
     * it pull. So it slips at what gives the whole patch the alarm's move, which is about 20 g. In
     * an impact it may also bring the patch to its own speed. */
    if (is_running(solver, contact)) {
        double slip = is_held(solver, contact) ? 0 : fabs(row_value(solver, rows, friction));

        friction->most_grip = (float)(solver->patch.mass * (slip + solver->alarm));
        friction->grip = lesser(friction->grip, friction->most_grip);
    }
    for (int i = 0; i <= item->n_rows; i++) {
        row[i].compliance = compliance_of(solver, &row[i]) / CONTACT_VISCOSITY;
        if (is_known) {
            row[i].guess = contact->last.pieces[i];
            row[i].bias += KEPT_LOAD * contact->last.impulses[i] * row[i].compliance;
        }
    }
}

static void add_contact(DjSolver *solver, PatchItem *item)
{
    const Contact *contact = &solver->contacts.items[item->index];
    Rows *rows = &solver->scratch_rows;
    Collision collision = dj_contact_collide(solver, item->index, true);
    bool bounces = false;

    item->first_row = rows->rows.count;
    item->n_rows = dj_contact_rows(solver, contact, &collision, rows);
    /* A plane that the pair starts well behind is one that only the present moves would bring it
     * round to, and the patch may change those. */
    if (item->n_rows > 0 &&
        greater(rows->rows.items[item->first_row].bias, last_row(rows)[-1].bias) > solver->alarm) {
        collision = dj_contact_collide(solver, item->index, false);
        rows->rows.count = item->first_row;
        item->n_rows = dj_contact_rows(solver, contact, &collision, rows);
    }

    if (item->n_rows == 0)
        return;

    PatchRow *extras = reserve_rows(solver, item);
    Equation *row = rows->rows.items + item->first_row;

    /* Friction on a support that stays still would take momentum that the ground does not get. */
    for (int i = 0; i < 4; i += 2) {
        if (is_moving(solver, contact_node(solver, contact, i)) &&
            !is_in_patch(solver, contact_node(solver, contact, i)))
            row[item->n_rows].friction = 0;
    }
    for (int i = 0; i < item->n_rows; i++) {
        if (contact->is_seed && (solver->patch.is_blow || bounce_of(solver, contact) > 0))
            extras[i].arrival = dj_impacts_arrival(solver, rows, &row[i]);
        extras[i].gap = greater(-row[i].bias, 0);
        bounces |= extras[i].arrival > 0;
        extras[i].may_lower = true;
        extras[i].has_room = row[i].bias <= 0 || contact->is_easing;
        if (!extras[i].has_room) {
            extras[i].error = row[i].bias;
            row[i].bias = 0;
        } else if (solver->patch.is_blow && extras[i].gap < BLOW_SPEED * solver->substep) {
            /* What closed so small a gap would arrive too slowly to be a blow, and spring back. */
            row[i].bias = 0;
        }
    }
    /* A point that is not yet in the way gets its own bounce in the next round. */
    for (int i = 0; bounces && i < item->n_rows; i++) {
        if (extras[i].arrival == 0 && row[i].bias < -solver->alarm / 2)
            row[i].high = 0;
    }
    if (bounces)
        solver->patch.bounce = dj_maxf(solver->patch.bounce, bounce_of(solver, contact));
}

void dj_patch_write_rows(DjSolver *solver)
{
    Patch *patch = &solver->patch;

    rows_empty(&solver->scratch_rows);
    patch->bounce = patch->fastest = 0;
    DJ_ARRAY_EACH(node, patch->nodes) {
        DjVecF move = solver->motions[*node].move;

        patch->fastest =
            dj_maxf(patch->fastest, fabsf(move.x) + fabsf(move.y) +
                                        fabsf(spin_of(solver, *node)) * reach_of(solver, *node));
    }
    DJ_ARRAY_EACH(item, patch->contacts)
        add_contact(solver, item);
    DJ_ARRAY_EACH(item, patch->contacts) {
        if (item->n_rows > 0)
            soften_contact(solver, item);
    }
    DJ_ARRAY_EACH(item, patch->constraints)
        add_constraint(solver, item);
}
