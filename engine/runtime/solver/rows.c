#include "solver/rows.h"

#include <string.h>

#include "solver/constraints.h"

/* Torques that cancel to this share of their sizes are rounding. */
#define CANCELLED 2e-3

Equation *dj_rows_push(Rows *rows)
{
    /* Even a row with no terms points into their array. */
    DJ_ARRAY_RESERVE(rows->terms, 1);
    DJ_ARRAY_PUSH(rows->rows) = (Equation){rows->terms.count, .low = -INFINITY, .high = INFINITY};
    return last_row(rows);
}

void dj_rows_add_at_arm(const DjSolver *solver, Rows *rows, int node, DjVec arm, DjVec gradient)
{
    Equation *row = last_row(rows);
    double torque = dj_vec_cross(arm, gradient);

    if (!is_moving(solver, node))
        return;
    for (int i = row->first_term; is_body(solver, node) && i < rows->terms.count; i++) {
        Term *term = &rows->terms.items[i];

        if (term->node == node) {
            term->linear = dj_vec_add(term->linear, gradient);
            term->angular += torque;
            return;
        }
    }
    DJ_ARRAY_PUSH(rows->terms) = (Term){gradient, torque, node};
    row->n_terms++;
}

void dj_rows_add_at_site(const DjSolver *solver, Rows *rows, int site, DjVec gradient)
{
    dj_rows_add_at_arm(solver, rows, node_of(solver, site),
                       site < solver->n_nodes ? dj_vec(0, 0) : arm_now(solver, site), gradient);
}

double dj_row_change(const DjSolver *solver, const Motion *motions, const Rows *rows,
                     const Equation *row)
{
    double change = 0;

    EACH_TERM(term, rows, row)
        change += dj_vec_dot(term->linear, widen(motions[term->node].move)) +
                  term->angular * motions[turning_of(solver, term->node)].move.x;
    return change;
}

static double term_inv_mass(const DjSolver *solver, const Term *term)
{
    return dj_vec_dot(term->linear, term->linear) * solver->inv_masses[term->node] +
           term->angular * term->angular * inv_inertia_of(solver, term->node);
}

double dj_row_inv_mass(const DjSolver *solver, const Rows *rows, const Equation *row)
{
    double inv_mass = 0;

    EACH_TERM(term, rows, row)
        inv_mass += term_inv_mass(solver, term);
    return inv_mass;
}

double dj_row_steepness(const DjSolver *solver, const Rows *rows, const Equation *row)
{
    double steepness = 0;

    EACH_TERM(term, rows, row)
        steepness += is_body(solver, term->node)
                         ? term_inv_mass(solver, term) / solver->inv_masses[term->node]
                         : dj_vec_dot(term->linear, term->linear);
    return steepness;
}

void dj_row_apply(DjSolver *solver, const Rows *rows, const Equation *row, double impulse)
{
    EACH_TERM(term, rows, row) {
        DjVecF *move = &solver->motions[term->node].move;

        *move = narrow(dj_vec_add_scaled(widen(*move), term->linear,
                                         -impulse * solver->inv_masses[term->node]));
        solver->motions[turning_of(solver, term->node)].move.x -=
            (float)(term->angular * impulse * inv_inertia_of(solver, term->node));
    }
}

/* `gradients` receives `count` for each row, unless the kernel leaves them out. */
static void call_kernel(DjSolver *solver, const DjKernel *kernel, const DjVecF *at, int count,
                        const float *parameters, float *values, DjVecF *gradients)
{
    DjKernelBlock *block = solver->poses;

    if (kernel->of_many) {
        memset(gradients, 0, (size_t)count * sizeof *gradients);
        values[0] = kernel->of_many(at, count, parameters, gradients);
        return;
    }
    for (int i = 1; i < count; i++)
        set_lane_vector(&block->at[i], 0, at[i]);
    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        block->parameter[i][0] = parameters[i];
    kernel->scalar(block, 0);
    for (int row = 0; row < kernel->n_rows; row++) {
        values[row] = block->row[row].value[0];
        for (int i = 0; i < count; i++)
            gradients[row * count + i] = lane_vector(&block->row[row].gradient[i], 0);
    }
}

static float *coordinate(DjVecF *vectors, int index)
{
    return index % 2 ? &vectors[index / 2].y : &vectors[index / 2].x;
}

/* By central differences, as lanes/differences.h does for a block. */
static void derive_gradients(DjSolver *solver, const DjKernel *kernel, DjVecF *at, int count,
                             const float *parameters, DjVecF *gradients)
{
    DjVecF *unused = gradients + (ptrdiff_t)DJ_KERNEL_MAX_ROWS * count;
    float step = LEAST_DIFFERENCE_STEP;

    gradients[0] = gradients[count] = dj_vecf(0, 0);
    for (int i = 1; i < count; i++)
        step = dj_maxf(step, dj_vecf_length(at[i]) * DIFFERENCE_STEP);
    for (int i = 2; i < 2 * count; i++) {
        float kept = *coordinate(at, i);
        float values[2][DJ_KERNEL_MAX_ROWS] = {{0}};

        for (int side = 0; side < 2; side++) {
            *coordinate(at, i) = side ? kept - step : kept + step;
            call_kernel(solver, kernel, at, count, parameters, values[side], unused);
        }
        *coordinate(at, i) = kept;
        for (int row = 0; row < kernel->n_rows; row++) {
            float slope = (values[0][row] - values[1][row]) / (2 * step);

            *coordinate(gradients, 2 * row * count + i) = slope;
            *coordinate(gradients, 2 * row * count + i % 2) -= slope;
        }
    }
}

/* A site's arm, once `ahead` has been added to the nodes' places, if it is not NULL. */
static DjVec arm_ahead(const DjSolver *solver, int site, const Motion *ahead)
{
    if (site < solver->n_nodes)
        return dj_vec(0, 0);

    DjVec arm = arm_now(solver, site);
    double spin = ahead ? ahead[turning_of(solver, node_of(solver, site))].move.x : 0;

    return rotated(arm, rotation_by_spin(spin));
}

static DjVec site_ahead(const DjSolver *solver, int site, const Motion *ahead)
{
    int node = node_of(solver, site);
    DjVec at = dj_vec_add(position_now(solver, node), arm_ahead(solver, site, ahead));

    return ahead ? dj_vec_add(at, widen(ahead[node].move)) : at;
}

static void add_member(const DjSolver *solver, Rows *rows, int site, const Motion *ahead,
                       DjVec gradient)
{
    dj_rows_add_at_arm(solver, rows, node_of(solver, site), arm_ahead(solver, site, ahead),
                       gradient);
}

/* In doubles, since a float cannot resolve the stretch of a long rod. */
static void push_distance(DjSolver *solver, Rows *rows, const int *ends, const Motion *ahead,
                          double length)
{
    DjVec span = dj_vec_sub(site_ahead(solver, ends[1], ahead), site_ahead(solver, ends[0], ahead));
    double distance = dj_vec_length(span);
    DjVec along = distance > 0 ? dj_vec_scale(span, 1 / distance) : dj_vec(1, 0);

    dj_rows_push(rows)->bias = distance - greater(length, 0);
    add_member(solver, rows, ends[0], ahead, dj_vec_scale(along, -1));
    add_member(solver, rows, ends[1], ahead, along);
}

/* A constraint within one body, such as a rod across it, can at most turn it. Whatever else its
 * gradients add up to is rounding, which would otherwise stop the body dead. */
static void drop_rounding(const DjSolver *solver, Rows *rows, const Constraint *constraint,
                          double torque_scale)
{
    for (int i = 1; i < constraint->n_members; i++) {
        if (member_node(solver, constraint, i) != member_node(solver, constraint, 0))
            return;
    }
    if (last_row(rows)->n_terms == 0 || constraint->n_members == 1)
        return;

    Term *term = &rows->terms.items[last_row(rows)->first_term];

    term->linear = dj_vec(0, 0);
    last_row(rows)->n_terms = fabs(term->angular) > CANCELLED * torque_scale;
}

int dj_rows_of_constraint(DjSolver *solver, Rows *rows, int index, double progress,
                          const Motion *ahead)
{
    const Constraint *constraint = &solver->constraints.items[index];
    const ConstraintState *state = &solver->constraint_states[index];
    const DjKernel *kernel = constraint->def.kernel;
    const int *members = members_of(solver, constraint);
    int count = constraint->n_members;
    int first = rows->rows.count;
    double time = progress * DJ_FRAME_TIME;

    if (kernel->traits & DJ_KERNEL_DISTANCE) {
        push_distance(solver, rows, members, ahead, state->parameters[0] + state->rates[0] * time);
        if (constraint->kind == BATCH_GENERAL)
            drop_rounding(solver, rows, constraint, INFINITY);
        return first;
    }

    DjVecF *at = solver->kernel_scratch;
    DjVecF *gradients = at + count;
    DjVec origin = site_ahead(solver, members[0], ahead);
    float parameters[DJ_MAX_PARAMETERS];
    float values[DJ_KERNEL_MAX_ROWS] = {0};

    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        parameters[i] = (float)(state->parameters[i] + state->rates[i] * time);
    at[0] = dj_vecf(0, 0);
    for (int i = 1; i < count; i++)
        at[i] = narrow(dj_vec_sub(site_ahead(solver, members[i], ahead), origin));
    call_kernel(solver, kernel, at, count, parameters, values, gradients);
    if (!(kernel->traits & DJ_KERNEL_GRADIENTS))
        derive_gradients(solver, kernel, at, count, parameters, gradients);
    for (int row = 0; row < kernel->n_rows; row++, gradients += count) {
        double torque_scale = 0;

        dj_rows_push(rows)->bias = values[row];
        for (int i = 0; i < count; i++) {
            add_member(solver, rows, members[i], ahead, widen(gradients[i]));
            torque_scale +=
                (fabsf(at[i].x) + fabsf(at[i].y)) * (fabsf(gradients[i].x) + fabsf(gradients[i].y));
        }
        if (constraint->kind == BATCH_GENERAL)
            drop_rounding(solver, rows, constraint, torque_scale);
    }
    return first;
}
