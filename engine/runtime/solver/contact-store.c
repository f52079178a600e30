/* Each contact is in the lists of its two shapes, and in a lane of its group.
 *
 * Graph colouring: contacts of one group share no free node. A new contact takes the lowest colour
 * that its own nodes have free, so the order of solving at a node depends on nothing far away. */
#include <string.h>

#include "solver/bounding-circles.h"
#include "solver/collision.h"
#include "solver/impacts.h"
#include "solver/islands.h"
#include "solver/surfaces.h"

enum { USUAL_MANIFOLDS = 8 };

static void copy_lane(void *to, int to_lane, const void *from, int from_lane, ContactKind kind)
{
    for (size_t i = 0; i < (size_t)block_size(kind); i += LANES * sizeof(float))
        memcpy((char *)to + i + to_lane * sizeof(float),
               (const char *)from + i + from_lane * sizeof(float), sizeof(float));
}

static void empty_addresses(const DjSolver *solver, ContactBlock *block, int lane, ContactKind kind)
{
    for (int i = 0; i < 2; i++) {
        block->address[i][lane] =
            kind == CONTACT_MANIFOLDS ? empty_address(solver) : spare_address(solver, i);
        if (kind == CONTACT_MANIFOLDS)
            ((ManifoldBlock *)block)->turning.address[i][lane] = unturned_address(solver);
    }
    if (kind == CONTACT_SEGMENTS)
        ((SegmentBlock *)block)->end_address[lane] = spare_address(solver, 2);
}

static void empty_lane(const DjSolver *solver, ContactBlock *block, int lane, ContactKind kind)
{
    for (size_t i = 0; i < (size_t)block_size(kind); i += LANES * sizeof(float))
        memset((char *)block + i + lane * sizeof(float), 0, sizeof(float));
    empty_addresses(solver, block, lane, kind);
}

static void note_group(DjSolver *solver, int group)
{
    uint64_t bit = UINT64_C(1) << group % N_CONTACT_COLOURS;

    if (group < SCALAR_GROUP)
        solver->colours_in_use[group / N_CONTACT_COLOURS] =
            (solver->colours_in_use[group / N_CONTACT_COLOURS] & ~bit) |
            (solver->groups[group].count > 0 ? bit : 0);
}

/* Gives the contact an empty lane at the end of the group. */
static void join_group(DjSolver *solver, Contact *contact, int index)
{
    ContactGroup *group = &solver->groups[index];

    contact->group = (int16_t)index;
    contact->place = group->count++;
    if (lane_of(contact) == 0) {
        int size = group->bytes.count + block_size(contact->kind);

        DJ_ARRAY_RESIZE(group->bytes, size);
        memset(block_of(solver, contact), 0, (size_t)block_size(contact->kind));
        for (int lane = 0; lane < LANES; lane++)
            empty_addresses(solver, block_of(solver, contact), lane, contact->kind);
    }
    note_group(solver, index);
}

/* The group's last contact fills the gap. */
static void leave_group(DjSolver *solver, Contact contact)
{
    ContactGroup *group = &solver->groups[contact.group];
    int last = --group->count;
    ContactBlock *block = block_in_group(group, contact.kind, last);

    if (last != contact.place) {
        solver->contacts.items[block->contact[last % LANES]].place = contact.place;
        copy_lane(block_of(solver, &contact), lane_of(&contact), block, last % LANES, contact.kind);
    }
    if (last % LANES == 0)
        group->bytes.count -= block_size(contact.kind);
    else
        empty_lane(solver, block, last % LANES, contact.kind);
    note_group(solver, contact.group);
}

static void swap_places(DjSolver *solver, ContactGroup *group, ContactKind kind, int first,
                        int second)
{
    ContactBlock *blocks[] = {block_in_group(group, kind, first),
                              block_in_group(group, kind, second)};
    char *a = (char *)blocks[0] + first % LANES * sizeof(float);
    char *b = (char *)blocks[1] + second % LANES * sizeof(float);

    solver->contacts.items[blocks[0]->contact[first % LANES]].place = second;
    solver->contacts.items[blocks[1]->contact[second % LANES]].place = first;
    for (size_t i = 0; i < (size_t)block_size(kind); i += LANES * sizeof(float)) {
        char word[sizeof(float)];

        memcpy(word, a + i, sizeof word);
        memcpy(a + i, b + i, sizeof word);
        memcpy(b + i, word, sizeof word);
    }
}

static bool is_close(const DjSolver *solver, int place)
{
    return solver->close_lanes.items[place / LANES] >> place % LANES & 1;
}

void dj_contacts_partition(DjSolver *solver, ContactGroup *group, ContactKind kind)
{
    for (int first = 0, last = group->count - 1; first / LANES < last / LANES;) {
        if (is_close(solver, first))
            first++;
        else if (!is_close(solver, last))
            last--;
        else
            swap_places(solver, group, kind, first++, last--);
    }
}

static void change_group(DjSolver *solver, Contact *contact, int group)
{
    Contact before = *contact;

    if (group == contact->group)
        return;
    join_group(solver, contact, group);
    copy_lane(block_of(solver, contact), lane_of(contact), block_of(solver, &before),
              lane_of(&before), contact->kind);
    leave_group(solver, before);
}

/* The first group of the colouring that has a free colour for it, plus that colour; or
 * SCALAR_GROUP. */
static int lowest_free_group(const DjSolver *solver, const Contact *contact, int colouring)
{
    uint64_t used = 0;

    for (int i = 0; i < 4; i++)
        used |=
            solver->contact_colours[contact_node(solver, contact, i) * N_COLOURINGS + colouring];
    return used == UINT64_MAX ? SCALAR_GROUP
                              : colouring * N_CONTACT_COLOURS + __builtin_ctzll(~used);
}

static void mark_colour(DjSolver *solver, const Contact *contact, bool used)
{
    uint64_t bit = UINT64_C(1) << contact->waking_group % N_CONTACT_COLOURS;

    for (int i = 0; !is_scalar(contact) && i < 4; i++) {
        int node = contact_node(solver, contact, i);
        uint64_t *mask =
            &solver
                 ->contact_colours[node * N_COLOURINGS + contact->waking_group / N_CONTACT_COLOURS];

        *mask = (*mask & ~bit) | (used && !is_fixed(solver, node) ? bit : 0);
    }
}

static int count_manifolds(const DjSolver *solver, int node)
{
    const uint64_t *masks = &solver->contact_colours[node * N_COLOURINGS + CONTACT_MANIFOLDS];

    return __builtin_popcountll(masks[0]) + __builtin_popcountll(masks[N_CONTACT_KINDS]);
}

/* Each node counts by its share of the inverse mass, once and once more for each USUAL_MANIFOLDS.
 */
static void write_crowding(const DjSolver *solver, const Contact *contact)
{
    float weighted = 0;
    float sum = 0;

    for (int side = 0; side < 2; side++) {
        int node = contact_node(solver, contact, 2 * side);
        int times = 1 + count_manifolds(solver, node) / USUAL_MANIFOLDS;

        sum += solver->nodes[node].inv_mass;
        weighted += solver->nodes[node].inv_mass * (float)times;
    }
    ((ManifoldBlock *)block_of(solver, contact))->crowding[lane_of(contact)] = weighted / sum;
}

/* Call once a manifold has been added or removed. */
static void update_crowding(const DjSolver *solver, const Contact *changed, bool added)
{
    if (!has_springs(changed))
        return;
    if (added)
        write_crowding(solver, changed);
    for (int side = 0; side < 2; side++) {
        int node = contact_node(solver, changed, 2 * side);

        if ((count_manifolds(solver, node) + !added) % USUAL_MANIFOLDS != 0 ||
            is_fixed(solver, node))
            continue;
        EACH_LISTED(shape, solver->shapes_at, node) {
            EACH_CONTACT_OF(link, solver, *shape) {
                if (has_springs(&solver->contacts.items[link / 2]))
                    write_crowding(solver, &solver->contacts.items[link / 2]);
            }
        }
    }
}

bool dj_contact_could_be_lower(const DjSolver *solver, const Contact *contact)
{
    return !is_scalar(contact) && !is_sleeping(contact) &&
           lowest_free_group(solver, contact, contact->group / N_CONTACT_COLOURS) < contact->group;
}

void dj_contact_recolour(DjSolver *solver, int index)
{
    Contact *contact = &solver->contacts.items[index];

    mark_colour(solver, contact, false);
    contact->waking_group =
        (int16_t)lowest_free_group(solver, contact, contact->group / N_CONTACT_COLOURS);
    mark_colour(solver, contact, true);
    change_group(solver, contact, contact->waking_group);
}

void dj_contact_set_asleep(DjSolver *solver, int index, bool asleep)
{
    Contact *contact = &solver->contacts.items[index];

    change_group(solver, contact,
                 asleep ? FIRST_SLEEPING_GROUP + contact->kind : contact->waking_group);
}

/* A manifold's lane has one node on each side, so a capsule that bends is scalar. */
static void choose_group(DjSolver *solver, Contact *contact)
{
    const Shape *a = shape_at(solver, contact->shapes[0]);
    const Shape *b = shape_at(solver, contact->shapes[1]);
    bool has_static = is_static(solver, a) || is_static(solver, b);
    bool bends = (a->nodes[0] != a->nodes[1] && !is_static(solver, a)) ||
                 (b->nodes[0] != b->nodes[1] && !is_static(solver, b));

    contact->kind = a->kind != SHAPE_DISC || b->kind > SHAPE_SEGMENT ? CONTACT_MANIFOLDS
                    : b->kind == SHAPE_DISC                          ? CONTACT_DISCS
                                                                     : CONTACT_SEGMENTS;
    contact->waking_group = SCALAR_GROUP;
    /* A node that has used all its colours, such as a full drum, borrows those for fixed shapes. */
    for (int colouring = has_static * N_CONTACT_KINDS + contact->kind;
         colouring < N_COLOURINGS && is_scalar(contact) &&
         !(contact->kind == CONTACT_MANIFOLDS && bends);
         colouring += N_CONTACT_KINDS)
        contact->waking_group = (int16_t)lowest_free_group(solver, contact, colouring);
    if (is_scalar(contact))
        contact->kind = CONTACT_MANIFOLDS;
    mark_colour(solver, contact, true);
    join_group(solver, contact, contact->waking_group);
}

void dj_contact_trim_wall(DjSolver *solver, const Contact *contact)
{
    const Shape *wall = shape_at(solver, contact->shapes[1]);
    SegmentBlock *block = (SegmentBlock *)block_of(solver, contact);
    DjVec span = span_between(solver, wall->nodes[0], contact->shapes[0]);
    DjVec edge = span_between(solver, wall->nodes[0], wall->nodes[1]);
    Envelope path = node_envelope(solver, contact->shapes[0]);
    double range =
        (path.radius + dj_vec_length(path.drift) * horizon(solver) + 1) / dj_vec_length(edge);
    double foot = dj_line_fraction(solver->positions[wall->nodes[0]],
                                   solver->positions[wall->nodes[1]], path.centre);
    double from = wall->endless || foot - range > 0 ? foot - range : 0;
    double to = wall->endless || foot + range < 1 ? foot + range : 1;

    if (from < to && is_static(solver, wall)) {
        span = dj_vec_add_scaled(span, edge, -from);
        edge = dj_vec_scale(edge, to - from);
    }
    set_lane_vector(&block->contact.span, lane_of(contact), narrow(span));
    set_lane_vector(&block->edge, lane_of(contact), narrow(edge));
}

/* Returns the distance between the cores. */
static float write_point_contact(DjSolver *solver, const Contact *contact)
{
    const Shape *other = shape_at(solver, contact->shapes[1]);
    ContactBlock *block = block_of(solver, contact);
    SegmentBlock *segments = (SegmentBlock *)block;
    int lane = lane_of(contact);
    int nodes[] = {contact->shapes[0], other->nodes[0]};
    DjVecF shift = dj_vecf_sub(solver->motions[nodes[0]].offset, solver->motions[nodes[1]].offset);
    DjVec at = dj_vec_sub(position_now(solver, nodes[0]), position_now(solver, nodes[1]));

    for (int i = 0; i < 2; i++) {
        block->address[i][lane] = address_of(nodes[i]);
        block->inv_mass[i][lane] = solver->nodes[nodes[i]].inv_mass;
    }
    if (contact->kind == CONTACT_DISCS) {
        set_lane_vector(&block->span, lane, narrow(span_between(solver, nodes[1], nodes[0])));
        set_lane_vector(&block->anchor, lane, shift);
        return (float)dj_vec_length(at);
    }

    DjVec edge = dj_vec_sub(position_now(solver, other->nodes[1]), position_now(solver, nodes[1]));
    float side = other->endless || dj_vec_cross(edge, at) >= 0 ? 1 : -1;
    Nearest nearest = dj_nearest(at, edge, side, other->endless);
    DjVecF stretch =
        dj_vecf_sub(solver->motions[other->nodes[1]].offset, solver->motions[nodes[1]].offset);

    shift = dj_vecf_sub(shift, dj_vecf_scale(stretch, (float)nearest.fraction));
    segments->end_address[lane] = address_of(other->nodes[1]);
    segments->end_inv_mass[lane] = solver->nodes[other->nodes[1]].inv_mass;
    segments->overhang[lane] = other->endless ? INFINITY : 0;
    segments->side[lane] = side;
    segments->fraction[lane] = (float)nearest.fraction;
    set_lane_vector(&block->anchor, lane, shift);
    set_lane_vector(&segments->last, lane, shift);
    dj_contact_trim_wall(solver, contact);
    return (float)nearest.distance;
}

static int new_contact(DjSolver *solver, ShapePair pair)
{
    int index = solver->run.unused_contact;

    if (index < 0) {
        index = solver->contacts.count;
        DJ_ARRAY_PUSH(solver->contacts) = (Contact){0};
        DJ_ARRAY_RESERVE(solver->contact_marks, index + 1);
    } else {
        solver->run.unused_contact = solver->contacts.items[index].next[0];
    }
    solver->run.n_contacts++;
    solver->contacts.items[index] =
        (Contact){{pair.shapes[0], pair.shapes[1]}, pair.item, .previous = {-1, -1}};
    for (int side = 0; side < 2; side++) {
        int next = solver->contacts.items[index].next[side] =
            solver->first_links[pair.shapes[side]];

        solver->first_links[pair.shapes[side]] = 2 * index + side;
        if (next >= 0)
            solver->contacts.items[next / 2].previous[next % 2] = 2 * index + side;
    }
    return index;
}

static void wake_nodes(DjSolver *solver, const int *shapes)
{
    for (int i = 0; i < 4; i++) {
        if (is_asleep(solver, shape_at(solver, shapes[i / 2])->nodes[i % 2]))
            dj_islands_wake(solver, shape_at(solver, shapes[i / 2])->nodes[i % 2]);
    }
}

void dj_contact_excuse(DjSolver *solver, int index, float distance)
{
    Contact *contact = &solver->contacts.items[index];

    block_of(solver, contact)->rest_distance[lane_of(contact)] = distance;
    if (!contact->is_easing)
        DJ_ARRAY_PUSH(solver->easing) = index;
    contact->is_easing = true;
    dj_impacts_set_alarm(solver, contact);
}

/* The bounding circles ensure that a pair is listed before it touches. So a new contact that
 * overlaps started that way, or has just been enabled. */
int dj_contact_add(DjSolver *solver, ShapePair pair)
{
    wake_nodes(solver, pair.shapes);

    int index = new_contact(solver, pair);
    Contact *contact = &solver->contacts.items[index];
    const Shape *own = shape_at(solver, pair.item);
    const Shape *other = shape_at(solver, pair.shapes[1]);

    choose_group(solver, contact);

    ContactBlock *block = block_of(solver, contact);
    int lane = lane_of(contact);
    float distance = pair.distance;

    block->contact[lane] = index;
    block->friction[lane] = own->root_friction * other->root_friction;
    block->rest_distance[lane] = full_distance(solver, contact);
    dj_impacts_set_alarm(solver, contact);
    update_crowding(solver, contact, true);
    if (contact->kind != CONTACT_MANIFOLDS) {
        distance = write_point_contact(solver, contact);
    } else {
        ((ManifoldBlock *)block)->leeway[lane] = -1;
        if (distance < block->rest_distance[lane])
            distance = (float)dj_contact_collide(solver, index, false).distance;
    }
    if (distance < block->rest_distance[lane] - LEAST_EXCUSED)
        dj_contact_excuse(solver, index, distance);
    if (is_running(solver, contact))
        DJ_ARRAY_PUSH(solver->running) = index;
    contact->is_watched = own->watched || other->watched;
    if (contact->is_watched) {
        DJ_ARRAY_PUSH(solver->watched) = index;
        while (solver->mean_impulses.count <= index)
            DJ_ARRAY_PUSH(solver->mean_impulses) = 0;
        solver->mean_impulses.items[index] = 0;
    }
    return index;
}

void dj_contact_remove(DjSolver *solver, int index)
{
    Contact *contacts = solver->contacts.items;
    Contact *contact = &contacts[index];

    if (is_sleeping(contact))
        wake_nodes(solver, contact->shapes);
    for (int side = 0; side < 2; side++) {
        int next = contact->next[side];
        int previous = contact->previous[side];

        *(previous < 0 ? &solver->first_links[contact->shapes[side]]
                       : &contacts[previous / 2].next[previous % 2]) = next;
        if (next >= 0)
            contacts[next / 2].previous[next % 2] = previous;
    }
    mark_colour(solver, contact, false);
    leave_group(solver, *contact);
    update_crowding(solver, contact, false);
    solver->lists_stale |= contact->is_easing || contact->is_watched || is_running(solver, contact);
    *contact = (Contact){{-1, -1}, .next = {solver->run.unused_contact}};
    solver->run.unused_contact = index;
    solver->run.n_contacts--;
}

void dj_contact_reweigh(DjSolver *solver, const Contact *contact, int node)
{
    ContactBlock *block = block_of(solver, contact);
    ManifoldBlock *manifolds = (ManifoldBlock *)block;
    SegmentBlock *segments = (SegmentBlock *)block;
    float inv_mass = solver->nodes[node].inv_mass;
    int lane = lane_of(contact);

    for (int side = 0; side < 2; side++) {
        if (block->address[side][lane] != address_of(node))
            continue;
        if (contact->kind == CONTACT_MANIFOLDS) {
            manifolds->spring_spin_changes[side][lane] *= inv_mass / block->inv_mass[side][lane];
            manifolds->turning.inv_inertia[side][lane] = inv_inertia_of(solver, node);
        }
        block->inv_mass[side][lane] = inv_mass;
    }
    if (contact->kind == CONTACT_SEGMENTS && segments->end_address[lane] == address_of(node))
        segments->end_inv_mass[lane] = inv_mass;
    if (has_springs(contact))
        write_crowding(solver, contact);
}

void dj_contacts_list(DjSolver *solver)
{
    solver->easing.count = solver->watched.count = solver->running.count = 0;
    for (int i = 0; i < solver->contacts.count; i++) {
        if (solver->contacts.items[i].is_easing)
            DJ_ARRAY_PUSH(solver->easing) = i;
        if (solver->contacts.items[i].is_watched)
            DJ_ARRAY_PUSH(solver->watched) = i;
        if (solver->contacts.items[i].shapes[0] >= 0 &&
            is_running(solver, &solver->contacts.items[i]))
            DJ_ARRAY_PUSH(solver->running) = i;
    }
    solver->lists_stale = false;
}

void dj_contacts_restore(DjSolver *solver)
{
    memset(solver->contact_colours, 0, (size_t)solver->n_nodes * N_COLOURINGS * sizeof(uint64_t));
    DJ_ARRAY_RESERVE(solver->contact_marks, solver->contacts.count);
    DJ_ARRAY_EACH(contact, solver->contacts) {
        if (contact->shapes[0] >= 0)
            mark_colour(solver, contact, true);
    }
    for (int group = 0; group < SCALAR_GROUP; group++)
        note_group(solver, group);
    dj_contacts_list(solver);
}
