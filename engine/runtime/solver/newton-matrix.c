/* The linear algebra of a Newton step. The matrix is M + J' K J, with the masses M and the active
 * rows' slopes J and stiffnesses K. It is factorised as L D L' within its envelope, so the dofs
 * should be in an order that keeps neighbours close. */
#include <string.h>

#include "solver/newton.h"
#include "solver/nodes.h"

/* A matrix is too costly if the work that is allowed would not factorise it this many times. */
enum { FEWEST_FACTORINGS = 8 };

/* The most that a node has. */
enum { NODE_DOFS = 3 };

#define EACH_SLOPE(slope, newton, penalty) \
    for (const Slope *(slope) = (newton)->slopes.items + (penalty)->first_slope; \
         (slope) < (newton)->slopes.items + (penalty)->end_slope; (slope)++)

bool dj_newton_plan(Newton *newton)
{
    Dof *dofs = newton->dofs.items;
    double work = 0;
    int size = 0;

    /* A patch may be empty, and a null pointer allows no arithmetic. */
    DJ_ARRAY_RESERVE(newton->slopes, 1);
    DJ_ARRAY_RESERVE(newton->matrix, 1);
    for (int i = 0; i < newton->dofs.count; i++)
        dofs[i].first_column = i;
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        int first = newton->dofs.count;

        EACH_SLOPE(slope, newton, penalty)
            first = DJ_MIN(first, slope->dof);
        EACH_SLOPE(slope, newton, penalty)
            dofs[slope->dof].first_column = DJ_MIN(first, dofs[slope->dof].first_column);
    }
    for (int i = 0; i < newton->dofs.count; i++) {
        int width = i - dofs[i].first_column + 1;

        size += width;
        dofs[i].diagonal = size - 1;
        work += (double)width * (width + 8) / 2;
    }
    if (work * FEWEST_FACTORINGS > newton->most_work)
        return false;
    newton->factoring_work = (int)work + 4 * newton->slopes.count;
    DJ_ARRAY_RESIZE(newton->matrix, size);
    return true;
}

/* To be indexed by column. */
static double *matrix_row(const Newton *newton, int dof)
{
    return newton->matrix.items + (newton->dofs.items[dof].diagonal - dof);
}

static void assemble(Newton *newton)
{
    memset(newton->matrix.items, 0, (size_t)newton->matrix.count * sizeof(double));
    DJ_ARRAY_EACH(dof, newton->dofs)
        newton->matrix.items[dof->diagonal] = dof->mass;
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        const Slope *first = newton->slopes.items + penalty->first_slope;

        if (penalty->piece != 0)
            continue;
        EACH_SLOPE(slope, newton, penalty) {
            double *row = matrix_row(newton, slope->dof);
            double scaled = slope->slope * penalty->stiffness;

            for (const Slope *other = first; other <= slope; other++)
                row[other->dof] += scaled * other->slope;
        }
    }
}

/* Takes from column `j` of each row its product with row `j` of L, over the columns from `from`.
 * Even and odd columns have their own sums, so that the processor can overlap them. The rows may be
 * the same. */
DJ_INLINE void reduce_column(double *const *rows, int count, const double *factors, int from, int j)
{
    double even[NODE_DOFS], odd[NODE_DOFS], reduced[NODE_DOFS];

    EACH_UNROLLED(r, 0, count)
        even[r] = odd[r] = 0;
    for (; from + 1 < j; from += 2) {
        EACH_UNROLLED(r, 0, count) {
            even[r] += rows[r][from] * factors[from];
            odd[r] += rows[r][from + 1] * factors[from + 1];
        }
    }
    EACH_UNROLLED(r, 0, count)
        reduced[r] = rows[r][j] - (from < j ? even[r] + odd[r] + rows[r][from] * factors[from]
                                            : even[r] + odd[r]);
    EACH_UNROLLED(r, 0, count)
        rows[r][j] = reduced[r];
}

/* A node's rows begin in one column, so they go through the columns before their own together.
 * Returns the row after them. */
static int reduce_together(const Newton *newton, int top)
{
    const Dof *dofs = newton->dofs.items;
    int first = dofs[top].first_column;
    int end = top;
    double *rows[NODE_DOFS];

    for (int r = 0; r < NODE_DOFS; r++) {
        end += end < newton->dofs.count && dofs[end].first_column == first;
        rows[r] = matrix_row(newton, end - 1);
    }
    for (int j = first + 1; j < top; j++)
        reduce_column(rows, NODE_DOFS, matrix_row(newton, j), DJ_MAX(first, dofs[j].first_column),
                      j);
    return end;
}

/* Leaves L below the diagonal, and 1 / D on it. */
void dj_newton_factorise(Newton *newton)
{
    const Dof *dofs = newton->dofs.items;

    assemble(newton);
    for (int i = 0, top = 0, end = 0; i < newton->dofs.count; i++) {
        double *row = matrix_row(newton, i);
        int first = dofs[i].first_column;
        double pivot = row[i];

        if (i == end)
            end = reduce_together(newton, top = i);
        for (int j = DJ_MAX(first + 1, top); j < i; j++)
            reduce_column(&row, 1, matrix_row(newton, j), DJ_MAX(first, dofs[j].first_column), j);
        for (int j = first; j < i; j++) {
            double factor = row[j] * newton->matrix.items[dofs[j].diagonal];

            pivot -= factor * row[j];
            row[j] = factor;
        }
        /* Only rounding could take a pivot below the mass. */
        row[i] = 1 / greater(pivot, dofs[i].mass);
    }
    newton->work += newton->factoring_work;
}

void dj_newton_find_step(Newton *newton)
{
    Dof *dofs = newton->dofs.items;

    DJ_ARRAY_EACH(dof, newton->dofs)
        dof->step = -dof->mass * dof->change;
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        EACH_SLOPE(slope, newton, penalty)
            dofs[slope->dof].step -= slope->slope * penalty->impulse;
    }
    for (int i = 0; i < newton->dofs.count; i++) {
        const double *row = matrix_row(newton, i);
        double step = dofs[i].step;

        for (int j = dofs[i].first_column; j < i; j++)
            step -= row[j] * dofs[j].step;
        dofs[i].step = step;
    }
    DJ_ARRAY_EACH(dof, newton->dofs)
        dof->step *= newton->matrix.items[dof->diagonal];
    for (int i = newton->dofs.count - 1; i > 0; i--) {
        const double *row = matrix_row(newton, i);
        double step = dofs[i].step;

        for (int j = dofs[i].first_column; j < i; j++)
            dofs[j].step -= row[j] * step;
    }
    DJ_ARRAY_EACH(penalty, newton->penalties) {
        double step = 0;

        EACH_SLOPE(slope, newton, penalty)
            step += slope->slope * dofs[slope->dof].step;
        penalty->step = step;
    }
    newton->work += 3 * newton->matrix.count + 6 * newton->slopes.count;
}

void dj_newton_take_step(Newton *newton, double share)
{
    DJ_ARRAY_EACH(dof, newton->dofs)
        dof->change += dof->step * share;
    DJ_ARRAY_EACH(penalty, newton->penalties)
        penalty->value += penalty->step * share;
}

void dj_newton_clear(Newton *newton)
{
    free(newton->dofs.items);
    free(newton->slopes.items);
    free(newton->penalties.items);
    free(newton->matrix.items);
}
