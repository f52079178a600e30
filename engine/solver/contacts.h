/* Contacts: finding them, keeping them in blocks, and reporting them. */
#pragma once

#include "solver/shapes.h"

/* contact-search.c */

/* Gives every moving particle a new leash, lists the pairs that can meet within those, wakes what
 * they involve, and arranges them. Pairs that were listed already keep their state. */
void dj_contacts_find(DjSolver *solver);
/* As the pair stands now, with no colour yet. */
Contact dj_contact_new(const DjSolver *solver, int point, int own, int other);

/* crossings.c */

bool dj_colliders_cross(const DjSolver *solver, int first, int second);
/* Adds or changes one of the contacts, which must not be in blocks. */
void dj_colliders_uncross(DjSolver *solver, int first, int second);

/* contact-blocks.c */

/* Puts the contacts that are awake into blocks. */
void dj_contacts_arrange(DjSolver *solver);
/* The contact as it stands, whether or not it is in a block. */
Contact dj_contact_current(const DjSolver *solver, int index);
/* Before a substep: lets out a little of each overlap that a contact began with. */
void dj_contacts_ease(DjSolver *solver);
/* At the end of a frame, while the offsets still stand: makes the anchors good for the next. */
void dj_contacts_shift_anchors(DjSolver *solver);
/* Tells the blocks the positions at the start of a new frame. */
void dj_contacts_rebase(DjSolver *solver);

/* touches.c */

/* After a substep: adds up the pushes on watched shapes. */
void dj_touches_gather(DjSolver *solver);
void dj_touches_finish(DjSolver *solver);
/* Forgets what has been added up. */
void dj_touches_clear(DjSolver *solver);

static inline bool is_awake_contact(const DjSolver *solver, const Contact *contact)
{
    const int *ends = shape_at(solver, contact->other)->ends;

    return is_moving(solver, contact->point) || is_moving(solver, ends[0]) ||
           is_moving(solver, ends[1]);
}

/* Whether one side is fixed. These are solved last, so that nothing is left inside the scenery. */
static inline bool is_against_scenery(const DjSolver *solver, const Contact *contact)
{
    const int *ends = shape_at(solver, contact->other)->ends;

    return is_fixed(solver, contact->point) ||
           (is_fixed(solver, ends[0]) && is_fixed(solver, ends[1]));
}

static inline bool is_watched_contact(const DjSolver *solver, const Contact *contact)
{
    return shape_at(solver, contact->own)->watched || shape_at(solver, contact->other)->watched;
}
