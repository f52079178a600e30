/* Two colliders that start crossed, or are enabled so, overlap although no end of either is near
 * the other. The end that is nearest to the other collider gets a contact with the opposite side
 * and a negative rest distance. As that distance grows, it moves the end across. */
#include "solver/contacts.h"

static int find_contact(const DjSolver *solver, int point, int other)
{
    EACH_CONTACT_OF(link, solver, point) {
        if (solver->contacts.items[link / 2].shapes[1] == other)
            return link / 2;
    }
    return -1;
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

static float *side_of(const DjSolver *solver, const Contact *contact)
{
    return &((SegmentBlock *)block_of(solver, contact))->side[lane_of(contact)];
}

void dj_colliders_uncross(DjSolver *solver, int first, int second, uint32_t fresh)
{
    ShapePair best = {.distance = INFINITY};

    for (int i = 0; i < 4; i++) {
        int other = i < 2 ? second : first;
        int point = shape_at(solver, first + second - other)->ends[i % 2];
        int index = find_contact(solver, point, other);
        const Contact *listed = index < 0 ? NULL : &solver->contacts.items[index];
        Nearest nearest = nearest_now(solver, point, other, 0);

        if (listed && (is_scalar(listed) ||
                       nearest_now(solver, point, other, *side_of(solver, listed)).distance < 0))
            return;
        /* Skip an end that has just been moved across, so that it is not moved back. */
        if (nearest.fraction <= 0 || nearest.fraction >= 1 ||
            (is_fixed(solver, point) && is_static(solver, shape_at(solver, other))) ||
            (listed && listed->is_easing && solver->contact_marks.items[index] != fresh) ||
            nearest.distance >= best.distance)
            continue;
        best = (ShapePair){
            {point, other}, widest_shape_at(solver, point, other), (float)nearest.distance};
    }
    if (isinf(best.distance))
        return;

    int index = find_contact(solver, best.shapes[0], best.shapes[1]);

    if (index < 0)
        index = dj_contact_add(solver, best);
    if (is_scalar(&solver->contacts.items[index]))
        return;
    *side_of(solver, &solver->contacts.items[index]) *= -1;
    dj_contact_excuse(solver, index, -best.distance);
}
