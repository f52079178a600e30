/* The loops over every particle, and this width's table of loops. */
#include "solver/lanes/gather.h"

/* Beyond this a move's square would soon overflow, so the run counts as non-finite. */
#define WILDEST_MOVE 1e12F

static const Slot in_order[] = {0, 16, 32, 48, 64, 80, 96, 112};
_Static_assert(sizeof(Motion) == 16, "in_order counts in Motions");

static bool integrate(DjSolver *solver, bool advance, double drag_time, bool falls)
{
    double h = solver->substep;
    double drag = solver->def.drag * drag_time;
    /* 1 - exp(-drag), to second order, and below 1 however strong the drag. */
    Floats loss = splat((float)(1 - 1 / (1 + drag + drag * drag / 2)));
    DjVecF fall = narrow(dj_vec_scale(solver->def.gravity, falls ? h * h : 0));
    Motion *motions = solver->motions;
    const float *weights = solver->weights;
    int count = solver->n_particles;
    Mask wild = {0};

    for (int i = 0; i < count; i += WIDTH) {
        Motions lanes = gather(motions + i, in_order);
        Mask moving = load(weights, i) > 0;
        Vecs pull = {only(moving, splat(fall.x)), only(moving, splat(fall.y))};

        wild |= ~(magnitude(lanes.move.x) + magnitude(lanes.move.y) < WILDEST_MOVE);
        if (advance)
            lanes.offset = add(lanes.offset, lanes.move);
        lanes.move = add(lanes.move, sub(pull, scale(lanes.move, loss)));
        scatter(motions + i, in_order, lanes);
    }
    return !any(wild);
}

static Leashes check_leashes(const DjSolver *solver)
{
    Mask tight = {0};
    Mask broken = {0};

    for (int i = 0; i < solver->n_particles; i += WIDTH) {
        const LeashBlock *leash = &solver->leashes[i / LANES];
        Motions lanes = gather(solver->motions + i, in_order);
        Vecs next = add(sub(lanes.offset, load_vecs(&leash->centre, i % LANES)), lanes.move);
        Vecs soon = add(next, add(lanes.move, lanes.move));
        Floats radius = load(leash->radius, i % LANES);

        broken |= dot(next, next) > radius * radius;
        tight |= dot(soon, soon) > radius * radius;
    }
    return any(broken) ? LEASHES_BROKEN : any(tight) ? LEASHES_TIGHT : LEASHES_SLACK;
}

const Path WIDE(dj_path) = {
    integrate,
    check_leashes,
    WIDE(dj_solve_links),
    WIDE(dj_solve_rows),
    WIDE(dj_solve_contacts),
    WIDE(dj_solve_machine),
    WIDE(dj_sweep_strip),
};
