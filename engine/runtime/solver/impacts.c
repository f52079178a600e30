#include "solver/impacts.h"

#include "solver/bounding-circles.h"
#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/loops.h"
#include "solver/narrow-phase.h"
#include "solver/patch.h"

/* In a crowd, the alarm is this share of the shapes' sizes: what might crush or cross them. */
#define SEVERE_OVERLAP 0.2F

/* The restitution threshold, which lets things settle: the speed that BOUNCE_FRAMES frames give of
 * what presses the pair together, up to gravity, plus SLOWEST_BOUNCE m/s. */
#define BOUNCE_FRAMES 2
#define SLOWEST_BOUNCE 0.01

/* A node's last patches in a substep have no bounce, so that something wedged comes to rest. */
enum { BOUNCING_STRIKES = 112, MOST_STRIKES = 128, MOST_ROUNDS = 1024 };

/* Outside a heap, a blow is this many times as fast as what it strikes. */
#define QUIET_RATIO 4
#define UNEVEN_MASSES 4

void dj_impacts_flag(DjSolver *solver, int contact)
{
    const int *shapes = solver->contacts.items[contact].shapes;

    DJ_ARRAY_PUSH(solver->flagged) = (ShapePair){{shapes[0], shapes[1]}, contact};
}

void dj_impacts_flag_lanes(DjSolver *solver, const int *contacts, unsigned lanes)
{
    for (; lanes; lanes &= lanes - 1)
        dj_impacts_flag(solver, contacts[__builtin_ctz(lanes)]);
}

/* Less bounce than this, in a crowd, needs no patch to keep it from adding energy. */
#define SLIGHT_BOUNCE 0.5F

static bool is_in_crowd(const DjSolver *solver, const Contact *contact)
{
    for (int i = 0; i < 4; i++) {
        int node = contact_node(solver, contact, i);

        if (!is_fixed(solver, node) && !solver->node_states[node].in_crowd)
            return false;
    }
    return true;
}

/* Of a contact in a crowd. */
static bool is_in_heap(const DjSolver *solver, const Contact *contact)
{
    for (int i = 0; i < 4; i += 2) {
        int node = contact_node(solver, contact, i);

        if (!is_fixed(solver, node) && !solver->node_states[node].may_heap)
            return false;
    }
    return true;
}

/* Likewise: whether it is in a stack, and one side is quiet. */
static bool is_on_stack(const DjSolver *solver, const Contact *contact)
{
    bool has_quiet_side = false;

    for (int i = 0; i < 4; i += 2) {
        int node = contact_node(solver, contact, i);

        if (!is_fixed(solver, node) && !solver->node_states[node].may_stack)
            return false;
        has_quiet_side |= speed_in(solver, solver->motions, node) < QUIET_SPEED * solver->substep;
    }
    return has_quiet_side;
}

static float alarm_of(const DjSolver *solver, const Contact *contact, bool in_crowd)
{
    float severe = SEVERE_OVERLAP * dj_maxf(size_sum(solver, contact), LEAST_DISTANCE);

    if (contact->is_easing)
        return dj_maxf(severe, (float)(2 * EASING_LAG * EASING_SPEED * solver->substep));
    return in_crowd ? severe : dj_minf(severe, solver->alarm);
}

/* `pressing` is a move gained in each substep. */
static double slowest_bounce(const DjSolver *solver, double pressing)
{
    return lesser(pressing, solver->fall) * BOUNCE_FRAMES * solver->def.substeps +
           SLOWEST_BOUNCE * solver->substep;
}

/* Whether that side is one loose node, far heavier than the other. */
static bool is_heavier(const DjSolver *solver, const Contact *contact, int side)
{
    int node = contact_node(solver, contact, 2 * side);

    return !is_fixed(solver, node) && !has_stiff_constraints(solver, node) &&
           UNEVEN_MASSES * solver->nodes[node].inv_mass <=
               solver->nodes[contact_node(solver, contact, 2 - 2 * side)].inv_mass;
}

static bool is_uneven(const DjSolver *solver, const Contact *contact)
{
    return is_heavier(solver, contact, 0) || is_heavier(solver, contact, 1);
}

/* A crowd would take a blow as a mattress does, and give it back. Except in a heap, a blow strikes
 * a quiet node. Except on a stack, it also comes from outside the crowd, is far heavier, or should
 * bounce. */
static bool is_blow(const DjSolver *solver, const Contact *contact)
{
    int nodes[] = {contact_node(solver, contact, 0), contact_node(solver, contact, 2)};
    float speeds[] = {speed_of(solver, nodes[0]), speed_of(solver, nodes[1])};
    int side = speeds[1] > speeds[0];

    if (speeds[side] <= BLOW_SPEED * solver->substep)
        return false;
    return is_in_heap(solver, contact) ||
           (speeds[side] > QUIET_RATIO * speeds[1 - side] && is_on_stack(solver, contact)) ||
           (!is_fixed(solver, nodes[1 - side]) && speeds[side] > QUIET_RATIO * speeds[1 - side] &&
            (!solver->node_states[nodes[side]].in_crowd || is_heavier(solver, contact, side) ||
             bounce_of(solver, contact) >= SLIGHT_BOUNCE));
}

/* The move at which an impact needs a patch, whatever it is between. */
static float hard_move(const DjSolver *solver, const Contact *contact, bool in_crowd)
{
    return in_crowd && (is_in_heap(solver, contact) || is_on_stack(solver, contact))
               ? (float)(BLOW_SPEED * solver->substep)
               : INFINITY;
}

/* However slow an impact is, it matters if it bounces, or strikes something made of several nodes.
 */
static bool minds_arrival(const DjSolver *solver, const Contact *contact, bool in_crowd)
{
    for (int i = 0; !in_crowd && i < 4; i++) {
        int node = contact_node(solver, contact, i);

        if (!is_fixed(solver, node) && has_stiff_constraints(solver, node))
            return true;
    }
    return bounce_of(solver, contact) > 0 || (in_crowd && is_uneven(solver, contact));
}

void dj_impacts_set_alarm(DjSolver *solver, const Contact *contact)
{
    ContactBlock *block = block_of(solver, contact);
    bool in_crowd = is_in_crowd(solver, contact);

    block->alarm[lane_of(contact)] = alarm_of(solver, contact, in_crowd);
    if (has_springs(contact))
        ((ManifoldBlock *)block)->bounce[lane_of(contact)] =
            in_crowd && bounce_of(solver, contact) < SLIGHT_BOUNCE && !is_uneven(solver, contact)
                ? bounce_of(solver, contact)
                : 0;
    block->impact_move[lane_of(contact)] =
        minds_arrival(solver, contact, in_crowd)
            ? (float)slowest_bounce(solver, in_crowd ? INFINITY : 0)
            : hard_move(solver, contact, in_crowd);
}

void dj_impacts_review(DjSolver *solver, const Contact *contact)
{
    ContactBlock *block = block_of(solver, contact);
    int lane = lane_of(contact);
    float inv_mass = solver->nodes[contact_node(solver, contact, 0)].inv_mass +
                     solver->nodes[contact_node(solver, contact, 2)].inv_mass;

    dj_impacts_set_alarm(solver, contact);
    if (block->alarm[lane] <= solver->alarm && bears_heavy_load(solver, contact, inv_mass))
        block->alarm[lane] = -1;
}

/* Reflecting the last substep's move, without this one's forces, exactly reverses the approach. A
 * node that a patch has struck in this substep has only its present move. */
double dj_impacts_arrival(const DjSolver *solver, const Rows *rows, const Equation *row)
{
    double approach = dj_row_change(solver, solver->motions, rows, row);
    double falling = 0;
    int strikes = 0;

    EACH_TERM(term, rows, row) {
        strikes = DJ_MAX(strikes, strikes_of(solver, term->node));
        falling = greater(falling, fabs(dj_vec_dot(term->linear, widen(gravity_move(solver)))));
    }
    if (strikes >= BOUNCING_STRIKES || approach + row->bias < -approach)
        return 0;

    double arrival = strikes > 0 ? approach - falling
                                 : lesser(dj_row_change(solver, solver->last_motions, rows, row),
                                          1.05 * approach + solver->fall);

    return arrival > slowest_bounce(solver, approach - arrival) ? arrival : 0;
}

/* Solves one contact alone, as its lane would have. */
static void relax(DjSolver *solver, int index, int count)
{
    Rows *rows = &solver->scratch_rows;
    Equation *row = rows->rows.items;
    double masses[3] = {0};

    for (int i = 0; i <= count; i++)
        masses[i] = 1 / greater(dj_row_inv_mass(solver, rows, &row[i]), 1e-30);
    for (int step = 0; step < (count == 1 ? 1 : 7); step++) {
        Equation *normal = &row[step % 2];
        double impulse =
            greater(row_value(solver, rows, normal) * masses[step % 2], -normal->impulse);

        normal->impulse += impulse;
        dj_row_apply(solver, rows, normal, impulse);
    }

    Equation *friction = &row[count];

    limit_friction(friction, coulomb_limit(friction));
    friction->impulse =
        clamped(row_value(solver, rows, friction) * masses[count], friction->low, friction->high);
    dj_row_apply(solver, rows, friction, friction->impulse);
    dj_contact_record(solver, index, rows, 0, count);
    EACH_TERM(term, rows, friction)
        DJ_ARRAY_PUSH(solver->changed) = term->node;
}

/* Solves the contact if it needs no patch, or else makes it the seed of one. */
static void triage(DjSolver *solver, int index)
{
    Contact *contact = &solver->contacts.items[index];
    Rows *rows = &solver->scratch_rows;
    bool held = solver->n_rounds == 0 && is_held(solver, contact);
    bool in_crowd = is_in_crowd(solver, contact);
    float alarm = alarm_of(solver, contact, in_crowd);
    double least = held ? -alarm : 0;
    Collision collision = dj_contact_collide(solver, index, true);
    double overlap = -INFINITY;
    int count = 0;

    /* Its lane has solved it, and only needed new edges. */
    if (solver->n_rounds == 0 && normal_impulse_of(solver, contact) > 0)
        return;
    rows_empty(rows);
    if (collision.time < 1 ||
        block_of(solver, contact)->rest_distance[lane_of(contact)] - collision.distance > least)
        count = dj_contact_rows(solver, contact, &collision, rows);
    for (Equation *row = rows->rows.items; count > 0 && row < rows->rows.items + count; row++) {
        /* An overlap that the substep began with has had its push in the first round. */
        if (solver->n_rounds > 0)
            row->bias = lesser(row->bias, 0);
        else if (has_springs(contact) && !contact->is_easing)
            row->bias = lesser(row->bias, row->bias / LOAD_ROOM);

        double value = row_value(solver, rows, row);

        overlap = greater(overlap, value);
        if (value <= 0)
            continue;
        contact->is_seed |= value - row->bias > hard_move(solver, contact, in_crowd);
        if (!minds_arrival(solver, contact, in_crowd))
            continue;

        double arrival = dj_impacts_arrival(solver, rows, row);

        if (!in_crowd || bounce_of(solver, contact) >= SLIGHT_BOUNCE || is_blow(solver, contact))
            contact->is_seed |= arrival > 0;
        else if (arrival > 0)
            row->bias = bounce_of(solver, contact) * arrival;
    }
    contact->is_seed |= overlap > (held ? least : alarm);
    if (held ? !contact->is_seed : !is_held(solver, contact))
        dj_impacts_set_alarm(solver, contact);
    if (!contact->is_seed && overlap > 0)
        relax(solver, index, count);
}

static bool is_current(const DjSolver *solver, const ShapePair *pair)
{
    const int *shapes = solver->contacts.items[pair->item].shapes;

    return shapes[0] == pair->shapes[0] && shapes[1] == pair->shapes[1];
}

static void patch_contact(DjSolver *solver, int index)
{
    Contact *contact = &solver->contacts.items[index];
    int nodes[4];

    for (int i = 0; i < 4; i++)
        nodes[i] = contact_node(solver, contact, i);

    bool is_solved = dj_patch_solve(solver, nodes, 4, is_in_crowd(solver, contact),
                                    !is_blow(solver, contact)        ? PATCH_ASSEMBLY
                                    : bounce_of(solver, contact) > 0 ? PATCH_BOUNCING_BLOW
                                                                     : PATCH_BLOW);

    contact->is_seed = false;
    if (is_solved)
        return;

    Collision collision = dj_contact_collide(solver, index, true);

    rows_empty(&solver->scratch_rows);

    int count = dj_contact_rows(solver, contact, &collision, &solver->scratch_rows);

    dj_impacts_set_alarm(solver, contact);
    if (count > 0)
        relax(solver, index, count);
}

static void patch_node(DjSolver *solver, int node)
{
    if (is_moving(solver, node) && !solver->node_states[node].in_crowd &&
        strikes_of(solver, node) == 0)
        dj_patch_solve(solver, &node, 1, false, PATCH_ASSEMBLY);
}

/* Motion clamping. A move that still ends beyond a fixed shape is cut short at its time of impact.
 * A shorter move cannot cross any other. */
static void clamp_motion(DjSolver *solver, const ShapePair *pair)
{
    int side = is_static(solver, shape_at(solver, pair->shapes[0]));
    const Shape *shape = shape_at(solver, pair->shapes[side]);

    if (!is_static(solver, shape_at(solver, pair->shapes[1 - side])))
        return;

    float time = (float)dj_contact_collide(solver, pair->item, true).time;

    for (int end = 0; time < 1 && end <= (shape->nodes[0] != shape->nodes[1]); end++) {
        solver->motions[shape->nodes[end]].move =
            dj_vecf_scale(solver->motions[shape->nodes[end]].move, time);
        solver->motions[turning_of(solver, shape->nodes[end])].move.x *= time;
        DJ_ARRAY_PUSH(solver->changed) = shape->nodes[end];
    }
}

static bool is_exhausted(const DjSolver *solver, const Contact *contact)
{
    for (int i = 0; i < 4; i++) {
        if (strikes_of(solver, contact_node(solver, contact, i)) >= MOST_STRIKES)
            return true;
    }
    return solver->n_rounds == MOST_ROUNDS;
}

/* `found` is free until the next search, and holds the round's contacts. */
static void run_round(DjSolver *solver)
{
    dj_pairs_sort(solver, &solver->flagged);
    solver->found.count = 0;
    DJ_ARRAY_EACH(pair, solver->flagged) {
        if (is_current(solver, pair) &&
            (solver->found.count == 0 ||
             pair->item != solver->found.items[solver->found.count - 1].item))
            DJ_ARRAY_PUSH(solver->found) = *pair;
    }
    solver->flagged.count = 0;
    DJ_ARRAY_EACH(pair, solver->found) {
        if (is_exhausted(solver, &solver->contacts.items[pair->item]))
            clamp_motion(solver, pair);
        else
            triage(solver, pair->item);
    }
    DJ_ARRAY_EACH(pair, solver->found) {
        if (solver->contacts.items[pair->item].is_seed)
            patch_contact(solver, pair->item);
    }
}

/* A scalar contact's `leeway` is how much nearer its shapes can come before they may touch. */
static void flag_scalar_contacts(DjSolver *solver)
{
    const ContactGroup *group = &solver->groups[SCALAR_GROUP];

    for (int place = 0; place < group->count; place++) {
        ManifoldBlock *block = (ManifoldBlock *)block_in_group(group, CONTACT_MANIFOLDS, place);
        int lane = place % LANES;
        const Contact *contact = &solver->contacts.items[block->contact.contact[lane]];
        const Shape *shapes[] = {shape_at(solver, contact->shapes[0]),
                                 shape_at(solver, contact->shapes[1])};

        if (block->contact.normal_impulse[lane] == 0)
            block->contact.anchor.x[lane] = 0;
        block->contact.normal_impulse[lane] = block->contact.friction_impulse[lane] = 0;
        if (block->leeway[lane] > 0)
            block->leeway[lane] -=
                1.5F * (float)dj_shapes_relative_move(solver, shapes) + solver->fall;
        if (block->leeway[lane] <= 0 || is_held(solver, contact) || shapes[0]->endless ||
            shapes[1]->endless)
            dj_impacts_flag(solver, block->contact.contact[lane]);
    }
}

static void renew_circles(DjSolver *solver)
{
    DJ_ARRAY_EACH(node, solver->changed) {
        if (solver->n_rounds > 0 && !dj_circle_holds(solver, *node))
            DJ_ARRAY_PUSH(solver->renewing) = *node;
    }
    solver->changed.count = 0;
    dj_contacts_renew(solver, 0);
    if (solver->constraints_stale)
        dj_constraints_arrange(solver);
}

void dj_impacts_resolve(DjSolver *solver)
{
    solver->n_rounds = 0;
    flag_scalar_contacts(solver);
    if (solver->flagged.count > 0)
        run_round(solver);
    DJ_ARRAY_EACH(node, solver->always_patched)
        patch_node(solver, *node);
    DJ_ARRAY_EACH(node, solver->stressable) {
        if (solver->node_states[*node].is_stressed)
            patch_node(solver, *node);
    }
    if (solver->may_patch)
        solver->loops->check_circles(solver);
    for (renew_circles(solver); solver->flagged.count > 0 && !solver->run.failed;
         renew_circles(solver)) {
        if (++solver->n_rounds > MOST_ROUNDS)
            break;
        run_round(solver);
    }
    solver->flagged.count = 0;
    dj_contacts_finish_grips(solver);
}
