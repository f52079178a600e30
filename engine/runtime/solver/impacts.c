#include "solver/impacts.h"

#include "solver/bounding-circles.h"
#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/loops.h"
#include "solver/narrow-phase.h"
#include "solver/patch.h"

enum { MOST_ROUNDS = 1024 };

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
    bool in_crowd = dj_contact_in_crowd(solver, contact);
    float alarm = dj_contact_alarm(solver, contact, in_crowd);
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
        contact->is_seed |=
            dj_contact_is_hard(solver, contact, in_crowd, value - row->bias, collision.normal);
        if (!dj_contact_minds_arrival(solver, contact, in_crowd))
            continue;

        double arrival = dj_impacts_arrival(solver, rows, row);

        if (!in_crowd || bounce_of(solver, contact) >= SLIGHT_BOUNCE ||
            dj_contact_is_blow(solver, contact))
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

    bool is_solved = dj_patch_solve(solver, nodes, 4, dj_contact_in_crowd(solver, contact),
                                    !dj_contact_is_blow(solver, contact) ? PATCH_ASSEMBLY
                                    : bounce_of(solver, contact) > 0     ? PATCH_BOUNCING_BLOW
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
