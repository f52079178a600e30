#include <string.h>

#include "solver/contacts.h"

/* Shapes that begin overlapped part at this speed, in m/s. They wait while the parting lags by the
 * number of substeps below, which limits the force. */
#define EASING_SPEED 0.25
#define EASING_LAG 4

/* A group holds one kind of contact of one colour. The last colour is for those that have none. */
enum { GROUPS_IN_TIER = 2 * (N_COLOURS + 1), N_GROUPS = 2 * GROUPS_IN_TIER };

static int group_of(const DjSolver *solver, const Contact *contact)
{
    return contact->scenery * GROUPS_IN_TIER + 2 * contact->colour +
           !is_disc(solver, contact->other);
}

static ContactBlock *block_of(const DjSolver *solver, int index)
{
    int block = solver->contact_places.items[index] / LANES;

    return is_disc(solver, solver->contacts.items[index].other)
               ? &solver->disc_blocks.items[block]
               : &solver->segment_blocks.items[block].contact;
}

static int lane_of(const DjSolver *solver, int index)
{
    return solver->contact_places.items[index] & (LANES - 1);
}

static void rebase_disc(const DjSolver *solver, ContactBlock *block, int lane)
{
    DjVec span =
        span_between(solver, particle_in(block->slot[1][lane]), particle_in(block->slot[0][lane]));

    set_lane_vector(&block->span, lane, narrow(span));
}

/* Cuts a fixed wall down to the stretch that the point can reach, so that floats are as exact on
 * a wall a kilometre long as on a short one. */
static void trim_wall(const DjSolver *solver, int point, bool endless, DjVec *span, DjVec *edge)
{
    const LeashBlock *leash = &solver->leashes[point / LANES];
    DjVec centre = dj_vec_add(*span, widen(lane_vector(&leash->centre, point % LANES)));
    double range = (leash->radius[point % LANES] + 1) / dj_vec_length(*edge);
    double foot = dj_line_fraction(dj_vec(0, 0), *edge, centre);
    double from = endless || foot - range > 0 ? foot - range : 0;
    double to = endless || foot + range < 1 ? foot + range : 1;

    if (from < to && isfinite(range)) {
        *span = dj_vec_add_scaled(*span, *edge, -from);
        *edge = dj_vec_scale(*edge, to - from);
    }
}

static void rebase_segment(const DjSolver *solver, SegmentBlock *block, int lane)
{
    int point = particle_in(block->contact.slot[0][lane]);
    int first = particle_in(block->contact.slot[1][lane]);
    int second = particle_in(block->end_slot[lane]);
    DjVec span = span_between(solver, first, point);
    DjVec edge = span_between(solver, first, second);

    if (is_fixed(solver, first) && is_fixed(solver, second))
        trim_wall(solver, point, block->overhang[lane] > 0, &span, &edge);
    set_lane_vector(&block->contact.span, lane, narrow(span));
    set_lane_vector(&block->edge, lane, narrow(edge));
}

static void write_contact(DjSolver *solver, int index)
{
    const Contact *contact = &solver->contacts.items[index];
    const Shape *own = shape_at(solver, contact->own);
    const Shape *other = shape_at(solver, contact->other);
    ContactBlock *block = block_of(solver, index);
    int lane = lane_of(solver, index);

    block->slot[0][lane] = slot_of(contact->point);
    block->slot[1][lane] = slot_of(other->ends[0]);
    block->weight[0][lane] = solver->weights[contact->point];
    block->weight[1][lane] = solver->weights[other->ends[0]];
    block->reach[lane] = contact->reach;
    block->friction[lane] = own->root_friction * other->root_friction;
    block->bounce[lane] = dj_maxf(own->bounce, other->bounce);
    block->push[lane] = contact->push;
    block->lift[lane] = 0;
    set_lane_vector(&block->anchor, lane, contact->anchor);
    if (contact->reach < full_reach(solver, contact->own, contact->other))
        ARRAY_PUSH(solver->easing) = index;
    if (own->watched || other->watched)
        ARRAY_PUSH(solver->watched) = index;
    if (is_disc(solver, contact->other)) {
        rebase_disc(solver, block, lane);
        return;
    }

    SegmentBlock *segments = (SegmentBlock *)block;

    segments->end_slot[lane] = slot_of(other->ends[1]);
    segments->end_weight[lane] = solver->weights[other->ends[1]];
    segments->overhang[lane] = other->endless ? INFINITY : 0;
    segments->side[lane] = contact->side;
    segments->fraction[lane] = contact->fraction;
    set_lane_vector(&segments->last, lane, contact->last);
    rebase_segment(solver, segments, lane);
}

void dj_contact_update(const DjSolver *solver, int index, Contact *contact)
{
    if (solver->contact_places.items[index] < 0)
        return;

    const ContactBlock *block = block_of(solver, index);
    int lane = lane_of(solver, index);

    contact->reach = block->reach[lane];
    contact->push = block->push[lane];
    contact->anchor = lane_vector(&block->anchor, lane);
    if (!is_disc(solver, contact->other)) {
        const SegmentBlock *segments = (const SegmentBlock *)block;

        contact->side = segments->side[lane];
        contact->fraction = segments->fraction[lane];
        contact->last = lane_vector(&segments->last, lane);
    }
}

static void empty_block(const DjSolver *solver, BatchKind kind, int index)
{
    SegmentBlock empty = {0};

    for (int lane = 0; lane < LANES; lane++)
        empty.contact.slot[0][lane] = empty.contact.slot[1][lane] = empty.end_slot[lane] =
            empty_slot(solver);
    if (kind == BATCH_DISCS)
        solver->disc_blocks.items[index] = empty.contact;
    else
        solver->segment_blocks.items[index] = empty;
}

/* Turns each group's count of lanes into its first place. */
static void lay_out_batches(DjSolver *solver, int *places)
{
    int n_blocks[2] = {0, 0};

    solver->contact_batches.count = 0;
    for (int group = 0; group < N_GROUPS; group++) {
        int count = (places[group] + LANES - 1) / LANES;

        if (count == 0)
            continue;
        ARRAY_PUSH(solver->contact_batches) =
            (Batch){group % 2 ? BATCH_SEGMENTS : BATCH_DISCS, NULL, n_blocks[group % 2], count,
                    .in_turn = group % GROUPS_IN_TIER / 2 == N_COLOURS};
        places[group] = n_blocks[group % 2] * LANES;
        n_blocks[group % 2] += count;
    }
    ARRAY_RESIZE(solver->disc_blocks, n_blocks[0]);
    ARRAY_RESIZE(solver->segment_blocks, n_blocks[1]);
    ARRAY_EACH(batch, solver->contact_batches)
        empty_block(solver, batch->kind, batch->first + batch->count - 1);
}

void dj_contacts_arrange(DjSolver *solver)
{
    int next_places[N_GROUPS] = {0};
    int next_far_places[N_GROUPS] = {0};
    int count = solver->contacts.count;
    int *places = ARRAY_RESERVE(solver->contact_places, count);

    for (int i = 0; i < count; i++) {
        const Contact *contact = &solver->contacts.items[i];

        places[i] = is_awake_contact(solver, contact) ? group_of(solver, contact) : -1;
        if (places[i] < 0)
            continue;
        next_places[places[i]]++;
        next_far_places[places[i]] += contact->close;
    }
    lay_out_batches(solver, next_places);
    /* Those that are far apart come last, so that whole blocks of them can be passed by. */
    for (int group = 0; group < N_GROUPS; group++)
        next_far_places[group] += next_places[group];
    solver->any_solid = memchr(solver->solid, true, (size_t)count_shapes(solver));
    solver->easing.count = solver->watched.count = 0;
    for (int i = 0; i < count; i++) {
        int group = places[i];

        if (group < 0)
            continue;

        int *next = solver->contacts.items[i].close ? &next_places[group] : &next_far_places[group];

        places[i] = (*next)++;
        write_contact(solver, i);
    }
}

void dj_contacts_ease(DjSolver *solver)
{
    float step = (float)(EASING_SPEED * solver->substep);
    int kept = 0;

    ARRAY_EACH(index, solver->easing) {
        Contact contact = current_contact(solver, *index);
        float full = full_reach(solver, contact.own, contact.other);
        float distance =
            (float)nearest_now(solver, contact.point, contact.other, contact.side).distance;

        if (contact.reach < distance + EASING_LAG * step)
            contact.reach = dj_minf(full, dj_maxf(contact.reach + step, distance));
        block_of(solver, *index)->reach[lane_of(solver, *index)] = contact.reach;
        if (contact.reach < full)
            solver->easing.items[kept++] = *index;
    }
    solver->easing.count = kept;
}

static DjVecF offset_in(const DjSolver *solver, Slot slot)
{
    return solver->motions[particle_in(slot)].offset;
}

static void shift_lane(DjKernelVectors *vectors, int lane, DjVecF shift)
{
    set_lane_vector(vectors, lane, dj_vecf_sub(lane_vector(vectors, lane), shift));
}

void dj_contacts_shift_anchors(DjSolver *solver)
{
    ARRAY_EACH(block, solver->disc_blocks) {
        for (int lane = 0; lane < LANES; lane++)
            shift_lane(&block->anchor, lane,
                       dj_vecf_sub(offset_in(solver, block->slot[0][lane]),
                                   offset_in(solver, block->slot[1][lane])));
    }
    ARRAY_EACH(block, solver->segment_blocks) {
        for (int lane = 0; lane < LANES; lane++) {
            DjVecF beneath =
                dj_vecf_lerp(offset_in(solver, block->contact.slot[1][lane]),
                             offset_in(solver, block->end_slot[lane]), block->fraction[lane]);
            DjVecF shift = dj_vecf_sub(offset_in(solver, block->contact.slot[0][lane]), beneath);

            shift_lane(&block->contact.anchor, lane, shift);
            shift_lane(&block->last, lane, shift);
        }
    }
}

void dj_contacts_rebase(DjSolver *solver)
{
    Slot empty = empty_slot(solver);

    ARRAY_EACH(block, solver->disc_blocks) {
        for (int lane = 0; lane < LANES && block->slot[0][lane] != empty; lane++)
            rebase_disc(solver, block, lane);
    }
    ARRAY_EACH(block, solver->segment_blocks) {
        for (int lane = 0; lane < LANES && block->end_slot[lane] != empty; lane++)
            rebase_segment(solver, block, lane);
    }
}
