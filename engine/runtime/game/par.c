/* What a build may cost to earn each number of stars. */
#include "game/judge.h"

#define ROUNDING 1e-9
/* Without a budget, two stars allow this much more than par. */
#define TWO_STAR_MARGIN 0.25

double dj_price_shown(double cost)
{
    return dj_max(ceil(cost - ROUNDING), 0);
}

static double budget_of(const DjLevel *level)
{
    return dj_part_number(dj_level_get(level, DJ_SLOT_RULES), "budget");
}

double dj_level_par(const DjLevel *level)
{
    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    double cost;

    if (dj_part_is_set(rules, "par"))
        return dj_part_number(rules, "par");

    DJ_AUTO(DjLevel) build =
        dj_part_n_children(solution) > 0 ? dj_solution_build(level, solution, NULL) : NULL;
    if (!build)
        return budget_of(level);

    DJ_AUTO(DjProblems) problems = dj_build_judge(build, dj_level_n_slots(level), &cost, NULL);
    return problems->count == 0 ? dj_min(dj_price_shown(cost), budget_of(level)) : budget_of(level);
}

void dj_level_write_par(DjLevel *level)
{
    double par = dj_level_par(level);

    if (!isfinite(par))
        return;

    DjPart *rules = dj_part_copy(dj_level_get(level, DJ_SLOT_RULES));
    dj_part_set_number(rules, "par", par);
    dj_level_put(level, DJ_SLOT_RULES, rules);
}

int dj_level_stars(const DjLevel *level, double par, double cost)
{
    double budget = budget_of(level);
    double fair = isfinite(budget) ? (par + budget) / 2 : par * (1 + TWO_STAR_MARGIN);

    return cost <= par + ROUNDING ? 3 : cost <= fair + ROUNDING ? 2 : 1;
}
