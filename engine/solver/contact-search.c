/* Two capsules that do not cross are nearest at an end of one of them. So every collision is
 * between a point and a disc or a segment, and only such pairs are listed. */
#include <string.h>

#include "solver/contacts.h"
#include "solver/islands.h"
#include "solver/leashes.h"
#include "solver/path.h"

/* A pair is close if its gap is within this much of the leash margin. */
#define CLOSE_GAP 0.15F

/* Two boxes that share one of these need not be considered. */
enum {
    BOTH_STILL = 1 << 0,
    BOTH_COLLIDERS = 1 << 1,
    BOTH_COVERED = 1 << 2,
    BOTH_ONE_FAMILY = 1 << 3,
};

typedef struct {
    DjSolver *solver;
    float close_gap;
    bool woke;
} Search;

/* Whether the disc needs no contacts with the discs of other clusters, because it is not solid or a
 * collider that ends there meets them first. */
static bool is_always_covered(const DjSolver *solver, int disc, int widest)
{
    int family = shape_at(solver, widest)->family;

    return widest != disc && (family == 0 || family == shape_at(solver, disc)->family);
}

/* A box's id is a collider's shape or, for all that ends there, a particle. */
static void add_box(DjSolver *solver, int id, int widest)
{
    const Shape *shape = shape_at(solver, id);
    double radius = shape_at(solver, widest)->radius;
    DjBox box = leash_box(solver, shape->ends[0], radius);
    int shuns =
        is_moving(solver, shape->ends[0]) || is_moving(solver, shape->ends[1]) ? 0 : BOTH_STILL;
    bool covered = is_disc(solver, id) && is_always_covered(solver, id, widest);

    if (!is_disc(solver, id)) {
        box = dj_box_union(box, leash_box(solver, shape->ends[1], radius));
        shuns |= solver->run.may_be_crossed ? 0 : BOTH_COLLIDERS;
    }
    ARRAY_PUSH(solver->broad_phase.boxes) = (Box){
        (float)box.min.x,
        (float)box.max.x,
        (float)box.min.y,
        (float)box.max.y,
        id,
        shape->cluster,
        .shuns_kin = shuns | (shape->one_family ? BOTH_ONE_FAMILY : 0),
        .shuns_others = shuns | (covered ? BOTH_COVERED : 0),
        .moving = !(shuns & BOTH_STILL),
    };
}

static void add_boxes(DjSolver *solver)
{
    solver->broad_phase.boxes.count = 0;
    for (int i = 0; i < count_shapes(solver); i++) {
        int widest = is_disc(solver, i) ? solver->ranges[i].widest : i;

        if (widest >= 0 && is_solid(solver, widest) && !shape_at(solver, i)->endless)
            add_box(solver, i, widest);
    }
}

/* Leashes see to it that a pair is listed before it meets. So if a new contact overlaps, it was
 * drawn so or has just been switched on, and it keeps only the distance that it has. */
Contact dj_contact_new(const DjSolver *solver, int point, int own, int other)
{
    const Shape *shape = shape_at(solver, other);
    DjVec first = position_now(solver, shape->ends[0]);
    DjVec at = dj_vec_sub(position_now(solver, point), first);
    DjVec edge = dj_vec_sub(position_now(solver, shape->ends[1]), first);
    float side = shape->endless || dj_vec_cross(edge, at) >= 0 ? 1 : -1;
    Nearest nearest = dj_nearest(at, edge, side, shape->endless);
    DjVecF beneath = dj_vecf_lerp(solver->motions[shape->ends[0]].offset,
                                  solver->motions[shape->ends[1]].offset, (float)nearest.fraction);
    DjVecF shift = dj_vecf_sub(solver->motions[point].offset, beneath);

    return (Contact){
        .point = point,
        .own = own,
        .other = other,
        .colour = -1,
        .scenery = is_fixed(solver, point) ||
                   (is_fixed(solver, shape->ends[0]) && is_fixed(solver, shape->ends[1])),
        .found = true,
        .reach = dj_minf(full_reach(solver, own, other), (float)nearest.distance),
        .anchor = shift,
        .side = side,
        .fraction = (float)nearest.fraction,
        .last = shift,
    };
}

static void wake_sleepers(Search *search, int point, int other)
{
    const int *ends = shape_at(search->solver, other)->ends;
    int particles[] = {point, ends[0], ends[1]};

    for (int i = 0; i < DJ_COUNT(particles); i++) {
        if (dj_solver_is_asleep(search->solver, particles[i])) {
            dj_islands_wake(search->solver, particles[i]);
            search->woke = true;
        }
    }
}

/* Links the contact to the others of its point. */
static void link_contact(DjSolver *solver, int index)
{
    int *first = &solver->per_particle[solver->contacts.items[index].point];

    ARRAY_RESERVE(solver->contact_places, index + 1)[index] = *first;
    *first = index;
}

/* `squared` is the squared distance between the leashes' centres. */
static void add_contact(Search *search, int point, int own, int other, float squared)
{
    DjSolver *solver = search->solver;
    float close = full_reach(solver, own, other) + search->close_gap;
    int index = solver->per_particle[point];

    if (solver->n_asleep > 0)
        wake_sleepers(search, point, other);
    while (index >= 0 && (solver->contacts.items[index].other != other ||
                          solver->contacts.items[index].own != own))
        index = solver->contact_places.items[index];
    if (index < 0) {
        index = solver->contacts.count;
        ARRAY_PUSH(solver->contacts) = dj_contact_new(solver, point, own, other);
        link_contact(solver, index);
    }

    Contact *contact = &solver->contacts.items[index];

    contact->found = true;
    contact->close = (squared < close * close) | (contact->push > 0);
}

static void consider_discs(Search *search, int first, int second)
{
    const DjSolver *solver = search->solver;
    DjVecF apart = between_leashes(solver, first, second);
    float squared = dj_vecf_dot(apart, apart);
    float reach = full_reach(solver, first, second) + leash_radius(solver, first) +
                  leash_radius(solver, second);

    /* A wider collider that ends at a disc does its work for it. */
    if (squared > reach * reach || widest_worn(solver, first, second) != first ||
        widest_worn(solver, second, first) != second)
        return;

    /* The smaller is the point, so that no point has a long list. */
    int point = shape_at(solver, first)->radius < shape_at(solver, second)->radius ? first : second;

    add_contact(search, point, point, first + second - point, squared);
}

static bool is_within(double squared, double reach)
{
    return squared <= reach * reach;
}

/* A segment strays by the radii of its ends' leashes at the ends, and by their blend in between.
 * That is a cone, and a point at a distance d from its axis clears it by d cos(taper), less the
 * radius there. */
static void consider_segment(Search *search, int point, int collider)
{
    const DjSolver *solver = search->solver;
    const Shape *shape = shape_at(solver, collider);
    const Range *range = &solver->ranges[point];
    const Range *first = &solver->ranges[shape->ends[0]];
    const Range *second = &solver->ranges[shape->ends[1]];
    DjVec at = dj_vec_sub(range->centre, first->centre);
    DjVec edge = dj_vec_sub(second->centre, first->centre);
    double inverse = 1 / (dj_vec_dot(edge, edge) + 1e-30);
    double foot = dj_vec_dot(at, edge) * inverse;
    double above = foot > 0 ? foot : 0;
    double fraction = shape->endless ? foot : above < 1 ? above : 1;
    DjVec apart = dj_vec_add_scaled(at, edge, -fraction);
    double squared = shape->endless && dj_vec_cross(edge, at) < 0 ? 0 : dj_vec_dot(apart, apart);
    double widening = second->radius - first->radius;
    double play = range->radius + first->radius + widening * fraction;
    /* An endless wall that can turn may sweep any distance, far from its ends. */
    double clearance = shape->endless && first->radius + second->radius > 0
                           ? 0
                           : squared * (1 - widening * widening * inverse);

    if (range->widest < 0 ||
        !is_within(clearance, full_reach(solver, range->widest, collider) + play))
        return;

    int own = widest_worn(solver, point, collider);

    if (own >= 0 && is_within(clearance, full_reach(solver, own, collider) + play))
        add_contact(search, point, own, collider, (float)squared);
}

static void consider_pair(void *data, int first, int second)
{
    Search *search = data;
    DjSolver *solver = search->solver;
    int low = first < second ? first : second;
    int high = first < second ? second : first;

    if (is_disc(solver, high)) {
        consider_discs(search, low, high);
    } else if (is_disc(solver, low)) {
        consider_segment(search, low, high);
    } else if (dj_colliders_cross(solver, low, high)) {
        ARRAY_PUSH(solver->crossed) = low;
        ARRAY_PUSH(solver->crossed) = high;
    }
}

/* False if there are too many contacts. */
static bool consider_endless_walls(Search *search)
{
    const DjSolver *solver = search->solver;
    int most = 2 * (MOST_PAIRS + MOST_PAIRS_PER_BOX * count_shapes(solver));

    for (int wall = solver->n_particles; wall < count_shapes(solver); wall++) {
        const Shape *shape = shape_at(solver, wall);
        bool moves = is_moving(solver, shape->ends[0]) || is_moving(solver, shape->ends[1]);

        if (!shape->endless || !is_solid(solver, wall))
            continue;
        for (int point = 0; point < solver->n_particles; point++) {
            if (moves || is_moving(solver, point))
                consider_segment(search, point, wall);
        }
        if (solver->contacts.count > most)
            return false;
    }
    return true;
}

/* The search does not look for contacts that sleep, nor for those that have far to go in undoing a
 * crossing. */
static bool is_kept_unfound(const DjSolver *solver, const Contact *contact)
{
    return (contact->reach < 0 || !is_awake_contact(solver, contact)) &&
           is_solid(solver, contact->own) && is_solid(solver, contact->other) &&
           !shapes_ignore(solver, contact->own, contact->other);
}

static void drop_unfound(DjSolver *solver)
{
    int kept = 0;

    ARRAY_EACH(contact, solver->contacts) {
        if (contact->found || is_kept_unfound(solver, contact))
            solver->contacts.items[kept++] = *contact;
    }
    solver->contacts.count = kept;
}

/* While the contacts are out of their blocks, their places serve as the links. */
static void take_up_contacts(DjSolver *solver)
{
    memset(solver->per_particle, -1, (size_t)solver->n_particles * sizeof *solver->per_particle);
    for (int i = 0; i < solver->contacts.count; i++) {
        dj_contact_update(solver, i, &solver->contacts.items[i]);
        solver->contacts.items[i].found = false;
        link_contact(solver, i);
    }
}

/* False if the shapes are too crowded. */
static bool search_pairs(DjSolver *solver, bool tight)
{
    Search search = {solver, solver->leash_margin * CLOSE_GAP, true};

    /* What wakes needs a leash, and may then wake more. */
    while (search.woke) {
        search.woke = false;
        solver->crossed.count = 0;
        dj_leashes_give(solver, tight);
        add_boxes(solver);
        if (!dj_broad_phase_search(&solver->broad_phase, solver->path->sweep_strip, consider_pair,
                                   &search) ||
            !consider_endless_walls(&search)) {
            ARRAY_EACH(contact, solver->contacts)
                contact->found = false;
            return false;
        }
    }
    return true;
}

void dj_contacts_find(DjSolver *solver)
{
    take_up_contacts(solver);
    if (!search_pairs(solver, false) && !search_pairs(solver, true)) {
        fail_run(solver, DJ_SOLVER_CROWDED,
                 solver->contacts.count ? solver->contacts.items[solver->contacts.count - 1].point
                                        : 0);
        solver->contacts.count = solver->crossed.count = 0;
    }
    drop_unfound(solver);
    for (int i = 0; i < solver->crossed.count; i += 2)
        dj_colliders_uncross(solver, solver->crossed.items[i], solver->crossed.items[i + 1]);
    dj_contacts_colour(solver);
    dj_contacts_arrange(solver);
    solver->run.contacts_stale = false;
    /* Drawing one limb through may lay the next across. */
    solver->run.may_be_crossed = solver->crossed.count > 0;
}
