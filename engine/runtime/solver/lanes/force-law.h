/* The force law: the impulse of one row of a constraint, from its error.
 *
 * Let C be the error at the start of the substep, dC its change under the present moves, and w the
 * sum of inverse mass * |gradient|^2. With time in substeps, the impulse of a spring k is
 *
 *     (k C + b dC) / (1 + b w),    where b is the part of k that is taken implicitly.
 *
 * Taking all of k implicitly is XPBD, which is always stable but drains a spring's energy. Taking
 * none is an explicit force, which conserves energy but is stable only while k w is small. So the
 * part of k w up to `explicit_limit` is explicit and only the rest is implicit. As k grows, the
 * impulse tends to the rigid one, (C + dC) / w.
 *
 * A damper that is solved among the forces resists moves that a later force would cancel, and so
 * shifts the equilibrium. It is therefore warm started. Its steady impulse f acts with the spring,
 * and it is corrected on the moves that the substep ends with, by (c dC - f) / (1 + c w). At rest
 * both vanish, and in steady motion f = c dC, however large c is. */
#pragma once

#include "solver/lanes/lanes.h"

typedef struct {
    Floats error, change, inv_mass;
} Row;

/* A force law's lanes. Without `has_limits` they have no play, caps or strength, and the compiler
 * leaves out the work that those need. The results are the same. */
typedef struct {
    const ForceLawBlock *block;
    int lane;
    bool has_limits;
} Law;

DJ_INLINE Floats limit(Law law, Floats value, Floats low, Floats high)
{
    return law.has_limits ? clamp(value, low, high) : value;
}

DJ_INLINE Mask one_sided_lanes(Law law)
{
    return law.has_limits ? load_mask(law.block->one_sided, law.lane) : (Mask){0};
}

/* `of_frame` is the row's impulse so far this frame. */
DJ_INLINE Floats limit_by_strength(Law law, Floats impulse, Floats of_frame)
{
    Floats breaking_impulse = load(law.block->breaking_impulse, law.lane);

    return limit(law, impulse, -breaking_impulse - of_frame, breaking_impulse - of_frame);
}

DJ_INLINE Floats damper_impulse(Law law, RowMemory *memory, Row row, Floats of_frame)
{
    int lane = law.lane;
    Floats damper = load(law.block->damper, lane);
    Floats play = load(law.block->play, lane);
    Floats low = load(law.block->low, lane);
    Floats high = load(law.block->high, lane);
    Mask holds = (damper > 0) & (~one_sided_lanes(law) | ((row.error > play) & (high > 0)) |
                                 ((row.error < -play) & (low < 0)));
    Floats spring = clamp(
        load(law.block->spring, lane) * (row.error - clamp(row.error, -play, play)), low, high);
    Floats steady = limit(law, load(memory->damping, lane), low - spring, high - spring);
    Floats correction =
        limit(law, (damper * row.change - steady) * (1 / (1 + damper * row.inv_mass)),
              low - spring - steady, high - spring - steady);
    Floats last = load(memory->correction, lane);
    /* Only what two corrections in a row agree on is steady. One alone is an impact. */
    Floats agreed = clamp(correction, least(last, splat(0)), most(last, splat(0)));

    correction = only(holds, limit_by_strength(law, correction, of_frame));
    store(memory->damping, lane, flush_tiny(only(holds, steady + agreed * 0.5F)));
    store(memory->correction, lane, correction);
    return correction;
}

/* Returns what this visit adds to the row's impulse. */
DJ_INLINE Floats spring_impulse(Law law, RowMemory *memory, Row row, Floats of_frame, Pass pass)
{
    const ForceLawBlock *block = law.block;
    int lane = law.lane;
    Floats applied = pass == PASS_BACK ? load(memory->applied, lane) : splat(0);
    Floats change = row.change + applied * row.inv_mass;
    Floats play = load(block->play, lane);
    Floats predicted = row.error + change;
    Floats error = law.has_limits ? row.error - pick(predicted > 0, play, -play) : row.error;
    Floats spring = load(block->spring, lane) * row.inv_mass;
    Floats implicit = spring - least(spring, load(block->explicit_limit, lane));
    Floats impulse =
        (spring * error + implicit * change + load(memory->damping, lane) * row.inv_mass) *
        (1 / at_least(row.inv_mass * (load(block->compliant, lane) + implicit), TINY));
    Mask idle = ((impulse > 0) & (predicted <= play)) | ((impulse < 0) & (predicted >= -play));
    Floats correction = load(memory->correction, lane);
    /* A limit that the first half of a sweep found slack stays out of the second. */
    Mask skipped = pass == PASS_BACK ? one_sided_lanes(law) & (applied == 0) : (Mask){0};

    impulse = only(~(idle & one_sided_lanes(law)), impulse + correction);
    impulse = limit(law, impulse, load(block->low, lane), load(block->high, lane)) - correction;
    impulse = only(~skipped, limit_by_strength(law, impulse - applied, of_frame));
    store(memory->applied, lane, applied + impulse);
    return impulse;
}

/* `of_frame` holds the lanes' impulses so far this frame, and gains the result. */
DJ_INLINE Floats row_impulse(Law law, RowMemory *memory, float *of_frame, Row row, Pass pass)
{
    Floats before = load(of_frame, law.lane);
    Floats impulse = pass == PASS_DAMPING ? damper_impulse(law, memory, row, before)
                                          : spring_impulse(law, memory, row, before, pass);

    store(of_frame, law.lane, before + impulse);
    return impulse;
}
