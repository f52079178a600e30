#include "world/world-def.h"

#include <dejeweled/kernel.h>

#include "world/calls.h"
#include "world/material-weight.h"
#include "world/part-search.h"

/* The slot that stands for the whole family, or 0 for a part that has none. */
static int family_of(DjWorldDef *world_def, int slot)
{
    int *parents = world_def->parents;

    if (parents[slot] == 0)
        return 0;
    while (parents[slot] != slot)
        slot = parents[slot] = parents[parents[slot]];
    return slot;
}

static void join_families(DjWorldDef *world_def, int a, int b)
{
    int first = family_of(world_def, a) ?: a;
    int second = family_of(world_def, b) ?: b;

    world_def->parents[first] = world_def->parents[second] = DJ_MIN(first, second);
}

static void join_named_families(DjWorldDef *world_def)
{
    DJ_AUTOFREE DjTable first_members = {0};

    dj_level_foreach(world_def->table->level, slot) {
        const char *name = dj_part_text(dj_level_get(world_def->table->level, slot), "family");
        if (!name[0])
            continue;
        DjTableCell *first = dj_table_claim(&first_members, name);
        first->number = first->number ? first->number : slot;
        join_families(world_def, first->number, slot);
    }
}

static DjParticleDef define_particle(DjWorldDef *world_def, int slot, double load)
{
    const DjPart *part = dj_level_get(world_def->table->level, slot);
    bool is_end = dj_is_material_end(part, load);

    return (DjParticleDef){
        .position = dj_part_vector(part, "at"),
        .velocity = dj_part_vector(part, "velocity"),
        .mass = is_end && !dj_part_is_set(part, "mass") ? 0 : dj_part_number(part, "mass"),
        .load = load,
        .radius = dj_part_number(part, "radius"),
        .friction = dj_part_number(part, "friction"),
        .bounce = dj_part_number(part, "bounce"),
        .fixed = dj_part_flag(part, "fixed") ||
                 dj_level_body_member(world_def->table->level, slot).is_fixed,
        .solid = !is_end && dj_part_flag(part, "solid"),
        .family = family_of(world_def, slot),
    };
}

static DjLivePart *live_part(DjActor actor)
{
    return &actor.stage->world->table->parts[actor.slot];
}

/* Adds mass at a point to the first plate of the actor's body. */
static DjShapeOfCollider *weigh(DjActor member, double mass, DjVec at)
{
    DjActor first = dj_actor_body(member);
    DjShapeOfCollider *body = &first.stage->world->table->shapes.items[live_part(first)->plate];
    DjVec origin = dj_actor_drawn(first, 0);
    DjVec axis = dj_vec_sub(dj_actor_drawn(dj_actor_in_slot(first, body->ends[1]), 0), origin);
    DjVec offset = dj_vec_sub(at, origin);
    DjVec centre = dj_vec_scale(dj_vec(dj_vec_dot(axis, offset), dj_vec_cross(axis, offset)),
                                1 / dj_vec_dot(axis, axis));

    body->mass += mass;
    body->centre = dj_vec_lerp(body->centre, centre, mass / body->mass);
    return body;
}

/* So that dj_actor_mass() and dj_actor_centre() agree with the solver. */
static void weigh_particle(DjActor particle, const DjParticleDef *def)
{
    if (!dj_actor_exists(dj_actor_body(particle)))
        live_part(particle)->mass = def->mass + def->load;
    else if (def->load > 0)
        weigh(particle, def->load, def->position);
}

static void build_parts(DjWorldDef *world_def, DjWorld *world)
{
    DjPartTable *table = world->table;
    DjSearchIndex index = {0};
    const DjBodyDef usual_body = dj_body_def();

    world->stage.world_def = world_def;
    world->stage.index = &index;
    dj_level_foreach(table->level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(table->level, slot));
        DjActor actor = {&world->stage, slot};
        table->parts[slot].constraints.first = table->constraints.count;
        table->parts[slot].colliders.first = table->colliders.count;
        world_def->building = slot;
        if (type && type->build)
            DJ_CALL(actor, "build", type->build(actor));
        if (dj_actor_is_plate(actor) && table->parts[slot].plate < 0)
            dj_actor_add_body(actor, &usual_body);
    }
    world->stage.world_def = NULL;
    world->stage.index = NULL;
    dj_search_index_clear(&index);
}

DjWorldDef *dj_world_def_new(DjWorld *world)
{
    const DjPartTable *table = world->table;
    DjWorldDef *world_def = DJ_NEW(DjWorldDef, 1);

    world_def->table = table;
    world_def->parents = DJ_NEW(int, table->n_slots);
    DJ_ARRAY_RESERVE(world_def->particles, table->particles.count);
    join_named_families(world_def);
    build_parts(world_def, world);

    DJ_AUTOFREE double *loads = dj_level_material_loads(table->level, NULL);
    for (int i = 0; i < table->particles.count; i++) {
        int slot = table->particles.items[i];
        DjParticleDef def = define_particle(world_def, slot, loads[slot]);
        DJ_ARRAY_PUSH(world_def->particles) = def;
        weigh_particle(dj_world_actor(world, slot), &def);
        if (!def.solid)
            dj_world_memory(world)->status[slot].flags |= DJ_STATUS_NOT_SOLID;
    }
    for (int i = 0; i < table->colliders.count; i++)
        world_def->colliders.items[i].family = family_of(world_def, table->colliders.items[i]);
    return world_def;
}

void dj_world_def_free(DjWorldDef *world_def)
{
    free(world_def->particles.items);
    free(world_def->constraints.items);
    free(world_def->colliders.items);
    free(world_def->ends.items);
    free(world_def->parents);
    free(world_def);
}

bool dj_constraint_is_rigid_length(const DjConstraintDef *def)
{
    return (def->kernel->traits & DJ_KERNEL_DISTANCE) && isinf(def->stiffness) && def->enabled &&
           def->play == 0 && isinf(def->max_force);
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

static void watch_shapes(DjSolver *solver, const DjLivePart *live)
{
    if (live->particle >= 0)
        dj_solver_watch(solver, (DjSolverShape){live->particle, true});
    for (int i = 0; i < live->colliders.count; i++)
        dj_solver_watch(solver, (DjSolverShape){live->colliders.first + i, false});
}

DjSolver *dj_world_def_make_solver(const DjWorldDef *world_def)
{
    const DjPartTable *table = world_def->table;
    DjSolverDef settings = read_settings(table->level);
    DjSolver *solver = dj_solver_new(&settings);

    for (int i = 0; i < world_def->particles.count; i++)
        dj_solver_add_particle(solver, &world_def->particles.items[i]);
    for (int i = 0; i < world_def->constraints.count; i++) {
        const DjDefinedConstraint *defined = &world_def->constraints.items[i];
        dj_solver_add_constraint(solver, &defined->def, &world_def->ends.items[defined->ends.first],
                                 defined->ends.count);
    }
    for (int i = 0; i < world_def->colliders.count; i++) {
        const DjDefinedCollider *defined = &world_def->colliders.items[i];
        if (defined->n_outline)
            dj_solver_add_plate(solver, &defined->body,
                                &world_def->ends.items[defined->points.first], defined->n_outline,
                                defined->points.count, defined->family);
        else
            dj_solver_add_collider(solver, &defined->def, defined->ends[0], defined->ends[1],
                                   defined->family);
    }
    for (int slot = 0; slot < table->n_slots; slot++)
        if (table->parts[slot].is_watched)
            watch_shapes(solver, &table->parts[slot]);
    return solver;
}

/* What parts may call in `build`. */

static bool is_building(DjActor self)
{
    return self.stage->world_def && self.stage->world_def->building == self.slot;
}

static bool is_particle(DjActor actor)
{
    return dj_actor_exists(actor) && live_part(actor)->particle >= 0;
}

int dj_actor_add_constraint_on(DjActor self, const DjConstraintDef *def, const DjActor *particles,
                               int count)
{
    DJ_REQUIRE(is_building(self) && def->kernel && count > 0, -1);
    DJ_REQUIRE(def->kernel->n_particles == 0 || def->kernel->n_particles == count, -1);
    for (int i = 0; i < count; i++)
        DJ_REQUIRE(is_particle(particles[i]), -1);
    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        DJ_EXPECT(!isnan(def->parameters[i]) && !isnan(def->stiffness + def->damping + def->play),
                  DJ_MISTAKE_NUMBER, "dj_actor_add_constraint");

    DjWorldDef *world_def = self.stage->world_def;
    DjLivePart *live = live_part(self);
    DjDefinedConstraint defined = {dj_constraint_def(NULL), {(int)world_def->ends.count, count}};

    /* A plugin built against older headers gives a shorter definition. */
    memcpy(&defined.def, def, DJ_MIN(def->size, sizeof defined.def));
    defined.def.size = sizeof defined.def;
    for (int i = 0; i < count; i++)
        DJ_ARRAY_PUSH(world_def->ends) = live_part(particles[i])->particle;
    DJ_ARRAY_PUSH(world_def->constraints) = defined;
    DJ_ARRAY_PUSH(self.stage->world->table->constraints) = self.slot;
    if (defined.def.strength < dj_actor_extras(self)->strength)
        dj_part_table_extend(self.stage->world->table, self.slot)->strength = defined.def.strength;
    return live->constraints.count++;
}

int dj_actor_add_constraint(DjActor self, const DjConstraintDef *def)
{
    DjActor few[8];
    int count = dj_actor_n_particles(self);
    DJ_AUTOFREE DjActor *many = count > DJ_COUNT(few) ? DJ_NEW(DjActor, count) : NULL;
    DjActor *particles = many ? many : few;

    for (int i = 0; i < count; i++)
        particles[i] = dj_actor_particle(self, i);
    return dj_actor_add_constraint_on(self, def, particles, count);
}

int dj_actor_add_collider(DjActor self, const DjColliderDef *def, int first, int second)
{
    DjActor ends[] = {dj_actor_particle(self, first), dj_actor_particle(self, second)};
    DJ_REQUIRE(is_building(self) && is_particle(ends[0]) && is_particle(ends[1]), -1);

    DjDefinedCollider defined = {dj_collider_def(),
                                 {live_part(ends[0])->particle, live_part(ends[1])->particle}};

    memcpy(&defined.def, def, DJ_MIN(def->size, sizeof defined.def));
    defined.def.size = sizeof defined.def;
    DJ_ARRAY_PUSH(self.stage->world_def->colliders) = defined;
    DJ_ARRAY_PUSH(self.stage->world->table->colliders) = self.slot;

    DjShapeOfCollider capsule = {{ends[0].slot, ends[1].slot},
                                 defined.def.thickness / 2,
                                 defined.def.endless,
                                 .is_one_way = defined.def.one_way};
    DJ_ARRAY_PUSH(self.stage->world->table->shapes) = capsule;
    if (defined.def.replaces_ends)
        live_part(ends[0])->is_replaced = live_part(ends[1])->is_replaced = true;
    return live_part(self)->colliders.count++;
}

void dj_actor_add_body(DjActor self, const DjBodyDef *def)
{
    DJ_REQUIRE(is_building(self) && dj_actor_is_plate(self) && live_part(self)->plate < 0);
    DJ_REQUIRE(def->mass > 0 || def->density > 0);

    DjWorldDef *world_def = self.stage->world_def;
    DjPartTable *table = self.stage->world->table;
    DjDefinedCollider defined = {.body = dj_body_def(),
                                 .points.first = world_def->ends.count,
                                 .n_outline = dj_actor_n_particles(self)};
    DjVec origin = dj_actor_drawn(self, 0);
    int farthest = 0;

    memcpy(&defined.body, def, DJ_MIN(def->size, sizeof defined.body));
    defined.body.size = sizeof defined.body;
    defined.body.is_disc = dj_actor_type(self)->flags & DJ_IS_DISC;
    for (int i = 0, count = dj_actor_n_points(self); i < count; i++) {
        DjLivePart *point = live_part(dj_actor_point(self, i));
        if (point->plate == table->colliders.count)
            continue;
        point->plate = table->colliders.count;
        DJ_ARRAY_PUSH(world_def->ends) = point->particle;
        defined.points.count++;
    }
    for (int i = 1; i < defined.n_outline; i++)
        if (dj_vec_distance(dj_actor_drawn(self, i), origin) >
            dj_vec_distance(dj_actor_drawn(self, farthest), origin))
            farthest = i;

    DjShapeOfCollider shape = {
        {dj_actor_particle(self, 0).slot, dj_actor_particle(self, farthest).slot},
        dj_vec_distance(dj_actor_drawn(self, farthest), origin),
        .is_plate = true};
    live_part(self)->plate = table->colliders.count;
    live_part(self)->colliders.count++;
    DJ_ARRAY_PUSH(world_def->colliders) = defined;
    DJ_ARRAY_PUSH(table->colliders) = self.slot;
    DJ_ARRAY_PUSH(table->shapes) = shape;
    if (!defined.body.solid)
        self.stage->memory->status[self.slot].flags |= DJ_STATUS_NOT_SOLID;

    double area = dj_actor_area(self);
    weigh(self, defined.body.mass > 0 ? defined.body.mass : defined.body.density * area,
          dj_actor_centre(self))
        ->area += area;
}

void *dj_actor_reserve_state(DjActor self, size_t size)
{
    DJ_REQUIRE(is_building(self) && live_part(self)->state == 0, NULL);

    live_part(self)->state = dj_world_reserve(self.stage->world, size);
    dj_part_table_extend(self.stage->world->table, self.slot)->state_size = (int)size;
    return dj_actor_state(self);
}

void dj_actor_share_family(DjActor a, DjActor b)
{
    DJ_REQUIRE(a.stage->world_def && dj_actor_exists(a) && dj_actor_exists(b));
    join_families(a.stage->world_def, a.slot, b.slot);
}

void dj_actor_watch(DjActor target)
{
    DJ_REQUIRE(target.stage->world_def && dj_actor_exists(target));

    bool is_of_pattern = dj_actor_is_pattern(target);
    for (; target.slot >= 0;
         target = is_of_pattern ? dj_actor_next_copy(target) : dj_actor_in_slot(target, -1))
        live_part(target)->is_watched = true;
}
