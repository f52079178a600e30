/* A fan pushes each thing whose centre of mass is in its area with the same force. */

#include "fields.h"

#define AIR_COLOR 0x3fa9a0ffU
#define STREAK_SPEED 1.5 /* m/s */

static const DjProperty properties[] = {
    AREA_PROPERTIES,
    {.name = "force",
     .kind = DJ_VECTOR,
     .label = N_("Force"),
     .help = DJ_HELP("On each particle or body in its area."),
     .unit = "N",
     .fallback = {.vector = {0, 30}},
     .flags = DJ_DIRECTION},
    POWER_PROPERTY,
    WAITS_PROPERTY,
    SUBJECT_PROPERTIES(DJ_FILTER),
};

static void step(DjActor self)
{
    const Field *field = dj_actor_state(self);
    double power = power_of(self);

    if (power == 0)
        return;

    DjVec force = dj_vec_scale(dj_actor_vector(self, "force"), power);
    DjBox box = area_box(self);
    Search search = search_in(self, dj_box_grow(box, SEARCH_MARGIN), false);

    for (DjActor thing; search_next(&search, &thing);)
        if (dj_box_contains(box, centre_ahead(thing, field->lead)))
            dj_actor_apply_force(thing, force, dj_actor_centre(thing));
}

static void paint_rotor(DjPainter *painter, DjVec hub, double radius, double angle)
{
    static const DjVec blade[] = {{0, 0}, {0.45, -0.2}, {0.8, -0.1}, {0.72, 0.35}, {0.35, 0.35}};

    dj_paint_disc(painter, hub, radius,
                  &(DjStyle){.stroke = DJ_INK, .fill = DJ_WHITE, .pixels = 1.5});
    for (int i = 0; i < 3; i++)
        paint_along(painter, hub, dj_vec_turn(dj_vec(radius, 0), angle + i * 2 * DJ_PI / 3), blade,
                    DJ_COUNT(blade), &(DjStyle){.fill = AIR_COLOR});
}

/* The rotor stands at the side that the air comes from. */
static void paint(DjActor self, DjPainter *painter)
{
    DjBox box = area_box(self);
    DjVec size = dj_box_size(box), along = dj_vec_unit(dj_actor_vector(self, "force"));
    double power = power_of(self), time = dj_actor_time(self);
    double radius = dj_min(0.2, 0.4 * dj_min(size.x, size.y));
    double back = dj_min((size.x / 2 - 1.2 * radius) / dj_max(fabs(along.x), 1e-9),
                         (size.y / 2 - 1.2 * radius) / dj_max(fabs(along.y), 1e-9));
    double sense = (power > 0) - (power < 0);

    paint_tinted_box(painter, box, AIR_COLOR, power != 0 ? 0.6 : 0.3);
    paint_streaks(painter, box, dj_vec_scale(along, sense * STREAK_SPEED), time,
                  dj_color_fade(AIR_COLOR, 0.7));
    paint_rotor(painter, dj_vec_add_scaled(dj_box_centre(box), along, -back), radius,
                12 * sense * time);
}

static void paint_fan_icon(DjPainter *painter, DjVec along)
{
    paint_rotor(painter, dj_vec_scale(along, -4), 9, 0);
    for (int side = -1; side <= 1; side++)
        paint_arrowhead(
            painter,
            dj_vec_add_scaled(dj_vec_scale(along, side ? 11 : 13), dj_vec_left(along), 8 * side),
            along, 5, AIR_COLOR);
}

static void fan_icon(DjPainter *painter)
{
    paint_fan_icon(painter, dj_vec(0, 1));
}

static void wind_icon(DjPainter *painter)
{
    paint_fan_icon(painter, dj_vec(1, 0));
}

static const DjTool tools[] = {
    {.name = "fan",
     .label = N_("Fan"),
     .hint = N_("Drag out an area that blows things upwards."),
     .order = 252,
     .gesture = DJ_GESTURE_BOX,
     .icon = fan_icon},
    {.name = "wind",
     .label = N_("Wind"),
     .hint = N_("Drag out an area that blows things to the right."),
     .order = 254,
     .gesture = DJ_GESTURE_BOX,
     .icon = wind_icon,
     .presets = "force=15 0"},
};

const DjPartType fan_type = {
    .name = "fan",
    .label = N_("Fan"),
    .help = DJ_HELP("Pushes each free particle or body whose centre is in its area."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_BACKDROP,
    .check = DJ_FOR_DESIGNERS(check_tripwire),
    .cost = area_length,
    .build = build_field,
    .step = step,
    .start = start_field,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_field_pose),
    .paint = paint,
};
