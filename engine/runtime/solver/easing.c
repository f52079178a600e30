/* A hard constraint that starts with an error is told, by an offset, that there is none. Between
 * frames its assembly is then moved to where the error is smaller, with no change of velocity, so
 * closing it adds no energy. Each move is a step of the Gauss-Newton method within a trust region.
 * Lengths that cannot all hold end as near to right as they can be, and keep their offsets. The
 * weakest of them breaks, if any can. Otherwise they are damped until they have settled. */
#include "solver/bodies.h"
#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/patch.h"

/* The most that anything is moved in a frame, in metres. */
#define LONGEST_SHIFT 0.075F
/* Against the masses, the rows are this stiff. It damps steps where a linkage is nearly straight.
 */
#define STIFFNESS 1e4
/* After EASING_FRAMES it goes on while it gains STEADY_GAIN a frame, or for POLISHING_FRAMES. What
 * is left then is a contradiction, if it is more than LEAST_CONTRADICTION metres. */
enum { POLISHING_FRAMES = 10, SETTLING_FRAMES = 40, MOST_TRIES = 6, MOST_GATHERS = 4 };
#define STEADY_GAIN 0.005
#define SETTLING_SHARE 0.5
#define LEAST_CONTRADICTION 1e-4

/* The part of an error that the constraint would correct. */
static double violation(const DjConstraintDef *def, double error)
{
    if (error > def->play && def->max_force > 0)
        return error - def->play;
    if (error < -def->play && def->min_force < 0)
        return error + def->play;
    return 0;
}

static void set_offset(DjSolver *solver, int index, int row, double offset, int frames)
{
    ConstraintState *state = &solver->constraint_states[index];

    state->error_offset[row] = fabs(offset) > LEAST_EXCUSED ? (float)offset : 0;
    if (state->error_offset[row] != 0) {
        state->easing_frames = (int16_t)frames;
        dj_ramps_add(solver, index);
    }
}

void dj_easing_begin(DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];
    Rows *rows = &solver->scratch_rows;

    if (!is_hard(&constraint->def) || first_free_node(solver, constraint) < 0)
        return;
    rows_empty(rows);
    dj_rows_of_constraint(solver, rows, index, 0, NULL);
    solver->constraint_states[index].easing_frames = 0;
    for (int row = 0; row < rows->rows.count; row++) {
        double error = violation(&constraint->def, rows->rows.items[row].bias);

        set_offset(solver, index, row, fabs(error) > 10 * LEAST_EXCUSED ? error : 0,
                   EASING_FRAMES +
                       (constraint->fits_a_patch ? POLISHING_FRAMES + SETTLING_FRAMES : 0));
    }
}

static void renew_patch(DjSolver *solver, float room)
{
    DJ_ARRAY_EACH(node, solver->patch.nodes)
        DJ_ARRAY_PUSH(solver->renewing) = *node;
    dj_contacts_renew(solver, room);
    if (solver->constraints_stale)
        dj_constraints_arrange(solver);
}

/* Lists all that a shift could bring the patch's nodes against. */
static void gather(DjSolver *solver, int node)
{
    dj_patch_gather(solver, &node, 1, PATCH_SURROUNDINGS);
    for (int i = 0, count = 0; i < MOST_GATHERS && solver->patch.nodes.count != count; i++) {
        count = solver->patch.nodes.count;
        renew_patch(solver, LONGEST_SHIFT);
        dj_patch_gather(solver, &node, 1, PATCH_SURROUNDINGS);
    }
}

/* `share` of each offset is to go. The patch's `rows` keep the part of each error that is not
 * offset. */
static void write_rows(DjSolver *solver, double share)
{
    Patch *patch = &solver->patch;
    Rows *rows = &solver->scratch_rows;

    rows_empty(rows);
    DJ_ARRAY_EACH(item, patch->constraints) {
        const DjConstraintDef *def = &solver->constraints.items[item->index].def;

        item->first_row = dj_rows_of_constraint(solver, rows, item->index, 0, NULL);
        item->n_rows = def->kernel->n_rows;
        for (int r = 0; r < item->n_rows; r++) {
            Equation *row = &rows->rows.items[item->first_row + r];
            double offset = solver->constraint_states[item->index].error_offset[r];
            double error = row->bias - offset;
            bool is_upper = def->play > 0 ? row->bias > 0 : def->max_force > 0;

            DJ_ARRAY_RESERVE(patch->rows, rows->rows.count);
            patch->rows.items[item->first_row + r].error = violation(def, error);
            row->compliance =
                (dj_row_steepness(solver, rows, row) + 1e-12) / (STIFFNESS * patch->mass);
            row->bias = share * offset;
            if (!is_one_sided(def))
                continue;
            *(is_upper ? &row->low : &row->high) = 0;
            row->bias += is_upper ? lesser(error - def->play, 0) : greater(error + def->play, 0);
        }
    }
    DJ_ARRAY_EACH(item, patch->contacts) {
        Collision collision = dj_contact_collide(solver, item->index, false);
        int count = dj_contact_rows(solver, &solver->contacts.items[item->index], &collision, rows);

        rows->rows.count -= count > 0;
        for (int i = 0; i < count; i++) {
            last_row(rows)[-i].bias = lesser(last_row(rows)[-i].bias, 0);
            last_row(rows)[-i].compliance = 1 / (STIFFNESS * STIFFNESS * patch->mass);
        }
    }
}

/* Sets the nodes' offsets and angles to this share of the solution. */
static void shift(DjSolver *solver, double share)
{
    DJ_ARRAY_EACH(node, solver->patch.nodes) {
        double angle;

        solver->motions[*node].offset =
            narrow(dj_vec_scale(dj_patch_change(solver, *node, &angle), share));
        if (is_body(solver, *node))
            dj_body_set_angle(solver, *node, (float)(angle * share));
    }
}

/* The sum of the squares of the offsets that the constraints need now, as distances. With `frames`
 * above 0 they are given those offsets. */
static double measure(DjSolver *solver, int frames)
{
    Rows *rows = &solver->general_rows;
    double sum = 0;

    DJ_ARRAY_EACH(item, solver->patch.constraints) {
        const DjConstraintDef *def = &solver->constraints.items[item->index].def;

        rows_empty(rows);
        dj_rows_of_constraint(solver, rows, item->index, 0, NULL);
        for (int r = 0; is_hard(def) && r < item->n_rows; r++) {
            int row = item->first_row + r;
            double offset =
                violation(def, rows->rows.items[r].bias - solver->patch.rows.items[row].error);

            sum += offset * offset /
                   greater(dj_row_steepness(solver, rows, &rows->rows.items[r]), 1e-3);
            if (frames > 0)
                set_offset(solver, item->index, r, offset, frames);
        }
        if (frames > 0)
            dj_constraint_load(solver, item->index);
    }
    return sum;
}

/* What is left of an error with this many frames to go. The curve has zero slope at both ends. */
static double left_after(int frames)
{
    double left = greater(frames - POLISHING_FRAMES - SETTLING_FRAMES, 0) / EASING_FRAMES;

    return left * left * (3 - 2 * left);
}

static void ease(DjSolver *solver, int node, int frames)
{
    Newton *newton = &solver->patch.newton;

    gather(solver, node);
    write_rows(solver,
               left_after(frames - 1) > 0 ? 1 - left_after(frames - 1) / left_after(frames) : 1);
    if (!dj_patch_load(solver))
        return;
    for (int i = 0; i < newton->penalties.count; i++)
        newton->penalties.items[i].start = solver->scratch_rows.rows.items[i].bias;
    if (!dj_newton_solve(newton, solver->scratch_rows.rows.items, 0))
        return;

    double before = measure(solver, 0);
    double after = INFINITY;
    double share = lesser(1, LONGEST_SHIFT / greater(dj_patch_longest_change(solver), 1e-12));

    for (int tries = 0; !(after < before) && tries <= MOST_TRIES; tries++) {
        shift(solver, tries < MOST_TRIES ? share : 0);
        after = measure(solver, 0);
        share /= 3;
    }
    measure(solver, frames + (frames <= SETTLING_FRAMES + POLISHING_FRAMES &&
                              after < before * (1 - STEADY_GAIN)));
    renew_patch(solver, 0);
}

static bool is_contradicted(const DjSolver *solver, int index)
{
    const float *offsets = solver->constraint_states[index].error_offset;

    return fabsf(offsets[0]) + fabsf(offsets[1]) > LEAST_CONTRADICTION;
}

static bool break_weakest(DjSolver *solver)
{
    double least = INFINITY;
    int weakest = -1;

    DJ_ARRAY_EACH(item, solver->patch.constraints) {
        if (is_contradicted(solver, item->index) &&
            solver->constraints.items[item->index].def.strength < least)
            least = solver->constraints.items[weakest = item->index].def.strength;
    }
    if (weakest < 0)
        return false;
    dj_constraint_break(solver, weakest,
                        copysign(least, solver->constraint_states[weakest].error_offset[0]));
    DJ_ARRAY_EACH(item, solver->patch.constraints) {
        if (solver->constraint_states[item->index].easing_frames > 0)
            solver->constraint_states[item->index].easing_frames =
                EASING_FRAMES + POLISHING_FRAMES + SETTLING_FRAMES;
    }
    dj_constraints_arrange(solver);
    return true;
}

/* Takes a share of the contradicted constraints' motion, apart from that of their centre of mass.
 */
static void settle(DjSolver *solver, int node)
{
    DjVec momentum = {0, 0};
    double mass = 0;
    bool is_anchored = false;

    dj_patch_gather(solver, &node, 1, PATCH_SURROUNDINGS);
    if (break_weakest(solver))
        return;

    uint32_t visit = new_visit(solver);

    solver->changed.count = 0;
    DJ_ARRAY_EACH(item, solver->patch.constraints) {
        const Constraint *constraint = &solver->constraints.items[item->index];

        for (int i = 0; is_contradicted(solver, item->index) && i < constraint->n_members; i++) {
            int member = member_node(solver, constraint, i);

            is_anchored |= !is_moving(solver, member);
            if (solver->node_marks[member].visit == visit)
                continue;
            solver->node_marks[member].visit = visit;
            DJ_ARRAY_PUSH(solver->changed) = member;
            mass += mass_of(solver, member);
            momentum = dj_vec_add_scaled(momentum, widen(solver->motions[member].move),
                                         mass_of(solver, member));
        }
    }
    DJ_ARRAY_EACH(member, solver->changed) {
        DjVec mean = dj_vec_scale(momentum, is_anchored ? 0 : 1 / mass);

        solver->motions[*member].move =
            narrow(dj_vec_lerp(widen(solver->motions[*member].move), mean, SETTLING_SHARE));
        solver->motions[turning_of(solver, *member)].move.x *= (float)(1 - SETTLING_SHARE);
    }
    solver->changed.count = 0;
}

void dj_easing_advance(DjSolver *solver)
{
    uint32_t first_visit = new_visit(solver);
    bool any = false;

    DJ_ARRAY_EACH(index, solver->ramps)
        any |= solver->constraint_states[*index].easing_frames > 0;
    for (int i = 0; any && i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        const ConstraintState *state = &solver->constraint_states[i];

        if (state->easing_frames == 0 || !constraint->fits_a_patch || constraint->place < 0 ||
            !state->enabled || (int32_t)(constraint->visit - first_visit) > 0)
            continue;
        if (state->easing_frames > SETTLING_FRAMES &&
            (state->error_offset[0] != 0 || state->error_offset[1] != 0))
            ease(solver, first_free_node(solver, constraint), state->easing_frames);
        else if (is_contradicted(solver, i))
            settle(solver, first_free_node(solver, constraint));
    }
}
