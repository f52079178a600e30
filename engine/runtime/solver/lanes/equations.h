/* Assembling the equations of a direct solve. */
#pragma once

#include "solver/direct-solve.h"
#include "solver/lanes/force-law.h"

/* A rope with more slack than this, in metres, is left out. */
#define SLACK 1e-4F
/* The least compliance, as a fraction of the diagonal, that exceeds the rounding error of
 * floats. */
#define LEAST_COMPLIANCE 2e-6F
/* A diagonal so large that the row's impulse is its error divided by this, whatever the other rows
 * do. */
#define CLAMPED 1e20F

typedef struct {
    float compliance;
    bool refining; /* It is not the first step, so links use their predicted spans. */
} NewtonStep;

/* Each fills in one Equations for each row of each of the batch's blocks. */
void WIDE(dj_measure_links)(DjSolver *solver, const Batch *batch, Equations *equations,
                            NewtonStep step);
void WIDE(dj_measure_rows)(DjSolver *solver, const Batch *batch, Equations *equations,
                           NewtonStep step);
/* Whether the impulses that were applied leave a link too far from its length. */
bool WIDE(dj_links_strained)(DjSolver *solver, const Batch *batch, const Equations *equations);

DJ_INLINE void write_gradient(Equations *equations, int lane, int member, Vecs gradient,
                              Floats inv_mass)
{
    store_vecs(&equations->gradient[member], lane, gradient);
    store_vecs(&equations->weighted_gradient[member], lane, scale(gradient, inv_mass));
}

/* A stiff spring is a row whose compliance is 1 / k. Its damper's steady impulse acts with it. */
DJ_INLINE void add_spring(const ForceLawBlock *law, const RowMemory *memory, int lane, Row *row,
                          Floats *compliance)
{
    Floats own = load(law->compliant, lane) / at_least(load(law->spring, lane), TINY);

    row->error += load(memory->damping, lane) * own;
    *compliance = most(*compliance, own);
}

DJ_INLINE void write_equation(Equations *equations, int lane, Row row, Floats compliance,
                              NewtonStep step)
{
    Floats applied = step.refining ? load(equations->applied, lane) : splat(0);

    compliance = most(compliance, at_least(row.inv_mass * LEAST_COMPLIANCE, 1e-20F));
    store(equations->applied, lane, applied);
    store(equations->compliance, lane, compliance);
    store(equations->error, lane, row.error + row.change - compliance * applied);
    store(equations->diagonal, lane, row.inv_mass + compliance);
}

/* Follows write_equation() for rows whose impulse is limited. */
DJ_INLINE void limit_equation(Equations *equations, int lane, const ForceLawBlock *law,
                              Floats accumulated)
{
    Floats error = load(equations->error, lane);
    Floats applied = load(equations->applied, lane);
    Floats breaking_impulse = load(law->breaking_impulse, lane);
    Floats low = most(load(law->low, lane) - applied, -breaking_impulse - accumulated);
    Floats high = least(load(law->high, lane) - applied, breaking_impulse - accumulated);
    Mask idle = ((error < -SLACK) & (low >= 0)) | ((error > SLACK) & (high <= 0)) |
                ((low == 0) & (high == 0));

    store(equations->error, lane, only(~idle, error));
    store(equations->diagonal, lane, pick(idle, splat(CLAMPED), load(equations->diagonal, lane)));
    store(equations->low, lane, only(~idle, low));
    store(equations->high, lane, only(~idle, high));
}
