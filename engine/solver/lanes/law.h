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
 * impulse tends to the rigid one, (C + dC) / w. */
#pragma once

#include "solver/lanes/lanes.h"

/* A rigid constraint that is out by this much of its size asks for another pass. */
#define VIOLENT_STRAIN 0.04F

typedef struct {
    Floats error, change, weight;
} Row;

/* `spent` is the row's impulse so far this frame. */
DJ_INLINE Floats law_impulse(const LawBlock *law, int lane, Row row, Floats spent)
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
    Floats budget = load(law->budget, lane);

    impulse = only(~(idle & load_mask(law->one_sided, lane)), impulse);
    impulse = clamp(impulse, load(law->low, lane), load(law->high, lane));
    return clamp(impulse, -budget - spent, budget - spent);
}
