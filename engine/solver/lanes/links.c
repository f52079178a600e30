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
    Motions first, second;
    Vecs span;
    Floats squared, excess;
    Floats along, across; /* s.m and s x m */
} Link;

DJ_INLINE Link read_link(Motion *motions, const LinkBlock *block, int lane)
{
    Motions first = gather(motions, block->slot[0] + lane);
    Motions second = gather(motions, block->slot[1] + lane);
    Vecs base = load_vecs(&block->span, lane);
    Vecs shift = sub(second.offset, first.offset);
    Vecs move = sub(second.move, first.move);
    Vecs span = add(base, shift);
    Floats excess = load(block->excess, lane) + dot(shift, add(base, span));

    return (Link){first, second, span, dot(span, span), excess, dot(span, move), cross(span, move)};
}

/* The change of length times |s|, given 1 / |s|^2. */
DJ_INLINE Floats lengthening(const Link *link, Floats inverse)
{
    return link->along +
           least(link->across * link->across * inverse * 0.5F, link->squared * LONGEST_SWING);
}

/* Draws the ends together with an impulse of `pull` times the span. */
DJ_INLINE void pull_ends(Motion *motions, const LinkBlock *block, int lane, const Link *link,
                         Floats pull)
{
    nudge(motions, block->slot[0] + lane, link->first,
          scale(link->span, pull * load(block->weight[0], lane)));
    nudge(motions, block->slot[1] + lane, link->second,
          scale(link->span, -pull * load(block->weight[1], lane)));
}

/* A rigid rod is close to its length, so it needs no square root. Where it is not, dividing by the
 * larger of the two squares corrects too little rather than too much. */
DJ_INLINE Mask solve_rods(Motion *motions, LinkBlock *block, int lane)
{
    Link link = read_link(motions, block, lane);
    Floats length = load(block->length, lane);
    Floats mass = 1 / at_least(load(block->weight[0], lane) + load(block->weight[1], lane), TINY);
    Floats inverse = 1 / at_least(most(link.squared, length * length), TINY);
    Floats strain = (link.excess * 0.5F + lengthening(&link, inverse)) * inverse;
    Floats pull = strain * mass;

    pull_ends(motions, block, lane, &link, pull);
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

DJ_INLINE Mask solve_links(Motion *motions, LinkBlock *block, const LawBlock *law, int lane)
{
    Link link = read_link(motions, block, lane);
    Floats length = load(block->length, lane);
    Floats inverse;
    Row row = link_row(block, lane, &link, &inverse);
    Floats spent = load(block->impulse, lane);
    Floats impulse = law_impulse(law, lane, row, spent);

    pull_ends(motions, block, lane, &link, impulse * inverse);
    store(block->impulse, lane, spent + impulse);
    return (length > 0) & (magnitude(impulse) * row.weight > length * VIOLENT_STRAIN);
}

Upset WIDE(dj_solve_links)(DjSolver *solver, const Batch *batch)
{
    Motion *motions = solver->motions;
    LinkBlock *blocks = solver->links.items + batch->first;
    const LinkNotes *notes = solver->link_notes.items + batch->first;
    int count = batch->count;
    Mask violent = {0};

    if (batch->kind == BATCH_RODS) {
        for (int i = 0; i < count; i++) {
            EACH_LANE(lane)
                violent |= solve_rods(motions, &blocks[i], lane);
        }
    } else {
        for (int i = 0; i < count; i++) {
            EACH_LANE(lane)
                violent |= solve_links(motions, &blocks[i], &notes[i].law, lane);
        }
    }
    return any(violent) ? UPSET_VIOLENT : UPSET_NONE;
}

/* The link as it will be after the moves. */
DJ_INLINE Link moved(Link link)
{
    Vecs move = sub(link.second.move, link.first.move);

    link.span = add(link.span, move);
    link.excess += link.along + dot(link.span, move);
    link.squared = dot(link.span, link.span);
    link.along = link.across = splat(0);
    return link;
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
