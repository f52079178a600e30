#include "world/copies.h"

#include "parts/patterns.h"
#include "world/calls.h"
#include "world/problems.h"

/* Spawners within patterns within patterns. Only a pattern that spawns itself goes deeper. */
enum { MOST_DEPTH = 8 };

typedef struct {
    int owner;
    int first, count; /* Slots. */
} Copy;

typedef struct {
    const DjLevel *drawn;
    DjLevel *level; /* With the copies so far. */
    DJ_ARRAY(Copy) copies;
    DjInts originals; /* By slot, from the first that is a copy. */
} Pools;

static int n_copies_for(const DjPart *owner)
{
    int count;
    const DjProperty *properties = dj_part_properties(owner, &count);
    double least = INFINITY;

    for (int i = 0; i < count; i++)
        if (properties[i].flags & DJ_COPIES)
            least = dj_min(least,
                           dj_min(dj_part_number(owner, properties[i].name), DJ_MOST_COPIED_PARTS));
    return isinf(least) ? 1 : (int)least;
}

/* The parts in an owner's pool, and in the pools within that; or INFINITY if it has no end. The
 * count stops once it is over the limit. */
// NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep.
static double count_copied(const DjLevel *level, const DjPart *owner, int depth)
{
    if (!dj_pattern_property(owner))
        return 0;
    if (depth == MOST_DEPTH)
        return INFINITY;

    DJ_AUTOFREE DjInts pattern = dj_pattern_slots(level, owner);
    double count = pattern.count;

    for (int i = 0; i < pattern.count && count <= DJ_MOST_COPIED_PARTS; i++)
        count += count_copied(level, dj_level_get(level, pattern.items[i]), depth + 1);
    return count * DJ_MAX(n_copies_for(owner), 1);
}

static bool holds_scenery(const DjLevel *level, const DjPart *owner)
{
    DJ_AUTOFREE DjInts pattern = dj_pattern_slots(level, owner);

    DJ_ARRAY_EACH(slot, pattern)
        if (dj_part_is_plate(dj_level_get(level, *slot)) &&
            dj_level_body_member(level, *slot).is_fixed)
            return true;
    return false;
}

void dj_check_patterns(DjStage *stage)
{
    double total = 0;

    dj_level_foreach(stage->level, slot) {
        DjActor actor = {stage, slot};
        double count = count_copied(stage->level, dj_actor_part(actor), 0);

        if (count == 0)
            continue;
        total += dj_actor_is_pattern(actor) ? 0 : count;
        if (isinf(count))
            dj_actor_error(actor, N_("it is a part of what it spawns, or is joined to that"));
        else if (dj_max(total, count) > DJ_MOST_COPIED_PARTS)
            dj_actor_error(actor, N_("the copies of patterns come to more than %d parts"),
                           DJ_MOST_COPIED_PARTS);
        else if (holds_scenery(stage->level, dj_actor_part(actor)))
            dj_actor_error(
                actor, N_("scenery cannot be spawned; leave each body at most one fixed point"));
        else
            continue;
        return;
    }
}

/* A copy is in no group, or it would belong to the pattern. */
static void add_copy(Pools *pools, const DjInts *pattern, int owner)
{
    DjLevel *level = pools->level;
    DJ_AUTOFREE DjTable ids = {0};
    DJ_AUTOFREE DjPart **named = DJ_NEW(DjPart *, pattern->count);
    int first = dj_level_n_slots(level);

    DJ_ARRAY_PUSH(pools->copies) = (Copy){owner, first, pattern->count};
    for (int i = 0; i < pattern->count; i++) {
        const DjPart *part = dj_level_get(pools->drawn, pattern->items[i]);
        DJ_AUTOFREE char *id = dj_text_printf("%s.%d", dj_part_id(part), pools->copies.count);
        DjPart *copy = dj_part_copy(part);

        dj_part_set_id(copy, id);
        dj_part_unset(copy, "group");
        named[i] = dj_part_ref(dj_level_get(level, dj_level_add(level, copy)));
        dj_table_claim(&ids, dj_part_id(part))->pointer = dj_part_id(named[i]);
        DJ_ARRAY_PUSH(pools->originals) = pattern->items[i];
    }
    for (int i = 0; i < pattern->count; i++) {
        DjPart *copy = dj_part_relink(named[i], dj_rename_by_table, &ids);
        const char *inner = dj_pattern_property(copy);

        /* A spawner's own pattern is always the one that is drawn. */
        if (inner)
            dj_part_set(copy, inner, dj_part_get(named[i], inner));
        dj_level_put(level, first + i, copy);
    }
    for (int i = 0; i < pattern->count; i++)
        dj_part_unref(named[i]);
}

/* The level grows as it is walked, so the owners within copies get their pools too. */
static void add_pools(Pools *pools)
{
    dj_level_foreach(pools->level, slot) {
        const DjPart *owner = dj_level_get(pools->level, slot);

        if (!dj_pattern_property(owner) || dj_level_is_pattern(pools->drawn, slot))
            continue;

        DJ_AUTOFREE DjInts pattern = dj_pattern_slots(pools->drawn, owner);
        for (int i = pattern.count > 0 ? n_copies_for(owner) : 0; i > 0; i--)
            add_copy(pools, &pattern, slot);
    }
}

/* Backwards, so that each chain of copies is in order. A level is not won by a copy of a goal. */
static void enter_copies(DjWorld *world, const Pools *pools)
{
    DjPartTable *table = world->table;
    int first_copied = dj_level_n_slots(pools->drawn);

    DJ_ARRAY_RESIZE(table->copies, pools->copies.count);
    for (int i = pools->copies.count - 1; i >= 0; i--) {
        Copy copy = pools->copies.items[i];

        table->copies.items[i] = (DjSpan){copy.first, copy.count};
        DjSpan *owned = &dj_part_table_extend(table, copy.owner)->copies;
        *owned = (DjSpan){i, owned->count + 1};
        for (int slot = copy.first; slot < copy.first + copy.count; slot++) {
            int original = pools->originals.items[slot - first_copied];
            DjPartExtras *extras = dj_part_table_extend(table, slot);

            extras->copy = i + 1;
            extras->original = original;
            extras->next_copy = dj_part_extras(table, original)->next_copy;
            dj_part_table_extend(table, original)->next_copy = slot;
        }
    }
    while (table->goals.count > 0 && table->goals.items[table->goals.count - 1] >= first_copied)
        table->goals.count--;
    table->births = dj_world_reserve(world, pools->copies.count * sizeof(int32_t));
}

DjWorld *dj_world_alloc_with_copies(const DjLevel *level)
{
    Pools pools = {level, dj_level_copy(level)};

    add_pools(&pools);

    DjWorld *world = dj_world_alloc(pools.level);
    if (pools.copies.count > 0)
        enter_copies(world, &pools);
    dj_level_free(pools.level);
    free(pools.copies.items);
    free(pools.originals.items);
    return world;
}

static void remove_and_freeze(DjWorld *world, int slot)
{
    DjActor actor = dj_world_actor(world, slot);

    dj_world_remove(world, slot);
    if (dj_actor_leads(actor))
        dj_solver_freeze(world->solver, dj_actor_mover(actor));
}

static int next_frame_to_step(const DjWorld *world)
{
    return dj_world_frame(world) + world->has_stepped;
}

void dj_world_remove_copy(DjWorld *world, int copy)
{
    DjSpan slots = world->table->copies.items[copy];

    for (int slot = slots.first; slot < slots.first + slots.count; slot++)
        remove_and_freeze(world, slot);
    dj_stage_births(&world->stage)[copy] = next_frame_to_step(world);
}

/* What has not been spawned yet is not broken. */
void dj_world_stow_copies(DjWorld *world)
{
    const DjPartTable *table = world->table;

    if (table->copies.count > 0) {
        world->first_memory = dj_duplicate(world->memory.items, world->memory.count);
        world->first_poses = DJ_NEW(DjSolverPose, table->n_slots);
    }
    for (int slot = table->n_slots - 1; slot >= DJ_FIRST_SLOT && dj_part_extras(table, slot)->copy;
         slot--) {
        DjActor actor = dj_world_actor(world, slot);

        if (dj_actor_leads(actor))
            world->first_poses[slot] = dj_solver_pose(world->solver, dj_actor_mover(actor));
    }
    dj_level_foreach(table->level, slot) {
        if (!dj_part_extras(table, slot)->copy && !dj_level_is_pattern(table->level, slot))
            continue;
        remove_and_freeze(world, slot);
        dj_world_memory(world)->status[slot].flags &= ~DJ_STATUS_BROKEN;
    }
}

/* One with nothing that can move is in use until it is removed. */
static bool is_in_use(DjWorld *world, DjSpan slots)
{
    bool can_move = false, exists = false;

    for (int slot = slots.first; slot < slots.first + slots.count; slot++) {
        DjActor actor = dj_world_actor(world, slot);
        bool moves = dj_actor_leads(actor) && !dj_actor_is_fixed(actor);

        if (moves && dj_actor_exists(actor) && !dj_actor_is_out_of_bounds(actor))
            return true;
        can_move |= moves;
        exists |= dj_actor_exists(actor);
    }
    return exists && !can_move;
}

/* One that has just been removed rests for a frame, so that areas get to see where it went. */
static int choose_copy(DjWorld *world, DjSpan pool, bool recycles)
{
    const int32_t *births = dj_stage_births(&world->stage);
    int oldest = -1, now = next_frame_to_step(world);

    for (int copy = pool.first; copy < pool.first + pool.count; copy++) {
        if (!is_in_use(world, world->table->copies.items[copy])) {
            if (now == 0 || births[copy] != now)
                return copy;
            recycles = false;
        }
        if (oldest < 0 || births[copy] < births[oldest])
            oldest = copy;
    }
    return recycles ? oldest : -1;
}

static void restore_bytes(DjWorld *world, int offset, size_t size)
{
    if (offset)
        memcpy(world->memory.items + offset, (const char *)world->first_memory + offset, size);
}

static void renew_part(DjActor actor, const DjTransform *place, DjVec velocity)
{
    DjWorld *world = actor.stage->world;
    const DjPartExtras *extras = dj_actor_extras(actor);
    DjStatus *status = dj_actor_status(actor);

    status->flags = world->first_memory->status[actor.slot].flags;
    status->n_jumps++;
    restore_bytes(world, dj_actor_live_part(actor)->state, extras->state_size);
    restore_bytes(world, extras->output, sizeof(double));
    for (int i = 0; i < extras->inputs.count; i++)
        restore_bytes(world, world->table->inputs.items[extras->inputs.first + i].value,
                      2 * sizeof(double));
    if (!dj_actor_leads(actor))
        return;
    if (status->mass > 0) {
        status->mass = 0;
        dj_solver_set_mass(world->solver, dj_actor_mover(actor), dj_actor_mass(actor));
    }
    dj_actor_place(actor, world->first_poses[actor.slot], place, velocity);
}

DjActor dj_actor_spawn(DjActor self, const DjTransform *place, DjVec velocity, bool recycles)
{
    DJ_REQUIRE(dj_actor_can_act(self), dj_actor_in_slot(self, -1));
    DJ_EXPECT_FINITE(dj_vec_length(dj_transform_point(place, velocity)));

    DjWorld *world = self.stage->world;
    int copy = choose_copy(world, dj_actor_extras(self)->copies, recycles);

    if (copy < 0)
        return dj_actor_in_slot(self, -1);

    DjSpan slots = world->table->copies.items[copy];

    dj_world_remove_copy(world, copy);
    for (int slot = slots.first; slot < slots.first + slots.count; slot++)
        renew_part(dj_world_actor(world, slot), place, velocity);
    /* Constraints and shapes start from where all their particles now are. */
    for (int slot = slots.first; slot < slots.first + slots.count; slot++) {
        DjActor actor = dj_world_actor(world, slot);
        DjSpan constraints = world->table->parts[slot].constraints;

        for (int i = 0; i < constraints.count; i++)
            dj_solver_reset_constraint(world->solver, constraints.first + i);
        dj_actor_set_solid(actor, dj_actor_is_solid(actor));
    }
    return dj_world_actor(world, slots.first);
}

bool dj_actor_is_pattern(DjActor self)
{
    return dj_level_is_pattern(self.stage->level, self.slot);
}

DjActor dj_actor_original(DjActor self)
{
    return dj_actor_in_slot(self, dj_actor_extras(self)->original ?: self.slot);
}

DjActor dj_actor_next_copy(DjActor previous)
{
    return dj_actor_in_slot(previous, dj_actor_extras(previous)->next_copy ?: -1);
}

DjBox dj_actor_pattern_box(DjActor self)
{
    DjStage drawn = dj_stage_for_level(self.stage->level);
    DJ_AUTOFREE DjInts slots = dj_pattern_slots(drawn.level, dj_level_get(drawn.level, self.slot));
    DjBox box = dj_box_empty();

    DJ_ARRAY_EACH(slot, slots)
        box = dj_box_union(box, dj_actor_own_box((DjActor){&drawn, *slot}));
    return box;
}
