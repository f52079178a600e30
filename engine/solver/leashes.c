#include "solver/leashes.h"

#include <string.h>

/* The radius for a particle at rest: this much of a typical shape's, and at least so many metres.
 */
#define MARGIN 0.35
#define LEAST_MARGIN 0.005

/* A leash lies ahead of its particle by this many margins, but by at least so many moves and
 * at most a frame's. It grows by as much, so that the particle may also stop. */
#define AHEAD 2.0F
#define LEAST_MOVES_AHEAD 7.0F

/* One particle that outruns its leash renews the whole list, so one that has room gets more margin:
 * one more for each contact that it has fewer than this, up to so many frames of its travel. */
#define CROWD 4
#define ROOMY_FRAMES 3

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

/* For each particle, how many of the listed contacts it takes part in. */
static const int *count_contacts(DjSolver *solver)
{
    int *counts = solver->per_particle + solver->n_particles;

    memset(counts, 0, (size_t)solver->n_particles * sizeof *counts);
    ARRAY_EACH(contact, solver->contacts) {
        const int *ends = shape_at(solver, contact->other)->ends;

        counts[contact->point]++;
        counts[ends[0]]++;
        counts[ends[1]] += ends[1] != ends[0];
    }
    return counts;
}

static float margin_for(const DjSolver *solver, float speed, int n_contacts)
{
    float room = solver->leash_margin * dj_maxf(0, (float)(CROWD - n_contacts));

    return solver->leash_margin +
           dj_minf(room, speed * (float)(ROOMY_FRAMES * solver->def.substeps));
}

void dj_leashes_give(DjSolver *solver, bool tight)
{
    const int *n_contacts = count_contacts(solver);

    for (int i = 0; i < solver->n_particles; i++) {
        LeashBlock *leash = &solver->leashes[i / LANES];
        Motion motion = solver->motions[i];
        float speed = dj_vecf_length(motion.move);
        float margin = tight ? solver->leash_margin : margin_for(solver, speed, n_contacts[i]);
        float moves = tight
                          ? 0.5F
                          : dj_maxf(LEAST_MOVES_AHEAD, dj_minf(AHEAD * margin * dj_inversef(speed),
                                                               (float)solver->def.substeps));
        float radius = is_moving(solver, i) ? margin + speed * moves : 0;
        DjVecF centre = dj_vecf_add(motion.offset, dj_vecf_scale(motion.move, moves));
        int widest = widest_worn(solver, i, -1);

        solver->ranges[i] = (Range){dj_vec_add(solver->positions[i], widen(centre)),
                                    widest < 0 ? INFINITY : radius, widest};
        set_lane_vector(&leash->centre, i % LANES, centre);
        leash->radius[i % LANES] = solver->ranges[i].radius;
    }
}
