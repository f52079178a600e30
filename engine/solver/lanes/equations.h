/* Writing down a machine's equations. */
#pragma once

#include "solver/lanes/law.h"
#include "solver/machine.h"

/* A rope with more slack than this, in metres, is left out. */
#define SLACK 1e-4F
/* The least give, as a part of the diagonal, that outweighs the rounding of floats. */
#define LEAST_GIVE 2e-6F
/* A diagonal so large that the row's impulse is whatever its error says. */
#define PINNED 1e20F

typedef struct {
    float give;
    Pass pass;
    bool refining; /* It adds to an earlier round, and links pull along where they now lie. */
} Round;

/* Each fills in one Equations for each row of each of the batch's blocks. */
void WIDE(dj_measure_links)(DjSolver *solver, const Batch *batch, Equations *equations,
                            Round round);
void WIDE(dj_measure_rows)(DjSolver *solver, const Batch *batch, Equations *equations, Round round);
/* Whether the impulses that were applied leave a link too far from its length. */
bool WIDE(dj_links_strained)(DjSolver *solver, const Batch *batch, const Equations *equations,
                             float give);

DJ_INLINE void write_gradient(Equations *equations, int lane, int member, Vecs gradient,
                              Floats weight)
{
    store_vecs(&equations->gradient[member], lane, gradient);
    store_vecs(&equations->shove[member], lane, scale(gradient, weight));
}

DJ_INLINE void write_equation(Equations *equations, int lane, Row row, Floats give, Round round)
{
    Floats applied = round.refining ? load(equations->applied, lane) : splat(0);

    give = most(give, at_least(row.weight * LEAST_GIVE, 1e-20F));
    store(equations->applied, lane, applied);
    store(equations->error, lane, row.error + row.change - give * applied);
    store(equations->diagonal, lane, row.weight + give);
}

/* Follows write_equation() for rows whose impulse is limited. */
DJ_INLINE void limit_equation(Equations *equations, int lane, const LawBlock *law, Floats spent,
                              Round round)
{
    Floats error = load(equations->error, lane);
    Floats applied = load(equations->applied, lane);
    Floats budget = load(law->budget, lane);
    Floats low = most(load(law->low, lane) - applied, -budget - spent);
    Floats high = least(load(law->high, lane) - applied, budget - spent);
    Mask idle = ((error < -SLACK) & (low >= 0)) | ((error > SLACK) & (high <= 0)) |
                ((low == 0) & (high == 0));

    if (round.pass == PASS_REPEAT)
        idle |= ~load_mask(law->firm, lane);
    store(equations->error, lane, only(~idle, error));
    store(equations->diagonal, lane, pick(idle, splat(PINNED), load(equations->diagonal, lane)));
    store(equations->low, lane, only(~idle, low));
    store(equations->high, lane, only(~idle, high));
}
