/* The direct solve: a connected set of stiff constraints is solved as one linear system.
 *
 * Gauss-Seidel iteration passes a load along only as fast as the lightest particle allows, so a
 * long chain or one with a heavy load stretches. The direct solve finds all the impulses at once
 * from
 *
 *     (J W J' + compliance) impulses = errors
 *
 * where J holds the gradients and W the inverse masses. It uses a sparse L D L' factorisation,
 * whose pattern is computed beforehand. */
#pragma once

#include "solver/nodes.h"

/* One row each of the constraints in a block. */
typedef struct {
    DjKernelVectors gradient[DJ_KERNEL_MAX_PARTICLES];
    /* The gradient times the particle's inverse mass. */
    DjKernelVectors weighted_gradient[DJ_KERNEL_MAX_PARTICLES];
    float error[LANES];   /* C, as the present moves would leave it. */
    float applied[LANES]; /* The impulses of earlier Newton steps. */
    float compliance[LANES];
    float diagonal[LANES];
    float low[LANES], high[LANES];
    float impulse[LANES];
    MotionAddress address[DJ_KERNEL_MAX_PARTICLES][LANES];
    int n_particles;
} __attribute__((aligned(32))) Equations;

/* The index of a float in a system's array of Equations. */
typedef int FloatIndex;

/* weighted_gradient . gradient, for a particle that two rows share. */
typedef struct {
    FloatIndex weighted_gradient, gradient;
} Product;

/* An entry of the matrix, below the diagonal. */
typedef struct {
    Product product; /* Always zero for fill-in, which only elimination creates. */
    int row;
    double change; /* What earlier rows have added. Zero between solves. */
    double value, factor;
} Entry;

/* A row, in the order of elimination. Its entries follow those of the row before. */
typedef struct {
    FloatIndex lane; /* Of its first gradient. */
    int16_t n_entries;
    /* It and the next row are chained: each has one entry, in the row after next, and only the row
     * before last changes it. Such pairs come from eliminating a chain from both ends. */
    bool starts_pair;
    bool is_joined;                       /* Something else changes it or its entries. */
    double diagonal_change, error_change; /* As for an entry. */
    double impulse;
} Pivot;

/* For two rows that share more than one particle. */
typedef struct {
    Product product;
    int entry;
} ExtraProduct;

struct LinearSystem {
    int first, count; /* Its constraints, in the order of solving. */
    float compliance; /* Keeps the matrix regular when constraints are redundant. */
    DJ_ARRAY(Equations) equations;
    DJ_ARRAY(Pivot) pivots;
    DJ_ARRAY(Entry) entries;
    DJ_ARRAY(ExtraProduct) extras;
    DJ_ARRAY(int) updates; /* The entry that each pair of a row's entries changes. */
};

/* direct-choice.c: gives each constraint its `system`. */
void dj_direct_choose(DjSolver *solver);

/* direct-plan.c */

/* `constraints` are in rising order. */
bool dj_direct_is_cheap(DjSolver *solver, const int *constraints, int count);
/* Does each system's symbolic factorisation, once the order of solving is known. */
void dj_direct_plan(DjSolver *solver);
void dj_direct_free(DjSolver *solver);

/* direct-solve.c */

/* Fills in the equations' impulses. */
void dj_direct_solve(LinearSystem *system);
/* The same as for each alone, but sooner. */
void dj_direct_solve_both(LinearSystem *first, LinearSystem *second);
