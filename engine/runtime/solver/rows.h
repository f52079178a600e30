/* Building and applying rows (see newton.h) on the solver's nodes. */
#pragma once

#include "solver/nodes.h"

#define EACH_TERM(term, from, row) \
    for (const Term *(term) = (from)->terms.items + (row)->first_term; \
         (term) < (from)->terms.items + (row)->first_term + (row)->n_terms; (term)++)

static inline void rows_empty(Rows *rows)
{
    rows->rows.count = rows->terms.count = 0;
}

static inline Equation *last_row(const Rows *rows)
{
    return &rows->rows.items[rows->rows.count - 1];
}

/* A new last row, with no terms and no limits. */
Equation *dj_rows_push(Rows *rows);
/* Each adds to the last row a gradient by a point's position. A node has one term in a row, and
 * none if it cannot move. */
void dj_rows_add_at_arm(const DjSolver *solver, Rows *rows, int node, DjVec arm, DjVec gradient);
void dj_rows_add_at_site(const DjSolver *solver, Rows *rows, int site, DjVec gradient);

/* The terms times the moves in `motions`. */
double dj_row_change(const DjSolver *solver, const Motion *motions, const Rows *rows,
                     const Equation *row);
/* How much a unit of impulse lowers the row's value. */
double dj_row_inv_mass(const DjSolver *solver, const Rows *rows, const Equation *row);
/* The same if every node weighed 1 kg: the square of the gradient. */
double dj_row_steepness(const DjSolver *solver, const Rows *rows, const Equation *row);
void dj_row_apply(DjSolver *solver, const Rows *rows, const Equation *row, double impulse);

/* Pushes a row for each of the kernel's, whose bias is C now, with the parameters as they are at
 * this fraction of the frame. With `ahead`, the nodes are first moved by its moves. Returns the
 * first row. */
int dj_rows_of_constraint(DjSolver *solver, Rows *rows, int index, double progress,
                          const Motion *ahead);

static inline double row_value(const DjSolver *solver, const Rows *rows, const Equation *row)
{
    return row->bias + dj_row_change(solver, solver->motions, rows, row);
}
