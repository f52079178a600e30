/* A disc is a round rigid body, on its centre and a point of its rim. */

#include "plate.h"

/* A spoke towards the rim's particle shows how it has turned. */
static void paint(DjActor self, DjPainter *painter)
{
    DjVec centre[DJ_MAX_CORNERS];
    double radius;
    DjStyle style = plate_style(self);

    if (dj_actor_outline(self, centre, &radius) == 0)
        return;
    DjVec spoke = dj_vec_unit(dj_vec_sub(dj_actor_position(self, 1), *centre));

    paint_arms(self, painter, centre, 1, radius);
    dj_paint_disc(painter, *centre, radius, &style);
    if (!dj_actor_is_fixed(self))
        dj_paint_line(painter, *centre, dj_vec_add_scaled(*centre, spoke, radius),
                      &(DjStyle){.stroke = style.stroke, .pixels = 1.5, .flags = DJ_DECORATION});
}

static void ball_icon(DjPainter *painter)
{
    dj_paint_disc(painter, dj_vec(0, 0), 11, &plate_pen);
    dj_paint_line(painter, dj_vec(0, 0), dj_vec(7.8, 7.8), &ink_pen);
}

static const DjTool tools[] = {
    {.name = "ball",
     .label = N_("Ball"),
     .hint = N_("Drag from its centre to its rim. A centre on another body makes a wheel."),
     .key = 'c',
     .order = 52,
     .gesture = DJ_GESTURE_CIRCLE,
     .icon = ball_icon},
};

static const DjPartType disc = {
    .name = "disc",
    .label = N_("Disc"),
    .help =
        DJ_HELP("A solid, round body that rolls: a ball or a wheel. It is on its centre, then a "
                "point of its rim."),
    .min_particles = 2,
    .max_particles = 2,
    .properties = plate_properties,
    .n_properties = DJ_COUNT(plate_properties) - 1,
    DJ_TOOLS(tools),
    .flags = DJ_IS_DISC,
    .depth = DJ_DEPTH_AREA,
    .build = build_plate,
    .paint = paint,
    .cost = dj_actor_area,
};

static const DjPartType *const types[] = {&disc, NULL};

DJ_PLUGIN(.label = N_("Disc"), .types = types);
