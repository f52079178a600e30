/* Finds rigid lengths that cannot all hold at once. As drawn they always can, so only lengths that
 * were typed in are suspect. The particles are relaxed towards all the lengths in turn; where the
 * lengths contradict each other, the error stops shrinking. */
#include "proof/check.h"
#include "world/world-def.h"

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

/* A plate holds each of its points at the drawn distance from two that lie far apart. */
static void add_plate_links(GArray *links, const DjWorldDef *world_def, int plate,
                            const Joint *joints)
{
    const DjPartTable *table = world_def->table;
    DjSpan points = world_def->colliders.items[plate].points;

    for (int i = 0; i < 2 * points.count; i++) {
        int a = table->parts[table->shapes.items[plate].ends[i % 2]].particle;
        int b = world_def->ends.items[points.first + i / 2];
        Link link = {table->colliders.items[plate], a, b,
                     dj_vec_distance(joints[a].at, joints[b].at)};
        if (a != b)
            g_array_append_val(links, link);
    }
}

static GArray *gather_links(const DjWorldDef *world_def, const Joint *joints)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));

    for (int i = 0; i < world_def->constraints.count; i++) {
        const DjDefinedConstraint *defined = &world_def->constraints.items[i];
        const int *ends = &world_def->ends.items[defined->ends.first];
        if (!dj_constraint_is_rigid_length(&defined->def))
            continue;
        Link link = {world_def->table->constraints.items[i], ends[0], ends[1],
                     defined->def.parameters[0], !isinf(defined->def.min_force)};
        link.is_suspect = fabs(error_of(&link, joints)) > TOLERANCE;
        g_array_append_val(links, link);
    }
    for (int i = 0; i < world_def->colliders.count; i++)
        add_plate_links(links, world_def, i, joints);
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

static Joint *gather_joints(const DjWorldDef *world_def)
{
    Joint *joints = g_new0(Joint, world_def->particles.count + 1);

    for (int i = 0; i < world_def->particles.count; i++) {
        const DjParticleDef *particle = &world_def->particles.items[i];
        joints[i] = (Joint){particle->position, particle->fixed ? 0 : 1};
    }
    return joints;
}

void dj_check_lengths(DjStage *stage, const DjWorldDef *world_def)
{
    g_autofree Joint *joints = gather_joints(world_def);
    g_autoptr(GArray) links = gather_links(world_def, joints);
    uint64_t random = 0;
    bool any_suspect = false;

    for (guint i = 0; i < links->len; i++)
        any_suspect = any_suspect || g_array_index(links, Link, i).is_suspect;
    if (!any_suspect)
        return;

    /* A dead straight chain that is too long must be helped to buckle. */
    for (int i = 0; i < world_def->particles.count; i++) {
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
