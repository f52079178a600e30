/* Contacts: finding them, keeping them in blocks, and reporting them. */
#pragma once

#include "solver/shapes.h"

/* contact-search.c */

/* Gives every moving particle a new leash, lists the pairs that can meet within those, wakes what
 * they involve, and arranges them. Pairs that were listed already keep their state. */
void dj_contacts_find(DjSolver *solver);
/* As the pair stands now, with no colour yet. */
Contact dj_contact_new(const DjSolver *solver, int point, int own, int other);

/* backstop.c */

/* Cuts short any move that would go deep into a fixed shape. */
void dj_contacts_backstop(DjSolver *solver);

/* crossings.c */

bool dj_colliders_cross(const DjSolver *solver, int first, int second);
/* Adds or changes one of the contacts, which must not be in blocks. */
void dj_colliders_uncross(DjSolver *solver, int first, int second);

/* contact-colours.c */

void dj_contacts_colour(DjSolver *solver);

/* contact-blocks.c */

/* Puts the contacts that are awake into blocks. */
void dj_contacts_arrange(DjSolver *solver);
/* Brings the contact, or a copy of it, up to date with its block if it has one. */
void dj_contact_update(const DjSolver *solver, int index, Contact *contact);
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

static inline Contact current_contact(const DjSolver *solver, int index)
{
    Contact contact = solver->contacts.items[index];

    dj_contact_update(solver, index, &contact);
    return contact;
}

static inline bool is_awake_contact(const DjSolver *solver, const Contact *contact)
{
    const int *ends = shape_at(solver, contact->other)->ends;

    return is_moving(solver, contact->point) || is_moving(solver, ends[0]) ||
           is_moving(solver, ends[1]);
}

static inline bool is_watched_contact(const DjSolver *solver, const Contact *contact)
{
    return shape_at(solver, contact->own)->watched || shape_at(solver, contact->other)->watched;
}
