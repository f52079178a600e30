/* Contacts between a point and a disc or a segment.
 *
 * Each predicts where the present moves would leave the pair, and separates it along the normal
 * there. Coulomb friction then undoes the slip from the friction anchor, up to the coefficient
 * times the normal correction. Impacts, and pairs that are fast enough to tunnel, are only flagged.
 *
 * A chunk of blocks goes through several short loops. A processor overlaps the iterations of a
 * short loop far better than those of a long one, and lanes that are all apart need only the first
 * loop. */
#include "solver/impacts.h"
#include "solver/lanes/point-contacts.h"

/* The effective inverse mass along the normal. */
DJ_INLINE Floats contact_inv_mass(const PointContact *contact, ContactKind kind, Mask *immovable)
{
    Floats point = load(contact->block->inv_mass[0], contact->lane);
    Floats first = load(contact->block->inv_mass[1], contact->lane);

    if (kind == CONTACT_DISCS)
        return point + first;

    Floats second = load(segments_of(contact)->end_inv_mass, contact->lane);
    Floats rest = 1 - contact->fraction;
    Floats inv_mass = point + first * rest * rest + second * contact->fraction * contact->fraction;

    /* If the point is fixed and touches the segment at a fixed end, no impulse can separate
     * them. */
    *immovable = inv_mass <= (first + second) * 1e-4F;
    return inv_mass;
}

DJ_INLINE void respond(DjSolver *solver, PointContact *contact, ContactKind kind)
{
    ContactBlock *block = contact->block;
    int lane = contact->lane;
    Vecs apart = kind == CONTACT_DISCS ? contact->apart : flush_vecs(contact->apart);
    Vecs away = kind == CONTACT_DISCS ? apart : flush_vecs(contact->away);
    Floats squared = squared_length(away);
    Floats inverse = 1 / root(at_least(squared, TINY));
    Vecs normal = scale(away, inverse);
    Mask immovable = {0};
    Floats inv_mass = at_least(contact_inv_mass(contact, kind, &immovable), TINY);
    Floats mass = 1 / inv_mass;
    Floats overlap = load(block->rest_distance, lane) -
                     (kind == CONTACT_DISCS ? squared : dot(away, apart)) * inverse;
    Floats last_impulse = load(block->normal_impulse, lane);
    Floats borne = least(last_impulse * inv_mass, splat((LOAD_ROOM - 1) * solver->alarm));
    Floats approach = -dot(normal, contact->move);
    Mask arrives = (overlap > 0) & (approach > load(block->impact_move, lane)) &
                   ((last_impulse == 0) |
                    (approach > at_least(2 * last_impulse * inv_mass, LOAD_ROOM * solver->alarm)));
    Mask flagged = contact->fast | arrives | (overlap - borne > load(block->alarm, lane));

    flagged &= contact->near & ~immovable;
    if (any(flagged))
        dj_impacts_flag_lanes(solver, block->contact + lane, bits_of(flagged));
    overlap = only(contact->near & ~(flagged | immovable), at_least(overlap, 0));

    Vecs tangent = left(normal);
    Floats friction_limit = load(block->friction, lane) * overlap;
    Floats slip = dot(tangent, sub(contact->shift, load_vecs(&block->anchor, lane)));
    Floats undone = clamp(slip, -friction_limit, friction_limit);
    Vecs held = scale(tangent, undone);

    Floats owed = only(contact->near, clamp(slip - undone, splat(-SLIP_NOISE), splat(SLIP_NOISE)));

    store_vecs(&block->anchor, lane, sub(contact->shift, scale(tangent, undone + owed)));
    store(block->normal_impulse, lane, overlap * mass);
    store(block->friction_impulse, lane, undone * mass);
    contact->impulse = scale(sub(scale(normal, overlap), held), mass);
}

DJ_INLINE void push_apart(Motion *motions, const PointContact *contact, ContactKind kind)
{
    const ContactBlock *block = contact->block;
    int lane = contact->lane;
    Floats first = -load(block->inv_mass[1], lane);

    add_to_moves(motions, block->address[0] + lane,
                 scale(contact->impulse, load(block->inv_mass[0], lane)));
    if (kind == CONTACT_SEGMENTS) {
        const SegmentBlock *segments = segments_of(contact);
        Floats second = -load(segments->end_inv_mass, lane);

        if (!any(first + second < 0))
            return;
        first *= 1 - contact->fraction;
        add_to_moves(motions, segments->end_address + lane,
                     scale(contact->impulse, second * contact->fraction));
    }
    add_to_moves(motions, block->address[1] + lane, scale(contact->impulse, first));
}

/* For lanes that are all apart: stores what respond() would have, at less cost. */
DJ_INLINE void skip_contacts(const PointContact *contact)
{
    store_vecs(&contact->block->anchor, contact->lane, contact->shift);
    store(contact->block->normal_impulse, contact->lane, splat(0));
    store(contact->block->friction_impulse, contact->lane, splat(0));
}

DJ_INLINE void solve_group(DjSolver *solver, ContactGroup *group, ContactKind kind)
{
    Motion *motions = solver->motions;

    for (int first = 0; first < group->count; first += CHUNK * LANES) {
        PointContact contacts[CHUNK * LANES / WIDTH];
        PointContact *last = contacts;
        int end = DJ_MIN(first + CHUNK * LANES, group->count);

        for (int place = first; place < end; place += WIDTH) {
            ContactBlock *block = block_in_group(group, kind, place);

            prefetch_ahead(block, block_size(kind));
            if (kind == CONTACT_DISCS)
                collide_discs(motions, block, place % LANES, last);
            else
                collide_segments(motions, (SegmentBlock *)block, place % LANES, last);
            if (any(last->near))
                last++;
            else
                skip_contacts(last);
        }
        for (PointContact *contact = contacts; contact < last; contact++)
            respond(solver, contact, kind);
        for (const PointContact *contact = contacts; contact < last; contact++)
            push_apart(motions, contact, kind);
    }
}

void WIDE(dj_solve_discs)(DjSolver *solver, ContactGroup *group)
{
    solve_group(solver, group, CONTACT_DISCS);
}

void WIDE(dj_solve_segments)(DjSolver *solver, ContactGroup *group)
{
    solve_group(solver, group, CONTACT_SEGMENTS);
}
