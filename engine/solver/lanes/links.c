/* Constraints that keep a distance.
 *
 * The impulse acts along the span s as it was at the start of the substep, as in SHAKE, which
 * keeps energy and angular momentum. If the ends' moves differ by m, the length changes by
 *
 *     s.m / |s| + (s x m)^2 / (2 |s|^3)
 *
 * and the error is found from |s|^2 - length^2, whose large part is worked out in doubles once a
 * frame. A float then resolves nanometres on a rod of any length. */
#include "solver/lanes/gather.h"
#include "solver/lanes/law.h"

/* The series above holds for small turns. Its second term is kept within this much of |s|. */
#define LONGEST_SWING 0.05F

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

DJ_INLINE Mask solve_links(Motion *motions, LinkBlock *block, const LawBlock *law, int lane,
                           Pass pass)
{
    Link link = read_link(motions, block, lane);
    Floats length = load(block->length, lane);
    Floats distance = root(at_least(link.squared, TINY));
    Floats inverse = 1 / distance;
    Row row = {
        link.excess / (distance + length),
        lengthening(&link, inverse * inverse) * inverse,
        load(block->weight[0], lane) + load(block->weight[1], lane),
    };
    Floats spent = load(block->impulse, lane);
    Floats impulse = law_impulse(law, lane, row, spent, pass);

    pull_ends(motions, block, lane, &link, impulse * inverse);
    store(block->impulse, lane, spent + impulse);
    return load_mask(law->firm, lane) & (length > 0) &
           (magnitude(impulse) * row.weight > length * VIOLENT_STRAIN);
}

bool WIDE(dj_solve_links)(DjSolver *solver, const Batch *batch, Pass pass)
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
                violent |= solve_links(motions, &blocks[i], &notes[i].law, lane, pass);
        }
    }
    return any(violent);
}
