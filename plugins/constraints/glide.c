#include "glide.h"

#define SECONDS_TO_TOP_SPEED 0.1

/* Slowing from v by a in each frame of length t covers t v (v + a) / 2a. Solving that for v gives
 * the greatest speed from which it can still stop within the gap. */
void glide_towards(Glide *glide, double target, double top_speed)
{
    double gap = fabs(target - glide->value), way = copysign(1, target - glide->value);
    double change = top_speed * DJ_FRAME_TIME / SECONDS_TO_TOP_SPEED;
    double stoppable = sqrt(change * (change / 4 + 2 * gap * DJ_FRAME_RATE)) - change / 2;
    double speed =
        dj_min(dj_min(top_speed, dj_max(stoppable, change)), way * glide->speed + change);

    if (speed >= gap * DJ_FRAME_RATE)
        *glide = (Glide){target, way * gap * DJ_FRAME_RATE};
    else
        *glide = (Glide){glide->value + way * speed * DJ_FRAME_TIME, way * speed};
}

double own_number(DjActor self, const char *name)
{
    const DjPart *part = dj_actor_part(self);
    const DjProperty *property = dj_part_find_property(part, name);

    return property->as_drawn && !dj_part_is_set(part, name) ? property->as_drawn(self)
                                                             : dj_part_number(part, name);
}

bool is_gliding(DjActor self)
{
    const Glide *glide = dj_actor_state(self);

    return glide->speed != 0 && !dj_actor_is_broken(self);
}

void write_glide(DjActor self, DjPart *posed, const char *name, const char *offset)
{
    const Glide *glide = dj_actor_state(self);

    dj_part_set_number(posed, name, own_number(self, name));
    dj_part_set_number(posed, offset, glide->value - own_number(self, name));
}
