/* The impulse with which one row of a constraint answers its error.
 *
 * With C the error at the start of the substep, dC its change under the present moves, and w the
 * sum of weight * |gradient|^2, the impulse of a spring k and a damper c, in substeps, is
 *
 *     (k C + b dC) / (1 + b w),    where b = c + the part of k that is taken implicitly.
 *
 * Taking all of k implicitly is XPBD, which is always stable but drains a spring's energy. Taking
 * none is a plain force, which keeps the energy but is stable only while k w is small. So the part
 * of k w up to `explicit_limit` is a plain force and only the rest is implicit. As k grows, the
 * impulse tends to the rigid one, (C + dC) / w.
 *
 * A damper that acted among the springs would resist forces that are about to be balanced, and so
 * change where things come to rest. Wherever it can, it acts as a `brake` instead: on the moves of
 * the last substep, before any force. That takes c w of dC, and at most all of it. Any more of c
 * acts implicitly once all the springs have pulled. */
#pragma once

#include "solver/lanes/lanes.h"

/* A rigid constraint that is out by this much of its size asks for another pass. */
#define VIOLENT_STRAIN 0.04F

typedef struct {
    Floats error, change, weight;
} Row;

DJ_INLINE Floats brake_impulse(const LawBlock *law, int lane, Row row, Pass pass)
{
    Floats brake = load(law->brake, lane) * row.weight;
    Floats excess = at_least(brake - 1, 0);
    Floats share = pass == PASS_BRAKE ? least(brake, splat(1)) : excess / (1 + excess);

    return share * row.change / at_least(row.weight, TINY);
}

DJ_INLINE Floats spring_impulse(const LawBlock *law, int lane, Row row)
{
    Floats play = load(law->play, lane);
    Floats predicted = row.error + row.change;
    Floats error = row.error - pick(predicted > 0, play, -play);
    Floats spring = load(law->spring, lane) * row.weight;
    Floats implicit = spring - least(spring, load(law->explicit_limit, lane)) +
                      load(law->damper, lane) * row.weight;
    Floats impulse = (spring * error + implicit * row.change) /
                     at_least(row.weight * (load(law->give, lane) + implicit), TINY);
    Mask idle = ((impulse > 0) & (predicted <= play)) | ((impulse < 0) & (predicted >= -play));

    impulse = only(~(idle & load_mask(law->one_sided, lane)), impulse);
    return clamp(impulse, load(law->low, lane), load(law->high, lane));
}

/* `spent` is the row's impulse so far this frame. */
DJ_INLINE Floats law_impulse(const LawBlock *law, int lane, Row row, Floats spent, Pass pass)
{
    Floats impulse =
        is_braking(pass) ? brake_impulse(law, lane, row, pass) : spring_impulse(law, lane, row);
    Floats budget = load(law->budget, lane);

    return clamp(impulse, -budget - spent, budget - spent);
}
