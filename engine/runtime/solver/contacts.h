/* Contacts: finding them, keeping them in blocks, and reporting them. */
#pragma once

#include "solver/shapes.h"

/* The links of a shape's contacts. See Contact. The loop's body may not remove any. */
#define EACH_CONTACT_OF(link, solver, shape) \
    for (int(link) = (solver)->first_links[shape]; (link) >= 0; \
         (link) = (solver)->contacts.items[(link) / 2].next[(link) % 2])

/* contact-search.c */

/* Gives each node in `renewing` a new bounding circle with `room` to spare, lists the pairs that
 * its shapes can touch within the circles (speculative contacts), and wakes their nodes. Pairs that
 * were already listed keep their state. Within a substep, new ones are flagged. */
void dj_contacts_renew(DjSolver *solver, float room);
/* By their shapes, which is an order that nothing elsewhere can change. */
void dj_pairs_sort(DjSolver *solver, ShapePairs *pairs);

/* crossings.c */

bool dj_colliders_cross(const DjSolver *solver, int first, int second);
/* Adds or changes one of their contacts. Those with the mark `fresh` have only just been found. */
void dj_colliders_uncross(DjSolver *solver, int first, int second, uint32_t fresh);

/* contact-store.c */

/* `pair.item` is the contact's `own`, and `pair.distance` that between the cores now, or less. */
int dj_contact_add(DjSolver *solver, ShapePair pair);
void dj_contact_remove(DjSolver *solver, int index);
bool dj_contact_could_be_lower(const DjSolver *solver, const Contact *contact);
/* Gives it the lowest colour that is free. */
void dj_contact_recolour(DjSolver *solver, int index);
void dj_contact_set_asleep(DjSolver *solver, int index, bool asleep);
/* Clips a fixed wall to the part that the point can reach, so that floats are as precise on a wall
 * a kilometre long as on a short one. */
void dj_contact_trim_wall(DjSolver *solver, const Contact *contact);
/* Lets it overlap by as much as it does now, and eases it apart. */
void dj_contact_excuse(DjSolver *solver, int index, float distance);
/* Call when the mass of one of its nodes has changed. */
void dj_contact_reweigh(DjSolver *solver, const Contact *contact, int node);
/* Moves the contacts in `close_lanes` to the front of their group. That changes no result, and a
 * pass does little for a block whose lanes are all apart. */
void dj_contacts_partition(DjSolver *solver, ContactGroup *group, ContactKind kind);
/* Brings `easing`, `watched` and `running` up to date. */
void dj_contacts_list(DjSolver *solver);
/* Derives all that a snapshot leaves out. */
void dj_contacts_restore(DjSolver *solver);

/* touches.c */

/* Adds to a watched contact's impulse in this frame. */
void dj_touches_add(DjSolver *solver, int index, float impulse);
/* After a substep: adds up the normal impulses on watched shapes. */
void dj_touches_gather(DjSolver *solver);
void dj_touches_finish(DjSolver *solver);
/* Forgets what has been added up. */
void dj_touches_clear(DjSolver *solver);

static inline int block_size(ContactKind kind)
{
    return kind == CONTACT_DISCS      ? (int)sizeof(ContactBlock)
           : kind == CONTACT_SEGMENTS ? (int)sizeof(SegmentBlock)
                                      : (int)sizeof(ManifoldBlock);
}

static inline ContactBlock *block_in_group(const ContactGroup *group, ContactKind kind, int place)
{
    return (ContactBlock *)(group->bytes.items +
                            (ptrdiff_t)((unsigned)place / LANES) * block_size(kind));
}

static inline ContactBlock *block_of(const DjSolver *solver, const Contact *contact)
{
    return block_in_group(&solver->groups[contact->group], contact->kind, contact->place);
}

static inline int lane_of(const Contact *contact)
{
    return contact->place & (LANES - 1);
}

static inline float normal_impulse_of(const DjSolver *solver, const Contact *contact)
{
    return block_of(solver, contact)->normal_impulse[lane_of(contact)];
}

static inline bool is_scalar(const Contact *contact)
{
    return contact->waking_group == SCALAR_GROUP;
}

static inline bool has_springs(const Contact *contact)
{
    return contact->kind == CONTACT_MANIFOLDS && !is_scalar(contact);
}

/* Between the surfaces in the last pass, for a contact that has springs; or 0. */
static inline float last_gap_of(const DjSolver *solver, const Contact *contact)
{
    return has_springs(contact)
               ? -((const ManifoldBlock *)block_of(solver, contact))->overlap[lane_of(contact)]
               : 0;
}

static inline bool is_sleeping(const Contact *contact)
{
    return contact->group >= FIRST_SLEEPING_GROUP;
}

/* One of its four nodes, some of which are the same. */
static inline int contact_node(const DjSolver *solver, const Contact *contact, int index)
{
    return shape_at(solver, contact->shapes[index / 2])->nodes[index % 2];
}

static inline float full_distance(const DjSolver *solver, const Contact *contact)
{
    return radius_sum(solver, contact->own, contact->shapes[1]);
}

static inline float size_sum(const DjSolver *solver, const Contact *contact)
{
    return shape_at(solver, contact->own)->size + shape_at(solver, contact->shapes[1])->size;
}

static inline float bounce_of(const DjSolver *solver, const Contact *contact)
{
    return dj_maxf(shape_at(solver, contact->own)->bounce,
                   shape_at(solver, contact->shapes[1])->bounce);
}

/* A segment's nearest point to a plain particle, now. */
static inline Nearest nearest_now(const DjSolver *solver, int node, int shape, double side)
{
    const Shape *other = shape_at(solver, shape);
    DjVec first = position_now(solver, other->nodes[0]);

    return dj_nearest(dj_vec_sub(position_now(solver, node), first),
                      dj_vec_sub(position_now(solver, other->nodes[1]), first), side,
                      other->endless);
}
