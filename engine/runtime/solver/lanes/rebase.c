/* Contacts between frames: the nodes' offsets move into the blocks, and the lanes that may soon
 * touch are marked. */
#include "solver/contacts.h"
#include "solver/lanes/gather.h"

/* A pair is close if its gap is under CLOSE_ALARMS alarms plus CLOSE_MOVES of its moves. */
#define CLOSE_ALARMS 4.0F
#define CLOSE_MOVES 16.0F

DJ_INLINE Vecs shift_vecs(DjKernelVectors *vectors, int lane, Vecs shift, float sign)
{
    Vecs shifted = add(load_vecs(vectors, lane), scale(shift, splat(sign)));

    store_vecs(vectors, lane, shifted);
    return shifted;
}

void WIDE(dj_rebase_contacts)(DjSolver *solver, ContactGroup *group, ContactKind kind)
{
    Motion *motions = solver->motions;
    uint8_t *close = DJ_ARRAY_RESERVE(solver->close_lanes, whole_blocks(group->count));

    for (int place = 0; place < group->count; place += WIDTH) {
        ContactBlock *block = block_in_group(group, kind, place);
        SegmentBlock *segments = (SegmentBlock *)block;
        ManifoldBlock *manifolds = (ManifoldBlock *)block;
        int lane = place % LANES;
        Motions between =
            gather_between(motions, block->address[1] + lane, block->address[0] + lane);
        Vecs shift = between.offset;
        Vecs apart = shift_vecs(&block->span, lane, shift, 1);

        if (kind == CONTACT_SEGMENTS) {
            Floats fraction = load(segments->fraction, lane);
            Motions stretch =
                gather_between(motions, block->address[1] + lane, segments->end_address + lane);

            shift = sub(shift, scale(stretch.offset, fraction));
            between.move = sub(between.move, scale(stretch.move, fraction));
            apart =
                sub(apart, scale(shift_vecs(&segments->edge, lane, stretch.offset, 1), fraction));
            shift_vecs(&segments->last, lane, shift, -1);
        }
        shift_vecs(&block->anchor, lane, shift, -1);
        for (int i = 0; kind == CONTACT_MANIFOLDS && i < 2; i++)
            store(manifolds->anchor_angles[i], lane,
                  load(manifolds->anchor_angles[i], lane) -
                      gather(motions, manifolds->turning.address[i] + lane).move.y);

        Floats overlap = kind == CONTACT_MANIFOLDS
                             ? load(manifolds->overlap, lane)
                             : load(block->rest_distance, lane) - root(squared_length(apart));
        Floats reach = CLOSE_ALARMS * solver->alarm +
                       CLOSE_MOVES * (magnitude(between.move.x) + magnitude(between.move.y));

        close[place / LANES] =
            (uint8_t)((lane ? close[place / LANES] : 0) | bits_of(overlap > -reach) << lane);
    }
}
