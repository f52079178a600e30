/* The last word on the scenery.
 *
 * Contacts that fight, as in a narrow wedge, may still leave a move that ends beyond a wall when
 * the passes run out. Cutting a move short can never take it through another wall, so that always
 * settles the matter. */
#include "solver/contacts.h"

/* A point may sink this much of its reach into the scenery before its move is cut. */
#define DEEPEST 0.5

void dj_contacts_backstop(DjSolver *solver)
{
    for (int i = 0; i < solver->contacts.count; i++) {
        if (!solver->contacts.items[i].scenery ||
            !is_moving(solver, solver->contacts.items[i].point))
            continue;

        Contact contact = current_contact(solver, i);
        const Shape *wall = shape_at(solver, contact.other);
        DjVec first = solver->positions[wall->ends[0]];
        DjVecF *move = &solver->motions[contact.point].move;
        Sweep sweep = {
            .point = dj_vec_sub(position_now(solver, contact.point), first),
            .edge = dj_vec_sub(solver->positions[wall->ends[1]], first),
            .point_move = widen(*move),
            .reach = contact.reach * (1 - DEEPEST),
            .side = contact.side,
        };
        double time = 1;

        if (wall->endless || contact.reach <= 0)
            continue;
        if (dj_vec_dot(dj_sweep(&sweep, &time).normal, sweep.point_move) < 0)
            *move = dj_vecf_scale(*move, (float)time);
    }
}
