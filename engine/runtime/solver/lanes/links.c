/* Constraints that keep a distance.
 *
 * The impulse acts along the span s as it was at the start of the substep, as in SHAKE, which
 * keeps energy and angular momentum. If the ends' moves differ by m, the length changes by
 *
 *     s.m / |s| + (s x m)^2 / (2 |s|^3)
 *
 * and the error is found from |s|^2 - length^2, whose large part is worked out in doubles once a
 * frame. A float then resolves nanometres on a rod of any length. */
#include "solver/lanes/equations.h"
#include "solver/lanes/gather.h"

/* The series above holds for small turns. Its second term is kept within this much of |s|. */
#define LARGEST_SECOND_TERM 0.05F

/* The direct solve takes Newton steps until its links' strain is below this. */
#define DIRECT_STRAIN 2e-5F

typedef struct {
    Vecs span, move;
    Floats squared, excess;
    Floats along, across; /* s.m and s x m */
} Link;

DJ_INLINE Link read_link(Motion *motions, const LinkBlock *block, int lane)
{
    Motions motion = gather_between(motions, block->address[0] + lane, block->address[1] + lane);
    Vecs base = load_vecs(&block->span, lane);
    Vecs shift = motion.offset;
    Vecs move = motion.move;
    Vecs span = add(base, shift);
    Floats excess = load(block->excess, lane) + dot(shift, add(base, span));

    return (Link){span, move, dot(span, span), excess, dot(span, move), cross(span, move)};
}

/* The link as it will be after the moves. */
DJ_INLINE Link moved(Link link)
{
    link.span = add(link.span, link.move);
    link.excess += link.along + dot(link.span, link.move);
    link.squared = dot(link.span, link.span);
    link.along = link.across = splat(0);
    return link;
}

/* The change of length times |s|, given 1 / |s|^2. */
DJ_INLINE Floats lengthening(const Link *link, Floats inverse)
{
    Floats across = link->across + NEGLIGIBLE;

    return link->along +
           least(across * across * inverse * 0.5F, link->squared * LARGEST_SECOND_TERM);
}

/* Draws the ends together. */
DJ_INLINE void pull_ends(Motion *motions, const LinkBlock *block, int lane, Vecs impulse)
{
    add_to_moves(motions, block->address[0] + lane, scale(impulse, load(block->inv_mass[0], lane)));
    add_to_moves(motions, block->address[1] + lane,
                 scale(impulse, -load(block->inv_mass[1], lane)));
}

/* A rigid rod is close to its length, so it needs no square root. Where it is not, dividing by the
 * larger of the two squares corrects too little rather than too much. */
DJ_INLINE Vecs solve_rods(LinkBlock *block, int lane, Link link)
{
    Floats length = load(block->length, lane);
    Floats mass =
        1 / at_least(load(block->inv_mass[0], lane) + load(block->inv_mass[1], lane), TINY);
    Floats inverse = 1 / at_least(most(link.squared, length * length), TINY);
    Floats strain = (link.excess * 0.5F + lengthening(&link, inverse)) * inverse;
    Floats pull = strain * mass;

    store(block->impulse, lane, load(block->impulse, lane) + pull * length);
    return scale(link.span, pull);
}

/* Also gives 1 / |s|. */
DJ_INLINE Row link_row(const LinkBlock *block, int lane, const Link *link, Floats *inverse)
{
    Floats distance = root(at_least(link->squared, TINY));

    *inverse = 1 / distance;
    return (Row){
        link->excess / (distance + load(block->length, lane)),
        lengthening(link, *inverse * *inverse) * *inverse,
        load(block->inv_mass[0], lane) + load(block->inv_mass[1], lane),
    };
}

DJ_INLINE Vecs solve_links(LinkBlock *block, LinkColdData *cold, int lane, Link link, Pass pass,
                           bool has_limits)
{
    Floats inverse;
    Row row = link_row(block, lane, &link, &inverse);

    /* These are the last substep's moves, which ended at this span, so the series' second term
     * changes sign. */
    if (pass == PASS_DAMPING)
        row.change = 2 * link.along * inverse - row.change;
    return scale(link.span, row_impulse((Law){&cold->law, lane, has_limits}, &cold->memory,
                                        block->impulse, row, pass) *
                                inverse);
}

DJ_INLINE void solve_batch(DjSolver *solver, const Batch *batch, BatchKind kind, int lane,
                           Pass pass, bool has_limits)
{
    Motion *motions = solver->motions;
    LinkBlock *first = solver->links.items + batch->first;
    LinkBlock *last = first + batch->count - 1;
    LinkColdData *cold = solver->link_cold_data.items + batch->first;
    Link link = read_link(motions, first, lane);
    Vecs impulse = {{0}, {0}};

    /* Software pipelining: each iteration reads one block, solves the one before and applies the
     * one before that. The three are independent, so the processor can overlap them. */
    for (LinkBlock *block = first; block <= last; block++, cold++) {
        Vecs previous = impulse;

        impulse = kind == BATCH_RODS ? solve_rods(block, lane, link)
                                     : solve_links(block, cold, lane, link, pass, has_limits);
        if (block < last)
            link = read_link(motions, block + 1, lane);
        if (block > first)
            pull_ends(motions, block - 1, lane, previous);
    }
    pull_ends(motions, last, lane, impulse);
}

#ifdef DJ_FEWEST_BYTES
/* As solve_batch(), without the copies that pipelining takes. */
static void solve_link_batch(DjSolver *solver, const Batch *batch, int lane, Pass pass)
{
    for (int i = batch->first; i < batch->first + batch->count; i++) {
        LinkBlock *block = &solver->links.items[i];

        pull_ends(solver->motions, block, lane,
                  solve_links(block, &solver->link_cold_data.items[i], lane,
                              read_link(solver->motions, block, lane), pass, true));
    }
}
#else
DJ_INLINE void solve_link_batch(DjSolver *solver, const Batch *batch, int lane, Pass pass)
{
    if (!batch->has_limits && pass == PASS_DAMPING)
        solve_batch(solver, batch, BATCH_LINKS, lane, PASS_DAMPING, false);
    else if (!batch->has_limits && pass == PASS_FIRST)
        solve_batch(solver, batch, BATCH_LINKS, lane, PASS_FIRST, false);
    else
        solve_batch(solver, batch, BATCH_LINKS, lane, pass, true);
}
#endif

void WIDE(dj_solve_links)(DjSolver *solver, const Batch *batch, Pass pass)
{
    EACH_LANE(lane) {
        if (batch->kind == BATCH_RODS)
            solve_batch(solver, batch, BATCH_RODS, lane, pass, false);
        else
            solve_link_batch(solver, batch, lane, pass);
    }
}

void WIDE(dj_measure_links)(DjSolver *solver, const Batch *batch, Equations *equations,
                            NewtonStep step)
{
    Motion *motions = solver->motions;
    const LinkBlock *block = solver->links.items + batch->first;
    const LinkColdData *cold = solver->link_cold_data.items + batch->first;

    for (int i = 0; i < batch->count; i++, block++, equations++) {
        EACH_LANE(lane) {
            Link link = read_link(motions, block, lane);
            Floats inverse;

            if (step.refining)
                link = moved(link);

            Row row = link_row(block, lane, &link, &inverse);
            Floats compliance = splat(step.compliance);

            if (batch->kind != BATCH_RODS)
                add_spring(&cold[i].law, &cold[i].memory, lane, &row, &compliance);
            write_equation(equations, lane, row, compliance, step);
            write_gradient(equations, lane, 0, scale(link.span, -inverse),
                           load(block->inv_mass[0], lane));
            write_gradient(equations, lane, 1, scale(link.span, inverse),
                           load(block->inv_mass[1], lane));
            if (batch->kind != BATCH_RODS)
                limit_equation(equations, lane, &cold[i].law, load(block->impulse, lane));
        }
    }
}

bool WIDE(dj_links_strained)(DjSolver *solver, const Batch *batch, const Equations *equations)
{
    const LinkBlock *block = solver->links.items + batch->first;
    Mask strained = {0};

    for (int i = 0; i < batch->count; i++, block++, equations++) {
        EACH_LANE(lane) {
            Floats excess = moved(read_link(solver->motions, block, lane)).excess;
            Floats length = load(block->length, lane);
            Floats allowed = length * DIRECT_STRAIN + magnitude(load(equations->applied, lane)) *
                                                          load(equations->compliance, lane);

            strained |= (magnitude(excess) > 2 * length * allowed) & (length > SLACK) &
                        (load(equations->diagonal, lane) < CLAMPED);
        }
    }
    return any(strained);
}
