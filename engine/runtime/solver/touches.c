/* A touch is the sum of a frame's normal impulses between two shapes, placed at the largest of
 * them. */
#include "solver/collision.h"

/* A plate's first hull stands for all of them. */
static int whole_shape(const DjSolver *solver, int shape)
{
    int collider = shape_at(solver, shape)->collider;

    return collider < 0 ? shape : solver->first_shapes.items[collider];
}

static DjSolverShape public_shape(const DjSolver *solver, int shape)
{
    int collider = shape_at(solver, shape)->collider;

    return (DjSolverShape){collider < 0 ? solver->nodes[shape].particle : collider, collider < 0};
}

static TouchSum *find_sum(DjSolver *solver, int first, int second)
{
    int index = solver->first_touch_sum[first];

    while (index >= 0 && solver->touch_sums.items[index].second != second)
        index = solver->touch_sums.items[index].next;
    if (index < 0) {
        index = solver->touch_sums.count;
        DJ_ARRAY_PUSH(solver->touch_sums) = (TouchSum){
            {public_shape(solver, first), public_shape(solver, second)},
            first,
            second,
            solver->first_touch_sum[first],
        };
        solver->first_touch_sum[first] = index;
    }
    return &solver->touch_sums.items[index];
}

void dj_touches_add(DjSolver *solver, int index, float impulse)
{
    const Contact *contact = &solver->contacts.items[index];

    if (!contact->is_watched || impulse <= 0)
        return;

    int own = whole_shape(solver, contact->own);
    int other = whole_shape(solver, contact->shapes[1]);
    TouchSum *sum = find_sum(solver, DJ_MIN(own, other), DJ_MAX(own, other));
    int64_t pair = (int64_t)contact->shapes[0] << 32 | contact->shapes[1];

    sum->touch.impulse += impulse;
    if (impulse < sum->hardest || (impulse == sum->hardest && pair >= sum->hardest_pair))
        return;

    Collision collision = dj_contact_collide(solver, index, false);

    sum->hardest = impulse;
    sum->hardest_pair = pair;
    sum->touch.normal = dj_vec_scale(collision.normal, own < other ? -1 : 1);
    sum->touch.point =
        collision.points[collision.count == 2 && collision.distances[1] < collision.distances[0]];
}

void dj_touches_gather(DjSolver *solver)
{
    DJ_ARRAY_EACH(index, solver->watched) {
        const Contact *contact = &solver->contacts.items[*index];

        if (is_sleeping(contact))
            continue;

        float impulse = normal_impulse_of(solver, contact);
        float *mean = &solver->mean_impulses.items[*index];

        *mean += (impulse - *mean) / (float)solver->def.substeps;
        if (*mean < 1e-20F)
            *mean = 0;
        dj_touches_add(solver, *index, impulse);
    }
}

void dj_touches_finish(DjSolver *solver)
{
    /* A sleeping contact reports its mean, since one substep's impulse is rounded coarsely. */
    DJ_ARRAY_EACH(index, solver->watched) {
        if (is_sleeping(&solver->contacts.items[*index]))
            dj_touches_add(solver, *index,
                           solver->mean_impulses.items[*index] * (float)solver->def.substeps);
    }
    solver->found.count = 0;
    for (int i = 0; i < solver->touch_sums.count; i++)
        DJ_ARRAY_PUSH(solver->found) =
            (ShapePair){{solver->touch_sums.items[i].first, solver->touch_sums.items[i].second}, i};
    dj_pairs_sort(solver, &solver->found);
    DJ_ARRAY_EACH(pair, solver->found) {
        DjSolverTouch touch = solver->touch_sums.items[pair->item].touch;

        touch.impulse /= solver->substep;
        DJ_ARRAY_PUSH(solver->touches) = touch;
    }
    dj_touches_clear(solver);
}

void dj_touches_clear(DjSolver *solver)
{
    DJ_ARRAY_EACH(sum, solver->touch_sums)
        solver->first_touch_sum[sum->first] = -1;
    solver->touch_sums.count = 0;
}
