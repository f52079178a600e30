#include "search/attempt.h"

#include <dejeweled/world.h>

#include "world/calls.h"
#include "world/rest.h"

enum {
    LOOK_FRAMES = 3, /* Between looks at the goals. */
    IDLE_FRAMES = 30,
    N_EVENT_BITS = 1024,
    N_ENDING_CELLS = 12, /* Across the view. */
};

/* The shares of a goal's shortfall: for not being met, for its progress and for its distance. */
#define UNMET_SHARE 0.1
#define PROGRESS_SHARE 0.5
#define DISTANCE_SHARE 0.4
#define HALF_WAY_DISTANCE 2.0 /* Metres, at which half of that share is due. */
#define LOSS_PENALTY 0.3
#define FURTHER_LOSS_PENALTY 0.05
#define NOTABLE_DISTANCE 0.02 /* Metres. */
#define NOTABLE_SPEED 0.5     /* m/s */

typedef struct {
    double progress; /* From 0 to 1: the most so far. */
    double distance; /* The least so far. */
    double noted_distance;
} Goal;

typedef struct {
    DjAttempt *attempt;
    const DjWorkshop *shop;
    DjWorld *world;
    DjChance chance;
    Goal *goals;
    DjInts movers; /* The slots of the level's own free particles. */
    int last_news; /* The frame of the last gain, new event or input. */
    int n_sights_offered;
    bool has_happened[N_EVENT_BITS]; /* By a hash of the event's name and part. */
} Run;

static void note_news(Run *run)
{
    int frame = dj_world_frame(run->world);

    run->attempt->longest_wait = MAX(run->attempt->longest_wait, frame - run->last_news);
    run->last_news = MAX(run->last_news, frame);
}

static void look_at_goal(Run *run, DjActor actor, Goal *goal)
{
    const DjPartType *type = dj_actor_type(actor);

    if (!type || dj_actor_has_status(actor, DJ_STATUS_WON))
        return;

    DjProgress progress = {0};
    double distance = INFINITY;

    if (type->progress)
        DJ_CALL(actor, "progress", progress = type->progress(actor));
    if (type->distance)
        DJ_CALL(actor, "distance", distance = type->distance(actor));

    double share = progress.wanted > 0 ? dj_min(progress.reached / progress.wanted, 1) : 0;

    /* A goal that is at no distance and not yet met is waiting for something to stay. */
    if (share > goal->progress || distance < goal->noted_distance - NOTABLE_DISTANCE ||
        distance <= 0) {
        goal->noted_distance = dj_min(goal->noted_distance, distance);
        note_news(run);
    }
    goal->progress = dj_max(goal->progress, share);
    goal->distance = dj_min(goal->distance, distance < 0 ? 0 : distance);
}

static void look_at_goals(Run *run)
{
    const DjInts *goals = &run->world->table->goals;

    for (int i = 0; i < goals->count; i++)
        look_at_goal(run, dj_world_actor(run->world, goals->items[i]), &run->goals[i]);
}

static bool tells_story(const Run *run, const DjEvent *event)
{
    return event->slot >= 0 && event->slot < dj_level_n_slots(run->shop->level) &&
           !dj_text_equal(event->name, DJ_EVENT_SOUND) &&
           !dj_text_equal(event->name, DJ_EVENT_OUT_OF_BOUNDS);
}

static void look_at_events(Run *run)
{
    int count;
    const DjEvent *events = dj_world_events(run->world, &count);

    for (const DjEvent *event = events; count-- > 0; event++) {
        if (!tells_story(run, event))
            continue;

        uint64_t kind = dj_hash_mix(0, g_str_hash(event->name));
        bool *has_happened =
            &run->has_happened[(dj_hash_mix(kind, event->slot) >> 32) % N_EVENT_BITS];
        run->attempt->story |= UINT64_C(1) << (kind >> 58);
        if (!*has_happened)
            note_news(run);
        *has_happened = true;
    }
}

/* Reservoir sampling: each point that is offered is as likely to be kept. */
static void offer_sight(Run *run, DjVec at)
{
    DjAttempt *attempt = run->attempt;

    if (!dj_zones_contain(&run->shop->zones, at))
        return;

    int index = dj_chance_below(&run->chance, ++run->n_sights_offered);
    if (attempt->n_sights < DJ_MOST_SIGHTS)
        attempt->sights[attempt->n_sights++] = at;
    else if (index < DJ_MOST_SIGHTS)
        attempt->sights[index] = at;
}

static void look_at_movers(Run *run)
{
    for (int i = 0; i < MIN(run->movers.count, 8); i++) {
        int slot = run->movers.items[dj_chance_below(&run->chance, run->movers.count)];
        DjActor mover = dj_world_actor(run->world, slot);

        if (dj_actor_exists(mover) && dj_vec_length(dj_actor_velocity(mover, 0)) > NOTABLE_SPEED)
            offer_sight(run, dj_actor_position(mover, 0));
    }
}

static void look_at_trace(const DjVec *points, int count, DjColor color, void *run)
{
    for (int i = 0; i < count; i += LOOK_FRAMES)
        offer_sight(run, points[i]);
}

/* Tracing may change the world, so this comes last. */
static void look_at_traces(Run *run)
{
    dj_level_foreach(run->shop->level, slot) {
        DjActor actor = dj_world_actor(run->world, slot);

        if (dj_actor_type(actor) && dj_actor_type(actor)->trace)
            DJ_CALL(actor, "trace", dj_actor_type(actor)->trace(actor, look_at_trace, run));
    }
}

static double shortfall_of(const Goal *goal)
{
    double farness =
        isfinite(goal->distance) ? goal->distance / (goal->distance + HALF_WAY_DISTANCE) : 1;

    return UNMET_SHARE + PROGRESS_SHARE * (1 - goal->progress) + DISTANCE_SHARE * farness;
}

/* Where no goal has a distance, runs are told apart by where they leave things. */
static uint64_t hash_ending(Run *run)
{
    double cell = dj_box_size(run->shop->view).x / N_ENDING_CELLS;
    DjBox around = dj_box_grow(run->shop->view, cell);
    uint64_t hash = 0;

    DJ_ARRAY_EACH(slot, run->movers) {
        DjActor mover = dj_world_actor(run->world, *slot);
        DjVec at = dj_actor_exists(mover) ? dj_actor_position(mover, 0) : around.min;

        hash = dj_hash_cell(hash, CLAMP(at.x, around.min.x, around.max.x), cell);
        hash = dj_hash_cell(hash, CLAMP(at.y, around.min.y, around.max.y), cell);
    }
    return hash;
}

static void score(Run *run)
{
    DjAttempt *attempt = run->attempt;
    const DjInts *goals = &run->world->table->goals;
    int n_losers = 0;

    for (int i = 0; i < goals->count && !attempt->is_won; i++) {
        bool is_met =
            dj_actor_has_status(dj_world_actor(run->world, goals->items[i]), DJ_STATUS_WON);
        double shortfall = is_met ? 0 : shortfall_of(&run->goals[i]);

        attempt->goal_shortfalls[i % DJ_MOST_GOAL_SCORES] += shortfall;
        attempt->shortfall += shortfall;
        attempt->standing =
            dj_hash_mix(attempt->standing, is_met ? 4 : (uint64_t)ceil(3 * run->goals[i].progress));
    }
    for (int slot = DJ_FIRST_SLOT; slot < run->world->table->n_slots; slot++)
        n_losers += !attempt->is_won &&
                    dj_actor_has_status(dj_world_actor(run->world, slot), DJ_STATUS_LOST);
    if (n_losers > 0)
        attempt->shortfall += LOSS_PENALTY + FURTHER_LOSS_PENALTY * (n_losers - 1);
    attempt->standing = dj_hash_mix(attempt->standing, n_losers > 0);
    if (!run->shop->has_distance)
        attempt->standing = dj_hash_mix(attempt->standing, hash_ending(run));
}

bool dj_attempt_must_stop(const DjAttemptLimits *limits)
{
    return g_cancellable_is_cancelled(limits->cancellable) ||
           (limits->deadline && g_get_monotonic_time() >= limits->deadline);
}

/* A run that is lost goes on while it gains, since it may be a small change away from a win.
 * Returns false if it had to stop. */
static bool play(Run *run, int last_input, const DjAttemptLimits *limits)
{
    DjWorld *world = run->world;
    int last_frame = dj_level_last_frame(run->shop->level), n_idle_frames = 0;
    int patience = run->shop->is_graded ? limits->patience : last_frame;

    while (dj_world_frame(world) < last_frame && dj_world_outcome(world) != DJ_WON &&
           dj_world_advance(world, NULL)) {
        int frame = dj_world_frame(world);

        look_at_events(run);
        n_idle_frames = frame > last_input && dj_world_is_idle(world) ? n_idle_frames + 1 : 0;
        if (frame % LOOK_FRAMES != 0)
            continue;
        if (dj_attempt_must_stop(limits))
            return false;
        look_at_goals(run);
        look_at_movers(run);
        if (n_idle_frames >= IDLE_FRAMES || frame - MAX(run->last_news, last_input) > patience)
            break;
    }
    return true;
}

/* Letting go at the very end is no reason to wait. */
static int find_last_input(const DjInputLog *input, int last_frame)
{
    for (int i = input->count - 1; i >= 0; i--)
        if (input->items[i].frame < last_frame)
            return input->items[i].frame;
    return 0;
}

bool dj_attempt_run(DjAttempt *attempt, const DjWorkshop *shop, DjLevel *build,
                    const DjAttemptLimits *limits)
{
    DjKeys keys = dj_build_keys(build);
    DJ_AUTOFREE DjInputLog input = dj_plan_input(shop, &attempt->plan, &keys);
    g_autoptr(DjWorld) world = dj_world_create_with_input(build, &input, NULL);

    if (!world)
        return false;

    g_autofree Goal *goals = g_new0(Goal, world->table->goals.count);
    Run run = {attempt, shop, world, dj_plan_hash(&attempt->plan), goals};

    *attempt = (DjAttempt){attempt->plan, attempt->cost, attempt->family, .keys = keys};
    for (int i = 0; i < world->table->goals.count; i++)
        goals[i] = (Goal){0, INFINITY, INFINITY};
    dj_level_foreach(shop->level, slot)
        if (dj_part_is_particle(dj_level_get(shop->level, slot)) &&
            !dj_actor_is_fixed(dj_world_actor(world, slot)))
            DJ_ARRAY_PUSH(run.movers) = slot;

    bool is_whole = play(&run, find_last_input(&input, dj_level_last_frame(build)), limits);
    attempt->is_won = dj_world_outcome(world) == DJ_WON;
    attempt->n_frames = dj_world_frame(world);
    if (attempt->is_won)
        note_news(&run);
    look_at_goals(&run);
    score(&run);
    look_at_traces(&run);
    free(run.movers.items);
    return is_whole;
}
