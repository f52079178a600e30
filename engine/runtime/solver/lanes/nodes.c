/* The loops over every node, and this width's table of loops. */
#include "solver/lanes/gather.h"

/* Beyond this a move's square would soon overflow, so the run counts as non-finite. */
#define LARGEST_MOVE 1e12F

static const MotionAddress in_order[] = {0, 16, 32, 48, 64, 80, 96, 112};
_Static_assert(sizeof(Motion) == 16, "in_order counts in Motions");

/* One or two Motions as a SIMD vector. These loops need no transposing into lanes. */
#if WIDTH == 8
typedef float MotionVector __attribute__((vector_size(2 * sizeof(Motion)), may_alias));
#define FOR_EACH_MOTION(offset, move) offset, offset, move, move, offset, offset, move, move
#define MOVES_TWICE 2, 3, 2, 3, 6, 7, 6, 7
#else
typedef float MotionVector __attribute__((vector_size(sizeof(Motion)), may_alias));
#define FOR_EACH_MOTION(offset, move) offset, offset, move, move
#define MOVES_TWICE 2, 3, 2, 3
#endif

typedef int32_t MotionMask __attribute__((vector_size(sizeof(MotionVector))));

static int count_vectors(const DjSolver *solver)
{
    return whole_blocks(solver->n_nodes) * (int)(LANES * sizeof(Motion) / sizeof(MotionVector));
}

/* The cosine and sine of an angle, from Taylor's series for a quarter of it. */
DJ_INLINE Vecs rotation_by(Floats angle)
{
    /* As in dj_wrap_anglef(). */
    Floats turns = (angle * (0.5F / DJ_PI_F) + 12582912.0F) - 12582912.0F;
    Floats x = ((angle - turns * 6.28125F) - turns * 1.9353071795864769e-3F) * 0.25F;
    Floats s = x * x + NEGLIGIBLE;
    Floats sine =
        x - x * s * (1.0F / 6 - s * (1.0F / 120 - s * (1.0F / 5040 - s * (1.0F / 362880))));
    /* 1 - cosine, which keeps its precision when the angle is small. */
    Floats versine = s * (0.5F - s * (1.0F / 24 - s * (1.0F / 720 - s * (1.0F / 40320))));

    for (int doubling = 0; doubling < 2; doubling++) {
        Floats doubled = 2 * sine * (1 - versine);

        versine = 2 * versine * (2 - versine);
        sine = doubled;
    }
    return (Vecs){1 - versine, sine};
}

static bool integrate_turning(DjSolver *solver, bool advance, float loss)
{
    Motion *motions = solver->motions + first_turning(solver);
    Mask non_finite = {0};

    for (int i = 0; i < solver->bodies.count; i += WIDTH) {
        Motions turning = gather(motions + i, in_order);
        Floats spin = clamp(flush_tiny(turning.move.x), splat(-FASTEST_SPIN), splat(FASTEST_SPIN));

        non_finite |= ~(magnitude(turning.move.x) < LARGEST_MOVE);
        if (advance) {
            turning.move.y += spin;
            turning.offset = rotate(load_vecs(&solver->rotations[i / LANES], i % LANES),
                                    rotation_by(turning.move.y));
        }
        turning.move.x = spin - spin * loss;
        scatter(motions + i, in_order, turning);
        scatter(solver->last_motions + first_turning(solver) + i, in_order, turning);
    }
    return !any(non_finite);
}

static bool integrate(DjSolver *solver, bool advance, float loss, bool falls)
{
    MotionVector share = {FOR_EACH_MOTION(advance, -loss)};
    MotionVector *motions = (MotionVector *)solver->motions;
    const MotionVector *pulls = (const MotionVector *)solver->gravity_moves;
    int count = count_vectors(solver);
    MotionVector *last = solver->may_patch ? (MotionVector *)solver->last_motions : NULL;
    MotionMask in_range = {FOR_EACH_MOTION(-1, -1)};

    EACH_UNROLLED(i, 0, count) {
        MotionVector size = (MotionVector)((MotionMask)motions[i] & INT32_MAX);
        MotionVector motion = (MotionVector)((MotionMask)motions[i] & ~(size < NEGLIGIBLE));

        in_range &= size < LARGEST_MOVE;
        motion += __builtin_shufflevector(motion, motion, MOVES_TWICE) * share;
        if (last)
            last[i] = motion;
        if (falls)
            motion += pulls[i];
        motions[i] = motion;
    }
    for (size_t i = 0; i < sizeof in_range / sizeof in_range[0]; i++) {
        if (!in_range[i])
            return false;
    }
    return integrate_turning(solver, advance, loss);
}

static void fall(DjSolver *solver)
{
    MotionVector *motions = (MotionVector *)solver->motions;
    const MotionVector *pulls = (const MotionVector *)solver->gravity_moves;
    int count = count_vectors(solver);

    EACH_UNROLLED(i, 0, count)
        motions[i] += pulls[i];
}

static void check_circles(DjSolver *solver)
{
    Floats elapsed = splat((float)(solver->substeps_done + 1));

    for (int i = 0; i < solver->n_nodes; i += WIDTH) {
        const CircleBlock *circle = &solver->circles[i / LANES];
        Floats radius = load(circle->radius, i % LANES);

        if (!any(radius < INFINITY))
            continue;

        Motions lanes = gather(solver->motions + i, in_order);
        Vecs centre = add(load_vecs(&circle->centre, i % LANES),
                          scale(load_vecs(&circle->drift, i % LANES), elapsed));
        Vecs strayed = add(sub(lanes.offset, centre), lanes.move);

        for (unsigned out = bits_of(squared_length(strayed) > radius * radius); out; out &= out - 1)
            DJ_ARRAY_PUSH(solver->renewing) = i + __builtin_ctz(out);
    }
    for (int i = 0, first = first_turning(solver); i < solver->bodies.count; i += WIDTH) {
        const CircleBlock *circle = &solver->circles[(first + i) / LANES];
        Vecs turning = gather(solver->motions + first + i, in_order).move;
        Floats strayed = magnitude(turning.y + turning.x - load(circle->centre.x, i % LANES));

        for (unsigned out = bits_of(strayed > load(circle->radius, i % LANES)); out; out &= out - 1)
            DJ_ARRAY_PUSH(solver->renewing) = solver->n_plain + i + __builtin_ctz(out);
    }
}

const SimdLoops WIDE(dj_loops) = {
    integrate,
    fall,
    check_circles,
    WIDE(dj_solve_links),
    WIDE(dj_solve_hinges),
    WIDE(dj_solve_rows),
    WIDE(dj_solve_systems),
    {WIDE(dj_solve_discs), WIDE(dj_solve_segments), WIDE(dj_solve_manifolds)},
    WIDE(dj_warm_start),
    WIDE(dj_rebase_contacts),
    WIDE(dj_search_boxes),
};
