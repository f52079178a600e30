/* The patch of a blow takes its supports to stay as they are (shock propagation), which gives their
 * share of the impulse to the ground. So a row of touching things must lead there, each of them
 * quiet against the next. How they move together, as on a belt or a lift, does not matter. */
#include "solver/collision.h"
#include "solver/impacts.h"
#include "solver/patch.h"

/* The cosines within which a row must run: downwards, and straight on from a blow. */
#define LEAST_STEEPNESS 0.3
#define LEAST_ALIGNMENT 0.9

/* A node is borne up if something takes this share of its weight. */
#define LEAST_BORNE 0.1

/* In metres. A manifold that had a wider gap in the pass needs no closer look. */
#define PLAIN_GAP 5e-3F

enum { LONGEST_ROW = 128 };

static int node_beyond(const DjSolver *solver, int link)
{
    return contact_node(solver, &solver->contacts.items[link / 2], 2 - 2 * (link % 2));
}

static double incoming_along(const DjSolver *solver, int node, DjVec axis)
{
    return dj_vec_dot(widen(incoming_motions(solver, node)[node].move), axis);
}

static bool is_quiet_along(const DjSolver *solver, int link, DjVec axis)
{
    return fabs(incoming_along(solver, node_beyond(solver, link), axis) -
                incoming_along(solver, node_beyond(solver, link ^ 1), axis)) <=
           QUIET_SPEED * solver->substep;
}

/* The direction from a link's shape to the other, or zero unless they touch. */
static DjVec towards(DjSolver *solver, int link)
{
    const Contact *contact = &solver->contacts.items[link / 2];

    if (last_gap_of(solver, contact) > PLAIN_GAP)
        return dj_vec(0, 0);

    Collision collision = dj_contact_collide(solver, link / 2, false);
    bool touches = collision.distance < full_distance(solver, contact) + LEAST_DISTANCE;

    return dj_vec_scale(collision.normal, touches * (link % 2 ? 1 : -1));
}

/* A link from the node to a quiet thing ahead, or -1. What lies on a fixed one may be far away. */
static int link_ahead(DjSolver *solver, int node, DjVec heading, double cosine)
{
    if (is_fixed(solver, node))
        return -1;
    EACH_LISTED(shape, solver->shapes_at, node) {
        EACH_CONTACT_OF(link, solver, *shape) {
            if (is_quiet_along(solver, link, heading) &&
                dj_vec_dot(towards(solver, link), heading) > cosine)
                return link;
        }
    }
    return -1;
}

/* The same, but a row may cross a frame by one of its rods. */
static int next_in_row(DjSolver *solver, int node, DjVec heading, double cosine)
{
    int link = link_ahead(solver, node, heading, cosine);

    EACH_LISTED(index, solver->stiff_at, node) {
        const Constraint *constraint = &solver->constraints.items[*index];

        for (int i = 0; link < 0 && i < constraint->n_members; i++) {
            int other = member_node(solver, constraint, i);

            if (other != node && solver->constraint_states[*index].enabled)
                link = link_ahead(solver, other, heading, cosine);
        }
    }
    return link;
}

static bool leads_to_scenery(const DjSolver *solver, int link)
{
    return is_static(solver,
                     shape_at(solver, solver->contacts.items[link / 2].shapes[1 - link % 2]));
}

static bool is_braced(DjSolver *solver, int link, DjVec heading)
{
    for (int length = 0; length < LONGEST_ROW && link >= 0; length++) {
        if (leads_to_scenery(solver, link))
            return true;
        link = next_in_row(solver, node_beyond(solver, link), heading, LEAST_ALIGNMENT);
    }
    return false;
}

/* A row cannot be followed through ragdolls. It is enough that one is not falling. */
static bool is_borne_by_rods(const DjSolver *solver, int node, DjVec down)
{
    return !is_body(solver, node) && has_stiff_constraints(solver, node) &&
           !solver->node_states[node].may_stack && strikes_of(solver, node) == 0 &&
           dj_vec_dot(widen(solver->motions[node].move), down) -
                   incoming_along(solver, node, down) <
               (1 - LEAST_BORNE) * solver->fall;
}

static bool is_grounded(DjSolver *solver, int link, DjVec down, double ground_mass)
{
    for (int length = 0; length < LONGEST_ROW; length++) {
        int node = node_beyond(solver, link);

        if (leads_to_scenery(solver, link) || mass_of(solver, node) >= ground_mass ||
            (solver->node_marks[node].grounded_in == frame_mark(solver) &&
             strikes_of(solver, node) == 0))
            return true;
        link = next_in_row(solver, node, down, LEAST_STEEPNESS);
        if (link < 0)
            return is_borne_by_rods(solver, node, down);
    }
    return false;
}

bool dj_contact_supports(DjSolver *solver, int link, DjVec heading, double ground_mass)
{
    int node = node_beyond(solver, link);
    DjVec down = dj_vec_unit(solver->def.gravity);
    bool may_bear = solver->fall > 0 && is_quiet_along(solver, link, dj_vec_left(down));
    bool may_brace = fabs(incoming_along(solver, node, heading)) <= QUIET_SPEED * solver->substep;
    DjVec direction = may_bear || may_brace ? towards(solver, link) : dj_vec(0, 0);
    double ahead = dj_vec_dot(direction, heading);

    if (may_bear && dj_vec_dot(direction, down) > LEAST_STEEPNESS &&
        is_grounded(solver, link, down, ground_mass)) {
        solver->node_marks[node].grounded_in = frame_mark(solver);
        return true;
    }
    return may_brace && fabs(ahead) > LEAST_ALIGNMENT &&
           is_braced(solver, link, dj_vec_scale(heading, ahead < 0 ? -1 : 1));
}
