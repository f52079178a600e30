#include "search/archive.h"

enum {
    MOST_ELITES = 600, /* In each list. */
    MANY = 3,          /* More uses of a tool than this make no new design. */
    N_PLACES = 4,      /* Along the longer side of all that a player can reach. */
};

#define COST_BAND 1.35      /* Leads whose costs differ by this factor do not compete. */
#define PIECE_PENALTY 0.003 /* So that a piece that does nothing is shed. */
#define NOTABLE_GAIN 0.01   /* Of a shortfall, or as a share of a cost. */
#define SAME_COST 1e-6
#define RANK_POWER 1.3 /* An elite's share of the tries falls as its rank to this power. */
#define MATE_GAIN 0.25 /* The least by which a mate must promise to cut a shortfall. */

/* A set of small numbers. Those past 63 share their bits. */
static uint64_t bit_of(uint64_t number)
{
    return UINT64_C(1) << number % 64;
}

uint64_t dj_plan_design(const DjWorkshop *shop, const DjPlan *plan)
{
    uint64_t hash = 0, keys = 0;

    for (int tool = 0; tool < shop->tools.count; tool++) {
        uint64_t anchors = 0, zones = 0;
        int n_uses = 0;

        for (const DjPiece *piece = plan->pieces; piece < plan->pieces + plan->n_pieces; piece++) {
            n_uses += piece->tool == tool;
            for (int i = 0; piece->tool == tool && i < piece->n_points; i++) {
                int anchor = dj_workshop_anchor_at(shop, piece->points[i]);
                if (anchor >= 0)
                    anchors |= bit_of(anchor);
                else
                    zones |= bit_of(dj_workshop_zone_near(shop, piece->points[i]));
            }
        }
        hash = dj_hash_mix(dj_hash_mix(dj_hash_mix(hash, MIN(n_uses, MANY)), anchors), zones);
    }
    for (int i = 0; i < plan->n_presses; i++)
        keys |= bit_of(dj_hash_mix(0, g_str_hash(plan->presses[i].key.name)) >> 32);
    return dj_hash_mix(hash, keys);
}

DjVec dj_plan_place(const DjWorkshop *shop, const DjPlan *plan)
{
    DjVec sum = {0, 0};
    int count = 0;

    for (const DjPiece *piece = plan->pieces; piece < plan->pieces + plan->n_pieces; piece++)
        for (int i = 0; i < piece->n_points; i++)
            if (dj_workshop_anchor_at(shop, piece->points[i]) < 0) {
                sum = dj_vec_add(sum, piece->points[i]);
                count++;
            }
    return count > 0 ? dj_vec_scale(sum, 1.0 / count) : dj_box_centre(shop->reach);
}

static uint64_t niche_of(const DjWorkshop *shop, const DjAttempt *attempt, uint64_t design)
{
    DjVec size = dj_box_size(shop->reach), place = dj_plan_place(shop, &attempt->plan);
    double cell = dj_max(dj_max(size.x, size.y), 1) / N_PLACES;
    uint64_t hash = dj_hash_cell(dj_hash_cell(design, place.x, cell), place.y, cell);

    if (attempt->is_won)
        return dj_hash_mix(hash, attempt->story);
    return dj_hash_cell(dj_hash_mix(hash, attempt->standing), log1p(attempt->cost), log(COST_BAND));
}

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

int dj_compare_wins(const DjAttempt *a, const DjAttempt *b)
{
    if (fabs(a->cost - b->cost) > SAME_COST)
        return compare_numbers(a->cost, b->cost);
    return dj_plan_size(&a->plan) - dj_plan_size(&b->plan) ?: a->n_frames - b->n_frames;
}

static double score_of(const DjAttempt *lead)
{
    return lead->shortfall + PIECE_PENALTY * dj_plan_size(&lead->plan);
}

static int compare_attempts(const DjAttempt *a, const DjAttempt *b)
{
    return a->is_won ? dj_compare_wins(a, b) : compare_numbers(score_of(a), score_of(b));
}

static int compare_elites(const void *a, const void *b)
{
    return compare_attempts(&(*(DjElite *const *)a)->attempt, &(*(DjElite *const *)b)->attempt);
}

DjArchive dj_archive_new(const DjWorkshop *shop)
{
    return (DjArchive){shop, g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free)};
}

void dj_archive_clear(DjArchive *archive)
{
    g_ptr_array_unref(archive->leads);
    g_ptr_array_unref(archive->wins);
}

static DjElite *find_elite(const GPtrArray *list, uint64_t niche)
{
    for (guint i = 0; i < list->len; i++)
        if (((DjElite *)list->pdata[i])->niche == niche)
            return list->pdata[i];
    return NULL;
}

static bool gains_much(const DjAttempt *attempt, const DjAttempt *old)
{
    return attempt->is_won ? attempt->cost < old->cost * (1 - NOTABLE_GAIN)
                           : attempt->shortfall < old->shortfall - NOTABLE_GAIN;
}

/* A win that still wins with less had a spare part, and is no trick of its own. */
static void drop_if_outdone(DjArchive *archive, const DjAttempt *parent, const DjAttempt *child)
{
    if (!parent || !parent->is_won || !child->is_won || child->cost > parent->cost ||
        dj_plan_size(&child->plan) >= dj_plan_size(&parent->plan))
        return;

    uint64_t design = dj_plan_design(archive->shop, &parent->plan);
    DjElite *elite = find_elite(archive->wins, niche_of(archive->shop, parent, design));
    if (elite && dj_plan_hash(&elite->attempt.plan) == dj_plan_hash(&parent->plan))
        g_ptr_array_remove(archive->wins, elite);
}

/* Whether `lead` ran just as `other` did, with no fewer pieces and at no less cost. */
static bool is_padded(const DjAttempt *lead, const DjAttempt *other)
{
    return lead->shortfall == other->shortfall && lead->standing == other->standing &&
           dj_plan_size(&lead->plan) > dj_plan_size(&other->plan) && lead->cost >= other->cost;
}

/* Such leads would fill many niches with one idea. Returns false if the new one is such. */
static bool drop_padded(GPtrArray *leads, const DjAttempt *lead)
{
    for (guint i = leads->len; i-- > 0;) {
        const DjAttempt *other = &((DjElite *)leads->pdata[i])->attempt;

        if (is_padded(lead, other))
            return false;
        if (is_padded(other, lead))
            g_ptr_array_remove_index(leads, i);
    }
    return true;
}

void dj_archive_offer(DjArchive *archive, const DjAttempt *attempt, const DjElite *parent)
{
    const DjAttempt *before = parent ? &parent->attempt : NULL;

    drop_if_outdone(archive, before, attempt);
    if (!attempt->is_won && !drop_padded(archive->leads, attempt))
        return;

    GPtrArray *list = attempt->is_won ? archive->wins : archive->leads;
    uint64_t design = dj_plan_design(archive->shop, &attempt->plan);
    uint64_t niche = niche_of(archive->shop, attempt, design);
    DjElite *elite = find_elite(list, niche);

    /* An equal takes over, so that a niche can drift across a plateau. */
    if (elite && compare_attempts(attempt, &elite->attempt) > 0)
        return;

    /* Only a gain earns fresh tries, or a dead end would live on in its neighbours. */
    int n_tries = 0;
    if (elite && !gains_much(attempt, &elite->attempt))
        n_tries = elite->n_tries;
    else if (!elite && parent && before->is_won == attempt->is_won && !gains_much(attempt, before))
        n_tries = parent->n_tries / 2;
    if (!elite)
        g_ptr_array_add(list, elite = g_new(DjElite, 1));
    *elite = (DjElite){*attempt, (before ?: attempt)->plan, niche, design, n_tries};
}

double dj_archive_least_cost(const DjArchive *archive)
{
    return archive->wins->len > 0 ? ((DjElite *)archive->wins->pdata[0])->attempt.cost : INFINITY;
}

double dj_archive_least_cost_of(const DjArchive *archive, uint64_t design)
{
    for (guint i = 0; i < archive->wins->len; i++) {
        const DjElite *win = archive->wins->pdata[i];
        if (win->design == design)
            return win->attempt.cost;
    }
    return INFINITY;
}

void dj_archive_settle(DjArchive *archive)
{
    g_ptr_array_sort(archive->wins, compare_elites);
    g_ptr_array_set_size(archive->wins, (int)MIN(archive->wins->len, MOST_ELITES));
    for (guint i = archive->leads->len; i-- > 0;) {
        const DjElite *lead = archive->leads->pdata[i];
        if (lead->attempt.cost >= dj_archive_least_cost_of(archive, lead->design))
            g_ptr_array_remove_index(archive->leads, i);
    }
    g_ptr_array_sort(archive->leads, compare_elites);
    g_ptr_array_set_size(archive->leads, (int)MIN(archive->leads->len, MOST_ELITES));
}

typedef struct {
    int family, n_members;
    double weight;
} Family;

/* Each family has the rank of its best member, and each member a rank within its family. The one
 * that is due has the least product of both ranks' powers and its tries, with some noise. */
static DjElite *choose(GPtrArray *list, double ceiling, DjChance *chance)
{
    Family families[MOST_ELITES];
    const DjElite *last_head = NULL;
    DjElite *chosen = NULL;
    double least = INFINITY, weight = 1;
    int n_families = 0;

    for (guint i = 0; i < MIN(list->len, MOST_ELITES); i++) {
        DjElite *elite = list->pdata[i];
        Family *family = families;

        if (elite->attempt.cost >= ceiling)
            continue;
        while (family < families + n_families && family->family != elite->attempt.family)
            family++;
        if (family == families + n_families) {
            /* Equals share a rank. */
            if (last_head && compare_attempts(&last_head->attempt, &elite->attempt) != 0)
                weight = pow(n_families + 1, RANK_POWER);
            families[n_families++] = (Family){elite->attempt.family, 0, weight};
            last_head = elite;
        }

        double due = family->weight * pow(++family->n_members, RANK_POWER) * (elite->n_tries + 3) *
                     dj_chance_between(chance, 0.5, 1);
        if (due < least) {
            least = due;
            chosen = elite;
        }
    }
    if (chosen)
        chosen->n_tries++;
    return chosen;
}

DjElite *dj_archive_choose_win(DjArchive *archive, DjChance *chance)
{
    return choose(archive->wins, INFINITY, chance);
}

DjElite *dj_archive_choose_lead(DjArchive *archive, double ceiling, DjChance *chance)
{
    return choose(archive->leads, ceiling, chance);
}

const DjElite *dj_archive_choose_mate(const DjArchive *archive, const DjElite *lead,
                                      DjChance *chance)
{
    const DjElite *mate = NULL;
    double most = 0;

    for (guint i = 0; i < archive->leads->len; i++) {
        const DjElite *other = archive->leads->pdata[i];
        double gain = 0;

        for (int k = 0; k < DJ_MOST_GOAL_SCORES; k++)
            gain += dj_max(lead->attempt.goal_shortfalls[k] - other->attempt.goal_shortfalls[k], 0);
        /* A mate that is better at every goal has nothing to gain from this one. */
        if (gain < MATE_GAIN ||
            lead->attempt.shortfall - other->attempt.shortfall > gain - MATE_GAIN)
            continue;
        gain *= dj_chance_between(chance, 0.5, 1) / sqrt(dj_plan_size(&other->attempt.plan) + 1);
        if (gain > most) {
            most = gain;
            mate = other;
        }
    }
    return mate;
}
