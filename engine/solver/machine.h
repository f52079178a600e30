/* A machine is a set of rigid constraints that are solved together, as one linear system.
 *
 * Solved one after another, constraints pass a load along only as fast as their lightest particle
 * lets them, so a long chain or a heavy counterweight stretches. A machine instead finds all the
 * impulses at once from (J W J' + give) impulses = errors, where J holds the gradients and W the
 * weights, by a sparse L D L' factorisation whose pattern is planned beforehand. */
#pragma once

#include "solver/state.h"

/* One row each of the constraints in a block. */
typedef struct {
    DjKernelVectors gradient[DJ_KERNEL_MAX_PARTICLES];
    DjKernelVectors shove[DJ_KERNEL_MAX_PARTICLES]; /* The gradient times the particle's weight. */
    float error[LANES];                             /* Where the present moves would leave it. */
    float applied[LANES];                           /* The impulses of earlier rounds. */
    float diagonal[LANES];
    float low[LANES], high[LANES];
    float impulse[LANES];
    Slot slot[DJ_KERNEL_MAX_PARTICLES][LANES];
    int n_particles;
} __attribute__((aligned(32))) Equations;

/* Where a number lies in a machine's Equations, counted in floats from the start of the first. */
typedef int Address;

/* shove . gradient, for a particle that two rows share. */
typedef struct {
    Address shove, gradient;
} Product;

/* An entry of the matrix, below the diagonal. */
typedef struct {
    Product product; /* One that is always zero, if only elimination creates this entry. */
    int row;
    double change; /* What earlier rows have added. Zero between solves. */
    double value, factor;
} Entry;

/* A row, in the order of elimination. Its entries follow those of the row before. */
typedef struct {
    Address lane; /* Of its first gradient. */
    int n_entries;
    double diagonal_change, error_change; /* As for an entry. */
    double impulse;
} Pivot;

/* For two rows that share more than one particle. */
typedef struct {
    Product product;
    int entry;
} ExtraProduct;

struct Machine {
    int first, count; /* Its constraints, in the order of solving. */
    float give; /* Keeps the matrix regular where the machine is braced more than it need be. */
    /* So many rows at the start each have one entry, in the row after next: the two ends of a
     * chain. */
    int n_chained;
    ARRAY(Equations) equations;
    ARRAY(Pivot) pivots;
    ARRAY(Entry) entries;
    ARRAY(ExtraProduct) extras;
    ARRAY(int) updates; /* The entry that each pair of a row's entries changes. */
};

/* machine-choice.c: gives each constraint its `machine`. */
void dj_machines_choose(DjSolver *solver);

/* machine-plan.c */

/* `constraints` are in rising order. */
bool dj_machine_is_cheap(DjSolver *solver, const int *constraints, int count);
/* Plans each machine's solve, once the order of solving is known. */
void dj_machines_plan(DjSolver *solver);
void dj_machines_free(DjSolver *solver);

/* machine.c */

/* Fills in the equations' impulses. */
void dj_machine_solve(Machine *machine);
