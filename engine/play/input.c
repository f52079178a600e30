/* A world's input log, and its delivery to the parts and the hand. */
#include "play/input-log.h"
#include "play/world-private.h"

/* The index of the first input at or after this frame. */
static guint first_from(const GArray *log, int frame)
{
    guint low = 0;

    for (guint high = log->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(log, DjInput, middle).frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void dj_world_add_input(DjWorld *world, const DjInput *input)
{
    DjInput copy = *input;
    guint index = world->input->len;

    copy.action = g_intern_string(input->action);
    while (index > 0 && g_array_index(world->input, DjInput, index - 1).frame > input->frame)
        index--;
    g_array_insert_val(world->input, index, copy);
}

void dj_world_cut_input(DjWorld *world, int frame)
{
    g_array_set_size(world->input, first_from(world->input, frame));
}

/* The free particle whose edge is nearest, or -1. */
static int particle_within_reach(DjWorld *world, DjVec at, double reach)
{
    int nearest = -1;

    for (int i = 0; i < (int)world->cast->particles->len; i++) {
        DjActor particle = dj_world_actor(world, dj_slot_at(world->cast->particles, i));
        double gap = dj_vec_distance(dj_actor_position(particle, 0), at) -
                     dj_actor_number(particle, "radius");
        if (gap <= reach && !dj_actor_flag(particle, "fixed") &&
            !dj_actor_is_out_of_bounds(particle)) {
            nearest = i;
            reach = gap;
        }
    }
    return nearest;
}

static bool move_hand(DjWorld *world, const DjInput *input)
{
    DjMemory *memory = dj_world_memory(world);

    if (g_str_equal(input->action, DJ_INPUT_GRAB))
        memory->held = particle_within_reach(world, input->at, input->value);
    else if (g_str_equal(input->action, DJ_INPUT_DROP))
        memory->held = -1;
    else if (!g_str_equal(input->action, DJ_INPUT_DRAG))
        return false;
    dj_solver_hold(world->solver, memory->held, input->at);
    return true;
}

static bool takes_input(const DjPartType *type, const DjInput *input)
{
    for (int i = 0; i < type->n_actions; i++)
        if (g_str_equal(type->actions[i].name, input->action))
            return true;
    return (type->flags & DJ_TAKES_POINTER) && dj_input_is_pointer(input);
}

static void deliver(DjWorld *world, const DjInput *input)
{
    for (int i = 0; i < (int)world->cast->listeners->len; i++) {
        DjActor actor = dj_world_actor(world, dj_slot_at(world->cast->listeners, i));
        const DjPartType *type = dj_actor_type(actor);
        if (takes_input(type, input))
            type->input(actor, input);
    }
}

void dj_world_apply_input(DjWorld *world)
{
    int frame = dj_world_frame(world);

    for (guint i = first_from(world->input, frame); i < world->input->len; i++) {
        const DjInput *input = &g_array_index(world->input, DjInput, i);
        if (input->frame != frame)
            break;
        if (!move_hand(world, input))
            deliver(world, input);
    }
}
