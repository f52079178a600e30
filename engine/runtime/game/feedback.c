/* What a player hears and sees of a run's events. It only reads the world. */
#include "game/game-struct.h"
#include "shapes/measure.h"
#include "world/calls.h"
#include "world/world-struct.h"

/* A blow changes a particle's or a body's speed by at least this in a frame, beyond what gravity
 * does. */
#define LEAST_JOLT 0.8       /* m/s */
#define LOUDEST_IMPULSE 25.0 /* N s */
/* How far outside its goal something may be when it is collected, in metres. */
#define GOAL_MARGIN 0.3

enum { IMPACT_GAP_FRAMES = 5, TICK_GAP_FRAMES = 7 };

static void queue_sound(DjGame *game, DjSound sound)
{
    /* Many at once, as when a bridge falls, would only be louder. */
    for (DjSound *due = game->sounds; due < game->sounds + game->n_sounds; due++)
        if (due->kind == sound.kind && dj_text_equal(due->asset, sound.asset)) {
            due->volume = dj_max(due->volume, sound.volume);
            return;
        }
    if (game->n_sounds < DJ_MOST_SOUNDS)
        game->sounds[game->n_sounds++] = sound;
}

void dj_game_play_sound(DjGame *game, DjSoundKind kind, double volume, double pitch)
{
    if (!(game->replaced_sounds & 1U << kind))
        queue_sound(game, (DjSound){kind, volume, pitch});
}

void dj_game_drop_own_sounds(DjGame *game)
{
    int kept = 0;

    for (int i = 0; i < game->n_sounds; i++)
        if (!game->sounds[i].asset)
            game->sounds[kept++] = game->sounds[i];
    game->n_sounds = kept;
}

/* Of an event's name, or of a DJ_EVENT_SOUND's label. */
static DjSoundKind kind_of(const char *name)
{
    if (dj_text_equal(name, DJ_EVENT_BREAK) || dj_text_equal(name, DJ_EVENT_RELEASE))
        return DJ_SOUND_BREAK;
    if (dj_text_equal(name, DJ_SOUND_OF_IMPACT))
        return DJ_SOUND_IMPACT;
    if (dj_text_equal(name, DJ_EVENT_WON))
        return DJ_SOUND_WIN;
    return dj_text_equal(name, DJ_EVENT_LOST) ? DJ_SOUND_LOSE : DJ_SOUND_CHIME;
}

static bool is_sound(const DjEvent *event)
{
    return dj_text_equal(event->name, DJ_EVENT_SOUND);
}

/* A sound of no volume only silences the built-in one. A part's own event would have sounded as a
 * chime or, if it brings a goal nearer, as a collection. */
static void hear_parts(DjGame *game, int first_event)
{
    DjWorld *world = game->run.world;

    for (int i = first_event; i < world->events.count; i++) {
        const DjEvent *event = &world->events.items[i];
        const char *asset =
            is_sound(event) ? dj_actor_sound(dj_world_actor(world, event->slot)) : NULL;
        if (!asset)
            continue;
        DjSoundKind kind = kind_of(event->label);
        if (event->label && *event->label)
            game->replaced_sounds |= 1U << kind | (kind == DJ_SOUND_CHIME) << DJ_SOUND_COLLECT;
        if (kind == DJ_SOUND_IMPACT)
            game->run.last_impact_frame = dj_world_frame(world);
        if (event->value > 0)
            queue_sound(game, (DjSound){kind, dj_min(event->value, 1), 1, asset});
    }
}

void dj_game_announce_loss(DjGame *game)
{
    DjWorld *world = game->run.world;
    const DjEvent loss = {dj_world_frame(world), -1, DJ_EVENT_LOST, "", DJ_RED};
    int first_event = world->events.count;

    for (DjActor each = dj_actor_first(dj_world_actor(world, 0), NULL); dj_actor_exists(each);
         each = dj_actor_next(each, NULL))
        if (dj_actor_type(each)->react)
            DJ_CALL(each, "react", dj_actor_type(each)->react(each, &loss));
    hear_parts(game, first_event);
}

bool dj_game_next_sound(DjGame *game, DjSound *sound)
{
    if (game->n_sounds == 0)
        return false;
    *sound = game->sounds[0];
    memmove(game->sounds, game->sounds + 1, --game->n_sounds * sizeof *sound);
    return true;
}

void dj_game_set_reduced_motion(DjGame *game, bool is_reduced)
{
    game->effects.is_reduced = is_reduced;
    if (is_reduced)
        game->effects.motes.count = 0;
}

static DjProgress progress_of(DjActor goal)
{
    const DjPartType *type = dj_actor_type(goal);
    DjProgress progress = {0};

    if (type && type->progress)
        DJ_CALL(goal, "progress", progress = type->progress(goal));
    return progress;
}

/* Goals with one label are counted together. */
static void tally(DjGame *game, DjActor goal)
{
    DjProgress progress = progress_of(goal);

    DJ_ARRAY_PUSH(game->reached) = progress.reached;
    if (!progress.label)
        return;
    progress.label = dj_registry_translate(dj_level_registry(game->build.level), progress.label);
    progress.reached = dj_min(progress.reached, progress.wanted);
    DJ_ARRAY_EACH(sum, game->goals)
        if (dj_text_equal(sum->label, progress.label)) {
            sum->reached += progress.reached;
            sum->wanted += progress.wanted;
            return;
        }
    DJ_ARRAY_PUSH(game->goals) = progress;
}

/* A type's `progress` may rely on its state, so while building it is asked in a world that has not
 * run. */
void dj_game_tally_goals(DjGame *game)
{
    bool needs_world = !game->run.world && game->facts[game->level].has_goal;
    DJ_AUTO(DjWorld) unrun = needs_world ? dj_world_create(game->build.level, NULL) : NULL;
    DjWorld *world = game->run.world ? game->run.world : unrun;

    game->goals.count = game->reached.count = 0;
    for (int i = 0; world && i < world->table->goals.count; i++)
        tally(game, dj_world_actor(world, world->table->goals.items[i]));
}

int dj_game_n_goals(const DjGame *game)
{
    return game->goals.count;
}

DjProgress dj_game_goal(const DjGame *game, int index)
{
    DJ_REQUIRE(index >= 0 && index < game->goals.count, (DjProgress){""});
    return game->goals.items[index];
}

/* Amid its particles; or where the last input was, for a part that takes the pointer. */
static DjVec place_of(const DjGame *game, DjActor actor)
{
    int count = dj_actor_n_particles(actor);
    DjVec sum = {0, 0};

    if (dj_actor_is_plate(actor))
        return dj_actor_centre(actor);
    for (int i = 0; i < count; i++)
        sum = dj_vec_add(sum, dj_actor_position(actor, i));
    if (count > 0)
        return dj_vec_scale(sum, 1.0 / count);
    if (dj_actor_type(actor)->flags & DJ_TAKES_POINTER)
        for (int i = game->input.count - 1; i >= 0; i--)
            if (game->input.items[i].frame < dj_actor_frame(actor))
                return game->input.items[i].at;
    return dj_box_centre(dj_actor_bounds(actor, 1 / dj_game_camera(game).scale));
}

/* The notes of a pentatonic scale, rising over an octave as the goal fills. */
static double pitch_for(DjProgress progress)
{
    static const double scale[] = {1, 9.0 / 8, 5.0 / 4, 3.0 / 2, 5.0 / 3, 2};
    double share = progress.wanted > 0 ? progress.reached / progress.wanted : 0;

    return 0.75 * scale[(int)lround(dj_min(dj_max(share, 0), 1) * (DJ_COUNT(scale) - 1))];
}

/* A goal has come further. What it has collected is whatever had an event inside it. Marks those
 * in `is_shown`, which is NULL if there are no events. */
static void show_progress(DjGame *game, DjActor goal, bool *is_shown)
{
    DjWorld *world = game->run.world;
    DjBox area = dj_box_grow(dj_actor_bounds(goal, 1 / dj_game_camera(game).scale), GOAL_MARGIN);
    double pitch = pitch_for(progress_of(goal));
    bool has_event = false;

    for (int i = 0; is_shown && i < world->events.count; i++) {
        const DjEvent *event = &world->events.items[i];
        DjActor actor = dj_world_actor(world, event->slot);
        if (is_shown[i] || !dj_actor_type(actor) || !dj_box_contains(area, place_of(game, actor)))
            continue;
        is_shown[i] = has_event = true;
        dj_effects_sparkle(&game->effects, place_of(game, actor), event->color);
        dj_effects_fly(&game->effects, place_of(game, actor), event->color, 1);
    }
    if (has_event) {
        dj_game_play_sound(game, DJ_SOUND_COLLECT, 0.8, pitch);
    } else if (dj_world_frame(world) >= game->run.last_tick_frame + TICK_GAP_FRAMES) {
        game->run.last_tick_frame = dj_world_frame(world);
        dj_game_play_sound(game, DJ_SOUND_COLLECT, 0.25, pitch);
        dj_effects_fly(&game->effects, place_of(game, goal), DJ_AMBER, 0.5);
    }
}

/* What the designer has hidden works unnoticed, but for a break: a picture may stand for it. */
static void show_event(DjGame *game, const DjEvent *event)
{
    DjActor actor = dj_world_actor(game->run.world, event->slot);
    bool is_break = kind_of(event->name) == DJ_SOUND_BREAK;

    if (!dj_actor_type(actor) || dj_text_equal(event->name, DJ_EVENT_OUT_OF_BOUNDS) ||
        (!is_break && dj_actor_number(actor, "opacity") == 0))
        return;
    dj_effects_ring(&game->effects, place_of(game, actor), event->color);
    if (is_break)
        dj_effects_sparkle(&game->effects, place_of(game, actor), DJ_GREY);
    if (!dj_text_equal(event->name, DJ_EVENT_LOST))
        dj_game_play_sound(game, is_break ? DJ_SOUND_BREAK : DJ_SOUND_CHIME, 0.6, 1);
}

/* A blow is a change of speed that is sudden, unlike a swing's. Heavier things sound lower. */
static void hear_impacts(DjGame *game)
{
    DjGameRun *run = &game->run;
    const DjPartTable *table = run->world->table;
    DjVec fall = dj_vec_scale(
        dj_part_vector(dj_level_get(table->level, DJ_SLOT_PHYSICS), "gravity"), DJ_FRAME_TIME);
    int frame = dj_frame_number(run->latest);
    double hardest = 0, impulse = 0, mass = 1;

    for (int slot = DJ_FIRST_SLOT; slot < table->n_slots; slot++) {
        const DjLivePart *live = &table->parts[slot];
        DjActor now = dj_frame_actor(run->latest, slot);
        /* A body is heard by its centre, since the points of one that spins never stop turning. */
        if (live->plate >= 0 ? dj_actor_body(now).slot != slot : live->particle < 0)
            continue;
        DjVec change = dj_vec_sub(dj_actor_centre_velocity(now),
                                  dj_actor_centre_velocity(dj_frame_actor(run->previous, slot)));
        double jolt = dj_min(dj_vec_length(change), dj_vec_distance(change, fall));
        if (jolt < LEAST_JOLT || !dj_actor_exists(now) || dj_actor_is_out_of_bounds(now))
            continue;
        double own_mass = dj_actor_mass(now);
        hardest = dj_max(hardest, jolt);
        if (jolt * own_mass > impulse) {
            impulse = jolt * own_mass;
            mass = own_mass;
        }
    }
    if (hardest > 2 * run->last_jolt && frame >= run->last_impact_frame + IMPACT_GAP_FRAMES) {
        run->last_impact_frame = frame;
        dj_game_play_sound(game, DJ_SOUND_IMPACT,
                           0.1 + 0.9 * sqrt(dj_min(impulse / LOUDEST_IMPULSE, 1)),
                           DJ_CLAMP(1.2 / sqrt(sqrt(mass)), 0.6, 2.4));
    }
    run->last_jolt = hardest;
}

void dj_game_react(DjGame *game)
{
    DjWorld *world = game->run.world;
    DJ_AUTOFREE bool *is_shown = world->events.count ? DJ_NEW(bool, world->events.count) : NULL;

    hear_parts(game, 0);
    for (int i = 0; is_shown && i < world->events.count; i++)
        is_shown[i] = is_sound(&world->events.items[i]);
    for (int i = 0; i < game->reached.count; i++) {
        DjActor goal = dj_world_actor(world, world->table->goals.items[i]);
        if (progress_of(goal).reached > game->reached.items[i])
            show_progress(game, goal, is_shown);
    }
    for (int i = 0; is_shown && i < world->events.count; i++)
        if (!is_shown[i])
            show_event(game, &world->events.items[i]);
    hear_impacts(game);
}
