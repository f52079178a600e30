/* A world's input log, and its delivery to the parts and the hand. */
#include "world/calls.h"
#include "world/world-struct.h"

/* The index of the first input at or after this frame. */
static int first_from(const DjInputLog *log, int frame)
{
    int low = 0;

    for (int high = log->count; low < high;) {
        int middle = (low + high) / 2;
        if (log->items[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void dj_world_add_input(DjWorld *world, const DjInput *input)
{
    DjInputLog *log = &world->input;
    int index = log->count;

    DJ_ARRAY_RESIZE(*log, index + 1);
    for (; index > 0 && log->items[index - 1].frame > input->frame; index--)
        log->items[index] = log->items[index - 1];
    log->items[index] = *input;
    log->items[index].action = dj_action_name(dj_level_registry(world->stage.level), input->action);
}

DjWorld *dj_world_create_with_input(const DjLevel *level, const DjInputLog *input, DjFault *fault)
{
    DjWorld *world = dj_world_create(level, fault);

    for (int i = 0; world && i < input->count; i++)
        dj_world_add_input(world, &input->items[i]);
    return world;
}

void dj_world_cut_input(DjWorld *world, int frame)
{
    world->input.count = first_from(&world->input, frame);
}

/* Negative within a particle's disc, but only 0 within a plate, so that what lies on one is taken
 * first. */
static double gap_to(DjActor actor, DjVec at)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(actor, corners, &radius);

    if (count > 0)
        return dj_actor_is_broken(actor)
                   ? INFINITY
                   : dj_max(dj_polygon_distance(corners, count, at) - radius, 0);
    if (!dj_part_is_particle(dj_actor_part(actor)))
        return INFINITY;
    return dj_vec_distance(dj_actor_position(actor, 0), at) -
           (dj_actor_exists(dj_actor_body(actor)) ? 0 : dj_actor_number(actor, "radius"));
}

/* Its nearest free point. A hinge that belongs to another body comes last. */
static int grip_of(DjActor part, DjVec at)
{
    const double last = 1e9;
    double least = INFINITY;
    int grip = -1;

    for (int i = 0; i < dj_actor_n_particles(part); i++) {
        DjActor point = dj_actor_particle(part, i);
        double gap = dj_vec_distance(dj_actor_position(point, 0), at) +
                     last * (dj_actor_body(point).slot != dj_actor_body(part).slot);
        if (gap < least && !dj_actor_is_fixed(point)) {
            least = gap;
            grip = point.slot;
        }
    }
    return grip;
}

int dj_stage_find_grip(DjStage *stage, DjVec at, double reach)
{
    int grip = -1;

    for (DjActor each = dj_actor_first((DjActor){stage}, NULL); dj_actor_exists(each);
         each = dj_actor_next(each, NULL)) {
        double gap = gap_to(each, at);
        if (gap <= reach && isfinite(gap) && !dj_actor_is_fixed(each) &&
            !dj_actor_is_out_of_bounds(each)) {
            grip = grip_of(each, at);
            reach = gap;
        }
    }
    return grip;
}

static int particle_within_reach(DjWorld *world, DjVec at, double reach)
{
    int grip = dj_stage_find_grip(&world->stage, at, reach);

    return grip < 0 ? -1 : world->table->parts[grip].particle;
}

static bool move_hand(DjWorld *world, const DjInput *input)
{
    DjMemory *memory = dj_world_memory(world);

    if (dj_text_equal(input->action, DJ_INPUT_GRAB))
        memory->held = particle_within_reach(world, input->at, input->value);
    else if (dj_text_equal(input->action, DJ_INPUT_DROP))
        memory->held = -1;
    else if (!dj_text_equal(input->action, DJ_INPUT_DRAG))
        return false;
    dj_solver_hold(world->solver, memory->held, input->at);
    return true;
}

static bool takes_input(const DjPartType *type, const DjInput *input)
{
    for (int i = 0; i < type->n_actions; i++)
        if (dj_text_equal(type->actions[i].name, input->action))
            return true;
    return (type->flags & DJ_TAKES_POINTER) && dj_input_is_pointer(input);
}

static void deliver(DjWorld *world, const DjInput *input)
{
    for (int i = 0; i < world->table->listeners.count; i++) {
        DjActor actor = dj_world_actor(world, world->table->listeners.items[i]);
        const DjPartType *type = dj_actor_type(actor);
        if (type && takes_input(type, input))
            DJ_CALL(actor, "input", type->input(actor, input));
    }
}

void dj_world_apply_input(DjWorld *world)
{
    int frame = dj_world_frame(world);

    for (int i = first_from(&world->input, frame); i < world->input.count; i++) {
        const DjInput *input = &world->input.items[i];
        if (input->frame != frame)
            break;
        if (!move_hand(world, input))
            deliver(world, input);
    }
}
