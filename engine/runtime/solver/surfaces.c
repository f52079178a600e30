#include "solver/surfaces.h"

#include "solver/collision.h"
#include "solver/islands.h"
#include "solver/narrow-phase.h"

/* A shape has come clear of a one-way collider once it overlaps by less than this, in metres. */
#define CLEAR_WITHIN 2e-3
/* The least cosine between the normal and the collider's left, for a contact to begin and for one
 * to last. What comes against an end from the side therefore passes. */
#define STEEPEST_NEW 0.2
#define STEEPEST_KEPT 0.1

/* How far a unit vector points to the left of a capsule. */
static double leftness(const DjSolver *solver, const Shape *capsule, DjVec direction)
{
    DjVec edge = dj_vec_sub(site_now(solver, capsule->ends[1]), site_now(solver, capsule->ends[0]));

    return dj_vec_cross(dj_vec_unit(edge), direction);
}

/* Both faces of a capsule run from its first end to its second, so only the left runs clockwise. */
double dj_contact_belt(const DjSolver *solver, const Contact *contact, DjVec normal)
{
    double belt = 0;

    for (int side = 0; side < 2; side++) {
        int index = side ? contact->shapes[1] : contact->own;
        const Shape *shape = shape_at(solver, index);

        if (belt_of(solver, index) != 0)
            belt += belt_of(solver, index) *
                    (shape->ends[0] < 0 ? 1 : (side ? 1 : -1) * leftness(solver, shape, normal));
    }
    return belt;
}

void dj_belts_run(DjSolver *solver)
{
    DJ_ARRAY_EACH(index, solver->running) {
        const Contact *contact = &solver->contacts.items[*index];

        if (is_sleeping(contact) || is_scalar(contact))
            continue;

        DjVec normal = dj_contact_collide(solver, *index, false).normal;
        double belt = dj_contact_belt(solver, contact, normal);
        ContactBlock *block = block_of(solver, contact);
        int lane = lane_of(contact);

        if (contact->kind == CONTACT_MANIFOLDS)
            ((ManifoldBlock *)block)->belt[lane] = (float)belt;
        else
            set_lane_vector(&block->anchor, lane,
                            dj_vecf_sub(lane_vector(&block->anchor, lane),
                                        narrow(dj_vec_scale(dj_vec_left(normal), belt))));
    }
}

static void restart_contacts(DjSolver *solver, int shape)
{
    EACH_CONTACT_OF(link, solver, shape) {
        const Contact *contact = &solver->contacts.items[link / 2];

        for (int i = 0; i < 4; i++)
            dj_islands_wake(solver, contact_node(solver, contact, i));
        if (contact->kind == CONTACT_MANIFOLDS)
            ((ManifoldBlock *)block_of(solver, contact))->belt[lane_of(contact)] = 0;
    }
}

void dj_solver_set_surface_speed(DjSolver *solver, int collider, double speed)
{
    float belt = (float)(speed * solver->substep);
    const int *shapes = &solver->first_shapes.items[collider];

    if (solver->belts.items[collider] == belt)
        return;
    solver->belts.items[collider] = belt;
    solver->lists_stale = true;
    for (int index = shapes[0]; index < shapes[1]; index++) {
        const Shape *shape = shape_at(solver, index);

        restart_contacts(solver, index);
        /* The contacts of a segment's round ends are listed with their discs. */
        for (int end = 0; shape->kind == SHAPE_SEGMENT && end < 2; end++)
            restart_contacts(solver, shape->nodes[end]);
    }
}

static bool is_stopped(const DjSolver *solver, const ShapePair *pair)
{
    const Shape *shapes[] = {shape_at(solver, pair->item), shape_at(solver, pair->shapes[1])};
    Separation separation = dj_shapes_separation(solver, shapes, 0);
    bool has_contact = pair->distance > 0;

    for (int side = 0; side < 2; side++) {
        if (shapes[side]->one_way &&
            (side ? 1 : -1) * leftness(solver, shapes[side], separation.normal) <
                (has_contact ? STEEPEST_KEPT : STEEPEST_NEW))
            return false;
    }
    return has_contact ||
           separation.distance > radius_sum(solver, pair->item, pair->shapes[1]) - CLEAR_WITHIN;
}

bool dj_one_way_list(DjSolver *solver, ShapePair pair, bool has_contact)
{
    pair.distance = has_contact;
    pair.distance = is_stopped(solver, &pair);
    DJ_ARRAY_PUSH(solver->one_way_pairs) = pair;
    return pair.distance > 0;
}

void dj_one_way_forget(DjSolver *solver, uint32_t moved)
{
    int kept = 0;

    DJ_ARRAY_EACH(pair, solver->one_way_pairs) {
        if (solver->shape_marks[pair->shapes[0]].moved != moved &&
            solver->shape_marks[pair->shapes[1]].moved != moved)
            solver->one_way_pairs.items[kept++] = *pair;
    }
    solver->one_way_pairs.count = kept;
}

void dj_one_way_review(DjSolver *solver)
{
    DJ_ARRAY_EACH(pair, solver->one_way_pairs) {
        int mover = -1;

        for (int i = 0; i < 4; i++) {
            int node = shape_at(solver, pair->shapes[i / 2])->nodes[i % 2];

            mover = is_moving(solver, node) ? node : mover;
        }
        if (mover >= 0 && is_stopped(solver, pair) != (pair->distance > 0))
            DJ_ARRAY_PUSH(solver->renewing) = mover;
    }
}
