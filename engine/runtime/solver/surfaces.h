/* Surfaces that run, and surfaces that are solid from one side.
 *
 * A contact's `belt` is how far its first shape's surface would slide over its second's in a
 * substep if neither shape moved, towards the left of the normal. Friction opposes that with the
 * rest of the slip. It is the sum of the two surfaces' clockwise speeds, whichever shape comes
 * first.
 *
 * A pair with a one-way collider is listed as any other is, but has a contact only while the other
 * shape is on the solid side and has come clear. `one_way_pairs` holds all such pairs, with a
 * `distance` of 1 for those that have a contact and 0 for those that pass through each other. */
#pragma once

#include "solver/contacts.h"

static inline float belt_of(const DjSolver *solver, int shape)
{
    int collider = shape_at(solver, shape)->collider;

    return collider < 0 ? 0 : solver->belts.items[collider];
}

static inline bool is_running(const DjSolver *solver, const Contact *contact)
{
    return belt_of(solver, contact->own) != 0 || belt_of(solver, contact->shapes[1]) != 0;
}

/* `normal` points towards the contact's first shape. */
double dj_contact_belt(const DjSolver *solver, const Contact *contact, DjVec normal);
/* Before a substep: gives the lanes their belts. */
void dj_belts_run(DjSolver *solver);

/* Lists the pair, and returns whether it is to have a contact. */
bool dj_one_way_list(DjSolver *solver, ShapePair pair, bool has_contact);
/* Drops the pairs of the shapes that have the mark `moved`, which are about to be found again. */
void dj_one_way_forget(DjSolver *solver, uint32_t moved);
/* In each substep: adds to `renewing` the nodes that have changed sides. */
void dj_one_way_review(DjSolver *solver);
