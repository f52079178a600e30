#include "world/follow.h"

#include "world/world-struct.h"

/* The followed part stays within this share of the view from its middle, or these metres if the
 * level has no view. */
#define FURTHEST_SHARE 0.3
#define FURTHEST_METRES 1.5

/* Of a pattern's part, the copy that was spawned last. */
static DjActor find_target(DjWorld *world)
{
    DjActor target = dj_actor_nth_ref(dj_world_actor(world, DJ_SLOT_VIEW), "follow-ref", 0);
    bool is_pattern = dj_actor_is_pattern(target);

    for (DjActor copy = target; is_pattern && (copy = dj_actor_next_copy(copy)).slot >= 0;)
        if (dj_actor_exists(copy) &&
            (!dj_actor_exists(target) || dj_actor_frame(copy) < dj_actor_frame(target)))
            target = copy;
    return target;
}

static DjMotion middle_of(DjActor part)
{
    int count = dj_actor_n_particles(part);
    DjMotion mean = {0};

    if (dj_actor_is_plate(part))
        return (DjMotion){dj_actor_centre(part), dj_actor_centre_velocity(part)};
    for (int i = 0; i < count; i++) {
        mean.position = dj_vec_add_scaled(mean.position, dj_actor_position(part, i), 1.0 / count);
        mean.velocity = dj_vec_add_scaled(mean.velocity, dj_actor_velocity(part, i), 1.0 / count);
    }
    return mean;
}

/* A critically damped spring to the target's position and velocity, so that steady motion has no
 * lag and only jolts are smoothed. With w = 1 / lag and the error e from the target,
 *
 *     e'' = -w^2 e - 2 w e'
 *
 * which is taken by an implicit step, so that any lag is stable. */
static void chase(double *at, double *velocity, double target, double target_velocity, double lag,
                  double furthest)
{
    double k = DJ_FRAME_TIME / dj_max(lag, 1e-9);
    double error = *at + target_velocity * DJ_FRAME_TIME - target;
    double gain =
        ((*velocity - target_velocity) * DJ_FRAME_TIME - k * k * error) / ((1 + k) * (1 + k));

    *at = target + DJ_CLAMP(error + gain, -furthest, furthest);
    *velocity = target_velocity + (fabs(error + gain) < furthest ? gain * DJ_FRAME_RATE : 0);
}

void dj_world_follow(DjWorld *world, bool is_first)
{
    const DjPart *view = dj_level_get(world->table->level, DJ_SLOT_VIEW);

    if (!dj_part_is_set(view, "follow-ref"))
        return;

    DjMemory *memory = dj_world_memory(world);
    DjActor target = find_target(world);
    DjBox box = dj_box(dj_part_vector(view, "from"), dj_part_vector(view, "to"));
    DjVec room = dj_vec_scale(dj_box_size(box), FURTHEST_SHARE);
    double lag = is_first ? 0 : dj_part_number(view, "follow-lag");
    const char *axes = dj_part_text(view, "follow-axes");

    if (is_first)
        memory->camera = dj_box_centre(box);
    if (!dj_actor_exists(target) || dj_actor_n_particles(target) == 0)
        return;

    DjMotion middle = middle_of(target);
    if (!dj_text_equal(axes, "vertical"))
        chase(&memory->camera.x, &memory->camera_velocity.x, middle.position.x, middle.velocity.x,
              lag, lag == 0 ? 0 : room.x ?: FURTHEST_METRES);
    if (!dj_text_equal(axes, "horizontal"))
        chase(&memory->camera.y, &memory->camera_velocity.y, middle.position.y, middle.velocity.y,
              lag, lag == 0 ? 0 : room.y ?: FURTHEST_METRES);
}

bool dj_frame_find_followed(const DjFrame *frame, DjVec *at)
{
    DjActor target = dj_actor_nth_ref(dj_frame_actor(frame, DJ_SLOT_VIEW), "follow-ref", 0);

    if (dj_actor_n_particles(target) == 0)
        return false;
    *at = frame->stage.memory->camera;
    return true;
}
