#include "solver/leashes.h"

/* The radius for a particle at rest: this much of the typical shape's, and at least so many metres.
 */
#define MARGIN 0.42
#define LEAST_MARGIN 0.005

/* A leash lies ahead of its particle by this many margins, but by at least so many moves and
 * at most a frame's. It grows by as much, so that the particle may also stop. */
#define AHEAD 1.2F
#define LEAST_MOVES_AHEAD 7.0F

/* The harmonic mean, which a few large shapes do not sway. */
static double typical_radius(const DjSolver *solver)
{
    double sum = 0;
    int count = 0;

    for (int i = 0; i < solver->n_particles; i++) {
        int shape = widest_worn(solver, i, -1);

        if (shape >= 0 && !is_fixed(solver, i) && shape_at(solver, shape)->radius > 0) {
            sum += 1 / shape_at(solver, shape)->radius;
            count++;
        }
    }
    return count ? count / sum : 0;
}

void dj_leashes_prepare(DjSolver *solver)
{
    solver->leash_margin = (float)fmax(typical_radius(solver) * MARGIN, LEAST_MARGIN);
}

void dj_leashes_give(DjSolver *solver, bool tight)
{
    float margin = solver->leash_margin;

    for (int i = 0; i < solver->n_particles; i++) {
        LeashBlock *leash = &solver->leashes[i / LANES];
        Motion motion = solver->motions[i];
        float speed = dj_vecf_length(motion.move);
        float moves = tight
                          ? 0.5F
                          : dj_maxf(LEAST_MOVES_AHEAD, dj_minf(AHEAD * margin * dj_inversef(speed),
                                                               (float)solver->def.substeps));
        float radius = is_moving(solver, i) ? margin + speed * moves : 0;

        set_lane_vector(&leash->centre, i % LANES,
                        dj_vecf_add(motion.offset, dj_vecf_scale(motion.move, moves)));
        leash->radius[i % LANES] = widest_worn(solver, i, -1) < 0 ? INFINITY : radius;
    }
}
