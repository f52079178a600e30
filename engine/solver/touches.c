/* A touch is the sum of a frame's pushes between two shapes, placed where they pushed hardest. */
#include "solver/contacts.h"

static DjSolverShape public_shape(const DjSolver *solver, int shape)
{
    bool disc = is_disc(solver, shape);

    return (DjSolverShape){disc ? shape : shape - solver->n_particles, disc};
}

static Tally *find_tally(DjSolver *solver, int first, int second)
{
    int index = solver->first_tally[first];

    while (index >= 0 && solver->tallies.items[index].second != second)
        index = solver->tallies.items[index].next;
    if (index < 0) {
        index = solver->tallies.count;
        ARRAY_PUSH(solver->tallies) = (Tally){
            {public_shape(solver, first), public_shape(solver, second)},
            first,
            second,
            solver->first_tally[first],
        };
        solver->first_tally[first] = index;
    }
    return &solver->tallies.items[index];
}

static void add_push(DjSolver *solver, const Contact *contact, double impulse)
{
    bool own_first = contact->own < contact->other;
    Tally *tally = own_first ? find_tally(solver, contact->own, contact->other)
                             : find_tally(solver, contact->other, contact->own);

    tally->touch.impulse += impulse;
    if (impulse <= tally->hardest)
        return;

    Nearest nearest = nearest_now(solver, contact->point, contact->other, contact->side);

    tally->hardest = impulse;
    tally->touch.normal = dj_vec_scale(nearest.normal, own_first ? -1 : 1);
    tally->touch.point =
        dj_vec_add_scaled(position_now(solver, contact->point), nearest.normal,
                          shape_at(solver, contact->other)->radius - nearest.distance);
}

void dj_touches_gather(DjSolver *solver)
{
    ARRAY_EACH(index, solver->watched) {
        Contact contact = current_contact(solver, *index);

        if (contact.push > 0)
            add_push(solver, &contact, contact.push / solver->substep);
    }
}

void dj_touches_finish(DjSolver *solver)
{
    /* What sleeps goes on pressing as it did. */
    for (int i = 0; solver->any_watched && i < solver->contacts.count; i++) {
        const Contact *contact = &solver->contacts.items[i];

        if (solver->contact_places.items[i] < 0 && contact->push > 0 &&
            is_watched_contact(solver, contact))
            add_push(solver, contact, contact->push / solver->substep * solver->def.substeps);
    }
    ARRAY_EACH(tally, solver->tallies)
        ARRAY_PUSH(solver->touches) = tally->touch;
    dj_touches_clear(solver);
}

void dj_touches_clear(DjSolver *solver)
{
    ARRAY_EACH(tally, solver->tallies)
        solver->first_tally[tally->first] = -1;
    solver->tallies.count = 0;
}
