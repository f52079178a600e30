/* Two capsules that do not cross are nearest at an end of one of them. So among particles every
 * collision is between a point and a disc or a segment, and only such pairs are listed. A hull or a
 * link is paired with whole shapes. */
#include <float.h>
#include <string.h>

#include "solver/bounding-circles.h"
#include "solver/impacts.h"
#include "solver/loops.h"
#include "solver/narrow-phase.h"
#include "solver/surfaces.h"

/* Limits on the contacts, which bound time and memory. Only heavily overlapping shapes reach them.
 */
enum { MOST_PAIRS = 100000, MOST_PAIRS_PER_SHAPE = 64 };

/* A contact under load keeps a colour below this, since a new order of solving would disturb a pile
 * at rest. */
enum { SETTLED_COLOURS = 6 };

static bool comes_before(const ShapePair *a, const ShapePair *b)
{
    if (a->shapes[0] != b->shapes[0])
        return a->shapes[0] < b->shapes[0];
    return a->shapes[1] != b->shapes[1] ? a->shapes[1] < b->shapes[1] : a->item < b->item;
}

/* A merge sort, which needs no allocation once the spare array has grown. */
void dj_pairs_sort(DjSolver *solver, ShapePairs *pairs)
{
    ShapePair *items = pairs->items;
    int count = pairs->count;

    for (int run = 1; run < count; run *= 2) {
        for (int first = 0; first + run < count; first += 2 * run) {
            int end = DJ_MIN(first + 2 * run, count);

            if (!comes_before(&items[first + run], &items[first + run - 1]))
                continue;

            ShapePair *spare = DJ_ARRAY_RESERVE(solver->spare_pairs, run);

            memcpy(spare, items + first, (size_t)run * sizeof *spare);
            for (int left = 0, right = first + run, next = first; left < run; next++)
                items[next] = right < end && comes_before(&items[right], &spare[left])
                                  ? items[right++]
                                  : spare[left++];
        }
    }
}

/* Each of these three says whether the pair can touch before a circle is renewed. */

static bool discs_can_touch(const DjSolver *solver, const ShapePair *pair)
{
    Envelope a = node_envelope(solver, pair->shapes[0]);
    Envelope b = node_envelope(solver, pair->shapes[1]);
    DjVec apart = dj_vec_sub(a.centre, b.centre);
    DjVec drift = dj_vec_sub(a.drift, b.drift);
    double closing = -dj_vec_dot(apart, drift);
    double reach = radius_sum(solver, pair->shapes[0], pair->shapes[1]) + a.radius + b.radius;

    if (closing > 0)
        apart = dj_vec_add_scaled(apart, drift,
                                  lesser(closing / dj_vec_dot(drift, drift), horizon(solver)));
    return dj_vec_dot(apart, apart) <= reach * reach;
}

/* Each end of a segment stays in its bounding circle, so the segment stays in a tapered capsule. A
 * point at a distance d from the capsule's axis clears it by d cos(taper), less the radius there.
 * The distance from a convex shape falls no faster than it does at first. */
static bool point_can_touch(const DjSolver *solver, const ShapePair *pair)
{
    const Shape *shape = shape_at(solver, pair->shapes[1]);
    Envelope point = node_envelope(solver, pair->shapes[0]);
    Envelope first = node_envelope(solver, shape->nodes[0]);
    Envelope second = node_envelope(solver, shape->nodes[1]);
    DjVec at = dj_vec_sub(point.centre, first.centre);
    DjVec edge = dj_vec_sub(second.centre, first.centre);
    double inverse = 1 / (dj_vec_dot(edge, edge) + 1e-30);
    double foot = dj_vec_dot(at, edge) * inverse;
    double fraction = shape->endless ? foot : clamped(foot, 0, 1);
    DjVec apart = dj_vec_add_scaled(at, edge, -fraction);
    double squared = dj_vec_dot(apart, apart);
    double widening = second.radius - first.radius;
    double reach = radius_sum(solver, pair->item, pair->shapes[1]) + point.radius + first.radius +
                   widening * fraction;
    double closing = greater(dj_vec_dot(apart, first.drift), dj_vec_dot(apart, second.drift)) -
                     dj_vec_dot(apart, point.drift);

    /* An endless wall that can turn may sweep any distance, far from its ends. */
    if (shape->endless && (dj_vec_cross(edge, at) < 0 || !is_static(solver, shape)))
        return true;
    if (closing > 0)
        reach += closing * horizon(solver) / sqrt(squared);
    return squared * (1 - widening * widening * inverse) <= reach * reach;
}

static bool outlines_can_touch(const DjSolver *solver, ShapePair *pair)
{
    const Shape *shapes[] = {shape_at(solver, pair->shapes[0]), shape_at(solver, pair->shapes[1])};
    Envelope a = dj_shape_envelope(solver, shapes[0]);
    Envelope b = dj_shape_envelope(solver, shapes[1]);
    double rest_distance = radius_sum(solver, pair->shapes[0], pair->shapes[1]);
    DjVec travel = dj_vec_scale(dj_vec_sub(b.drift, a.drift), horizon(solver));

    for (int side = 0; side < 2 && shapes[0]->kind == SHAPE_HULL && shapes[1]->kind == SHAPE_HULL;
         side++) {
        Separation rough = dj_hulls_rough_separation(solver, shapes, side);

        if (rough.distance - rest_distance >
            a.radius + b.radius + greater(dj_vec_dot(rough.normal, travel), 0))
            return false;
    }

    Separation separation = dj_shapes_separation(solver, shapes, 0);
    double gap = separation.distance - rest_distance;

    pair->distance = (float)separation.distance;
    for (int i = 0; i < 2; i++) {
        /* What is tied to a body while it overlaps it is meant to be there. */
        if (gap < -LEAST_DISTANCE && dj_shape_joined_to_body(solver, shapes[i], shapes[1 - i]))
            return false;
        if (shapes[i]->endless && !is_static(solver, shapes[i]))
            return true;
    }
    return gap <= a.radius + b.radius + greater(dj_vec_dot(separation.normal, travel), 0);
}

/* Whether their manifold was nearer, in the last pass, than their circles let them move. Shapes of
 * one cluster may have been tied together since. */
static bool is_plainly_near(const DjSolver *solver, const Contact *contact)
{
    const Shape *a = shape_at(solver, contact->shapes[0]);
    const Shape *b = shape_at(solver, contact->shapes[1]);

    return has_springs(contact) && a->cluster != b->cluster &&
           last_gap_of(solver, contact) <
               circle_radius(solver, a->nodes[0]) + circle_radius(solver, b->nodes[0]);
}

/* The shape that a disc stands for against another, or -1 if they do not collide. A wider collider
 * that ends at a disc has the contact in its place. */
static int own_shape(const DjSolver *solver, int first, int second)
{
    ShapeKind kind = shape_at(solver, second)->kind;

    if (shape_at(solver, first)->kind != SHAPE_DISC)
        return shapes_ignore(solver, first, second) ? -1 : first;

    int own = widest_shape_at(solver, first, second);

    if (kind == SHAPE_DISC && widest_shape_at(solver, second, first) != second)
        return -1;
    return kind == SHAPE_SEGMENT || own == first ? own : -1;
}

static bool may_be_crossed(const DjSolver *solver, const Shape *shape)
{
    return solver->node_states[shape->nodes[0]].may_be_crossed ||
           solver->node_states[shape->nodes[1]].may_be_crossed;
}

static void keep_contact(DjSolver *solver, int index)
{
    const Contact *contact = &solver->contacts.items[index];

    if (contact->kind == CONTACT_SEGMENTS &&
        is_static(solver, shape_at(solver, contact->shapes[1])))
        dj_contact_trim_wall(solver, contact);
    if ((contact->group % N_CONTACT_COLOURS >= SETTLED_COLOURS ||
         (contact->group % N_CONTACT_COLOURS > 0 && normal_impulse_of(solver, contact) == 0)) &&
        dj_contact_could_be_lower(solver, contact))
        DJ_ARRAY_PUSH(solver->found) =
            (ShapePair){{contact->shapes[0], contact->shapes[1]}, -1 - index};
}

/* `listed` is their contact, or -1. True if that is to be kept. */
static bool consider_pair(DjSolver *solver, int low, int high, int listed)
{
    const Shape *a = shape_at(solver, low);
    const Shape *b = shape_at(solver, high);
    ShapePair pair = {{low, high}};

    if (a->kind == SHAPE_SEGMENT && b->kind == SHAPE_SEGMENT) {
        if ((may_be_crossed(solver, a) || may_be_crossed(solver, b)) && !a->endless &&
            !b->endless && !a->one_way && !b->one_way && dj_colliders_cross(solver, low, high))
            DJ_ARRAY_PUSH(solver->crossed) = pair;
        return false;
    }
    if ((is_static(solver, a) && is_static(solver, b)) || (a->endless && b->endless))
        return false;

    bool is_near = listed >= 0 && (normal_impulse_of(solver, &solver->contacts.items[listed]) > 0 ||
                                   is_plainly_near(solver, &solver->contacts.items[listed]));

    if (!is_near && b->kind == SHAPE_DISC && !discs_can_touch(solver, &pair))
        return false;
    pair.item = own_shape(solver, low, high);
    if (pair.item < 0)
        return false;
    if (!is_near && b->kind != SHAPE_DISC &&
        !(a->kind == SHAPE_DISC && b->kind == SHAPE_SEGMENT ? point_can_touch(solver, &pair)
                                                            : outlines_can_touch(solver, &pair)))
        return false;
    if ((b->one_way || shape_at(solver, pair.item)->one_way) &&
        !dj_one_way_list(solver, pair, listed >= 0))
        return false;
    if (listed >= 0 && solver->contacts.items[listed].own == pair.item) {
        keep_contact(solver, listed);
        return true;
    }
    DJ_ARRAY_PUSH(solver->found) = pair;
    return false;
}

/* The search does not find a point that is still undoing a crossing, far on the wrong side. */
static bool is_uncrossing(const DjSolver *solver, const Contact *contact)
{
    return contact->is_easing && contact->kind == CONTACT_SEGMENTS &&
           block_of(solver, contact)->rest_distance[lane_of(contact)] < 0 &&
           is_solid(solver, contact->own) && is_solid(solver, contact->shapes[1]) &&
           !shapes_ignore(solver, contact->own, contact->shapes[1]);
}

void dj_solver_search_boxes(const DjSolver *solver, const BroadPhase *phase, Box box, DjInts *found)
{
    solver->loops->search_boxes(phase, box, found);
}

static void find_candidates(DjSolver *solver, int shape)
{
    Box box = solver->broad_phase.boxes[shape];

    solver->candidates.count = 0;
    if (shape_at(solver, shape)->endless && is_solid(solver, shape))
        box = (Box){-FLT_MAX, FLT_MAX, -FLT_MAX, FLT_MAX};
    if (!(box.min_x <= box.max_x))
        return;
    solver->loops->search_boxes(&solver->broad_phase, box, &solver->candidates);
    DJ_ARRAY_EACH(endless, solver->endless_shapes) {
        if (is_solid(solver, *endless))
            DJ_ARRAY_PUSH(solver->candidates) = *endless;
    }
}

/* Drops those that have been searched, and the shape's own family. Most go, in no pattern, so this
 * has no branch. */
static void sift_candidates(DjSolver *solver, int shape, uint32_t batch)
{
    int family = shape_at(solver, shape)->one_family ? shape_at(solver, shape)->cluster : -1;
    int kept = 0;

    DJ_ARRAY_EACH(candidate, solver->candidates) {
        int other = solver->candidates.items[kept] = *candidate;

        kept += (solver->shape_marks[other].searched != batch) &
                (shape_at(solver, other)->cluster != family);
    }
    solver->candidates.count = kept;
}

/* A pair is dealt with by the first of its shapes to be searched. */
static void search_shape(DjSolver *solver, int shape, uint32_t batch)
{
    ShapeMarks *marks = solver->shape_marks;
    uint32_t listed = new_visit(solver);

    marks[shape].searched = batch;
    EACH_CONTACT_OF(link, solver, shape) {
        int other = solver->contacts.items[link / 2].shapes[1 - link % 2];

        marks[other].listed = marks[other].searched == batch ? 0 : listed;
        marks[other].contact = link / 2;
    }
    find_candidates(solver, shape);
    sift_candidates(solver, shape, batch);
    DJ_ARRAY_EACH(other, solver->candidates) {
        ShapeMarks *mark = &marks[*other];

        if (consider_pair(solver, DJ_MIN(shape, *other), DJ_MAX(shape, *other),
                          mark->listed == listed ? mark->contact : -1))
            mark->listed = 0;
    }
    for (int link = solver->first_links[shape], next; link >= 0; link = next) {
        const Contact *contact = &solver->contacts.items[link / 2];

        next = contact->next[link % 2];
        if (marks[contact->shapes[1 - link % 2]].listed == listed &&
            !is_uncrossing(solver, contact))
            dj_contact_remove(solver, link / 2);
    }
}

static void move_boxes(DjSolver *solver, float room, uint32_t batch)
{
    solver->moved.count = 0;
    DJ_ARRAY_EACH(node, solver->renewing) {
        if (solver->node_marks[*node].renewed == batch)
            continue;
        solver->node_marks[*node].renewed = batch;
        dj_circle_fit(solver, *node, room);
        EACH_LISTED(shape, solver->shapes_at, *node) {
            if (solver->shape_marks[*shape].moved != batch)
                DJ_ARRAY_PUSH(solver->moved) = *shape;
            solver->shape_marks[*shape].moved = batch;
        }
    }
    DJ_ARRAY_EACH(shape, solver->moved)
        dj_broad_phase_set(&solver->broad_phase, *shape, dj_shape_box(solver, *shape));
    dj_broad_phase_update(&solver->broad_phase);
}

static void add_found(DjSolver *solver, uint32_t batch)
{
    int count = solver->run.n_contacts;

    DJ_ARRAY_EACH(pair, solver->found)
        count += pair->item >= 0;
    DJ_ARRAY_RESERVE(solver->contacts, count);
    DJ_ARRAY_RESERVE(solver->contact_marks, count);
    dj_pairs_sort(solver, &solver->found);
    DJ_ARRAY_EACH(pair, solver->found) {
        if (pair->item < 0) {
            dj_contact_recolour(solver, -1 - pair->item);
            continue;
        }

        int index = dj_contact_add(solver, *pair);

        solver->contact_marks.items[index] = batch;
        if (solver->in_substep)
            dj_impacts_flag(solver, index);
    }
    DJ_ARRAY_EACH(node, solver->renewing)
        solver->node_states[*node].may_be_crossed = false;
    dj_pairs_sort(solver, &solver->crossed);
    DJ_ARRAY_EACH(pair, solver->crossed) {
        dj_colliders_uncross(solver, pair->shapes[0], pair->shapes[1], batch);
        /* Undoing one crossing may cause another. */
        for (int i = 0; i < 4; i++) {
            int node = shape_at(solver, pair->shapes[i / 2])->nodes[i % 2];

            EACH_LISTED(shape, solver->shapes_at, node) {
                for (int end = 0; end < 2; end++)
                    solver->node_states[shape_at(solver, *shape)->nodes[end]].may_be_crossed =
                        !is_fixed(solver, shape_at(solver, *shape)->nodes[end]);
            }
        }
    }
}

void dj_contacts_renew(DjSolver *solver, float room)
{
    uint32_t batch = new_visit(solver);
    int most = MOST_PAIRS + MOST_PAIRS_PER_SHAPE * solver->n_shapes;

    if (solver->renewing.count == 0)
        return;
    solver->found.count = solver->crossed.count = 0;
    move_boxes(solver, room, batch);
    dj_one_way_forget(solver, batch);
    DJ_ARRAY_EACH(shape, solver->moved) {
        search_shape(solver, *shape, batch);
        if (solver->run.n_contacts + solver->found.count + solver->crossed.count > most) {
            fail_run(solver, DJ_SOLVER_CROWDED, shape_at(solver, *shape)->nodes[0]);
            solver->found.count = solver->crossed.count = 0;
            break;
        }
    }
    add_found(solver, batch);
    dj_pairs_sort(solver, &solver->one_way_pairs);
    solver->renewing.count = 0;
}
