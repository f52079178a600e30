/* Finds rigid lengths that cannot all hold at once. As drawn they always can, so only lengths that
 * were typed in are suspect. The particles are relaxed towards all the lengths in turn; where the
 * lengths contradict each other, the error stops shrinking. */
#include <dejeweled/kernel.h>

#include "play/blueprint.h"
#include "play/check-private.h"

#define TOLERANCE 1e-3 /* Metres. */
#define SWEEPS_IN_ROUND 500
#define MOST_WORK 20000000 /* Single relaxations; past it nothing is claimed. */

typedef struct {
    int slot, a, b;
    double length;
    bool is_slack_when_short;
    bool is_suspect;
    double error, earlier_error;
} Link;

typedef struct {
    DjVec at;
    double mobility;
} Joint;

static double error_of(const Link *link, const Joint *joints)
{
    double error = dj_vec_distance(joints[link->a].at, joints[link->b].at) - link->length;

    return link->is_slack_when_short ? fmax(error, 0) : error;
}

static bool is_rigid_length(const DjConstraintDef *def)
{
    return (def->kernel->traits & DJ_KERNEL_DISTANCE) && isinf(def->stiffness) && def->enabled &&
           def->play == 0 && isinf(def->max_force);
}

static GArray *gather_links(const DjBlueprint *blueprint, const Joint *joints)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));

    for (int i = 0; i < (int)blueprint->constraints->len; i++) {
        const DjPlannedConstraint *plan =
            &g_array_index(blueprint->constraints, DjPlannedConstraint, i);
        const int *ends = &g_array_index(blueprint->ends, int, plan->ends.first);
        if (!is_rigid_length(&plan->def))
            continue;
        Link link = {dj_slot_at(blueprint->cast->constraints, i), ends[0], ends[1],
                     plan->def.parameters[0], !isinf(plan->def.min_force)};
        link.is_suspect = fabs(error_of(&link, joints)) > TOLERANCE;
        g_array_append_val(links, link);
    }
    return links;
}

static void relax(Link *link, Joint *joints)
{
    Joint *a = &joints[link->a];
    Joint *b = &joints[link->b];
    DjVec along = dj_vec_unit(dj_vec_sub(b->at, a->at));

    link->error = error_of(link, joints);
    if (a->mobility + b->mobility > 0) {
        double share = link->error / (a->mobility + b->mobility);
        a->at = dj_vec_add_scaled(a->at, along, share * a->mobility);
        b->at = dj_vec_add_scaled(b->at, along, -share * b->mobility);
    }
}

static bool is_unmet(const Link *link)
{
    return link->is_suspect && fabs(link->error) > TOLERANCE / 4;
}

static bool is_stuck(const Link *link)
{
    return is_unmet(link) && fabs(link->error - link->earlier_error) < 1e-3 * fabs(link->error);
}

/* Returns whether any suspect is still on its way. */
static bool relax_round(GArray *links, Joint *joints)
{
    Link *first = (Link *)links->data;
    bool unsettled = false;

    for (guint i = 0; i < links->len; i++)
        first[i].earlier_error = first[i].error;
    for (int sweep = 0; sweep < SWEEPS_IN_ROUND; sweep++)
        for (guint i = 0; i < links->len; i++)
            relax(&first[i], joints);
    for (guint i = 0; i < links->len; i++)
        unsettled = unsettled || (is_unmet(&first[i]) && !is_stuck(&first[i]));
    return unsettled;
}

void dj_check_lengths(DjStage *stage, const DjBlueprint *blueprint)
{
    g_autofree Joint *joints = g_new0(Joint, blueprint->particles->len + 1);
    uint64_t random = 0;
    bool any_suspect = false;

    for (guint i = 0; i < blueprint->particles->len; i++) {
        const DjParticleDef *particle = &g_array_index(blueprint->particles, DjParticleDef, i);
        joints[i] = (Joint){particle->position, particle->fixed ? 0 : 1};
    }
    g_autoptr(GArray) links = gather_links(blueprint, joints);
    for (guint i = 0; i < links->len; i++)
        any_suspect = any_suspect || g_array_index(links, Link, i).is_suspect;
    if (!any_suspect)
        return;

    /* A dead straight chain that is too long must be helped to buckle. */
    for (guint i = 0; i < blueprint->particles->len; i++) {
        double angle = 2 * DJ_PI * dj_random_next(&random);
        joints[i].at = dj_vec_add_scaled(joints[i].at, dj_vec_turn(dj_vec(TOLERANCE, 0), angle),
                                         joints[i].mobility);
    }
    for (gint64 work = 0; work < MOST_WORK && relax_round(links, joints);)
        work += (gint64)SWEEPS_IN_ROUND * links->len;

    for (guint i = 0; i < links->len; i++)
        if (is_stuck(&g_array_index(links, Link, i)))
            dj_actor_warn((DjActor){stage, g_array_index(links, Link, i).slot},
                          N_("its length contradicts the parts around it"));
}
