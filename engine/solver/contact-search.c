/* Two capsules that do not cross are nearest at an end of one of them. So every collision is
 * between a point and a disc or a segment, and only such pairs are listed. */
#include <string.h>

#include "solver/constraints.h"
#include "solver/contacts.h"
#include "solver/islands.h"

/* A leash reaches ahead of its particle by the margin, but by at least this many moves. */
#define LEAST_MOVES_AHEAD 3.0F

typedef struct {
    DjSolver *solver;
    bool woke;
} Search;

/* A particle's leash, in the world. */
typedef struct {
    DjVec centre;
    double radius;
} Range;

static void give_leashes(DjSolver *solver)
{
    float margin = solver->leash_margin;

    for (int i = 0; i < solver->n_particles; i++) {
        LeashBlock *leash = &solver->leashes[i / LANES];
        Motion motion = solver->motions[i];
        float speed = dj_vecf_length(motion.move);
        float moves = dj_maxf(LEAST_MOVES_AHEAD,
                              dj_minf(margin * dj_inversef(speed), (float)solver->def.substeps));
        float radius = is_moving(solver, i) ? margin + speed * moves : 0;

        set_lane_vector(&leash->centre, i % LANES,
                        dj_vecf_add(motion.offset, dj_vecf_scale(motion.move, moves)));
        leash->radius[i % LANES] = dj_shapes_worn_against(solver, i, -1) < 0 ? INFINITY : radius;
    }
}

static Range range_of(const DjSolver *solver, int particle)
{
    const LeashBlock *leash = &solver->leashes[particle / LANES];
    DjVec centre = widen(lane_vector(&leash->centre, particle % LANES));

    return (Range){dj_vec_add(solver->positions[particle], centre),
                   leash->radius[particle % LANES]};
}

static DjBox range_box(const DjSolver *solver, int particle, double radius)
{
    Range range = range_of(solver, particle);
    /* The last term covers the rounding of the corners to floats. */
    double margin =
        range.radius + radius + LEAST_REACH + (fabs(range.centre.x) + fabs(range.centre.y)) * 2e-7;

    return dj_box_grow((DjBox){range.centre, range.centre}, margin);
}

/* A box's id is a collider's shape or, for all that ends there, a particle. */
static void add_box(DjSolver *solver, int id, double radius)
{
    const int *ends = shape_at(solver, id)->ends;
    DjBox box = range_box(solver, ends[0], radius);

    if (ends[1] != ends[0])
        box = dj_box_union(box, range_box(solver, ends[1], radius));
    ARRAY_PUSH(solver->broad_phase.boxes) = (Box){
        (float)box.min.x,
        (float)box.max.x,
        (float)box.min.y,
        (float)box.max.y,
        id,
        is_moving(solver, ends[0]) || is_moving(solver, ends[1]),
    };
}

static void add_boxes(DjSolver *solver)
{
    solver->broad_phase.boxes.count = 0;
    for (int i = 0; i < count_shapes(solver); i++) {
        int shape = is_disc(solver, i) ? dj_shapes_worn_against(solver, i, -1) : i;

        if (shape >= 0 && is_solid(solver, shape) && (shape != i || !shape_at(solver, i)->endless))
            add_box(solver, i, shape_at(solver, shape)->radius);
    }
}

/* Links the old contacts by their points. */
static void index_old_contacts(DjSolver *solver)
{
    memset(solver->per_particle, -1, (size_t)solver->n_particles * sizeof *solver->per_particle);
    ARRAY_RESERVE(solver->next_contact, solver->contacts.count);
    for (int i = 0; i < solver->contacts.count; i++) {
        int *first = &solver->per_particle[solver->contacts.items[i].point];

        solver->next_contact.items[i] = *first;
        *first = i;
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
    double height = dj_vec_cross(edge, at);
    float side = shape->endless || height >= 0 ? 1 : -1;
    Nearest nearest = dj_nearest(at, edge, side, shape->endless);
    DjVecF beneath = dj_vecf_lerp(solver->motions[shape->ends[0]].offset,
                                  solver->motions[shape->ends[1]].offset, (float)nearest.fraction);
    DjVecF shift = dj_vecf_sub(solver->motions[point].offset, beneath);

    return (Contact){
        .point = point,
        .own = own,
        .other = other,
        .colour = -1,
        .reach = dj_minf(full_reach(solver, own, other), (float)nearest.distance),
        .anchor = shift,
        .side = side,
        .fraction = (float)nearest.fraction,
        .last = shift,
    };
}

/* Such a contact is kept however far its point has to go. */
static bool is_uncrossing(const DjSolver *solver, const Contact *contact)
{
    return contact->reach < 0 && !shape_at(solver, contact->other)->endless;
}

static void add_contact(Search *search, int point, int own, int other)
{
    DjSolver *solver = search->solver;
    const int *ends = shape_at(solver, other)->ends;
    int particles[] = {point, ends[0], ends[1]};
    int old = solver->per_particle[point];

    for (int i = 0; i < DJ_COUNT(particles); i++) {
        if (!is_moving(solver, particles[i]) && dj_solver_is_asleep(solver, particles[i])) {
            dj_islands_wake(solver, particles[i]);
            search->woke = true;
        }
    }
    while (old >= 0 &&
           (solver->contacts.items[old].other != other || solver->contacts.items[old].own != own))
        old = solver->next_contact.items[old];

    Contact contact =
        old >= 0 ? dj_contact_current(solver, old) : dj_contact_new(solver, point, own, other);

    if (old < 0 || !is_uncrossing(solver, &contact))
        ARRAY_PUSH(solver->found) = contact;
}

/* Whether a collider's contact with `other` already does the work of this disc. */
static bool is_covered(const DjSolver *solver, int disc, int other)
{
    return dj_shapes_worn_against(solver, disc, other) != disc;
}

static void consider_discs(Search *search, int first, int second)
{
    const DjSolver *solver = search->solver;
    Range a = range_of(solver, first);
    Range b = range_of(solver, second);
    DjVec apart = dj_vec_sub(a.centre, b.centre);
    double reach = full_reach(solver, first, second) + a.radius + b.radius;

    if (dj_vec_dot(apart, apart) > reach * reach || !is_solid(solver, first) ||
        !is_solid(solver, second) || is_covered(solver, first, second) ||
        is_covered(solver, second, first))
        return;

    /* The smaller is the point, so that no point has a long list. */
    double larger = shape_at(solver, first)->radius - shape_at(solver, second)->radius;
    int point = larger < 0 || (larger == 0 && first < second) ? first : second;

    add_contact(search, point, point, first + second - point);
}

static bool can_meet(const DjSolver *solver, int point, int own, int collider)
{
    const Shape *shape = shape_at(solver, collider);
    Range at = range_of(solver, point);
    Range a = range_of(solver, shape->ends[0]);
    Range b = range_of(solver, shape->ends[1]);
    double play = a.radius > b.radius ? a.radius : b.radius;
    double reach = full_reach(solver, own, collider) + at.radius + play;

    if (shape->endless) {
        /* One that can turn may sweep any distance, far from its ends. */
        return play > 0 ||
               dj_nearest(dj_vec_sub(at.centre, a.centre), dj_vec_sub(b.centre, a.centre), 1, true)
                       .distance <= reach;
    }

    DjVec apart = dj_vec_sub(at.centre, dj_segment_nearest(a.centre, b.centre, at.centre));

    return dj_vec_dot(apart, apart) <= reach * reach;
}

static void consider_segment(Search *search, int point, int collider)
{
    int own = dj_shapes_worn_against(search->solver, point, collider);

    if (own >= 0 && can_meet(search->solver, point, own, collider))
        add_contact(search, point, own, collider);
}

static void consider_crossing(DjSolver *solver, int first, int second)
{
    if (solver->run.may_be_crossed && dj_colliders_cross(solver, first, second)) {
        ARRAY_PUSH(solver->crossed) = first;
        ARRAY_PUSH(solver->crossed) = second;
    }
}

static void consider_pair(void *data, int first, int second)
{
    Search *search = data;
    int low = first < second ? first : second;
    int high = first < second ? second : first;

    if (is_disc(search->solver, high))
        consider_discs(search, low, high);
    else if (is_disc(search->solver, low))
        consider_segment(search, low, high);
    else
        consider_crossing(search->solver, low, high);
}

static void consider_endless_walls(Search *search)
{
    const DjSolver *solver = search->solver;

    for (int wall = solver->n_particles; wall < count_shapes(solver); wall++) {
        const Shape *shape = shape_at(solver, wall);
        bool moves = is_moving(solver, shape->ends[0]) || is_moving(solver, shape->ends[1]);

        if (!shape->endless || !is_solid(solver, wall))
            continue;
        for (int point = 0; point < solver->n_particles; point++) {
            if (moves || is_moving(solver, point))
                consider_segment(search, point, wall);
        }
    }
}

/* Each particle has one mask of colours for the scenery and one for the rest. */
static void take_colour(DjSolver *solver, Contact *contact)
{
    const int *ends = shape_at(solver, contact->other)->ends;
    int particles[] = {contact->point, ends[0], ends[1]};
    uint64_t *masks =
        solver->colours_used + (is_against_scenery(solver, contact) ? solver->n_particles : 0);
    uint64_t used = masks[particles[0]] | masks[particles[1]] | masks[particles[2]];

    if (contact->colour < 0)
        contact->colour = used == UINT64_MAX ? N_COLOURS : __builtin_ctzll(~used);
    for (int i = 0; contact->colour < N_COLOURS && i < DJ_COUNT(particles); i++) {
        if (!is_fixed(solver, particles[i]))
            masks[particles[i]] |= UINT64_C(1) << contact->colour;
    }
}

/* Old contacts keep their colours: a new order of solving would jolt a pile that is at rest. */
static void colour_contacts(DjSolver *solver)
{
    memset(solver->colours_used, 0, 2 * (size_t)solver->n_particles * sizeof(uint64_t));
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour == N_COLOURS)
            contact->colour = -1;
        if (contact->colour >= 0)
            take_colour(solver, contact);
    }
    ARRAY_EACH(contact, solver->contacts) {
        if (contact->colour < 0)
            take_colour(solver, contact);
    }
}

/* The search leaves out contacts that sleep, and those that are uncrossing. */
static void keep_unsought_contacts(DjSolver *solver)
{
    if (solver->n_asleep == 0 && !solver->run.may_be_crossed && solver->easing.count == 0)
        return;
    for (int i = 0; i < solver->contacts.count; i++) {
        Contact contact = dj_contact_current(solver, i);

        if ((!is_awake_contact(solver, &contact) || is_uncrossing(solver, &contact)) &&
            is_solid(solver, contact.own) && is_solid(solver, contact.other) &&
            !dj_shapes_ignore(solver, contact.own, contact.other))
            ARRAY_PUSH(solver->found) = contact;
    }
}

void dj_contacts_find(DjSolver *solver)
{
    Search search = {solver, true};

    index_old_contacts(solver);
    /* What wakes needs a leash, and may then wake more. */
    while (search.woke) {
        search.woke = false;
        solver->found.count = solver->crossed.count = 0;
        give_leashes(solver);
        add_boxes(solver);
        dj_broad_phase_search(&solver->broad_phase, consider_pair, &search);
        consider_endless_walls(&search);
    }
    keep_unsought_contacts(solver);

    Contacts old = solver->contacts;

    solver->contacts = solver->found;
    solver->found = old;
    for (int i = 0; i < solver->crossed.count; i += 2)
        dj_colliders_uncross(solver, solver->crossed.items[i], solver->crossed.items[i + 1]);
    colour_contacts(solver);
    dj_contacts_arrange(solver);
    solver->run.contacts_stale = false;
    /* Drawing one limb through may lay the next across. */
    solver->run.may_be_crossed = solver->crossed.count > 0;
}
