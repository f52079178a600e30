/* A sink takes things out of the world, and counts them. */

#include "fields.h"

#define LONGEST_FLIGHT 1.0 /* Metres beyond it at which a thing that has crossed it is caught. */

static const DjProperty properties[] = {AREA_PROPERTIES, SUBJECT_PROPERTIES(DJ_FILTER)};

/* A fast thing may have crossed the area within the frame. Tracing it back along its velocity leads
 * behind whatever it has just bounced off, so that way must be clear. */
static bool has_entered(DjActor thing, DjBox box)
{
    DjVec now = dj_actor_centre(thing), before = centre_ahead(thing, -DJ_FRAME_TIME);
    Interval inside = leg_time_in(before, now, (Interval){0, 1}, box);
    DjHit hit;

    return dj_box_contains(box, now) ||
           (inside.from <= inside.to &&
            !dj_actor_cast_ray(thing, now, dj_vec_lerp(before, now, inside.to), &hit));
}

static void follow(DjActor self)
{
    Field *field = dj_actor_state(self);
    DjBox box = area_box(self);
    Search search = search_in(self, dj_box_grow(box, LONGEST_FLIGHT), false);

    for (DjActor thing; is_working(self) && search_next(&search, &thing);) {
        if (!has_entered(thing, box))
            continue;
        dj_actor_remove_whole(thing);
        dj_actor_set_output(self, ++field->count);
        dj_actor_emit(self, "sink", N_("Taken by a sink"), SPAWN_COLOR, field->count);
    }
}

/* Rings that shrink into its middle. */
static void paint_drain(DjPainter *painter, DjBox box, double time)
{
    enum { N_RINGS = 3 };
    DjVec middle = dj_box_centre(box), size = dj_box_size(box);
    double radius = 0.42 * dj_min(size.x, size.y);

    paint_tinted_box(painter, box, SPAWN_COLOR, 0.7);
    for (int i = 0; i < N_RINGS; i++) {
        double out = (i + 0.7 - time + ceil(time - 0.7)) / N_RINGS;

        dj_paint_disc(painter, middle, radius * out,
                      &(DjStyle){.fill = dj_color_fade(SPAWN_COLOR, 0.75 * (1 - out)),
                                 .flags = DJ_DECORATION});
    }
}

static void paint(DjActor self, DjPainter *painter)
{
    paint_drain(painter, area_box(self), dj_actor_time(self));
}

static void icon(DjPainter *painter)
{
    paint_drain(painter, (DjBox){{-12, -10}, {12, 10}}, 0);
}

static const DjTool tools[] = {
    {.name = "sink",
     .label = N_("Sink"),
     .hint = N_("Drag out an area that takes away whatever enters it."),
     .order = 266,
     .gesture = DJ_GESTURE_BOX,
     .icon = icon},
};

const DjPartType sink_type = {
    .name = "sink",
    .label = N_("Sink"),
    .help = DJ_HELP("Takes away whatever enters its area. Its output is how many it has taken."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HAS_OUTPUT,
    .depth = DJ_DEPTH_BACKDROP,
    .check = DJ_FOR_DESIGNERS(check_tripwire),
    .cost = area_length,
    .build = build_field,
    .follow = follow,
    .is_pending = dj_never_pending,
    .paint = paint,
};
