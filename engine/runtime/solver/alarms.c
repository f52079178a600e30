#include "solver/alarms.h"

#include "solver/collision.h"
#include "solver/impacts.h"

/* In a crowd, the alarm is this share of the shapes' sizes: what might crush or cross them. */
#define SEVERE_OVERLAP 0.2F

/* The restitution threshold, which lets things settle: the speed that BOUNCE_FRAMES frames give of
 * what presses the pair together, up to gravity, plus SLOWEST_BOUNCE m/s. */
#define BOUNCE_FRAMES 2
#define SLOWEST_BOUNCE 0.01

/* Outside a heap, a blow is this many times as fast as what it strikes. */
#define QUIET_RATIO 4
#define UNEVEN_MASSES 4

/* A normal is level if its upward part is at most this. */
#define LEVEL 0.3

bool dj_contact_in_crowd(const DjSolver *solver, const Contact *contact)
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

/* The longest move of any of its points, from that of `frame`. */
static float speed_in(const DjSolver *solver, const Motion *motions, int node, DjVecF frame)
{
    return dj_vecf_length(dj_vecf_sub(motions[node].move, frame)) +
           fabsf(motions[turning_of(solver, node)].move.x) * reach_of(solver, node);
}

/* Whether a contact in a crowd is in a stack, and one side is quiet. */
static bool is_on_stack(const DjSolver *solver, const Contact *contact)
{
    bool has_quiet_side = false;

    for (int i = 0; i < 4; i += 2) {
        int node = contact_node(solver, contact, i);

        if (!is_fixed(solver, node) && !solver->node_states[node].may_stack)
            return false;
        has_quiet_side |=
            speed_in(solver, solver->motions, node, dj_vecf(0, 0)) < QUIET_SPEED * solver->substep;
    }
    return has_quiet_side;
}

float dj_contact_alarm(const DjSolver *solver, const Contact *contact, bool in_crowd)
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

/* Gravity soon ends a slow rebound upwards, but nothing need end one on the level. So there a heap
 * has the usual alarm. `move` is that along the unit vector `direction`. */
static bool is_level_impact(const DjSolver *solver, double move, DjVec direction)
{
    return move > solver->alarm &&
           fabs(dj_vec_dot(direction, widen(gravity_move(solver)))) <= LEVEL * solver->fall;
}

bool dj_contact_is_blow(const DjSolver *solver, const Contact *contact)
{
    int nodes[] = {contact_node(solver, contact, 0), contact_node(solver, contact, 2)};
    const Motion *motions[] = {incoming_motions(solver, nodes[0]),
                               incoming_motions(solver, nodes[1])};
    bool in_heap = is_in_heap(solver, contact);
    DjVecF frame = in_heap ? motions[1][nodes[1]].move : dj_vecf(0, 0);
    float speeds[] = {speed_in(solver, motions[0], nodes[0], frame),
                      speed_in(solver, motions[1], nodes[1], frame)};
    int side = speeds[1] > speeds[0];
    bool is_fast = speeds[side] > BLOW_SPEED * solver->substep;

    if (in_heap) {
        DjVec move = widen(dj_vecf_sub(motions[0][nodes[0]].move, frame));

        return is_fast || is_level_impact(solver, dj_vec_length(move), dj_vec_unit(move));
    }
    return is_fast && speeds[side] > QUIET_RATIO * speeds[1 - side] &&
           (is_on_stack(solver, contact) ||
            (!is_fixed(solver, nodes[1 - side]) &&
             (!solver->node_states[nodes[side]].in_crowd || is_heavier(solver, contact, side) ||
              bounce_of(solver, contact) >= SLIGHT_BOUNCE)));
}

/* The move at which an impact needs a patch, whatever it is between. */
static float hard_move(const DjSolver *solver, const Contact *contact, bool in_crowd)
{
    return in_crowd && (is_in_heap(solver, contact) || is_on_stack(solver, contact))
               ? (float)(BLOW_SPEED * solver->substep)
               : INFINITY;
}

bool dj_contact_is_hard(const DjSolver *solver, const Contact *contact, bool in_crowd,
                        double approach, DjVec normal)
{
    return approach > hard_move(solver, contact, in_crowd) ||
           (in_crowd && is_in_heap(solver, contact) && is_level_impact(solver, approach, normal));
}

bool dj_contact_minds_arrival(const DjSolver *solver, const Contact *contact, bool in_crowd)
{
    for (int i = 0; !in_crowd && i < 4; i++) {
        int node = contact_node(solver, contact, i);

        if (!is_fixed(solver, node) && has_stiff_constraints(solver, node))
            return true;
    }
    return bounce_of(solver, contact) > 0 || (in_crowd && is_uneven(solver, contact));
}

/* A snapshot holds no strikes, so none may count between frames. */
static bool is_fixed_or_struck(const DjSolver *solver, int node)
{
    return is_fixed(solver, node) || (solver->in_substep && strikes_of(solver, node) > 0);
}

/* Lanes look out for a heap's slow impacts only where a rebound begins: at fixed shapes, and at
 * what a patch has just stopped. */
static float impact_move(const DjSolver *solver, const Contact *contact, bool in_crowd)
{
    if (dj_contact_minds_arrival(solver, contact, in_crowd))
        return (float)slowest_bounce(solver, in_crowd ? INFINITY : 0);
    if (in_crowd && is_in_heap(solver, contact) &&
        (is_fixed_or_struck(solver, contact_node(solver, contact, 0)) ||
         is_fixed_or_struck(solver, contact_node(solver, contact, 2))))
        return solver->alarm;
    return hard_move(solver, contact, in_crowd);
}

void dj_impacts_set_alarm(DjSolver *solver, const Contact *contact)
{
    ContactBlock *block = block_of(solver, contact);
    bool in_crowd = dj_contact_in_crowd(solver, contact);

    block->alarm[lane_of(contact)] = dj_contact_alarm(solver, contact, in_crowd);
    if (has_springs(contact))
        ((ManifoldBlock *)block)->bounce[lane_of(contact)] =
            in_crowd && bounce_of(solver, contact) < SLIGHT_BOUNCE && !is_uneven(solver, contact)
                ? bounce_of(solver, contact)
                : 0;
    block->impact_move[lane_of(contact)] = impact_move(solver, contact, in_crowd);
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
