/* Rows of constraints and contacts, one at a time and in doubles, and their joint solution.
 *
 * A row's value is its bias plus its terms times the nodes' moves. An impulse changes each move by
 * minus the term times the inverse mass. A solved row has a value of compliance * impulse, unless
 * its impulse is at a limit. */
#pragma once

#include "base/memory.h"

/* It has converged when friction is within this share of its limits. */
#define FRICTION_TOLERANCE 1e-2

typedef struct {
    DjVec linear;
    double angular;
    int node;
} Term;

typedef enum { GUESS_NONE, GUESS_LOW, GUESS_BETWEEN, GUESS_HIGH } Guess;

typedef struct {
    int first_term, n_terms;
    double bias;
    double compliance; /* Above 0. */
    double low, high;  /* Limits on the impulse, which must allow 0. */
    double impulse;
    Guess guess; /* Of where the impulse lies. */
    /* For friction: the `n_normals` rows before it bear the load, beyond `normal_impulse`. It has
     * already applied `friction_impulse`. `grip` is the limit on its whole impulse, at first a
     * guess. No load takes that past `most_grip`, unless that is 0. */
    int n_normals;
    float most_grip;
    double friction, normal_impulse, friction_impulse, grip;
} Equation;

typedef struct {
    DJ_ARRAY(Equation) rows;
    DJ_ARRAY(Term) terms;
} Rows;

/* One coordinate of one node. */
typedef struct {
    double mass;
    double change; /* Of its move: the result. */
    double step;
    /* Its row of the matrix holds the columns from `first_column` to the diagonal. */
    int first_column, diagonal;
} Dof;

typedef struct {
    int dof;
    double slope;
} Slope;

typedef struct {
    int first_slope, end_slope;
    double start, value, step; /* Its value with no change, with the change, and the step's. */
    double stiffness, impulse; /* At `value`, for the step. */
    double gaps[2];            /* See interior-point.c. */
    int piece; /* -1 at its low limit, 1 at its high one, and 0 between, where it is active. */
} Penalty;

/* The caller fills in the masses, the slopes, `most_work`, `least_slip`, and each penalty's slopes
 * and `start`. A penalty's slopes are in rising order of dof. */
typedef struct {
    DJ_ARRAY(Dof) dofs;
    DJ_ARRAY(Slope) slopes;
    DJ_ARRAY(Penalty) penalties;
    DJ_ARRAY(double) matrix;
    double least_slip; /* Friction that gives way by less is holding. */
    int factoring_work;
    int most_work;
    int work; /* Rises with each solve, by about its multiplications. */
} Newton;

/* newton.c */

/* Finds the least change of the moves, by kinetic energy, that solves all the rows, and their
 * impulses. A row that is within `touching` of its limit is first taken to be in use. False if it
 * did not converge. */
bool dj_newton_solve(Newton *newton, Equation *rows, double touching);

/* interior-point.c: the same, to within a small share of `touching`. */
bool dj_interior_point_solve(Newton *newton, Equation *rows, double touching);

/* newton-matrix.c */

/* Lays out the matrix. False if solving would take more than `most_work`. */
bool dj_newton_plan(Newton *newton);
void dj_newton_factorise(Newton *newton);
/* Sets each `step`, so that the changes balance the penalties' impulses. */
void dj_newton_find_step(Newton *newton);
void dj_newton_take_step(Newton *newton, double share);
void dj_newton_clear(Newton *newton);

static inline double coulomb_limit(const Equation *row)
{
    double load = row->normal_impulse;

    for (int i = 1; i <= row->n_normals; i++)
        load += row[-i].impulse;
    return row->most_grip > 0 ? DJ_MIN(row->friction * load, row->most_grip) : row->friction * load;
}

static inline void limit_friction(Equation *row, double limit)
{
    row->grip = limit;
    row->low = DJ_MIN(-limit - row->friction_impulse, 0);
    row->high = DJ_MAX(limit - row->friction_impulse, 0);
}

static inline Guess guess_from(const Equation *solved)
{
    return solved->impulse <= solved->low + FRICTION_TOLERANCE * fabs(solved->low) ? GUESS_LOW
           : solved->impulse >= solved->high * (1 - FRICTION_TOLERANCE)            ? GUESS_HIGH
                                                                                   : GUESS_BETWEEN;
}
