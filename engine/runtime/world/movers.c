/* Pushing, moving, reweighing and removing what the solver moves: plain particles and bodies. */
#include "world/calls.h"
#include "world/copies.h"
#include "world/world-struct.h"

/* Kilograms. The solver holds the inverse in a float. */
#define LEAST_MASS 1e-9
#define GREATEST_MASS 1e12

/* A point of scenery is a fixed particle of its own, and a nail is one too. */
bool dj_actor_leads(DjActor actor)
{
    DjBodyMember member = dj_level_body_member(actor.stage->level, actor.slot);

    return dj_actor_live_part(actor)->particle >= 0 ? !member.body || member.is_fixed
                                                    : member.body == actor.slot && !member.is_fixed;
}

static DjActor leader_of(DjActor actor)
{
    return dj_actor_leads(actor) ? actor : dj_actor_body(actor);
}

DjSolverShape dj_actor_mover(DjActor actor)
{
    DjActor leader = leader_of(actor);
    const DjLivePart *live = dj_actor_live_part(leader);

    if (!dj_actor_leads(leader))
        return (DjSolverShape){-1};
    return (DjSolverShape){live->particle >= 0 ? live->particle : live->plate, live->particle >= 0};
}

static void push(DjActor target, DjSolverPush push, const DjVec *at)
{
    DJ_REQUIRE(dj_actor_can_act(target));

    DjSolver *solver = target.stage->world->solver;
    DjSolverShape mover = dj_actor_mover(target);

    if (mover.index < 0)
        return;
    if (at)
        push.torque =
            dj_vec_cross(dj_vec_sub(*at, dj_solver_pose(solver, mover).centre), push.force);
    dj_solver_push(solver, mover, &push);
}

void dj_actor_apply_force(DjActor target, DjVec force, DjVec at)
{
    DJ_EXPECT_FINITE(force.x + force.y + at.x + at.y);
    push(target, (DjSolverPush){force}, &at);
}

void dj_actor_apply_torque(DjActor target, double torque)
{
    DJ_EXPECT_FINITE(torque);
    push(target, (DjSolverPush){.torque = torque}, NULL);
}

void dj_actor_apply_drag(DjActor target, double rate, DjVec flow)
{
    DJ_EXPECT_FINITE(rate + flow.x + flow.y);
    push(target, (DjSolverPush){.drag = dj_max(rate, 0), .flow = flow}, NULL);
}

void dj_actor_set_mass(DjActor target, double mass)
{
    DJ_REQUIRE(dj_actor_can_act(target) && mass > 0);

    if (dj_actor_mover(target).index < 0)
        return;
    mass = DJ_CLAMP(mass, LEAST_MASS, GREATEST_MASS);
    dj_actor_status(leader_of(target))->mass = (float)mass;
    dj_solver_set_mass(target.stage->world->solver, dj_actor_mover(target), mass);
}

/* Each body's plates are listed under its first, which is no particle's slot. */
static const ParticleIndex *users_in(DjWorld *world)
{
    Listings listings = {0};

    if (world->users.starts)
        return &world->users;
    dj_level_foreach(world->table->level, slot) {
        DjActor part = dj_world_actor(world, slot);

        for (int i = 0; dj_actor_live_part(part)->particle < 0 && i < dj_actor_n_points(part); i++)
            DJ_ARRAY_PUSH(listings) = (Listing){dj_actor_point(part, i).slot, slot};
        if (dj_actor_is_plate(part))
            DJ_ARRAY_PUSH(listings) = (Listing){dj_actor_body(part).slot, slot};
    }
    world->users = dj_particle_index(listings, world->table->n_slots);
    return &world->users;
}

/* The points of a body, of which some may come twice; or else just the particle. */
static DjInts points_of(DjActor leader)
{
    DjInts points = {0};

    if (!dj_actor_is_plate(leader)) {
        DJ_ARRAY_PUSH(points) = leader.slot;
        return points;
    }

    ParticleIndex users = *users_in(leader.stage->world);
    EACH_LISTED(slot, users, leader.slot) {
        DjActor plate = dj_actor_in_slot(leader, *slot);
        for (int i = 0; i < dj_actor_n_points(plate); i++)
            DJ_ARRAY_PUSH(points) = dj_actor_point(plate, i).slot;
    }
    return points;
}

void dj_actor_place(DjActor leader, DjSolverPose pose, const DjTransform *map, DjVec velocity)
{
    DjVec turn = dj_vec_unit(map->x_axis);
    DjTransform rotation = {turn, dj_vec_left(turn)};

    pose.centre = dj_transform_point(map, pose.centre);
    pose.rotation = dj_vec_unit(dj_transform_vector(&rotation, pose.rotation));
    pose.velocity = dj_vec_add(dj_transform_vector(&rotation, pose.velocity), velocity);
    dj_solver_set_pose(leader.stage->world->solver, dj_actor_mover(leader), &pose);
    leader.stage->world->are_boxes_current = false;
}

void dj_actor_move(DjActor target, const DjTransform *map)
{
    DJ_REQUIRE(dj_actor_can_act(target));
    DJ_EXPECT_FINITE(dj_vec_length(dj_transform_point(map, dj_vec(1, 1))));

    DJ_AUTOFREE DjInts leaders = {0};

    for (int i = 0; i < (dj_actor_is_plate(target) ? 1 : dj_actor_n_particles(target)); i++) {
        DjActor end = dj_actor_is_plate(target) ? target : dj_actor_particle(target, i);

        if (!dj_level_body_member(end.stage->level, end.slot).is_fixed &&
            !dj_actor_is_out_of_bounds(end))
            DJ_ARRAY_PUSH(leaders) = leader_of(end).slot;
    }
    DJ_ARRAY_SORT(leaders, dj_compare_ints, NULL);
    DJ_ARRAY_EACH(slot, leaders) {
        DjActor leader = dj_actor_in_slot(target, *slot);

        if (slot > leaders.items && slot[-1] == *slot)
            continue;

        DJ_AUTOFREE DjInts points = points_of(leader);
        dj_actor_place(leader, dj_solver_pose(target.stage->world->solver, dj_actor_mover(leader)),
                       map, dj_vec(0, 0));
        DJ_ARRAY_EACH(point, points)
            dj_actor_status(dj_actor_in_slot(target, *point))->n_jumps++;
    }
}

void dj_world_remove(DjWorld *world, int slot)
{
    DjStatus *status = &dj_world_memory(world)->status[slot];

    if (status->flags & DJ_STATUS_REMOVED)
        return;
    dj_world_disable(world, slot);
    status->flags |= DJ_STATUS_REMOVED;
    status->n_removals++;
    status->n_jumps++;
}

void dj_actor_remove(DjActor target)
{
    DJ_REQUIRE(dj_actor_can_act(target) && target.slot >= DJ_FIRST_SLOT);

    DjWorld *world = target.stage->world;
    int particle = dj_actor_live_part(target)->particle;

    if (particle >= 0) {
        ParticleIndex users = *users_in(world);
        EACH_LISTED(user, users, target.slot)
            dj_world_remove(world, *user);
    }
    dj_world_remove(world, target.slot);
    if (particle >= 0)
        dj_solver_remove_particle(world->solver, particle);
}

/* Adds the bodies that are hinged to this one to `bodies`. A nail stays, as does a point of scenery
 * that another body has too. */
static void remove_body(DjActor body, DjInts *bodies)
{
    DjWorld *world = body.stage->world;
    DJ_AUTOFREE DjInts points = points_of(body);

    DJ_ARRAY_EACH(slot, points) {
        DjActor point = dj_actor_in_slot(body, *slot);
        int n_listed = bodies->count;

        EACH_LISTED(user, world->users, *slot) {
            DjActor plate = dj_actor_in_slot(body, *user);
            if (dj_actor_is_plate(plate) && dj_actor_exists(plate) &&
                dj_actor_body(plate).slot != body.slot)
                DJ_ARRAY_PUSH(*bodies) = dj_actor_body(plate).slot;
        }
        if (dj_actor_is_fixed(point) && (bodies->count > n_listed || !dj_actor_is_fixed(body)))
            bodies->count = n_listed;
        else if (dj_actor_exists(point))
            dj_actor_remove(point);
    }
    EACH_LISTED(plate, world->users, body.slot)
        dj_world_remove(world, *plate);
    if (dj_actor_leads(body))
        dj_solver_freeze(world->solver, dj_actor_mover(body));
}

void dj_actor_remove_whole(DjActor target)
{
    DJ_REQUIRE(dj_actor_can_act(target) && target.slot >= DJ_FIRST_SLOT);

    DjWorld *world = target.stage->world;
    DjActor body = dj_actor_body(target);

    if (dj_actor_extras(target)->copy) {
        dj_world_remove_copy(world, dj_actor_extras(target)->copy - 1);
        return;
    }
    if (body.slot < 0) {
        dj_actor_remove(target);
        return;
    }

    DJ_AUTOFREE DjInts bodies = {0};
    DJ_ARRAY_PUSH(bodies) = body.slot;
    while (bodies.count > 0)
        remove_body(dj_actor_in_slot(target, bodies.items[--bodies.count]), &bodies);
}
