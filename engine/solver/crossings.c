/* Colliders that were drawn across each other, or were switched on so, overlap although no end of
 * either is near the other. The end that has least far to go is given a contact with the side where
 * it belongs and a reach below zero, which then eases it through. */
#include "solver/contacts.h"

static Contact *find_contact(const DjSolver *solver, int point, int other)
{
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->point == point && contact->other == other)
            return contact;
    }
    return NULL;
}

static bool straddles(const DjSolver *solver, int collider, int other)
{
    const int *ends = shape_at(solver, collider)->ends;
    DjVec origin = position_now(solver, shape_at(solver, other)->ends[0]);
    DjVec edge = dj_vec_sub(position_now(solver, shape_at(solver, other)->ends[1]), origin);

    return dj_vec_cross(edge, dj_vec_sub(position_now(solver, ends[0]), origin)) *
               dj_vec_cross(edge, dj_vec_sub(position_now(solver, ends[1]), origin)) <
           0;
}

bool dj_colliders_cross(const DjSolver *solver, int first, int second)
{
    return straddles(solver, first, second) && straddles(solver, second, first) &&
           !shapes_ignore(solver, first, second);
}

void dj_colliders_uncross(DjSolver *solver, int first, int second)
{
    Contact best = {.reach = -INFINITY};

    for (int i = 0; i < 4; i++) {
        int other = i < 2 ? second : first;
        int point = shape_at(solver, first + second - other)->ends[i % 2];
        const Contact *listed = find_contact(solver, point, other);
        Nearest nearest = nearest_now(solver, point, other, 0);
        Contact contact = dj_contact_new(solver, point, widest_worn(solver, point, other), other);

        if (listed && nearest_now(solver, point, other, listed->side).distance < 0)
            return;
        /* An end that has just come through is not sent back. */
        if (nearest.fraction <= 0 || nearest.fraction >= 1 || !is_awake_contact(solver, &contact) ||
            (listed && listed->colour >= 0 &&
             listed->reach < full_reach(solver, listed->own, other)) ||
            -nearest.distance <= best.reach)
            continue;
        best = contact;
        best.side = -contact.side;
        best.reach = (float)-nearest.distance;
    }
    if (isinf(best.reach))
        return;

    Contact *listed = find_contact(solver, best.point, best.other);

    *(listed ? listed : &ARRAY_PUSH(solver->contacts)) = best;
}
