/* Solving a patch within a substep.
 *
 * A point that bounces must part at `bounce` times the speed at which it came (Newton's law), while
 * all that is already pressed together holds. */
#include "solver/patch.h"

#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/impacts.h"

/* A constraint is stressed if iteration would let it stretch by this share of the alarm. */
#define HEAVY_STRETCH 0.3

/* A patch whose matrix takes fewer multiplications than this to factorise closes its errors, and is
 * repeated while its loads are heavy. */
enum { CHEAP_WORK = 30000 };

/* Newton's law with friction can add energy. The bounce is then lowered by this factor, a few
 * times, and then to nothing. */
#define LESS_BOUNCE 0.85
enum { MOST_ATTEMPTS = 8 };

/* The share of its energy that a patch may seem to gain in a substep. */
#define ENERGY_TOLERANCE 2e-3

static bool solve_with_bounce(DjSolver *solver, double share)
{
    Patch *patch = &solver->patch;
    Rows *rows = &solver->scratch_rows;

    DJ_ARRAY_EACH(item, patch->contacts) {
        for (int i = item->first_row; i < item->first_row + item->n_rows; i++) {
            if (patch->rows.items[i].arrival > 0)
                rows->rows.items[i].bias = share *
                                           bounce_of(solver, &solver->contacts.items[item->index]) *
                                           patch->rows.items[i].arrival;
        }
    }
    for (int i = 0; i < rows->rows.count; i++)
        patch->newton.penalties.items[i].start = row_value(solver, rows, &rows->rows.items[i]);
    return dj_newton_solve(&patch->newton, rows->rows.items, solver->alarm);
}

/* An impulse takes from the kinetic energy its product with the mean of the speeds before and
 * after. */
static bool gains_energy(const DjSolver *solver)
{
    const Patch *patch = &solver->patch;
    double lost = 0;
    double scale = 0;

    DJ_ARRAY_EACH(item, patch->contacts) {
        for (int i = item->first_row; item->n_rows > 0 && i <= item->first_row + item->n_rows;
             i++) {
            const Equation *row = &solver->scratch_rows.rows.items[i];
            const Penalty *penalty = &patch->newton.penalties.items[i];
            bool bounces = row->n_normals == 0 && patch->rows.items[i].arrival > 0;
            double before = bounces ? patch->rows.items[i].arrival : penalty->start - row->bias;

            lost += row->impulse * (before + penalty->value - row->bias);
            scale += bounces ? row->impulse * before : 0;
        }
    }
    return lost < -1e-3 * scale;
}

/* Twice the kinetic energy, with this change of the move. */
static double energy_of(const DjSolver *solver, int node, const Motion *motions, DjVec change,
                        double spin)
{
    DjVec move = dj_vec_add(widen(motions[node].move), change);

    spin += motions[turning_of(solver, node)].move.x;
    return mass_of(solver, node) * dj_vec_dot(move, move) +
           (is_body(solver, node) ? spin * spin / inv_inertia_of(solver, node) : 0);
}

/* Where a linkage snaps straight, no small change of the moves can make up for the rows' curvature,
 * and the large one that does would throw its load. If the curvature has added energy, this takes
 * it out of the rows, and so leaves it to the shifts. */
static bool drop_harmful_curvature(DjSolver *solver)
{
    Patch *patch = &solver->patch;
    Equation *rows = solver->scratch_rows.rows.items;
    double work = 0, before = 0, unhindered = 0, after = 0;

    for (int i = 0; i < solver->scratch_rows.rows.count; i++)
        work += rows[i].impulse * patch->rows.items[i].curvature;
    if (work <= patch->mass * solver->fall * solver->fall)
        return false;
    DJ_ARRAY_EACH(node, patch->nodes) {
        double spin;
        DjVec change = dj_patch_change(solver, *node, &spin);

        before += energy_of(solver, *node, solver->motions, dj_vec(0, 0), 0);
        unhindered +=
            energy_of(solver, *node, solver->last_motions, widen(gravity_move(solver)), 0);
        after += energy_of(solver, *node, solver->motions, change, spin);
    }
    before = greater(before, unhindered);
    if (lesser(2 * work, after - before) <= ENERGY_TOLERANCE * before)
        return false;
    for (int i = 0; i < solver->scratch_rows.rows.count; i++) {
        rows[i].bias -= patch->rows.items[i].curvature;
        patch->rows.items[i].curvature = 0;
    }
    return true;
}

static void flag_contacts_of(DjSolver *solver, int node)
{
    EACH_LISTED(shape, solver->shapes_at, node) {
        EACH_CONTACT_OF(link, solver, *shape)
            dj_impacts_flag(solver, link / 2);
    }
}

/* A node whose move changes by more than `least_change` has its contacts looked at again. */
static void apply_changes(DjSolver *solver, double least_change)
{
    DJ_ARRAY_EACH(node, solver->patch.nodes) {
        double spin;
        DjVec change = dj_patch_change(solver, *node, &spin);

        solver->motions[*node].move =
            narrow(dj_vec_add(widen(solver->motions[*node].move), change));
        solver->motions[turning_of(solver, *node)].move.x += (float)spin;
        solver->node_marks[*node].n_strikes = (int16_t)(strikes_of(solver, *node) + 1);
        solver->node_marks[*node].struck_in = solver->now;
        solver->node_states[*node].is_stressed = false;
        DJ_ARRAY_PUSH(solver->changed) = *node;
        if (fabs(change.x) + fabs(change.y) + fabs(spin) * reach_of(solver, *node) > least_change)
            flag_contacts_of(solver, *node);
    }
}

/* A slow blow must pass on too. */
static double least_upsetting_change(const DjSolver *solver)
{
    const Patch *patch = &solver->patch;

    if (patch->is_whole)
        return solver->alarm * (patch->bounce > 0 ? 0.05 : 0.5);
    return patch->is_blow ? clamped(patch->fastest / 2, solver->alarm / 2, 4 * solver->alarm)
                          : 4 * solver->alarm;
}

static void record_constraint(DjSolver *solver, const PatchItem *item, bool repeats)
{
    Constraint *constraint = &solver->constraints.items[item->index];
    const Rows *rows = &solver->scratch_rows;
    double heavy = HEAVY_STRETCH * solver->alarm;

    constraint->patched_in = solver->now;
    for (int r = 0; r < item->n_rows; r++) {
        const Equation *row = &rows->rows.items[item->first_row + r];
        RowImpulses impulses = dj_constraint_impulses(solver, constraint, r);

        if (impulses.of_frame)
            *impulses.of_frame += (float)row->impulse;
        if (!impulses.of_substep)
            continue;
        *impulses.of_substep += (float)row->impulse;

        double stretch = *impulses.of_substep * dj_row_inv_mass(solver, rows, row);

        if (repeats && row->n_terms > 0 &&
            (constraint->kind == BATCH_HINGES || constraint->kind == BATCH_GENERAL) &&
            2 * stretch * stretch > heavy * heavy * dj_row_steepness(solver, rows, row))
            stress_node(solver, rows->terms.items[row->first_term].node);
    }
}

static void remember(Contact *contact, const Equation *rows, int n_points)
{
    contact->last = (LastSolution){(float)rows[n_points].grip, .n_points = (uint8_t)n_points};
    for (int i = 0; i <= n_points; i++) {
        contact->last.impulses[i] = (float)rows[i].impulse;
        contact->last.pieces[i] = (uint8_t)guess_from(&rows[i]);
    }
}

/* True if it needs the patch again in the next substep. */
static bool record_contact(DjSolver *solver, const PatchItem *item)
{
    Contact *contact = &solver->contacts.items[item->index];
    const Rows *rows = &solver->scratch_rows;
    ContactBlock *block = block_of(solver, contact);
    int lane = lane_of(contact);
    bool was_held = is_held(solver, contact); /* It is let go only at half the load. */
    bool bounced = false;
    bool unsettled = false;
    double inv_mass = 0;

    contact->is_seed = false;
    dj_impacts_set_alarm(solver, contact);
    if (item->n_rows == 0)
        return false;
    dj_contact_record(solver, item->index, rows, item->first_row, item->n_rows);
    remember(contact, &rows->rows.items[item->first_row], item->n_rows);
    for (int i = item->first_row; i < item->first_row + item->n_rows; i++) {
        const Equation *row = &rows->rows.items[i];

        bounced |= solver->patch.rows.items[i].arrival > 0;
        inv_mass = greater(inv_mass, dj_row_inv_mass(solver, rows, row));
        /* It still overlaps, or it closed a gap, and has the rest of its speed to lose. */
        unsettled |= solver->patch.rows.items[i].error > allowed_overlap(solver, contact) ||
                     (row->impulse > 0 && row->bias < -solver->alarm / 10);
    }
    if (bounced) {
        /* They are parting, so they are no longer under load. */
        dj_touches_add(solver, item->index, block->normal_impulse[lane]);
        block->normal_impulse[lane] = block->friction_impulse[lane] = 0;
        return false;
    }
    return !contact->is_easing &&
           (unsettled || bears_heavy_load(solver, contact, was_held ? 2 * inv_mass : inv_mass));
}

/* All are held together, since iteration would find no load on a contact between held nodes. */
static void record_contacts(DjSolver *solver, bool may_repeat)
{
    bool holds = false;

    DJ_ARRAY_EACH(item, solver->patch.contacts)
        holds |= record_contact(solver, item);
    DJ_ARRAY_EACH(item, solver->patch.contacts) {
        const Contact *contact = &solver->contacts.items[item->index];

        if (holds && may_repeat && !contact->is_easing && normal_impulse_of(solver, contact) > 0)
            block_of(solver, contact)->alarm[lane_of(contact)] = -1;
    }
}

/* False if the patch is too costly, or has no solution that could be found. */
static bool solve(DjSolver *solver)
{
    double share = 1;

    dj_patch_write_rows(solver);
    if (!dj_patch_load(solver))
        return false;
    for (int attempt = 1; solve_with_bounce(solver, share); attempt++) {
        if (drop_harmful_curvature(solver))
            continue;
        if (solver->patch.bounce == 0 || share == 0 || !gains_energy(solver))
            return true;
        share = attempt < MOST_ATTEMPTS ? share * LESS_BOUNCE : 0;
    }
    return false;
}

static void charge_work(DjSolver *solver)
{
    const Patch *patch = &solver->patch;
    double charge = 0.5 + (double)patch->newton.work / patch->work_unit;

    DJ_ARRAY_EACH(node, patch->nodes) {
        uint16_t *spent = &solver->node_states[*node].patch_work[patch->is_whole];

        *spent = (uint16_t)lesser(*spent + charge, UINT16_MAX);
    }
}

/* A node whose blow is over budget is left to the pass until the next census. Work that fails
 * counts against the budget too, or a blow would be tried again and again. */
static bool gather_and_solve(DjSolver *solver, const int *nodes, int count, PatchReach reach)
{
    if (!dj_patch_gather(solver, nodes, count, reach)) {
        for (int i = 0; i < count; i++)
            solver->node_states[nodes[i]].may_heap = solver->node_states[nodes[i]].may_stack =
                false;
        return false;
    }
    if (solve(solver))
        return true;
    charge_work(solver);
    return false;
}

/* A crowd may have gathered or met a load since the last census, so an island is looked at once a
 * frame. */
static bool finds_crowd(DjSolver *solver, const int *nodes, int count)
{
    uint32_t frame = frame_mark(solver);
    bool is_known = true;

    for (int i = 0; i < count; i++)
        is_known &=
            !is_moving(solver, nodes[i]) || solver->node_marks[nodes[i]].surveyed_in == frame;
    if (is_known)
        return false;
    if (!dj_patch_gather(solver, nodes, count, PATCH_ISLAND))
        return true;
    DJ_ARRAY_EACH(node, solver->patch.nodes) {
        solver->node_marks[*node].surveyed_in = frame;
        solver->node_states[*node].in_crowd = false;
    }
    return false;
}

bool dj_patch_solve(DjSolver *solver, const int *nodes, int count, bool in_crowd,
                    PatchReach lesser_reach)
{
    Patch *patch = &solver->patch;
    bool is_whole =
        !in_crowd && !finds_crowd(solver, nodes, count) &&
        dj_patch_gather(solver, nodes, count,
                        lesser_reach == PATCH_BOUNCING_BLOW ? PATCH_ALL_BRACED : PATCH_ALL_LOADED);

    if (is_whole && !solve(solver)) {
        DJ_ARRAY_EACH(node, patch->nodes)
            solver->node_states[*node].in_crowd = true;
        is_whole = false;
    }
    if (!is_whole &&
        !(lesser_reach != PATCH_ASSEMBLY && gather_and_solve(solver, nodes, count, lesser_reach)) &&
        !gather_and_solve(solver, nodes, count, PATCH_ASSEMBLY))
        return false;

    bool is_cheap = patch->newton.factoring_work < CHEAP_WORK;
    bool repeats = is_whole && is_cheap;

    if (patch->is_blow && patch->bounce == 0)
        dj_patch_reach_impact(solver);
    apply_changes(solver, least_upsetting_change(solver));
    if (is_cheap)
        dj_patch_shift(solver);
    charge_work(solver);
    DJ_ARRAY_EACH(item, patch->constraints)
        record_constraint(solver, item, repeats);
    record_contacts(solver, repeats);
    return true;
}
