/* Contacts of one colour share no free particle. Those against the scenery are coloured apart from
 * the rest, because they are solved last. */
#include <string.h>

#include "solver/contacts.h"

static void take_colour(DjSolver *solver, Contact *contact)
{
    const int *ends = shape_at(solver, contact->other)->ends;
    int particles[] = {contact->point, ends[0], ends[1]};
    uint64_t *masks = solver->colours_used + (contact->scenery ? solver->n_particles : 0);
    uint64_t used = masks[particles[0]] | masks[particles[1]] | masks[particles[2]];

    if (contact->colour < 0)
        contact->colour = (int8_t)(used == UINT64_MAX ? N_COLOURS : __builtin_ctzll(~used));
    for (int i = 0; contact->colour < N_COLOURS && i < DJ_COUNT(particles); i++) {
        if (!is_fixed(solver, particles[i]))
            masks[particles[i]] |= UINT64_C(1) << contact->colour;
    }
}

/* A contact that is pressing keeps its colour, since a new order of solving would jolt a pile at
 * rest. Close ones choose next, so that those far apart are left with blocks of their own. */
void dj_contacts_colour(DjSolver *solver)
{
    memset(solver->colours_used, 0, 2 * (size_t)solver->n_particles * sizeof(uint64_t));
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour == N_COLOURS || !(contact->push > 0))
            contact->colour = -1;
        else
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
