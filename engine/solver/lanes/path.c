/* The loops over every particle, and this width's table of loops. */
#include "solver/lanes/gather.h"

/* Beyond this a move's square would soon overflow, so the run counts as non-finite. */
#define WILDEST_MOVE 1e12F

static const Slot in_order[] = {0, 16, 32, 48, 64, 80, 96, 112};
_Static_assert(sizeof(Motion) == 16, "in_order counts in Motions");

/* Whole Motions, side by side: these loops need no lanes. */
#if WIDTH == 8
typedef float Whole __attribute__((vector_size(2 * sizeof(Motion)), may_alias));
#define FOR_EACH_MOTION(offset, move) offset, offset, move, move, offset, offset, move, move
#define MOVES_TWICE 2, 3, 2, 3, 6, 7, 6, 7
#else
typedef float Whole __attribute__((vector_size(sizeof(Motion)), may_alias));
#define FOR_EACH_MOTION(offset, move) offset, offset, move, move
#define MOVES_TWICE 2, 3, 2, 3
#endif

typedef int32_t WholeMask __attribute__((vector_size(sizeof(Whole))));

static int count_wholes(const DjSolver *solver)
{
    return particle_blocks(solver) * (int)(LANES * sizeof(Motion) / sizeof(Whole));
}

static bool integrate(DjSolver *solver, bool advance, double drag_time, bool falls)
{
    double drag = solver->def.drag * drag_time;
    /* 1 - exp(-drag), to second order, and below 1 however strong the drag. */
    float loss = (float)(1 - 1 / (1 + drag + drag * drag / 2));
    Whole share = {FOR_EACH_MOTION(advance, -loss)};
    Whole *motions = (Whole *)solver->motions;
    const Whole *pulls = (const Whole *)solver->falls;
    int count = count_wholes(solver);
    WholeMask tame = {FOR_EACH_MOTION(-1, -1)};

    EACH_UNROLLED(i, 0, count) {
        Whole motion = motions[i];
        Whole move = __builtin_shufflevector(motion, motion, MOVES_TWICE);
        Whole change = move * share;

        tame &= move * move < WILDEST_MOVE * WILDEST_MOVE;
        if (falls)
            change += pulls[i];
        motions[i] = motion + change;
    }
    for (size_t i = 0; i < sizeof tame / sizeof tame[0]; i++) {
        if (!tame[i])
            return false;
    }
    return true;
}

static void fall(DjSolver *solver)
{
    Whole *motions = (Whole *)solver->motions;
    const Whole *pulls = (const Whole *)solver->falls;
    int count = count_wholes(solver);

    EACH_UNROLLED(i, 0, count)
        motions[i] += pulls[i];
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
    fall,
    check_leashes,
    WIDE(dj_solve_links),
    WIDE(dj_solve_rows),
    WIDE(dj_solve_contacts),
    WIDE(dj_solve_machine),
    WIDE(dj_sweep_strip),
};
