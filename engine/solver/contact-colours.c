/* Contacts of one colour and group share no free particle. There are four groups, which are solved
 * apart: those with discs and those with segments, against the scenery or not. */
#include <string.h>

#include "solver/contacts.h"

/* Few contacts have a colour beyond these, so their blocks are mostly empty. */
enum { BUSY_COLOURS = 6 };

static void take_colour(DjSolver *solver, Contact *contact)
{
    const int *ends = shape_at(solver, contact->other)->ends;
    int particles[] = {contact->point, ends[0], ends[1]};
    ptrdiff_t group = 2 * contact->scenery + is_disc(solver, contact->other);
    uint64_t *masks = solver->colours_used + group * solver->n_particles;
    uint64_t used = masks[particles[0]] | masks[particles[1]] | masks[particles[2]];

    /* One that is far will probably do nothing, and is not worth a mostly empty block. */
    if (!contact->close)
        used |= UINT64_MAX << (contact->scenery ? 1 : BUSY_COLOURS);
    if (contact->colour < 0)
        contact->colour = (int8_t)(used == UINT64_MAX ? N_COLOURS : __builtin_ctzll(~used));
    for (int i = 0; contact->colour < N_COLOURS && i < DJ_COUNT(particles); i++) {
        if (!is_fixed(solver, particles[i]))
            masks[particles[i]] |= UINT64_C(1) << contact->colour;
    }
}

/* A contact that is pressing keeps a busy colour, since a new order of solving would jolt a pile at
 * rest. Others that press choose next, then close ones, so that those far apart are left with
 * blocks of their own. */
void dj_contacts_colour(DjSolver *solver)
{
    memset(solver->colours_used, 0, 4 * (size_t)solver->n_particles * sizeof(uint64_t));
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour >= 0 && contact->colour < BUSY_COLOURS && contact->push > 0)
            take_colour(solver, contact);
        else
            contact->colour = -1;
    }
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour < 0 && contact->push > 0)
            take_colour(solver, contact);
    }
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour < 0 && contact->close)
            take_colour(solver, contact);
    }
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour < 0)
            take_colour(solver, contact);
    }
}
