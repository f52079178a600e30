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
#define LONGEST_SWING 0.05F

/* A machine refines its solve until its links are within this much of their lengths. */
#define MACHINE_STRAIN 2e-4F

typedef struct {
    Vecs span, move;
    Floats squared, excess;
    Floats along, across; /* s.m and s x m */
} Link;

DJ_INLINE Link read_link(Motion *motions, const LinkBlock *block, int lane)
{
    Motions motion = gather_between(motions, block->slot[0] + lane, block->slot[1] + lane);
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
    return link->along +
           least(link->across * link->across * inverse * 0.5F, link->squared * LONGEST_SWING);
}

/* Draws the ends together. */
DJ_INLINE void pull_ends(Motion *motions, const LinkBlock *block, int lane, Vecs impulse)
{
    shove(motions, block->slot[0] + lane, scale(impulse, load(block->weight[0], lane)));
    shove(motions, block->slot[1] + lane, scale(impulse, -load(block->weight[1], lane)));
}

/* A rigid rod is close to its length, so it needs no square root. Where it is not, dividing by the
 * larger of the two squares corrects too little rather than too much. */
DJ_INLINE Mask solve_rods(LinkBlock *block, int lane, Link link, Vecs *result)
{
    Floats length = load(block->length, lane);
    Floats mass = 1 / at_least(load(block->weight[0], lane) + load(block->weight[1], lane), TINY);
    Floats inverse = 1 / at_least(most(link.squared, length * length), TINY);
    Floats strain = (link.excess * 0.5F + lengthening(&link, inverse)) * inverse;
    Floats pull = strain * mass;

    *result = scale(link.span, pull);
    store(block->impulse, lane, load(block->impulse, lane) + pull * length);
    return magnitude(strain) > VIOLENT_STRAIN;
}

/* Also gives 1 / |s|. */
DJ_INLINE Row link_row(const LinkBlock *block, int lane, const Link *link, Floats *inverse)
{
    Floats distance = root(at_least(link->squared, TINY));

    *inverse = 1 / distance;
    return (Row){
        link->excess / (distance + load(block->length, lane)),
        lengthening(link, *inverse * *inverse) * *inverse,
        load(block->weight[0], lane) + load(block->weight[1], lane),
    };
}

DJ_INLINE Mask solve_links(LinkBlock *block, const LawBlock *law, int lane, Link link, Pass pass,
                           Vecs *result)
{
    Floats length = load(block->length, lane);
    Floats inverse;
    Row row = link_row(block, lane, &link, &inverse);
    Floats spent = load(block->impulse, lane);

    /* The moves are those that led here, so the series runs backwards. */
    if (pass == PASS_BRAKE)
        row.change = 2 * link.along * inverse - row.change;

    Floats impulse = law_impulse(law, lane, row, spent, pass);

    *result = scale(link.span, impulse * inverse);
    store(block->impulse, lane, spent + impulse);
    return (length > 0) & (magnitude(impulse) * row.weight > length * VIOLENT_STRAIN);
}

DJ_INLINE Mask solve_batch(DjSolver *solver, const Batch *batch, BatchKind kind, int lane,
                           Pass pass)
{
    Motion *motions = solver->motions;
    LinkBlock *first = solver->links.items + batch->first;
    LinkBlock *last = first + batch->count - 1;
    const LinkNotes *notes = solver->link_notes.items + batch->first;
    Link link = read_link(motions, first, lane);
    Vecs impulse = {{0}, {0}};
    Mask violent = {0};

    /* Each turn reads one block, solves the one before and moves the one before that. None of the
     * three waits for another, so the processor can overlap them. */
    for (LinkBlock *block = first; block <= last; block++, notes++) {
        Vecs previous = impulse;

        /* Pulling along the old span again and again could swing the ends ever wider. */
        if (pass == PASS_REPEAT)
            link = moved(link);
        violent |= kind == BATCH_RODS ? solve_rods(block, lane, link, &impulse)
                                      : solve_links(block, &notes->law, lane, link, pass, &impulse);
        if (block < last)
            link = read_link(motions, block + 1, lane);
        if (block > first)
            pull_ends(motions, block - 1, lane, previous);
    }
    pull_ends(motions, last, lane, impulse);
    return violent;
}

Upset WIDE(dj_solve_links)(DjSolver *solver, const Batch *batch, Pass pass)
{
    Mask violent = {0};

    EACH_LANE(lane)
        violent |= batch->kind == BATCH_RODS ? solve_batch(solver, batch, BATCH_RODS, lane, pass)
                                             : solve_batch(solver, batch, BATCH_LINKS, lane, pass);
    return any(violent) ? UPSET_VIOLENT : UPSET_NONE;
}

void WIDE(dj_measure_links)(DjSolver *solver, const Batch *batch, Equations *equations, Round round)
{
    Motion *motions = solver->motions;
    const LinkBlock *block = solver->links.items + batch->first;
    const LinkNotes *notes = solver->link_notes.items + batch->first;

    for (int i = 0; i < batch->count; i++, block++, equations++) {
        EACH_LANE(lane) {
            Link link = read_link(motions, block, lane);
            Floats inverse;

            if (round.refining)
                link = moved(link);
            write_equation(equations, lane, link_row(block, lane, &link, &inverse),
                           splat(round.give), round);
            write_gradient(equations, lane, 0, scale(link.span, -inverse),
                           load(block->weight[0], lane));
            write_gradient(equations, lane, 1, scale(link.span, inverse),
                           load(block->weight[1], lane));
            if (batch->kind != BATCH_RODS)
                limit_equation(equations, lane, &notes[i].law, load(block->impulse, lane), round);
        }
    }
}

bool WIDE(dj_links_strained)(DjSolver *solver, const Batch *batch, const Equations *equations,
                             float give)
{
    const LinkBlock *block = solver->links.items + batch->first;
    Mask strained = {0};

    for (int i = 0; i < batch->count; i++, block++, equations++) {
        EACH_LANE(lane) {
            Floats excess = moved(read_link(solver->motions, block, lane)).excess;
            Floats length = load(block->length, lane);
            Floats allowed =
                length * MACHINE_STRAIN + magnitude(load(equations->applied, lane)) * give;

            strained |= (magnitude(excess) > 2 * length * allowed) & (length > SLACK) &
                        (load(equations->diagonal, lane) < PINNED);
        }
    }
    return any(strained);
}
