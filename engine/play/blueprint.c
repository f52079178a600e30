#include "play/blueprint.h"

#include <dejeweled/kernel.h>

/* The slot that stands for the whole family, or 0 for a part that has none. */
static int family_of(DjBlueprint *blueprint, int slot)
{
    int *kin = blueprint->kin;

    if (kin[slot] == 0)
        return 0;
    while (kin[slot] != slot)
        slot = kin[slot] = kin[kin[slot]];
    return slot;
}

static void join_families(DjBlueprint *blueprint, int a, int b)
{
    int first = family_of(blueprint, a) ?: a;
    int second = family_of(blueprint, b) ?: b;

    blueprint->kin[first] = blueprint->kin[second] = MIN(first, second);
}

static void join_named_families(DjBlueprint *blueprint)
{
    g_autoptr(GHashTable) founders = g_hash_table_new(dj_text_hash, g_str_equal);

    dj_level_foreach(blueprint->cast->level, slot) {
        const char *name = dj_part_text(dj_level_get(blueprint->cast->level, slot), "family");
        if (!name[0])
            continue;
        if (!g_hash_table_contains(founders, name))
            g_hash_table_insert(founders, (char *)name, GINT_TO_POINTER(slot));
        join_families(blueprint, GPOINTER_TO_INT(g_hash_table_lookup(founders, name)), slot);
    }
}

static DjParticleDef plan_particle(DjBlueprint *blueprint, int slot)
{
    const DjPart *part = dj_level_get(blueprint->cast->level, slot);

    return (DjParticleDef){
        .position = dj_part_vector(part, "at"),
        .velocity = dj_part_vector(part, "velocity"),
        .mass = dj_part_number(part, "mass"),
        .radius = dj_part_number(part, "radius"),
        .friction = dj_part_number(part, "friction"),
        .bounce = dj_part_number(part, "bounce"),
        .fixed = dj_part_flag(part, "fixed"),
        .solid = dj_part_flag(part, "solid"),
        .family = family_of(blueprint, slot),
    };
}

static void build_parts(DjBlueprint *blueprint, DjWorld *world)
{
    DjCast *cast = world->cast;

    world->stage.blueprint = blueprint;
    dj_level_foreach(cast->level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(cast->level, slot));
        cast->roles[slot].constraints.first = (int)cast->constraints->len;
        cast->roles[slot].colliders.first = (int)cast->colliders->len;
        blueprint->building = slot;
        if (type && type->build)
            type->build((DjActor){&world->stage, slot});
    }
    world->stage.blueprint = NULL;
}

DjBlueprint *dj_blueprint_new(DjWorld *world)
{
    const DjCast *cast = world->cast;
    DjBlueprint *blueprint = g_new(DjBlueprint, 1);

    *blueprint = (DjBlueprint){
        .cast = cast,
        .particles = g_array_sized_new(FALSE, FALSE, sizeof(DjParticleDef), cast->particles->len),
        .constraints = g_array_new(FALSE, FALSE, sizeof(DjPlannedConstraint)),
        .colliders = g_array_new(FALSE, FALSE, sizeof(DjPlannedCollider)),
        .ends = g_array_new(FALSE, FALSE, sizeof(int)),
        .kin = g_new0(int, cast->n_slots),
    };
    join_named_families(blueprint);
    build_parts(blueprint, world);

    for (int i = 0; i < (int)cast->particles->len; i++) {
        DjParticleDef def = plan_particle(blueprint, dj_slot_at(cast->particles, i));
        g_array_append_val(blueprint->particles, def);
        if (!def.solid)
            dj_world_memory(world)->status[dj_slot_at(cast->particles, i)] |= DJ_STATUS_NOT_SOLID;
    }
    for (int i = 0; i < (int)cast->colliders->len; i++)
        g_array_index(blueprint->colliders, DjPlannedCollider, i).family =
            family_of(blueprint, dj_slot_at(cast->colliders, i));
    return blueprint;
}

void dj_blueprint_free(DjBlueprint *blueprint)
{
    g_array_unref(blueprint->particles);
    g_array_unref(blueprint->constraints);
    g_array_unref(blueprint->colliders);
    g_array_unref(blueprint->ends);
    g_free(blueprint->kin);
    g_free(blueprint);
}

static DjSolverDef read_settings(const DjLevel *level)
{
    const DjPart *physics = dj_level_get(level, DJ_SLOT_PHYSICS);
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);
    bool bounded = dj_part_is_set(view, "bounds-from") && dj_part_is_set(view, "bounds-to");

    return (DjSolverDef){
        .gravity = dj_part_vector(physics, "gravity"),
        .substeps = (int)dj_part_number(physics, "substeps"),
        .drag = dj_part_number(physics, "drag"),
        .sleep = dj_part_flag(physics, "sleep"),
        .bounds =
            bounded ? dj_box(dj_part_vector(view, "bounds-from"), dj_part_vector(view, "bounds-to"))
                    : dj_box_empty(),
    };
}

static void watch_shapes(DjSolver *solver, const DjRole *role)
{
    if (role->particle >= 0)
        dj_solver_watch(solver, (DjSolverShape){role->particle, true});
    for (int i = 0; i < role->colliders.count; i++)
        dj_solver_watch(solver, (DjSolverShape){role->colliders.first + i, false});
}

DjSolver *dj_blueprint_make_solver(const DjBlueprint *blueprint)
{
    const DjCast *cast = blueprint->cast;
    DjSolverDef settings = read_settings(cast->level);
    DjSolver *solver = dj_solver_new(&settings);

    for (guint i = 0; i < blueprint->particles->len; i++)
        dj_solver_add_particle(solver, &g_array_index(blueprint->particles, DjParticleDef, i));
    for (guint i = 0; i < blueprint->constraints->len; i++) {
        const DjPlannedConstraint *plan =
            &g_array_index(blueprint->constraints, DjPlannedConstraint, i);
        dj_solver_add_constraint(solver, &plan->def,
                                 &g_array_index(blueprint->ends, int, plan->ends.first),
                                 plan->ends.count);
    }
    for (guint i = 0; i < blueprint->colliders->len; i++) {
        const DjPlannedCollider *plan = &g_array_index(blueprint->colliders, DjPlannedCollider, i);
        dj_solver_add_collider(solver, &plan->def, plan->ends[0], plan->ends[1], plan->family);
    }
    for (int slot = 0; slot < cast->n_slots; slot++)
        if (cast->roles[slot].is_watched)
            watch_shapes(solver, &cast->roles[slot]);
    dj_solver_prepare(solver);
    return solver;
}

/* What parts may call in `build`. */

static bool is_building(DjActor self)
{
    return self.stage->blueprint && self.stage->blueprint->building == self.slot;
}

static DjRole *role_of(DjActor actor)
{
    return &actor.stage->world->cast->roles[actor.slot];
}

static bool is_particle(DjActor actor)
{
    return dj_actor_exists(actor) && role_of(actor)->particle >= 0;
}

int dj_actor_add_constraint_on(DjActor self, const DjConstraintDef *def, const DjActor *particles,
                               int count)
{
    g_return_val_if_fail(is_building(self) && def->kernel && count > 0, -1);
    g_return_val_if_fail(def->kernel->n_particles == 0 || def->kernel->n_particles == count, -1);
    for (int i = 0; i < count; i++)
        g_return_val_if_fail(is_particle(particles[i]), -1);

    DjBlueprint *blueprint = self.stage->blueprint;
    DjRole *role = role_of(self);
    DjPlannedConstraint plan = {dj_constraint_def(NULL), {(int)blueprint->ends->len, count}};

    /* A plugin built against older headers gives a shorter definition. */
    memcpy(&plan.def, def, MIN(def->size, sizeof plan.def));
    plan.def.size = sizeof plan.def;
    for (int i = 0; i < count; i++)
        g_array_append_val(blueprint->ends, role_of(particles[i])->particle);
    g_array_append_val(blueprint->constraints, plan);
    g_array_append_val(self.stage->cast->constraints, self.slot);
    role->strength = fmin(role->strength, plan.def.strength);
    return role->constraints.count++;
}

int dj_actor_add_constraint(DjActor self, const DjConstraintDef *def)
{
    int count = dj_actor_n_particles(self);
    g_autofree DjActor *particles = g_new(DjActor, count);

    for (int i = 0; i < count; i++)
        particles[i] = dj_actor_particle(self, i);
    return dj_actor_add_constraint_on(self, def, particles, count);
}

int dj_actor_add_collider(DjActor self, const DjColliderDef *def, int first, int second)
{
    DjActor ends[] = {dj_actor_particle(self, first), dj_actor_particle(self, second)};
    g_return_val_if_fail(is_building(self) && is_particle(ends[0]) && is_particle(ends[1]), -1);

    DjPlannedCollider plan = {dj_collider_def(),
                              {role_of(ends[0])->particle, role_of(ends[1])->particle}};

    memcpy(&plan.def, def, MIN(def->size, sizeof plan.def));
    plan.def.size = sizeof plan.def;
    g_array_append_val(self.stage->blueprint->colliders, plan);
    g_array_append_val(self.stage->cast->colliders, self.slot);

    DjCapsule capsule = {{ends[0].slot, ends[1].slot}, plan.def.thickness / 2, plan.def.endless};
    g_array_append_val(self.stage->cast->capsules, capsule);
    if (plan.def.replaces_ends)
        role_of(ends[0])->is_replaced = role_of(ends[1])->is_replaced = true;
    return role_of(self)->colliders.count++;
}

void *dj_actor_reserve_state(DjActor self, size_t size)
{
    g_return_val_if_fail(is_building(self) && role_of(self)->state == 0, NULL);

    GByteArray *memory = self.stage->world->memory;
    size_t used = memory->len;
    size_t start = (used + _Alignof(max_align_t) - 1) & ~(_Alignof(max_align_t) - 1);

    if (size > G_MAXUINT - start)
        g_error("The parts' state does not fit in 4 GiB");
    g_byte_array_set_size(memory, start + size);
    memset(memory->data + used, 0, memory->len - used);
    role_of(self)->state = start;
    return memory->data + start;
}

void dj_actor_share_family(DjActor a, DjActor b)
{
    g_return_if_fail(a.stage->blueprint && dj_actor_exists(a) && dj_actor_exists(b));
    join_families(a.stage->blueprint, a.slot, b.slot);
}

void dj_actor_watch(DjActor target)
{
    g_return_if_fail(target.stage->blueprint && dj_actor_exists(target));
    role_of(target)->is_watched = true;
}
