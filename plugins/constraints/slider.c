/* A slider lets a particle P0 run along the track from P1 to P2, between two stops. */

#include "holding.h"
#include "pens.h"

/* One coordinate of r = P0 - P1 in the track's own frame. With u the track's direction, the axis is
 * e = c u + s left(u), where (c, s) is (1, 0) along the track and (0, 1) across it.
 *
 *     C = r . e - d
 *
 * The gradient for P0 is e. Moving P2 sideways turns e, which gives left(u) (r . left(e)) / |P2 -
 * P1|. That for P1 is minus their sum. */
DJ_INLINE void hold_on_track(const DjPose *pose, DjRow *row)
{
    DjVecF track = dj_vecf_sub(pose->at[2], pose->at[1]);
    DjVecF along = dj_vecf_unit(track);
    DjVecF across = dj_vecf_left(along);
    DjVecF axis = dj_vecf_add(dj_vecf_scale(along, pose->parameter[1]),
                              dj_vecf_scale(across, pose->parameter[2]));
    DjVecF reach = dj_vecf_scale(pose->at[1], -1);
    float lever = dj_vecf_dot(reach, dj_vecf_left(axis)) * dj_inversef(dj_vecf_length(track));

    row->value = dj_vecf_dot(reach, axis) - pose->parameter[0];
    row->gradient[0] = axis;
    row->gradient[2] = dj_vecf_scale(across, lever);
    row->gradient[1] = dj_vecf_scale(dj_vecf_add(axis, row->gradient[2]), -1);
}
DJ_KERNEL(track_kernel, hold_on_track, 3, 1, DJ_KERNEL_GRADIENTS);

static double drawn_offset(DjActor self)
{
    DjVec start = dj_actor_drawn(self, 1);
    double offset = dj_vec_cross(dj_vec_unit(dj_vec_sub(dj_actor_drawn(self, 2), start)),
                                 dj_vec_sub(dj_actor_drawn(self, 0), start));

    return fabs(offset) > SAME_SPOT ? offset : 0;
}

static const DjProperty properties[] = {
    {.name = "offset",
     .kind = DJ_NUMBER,
     .label = N_("Offset"),
     .help = DJ_HELP("How far to the left of the track it runs."),
     .unit = "m",
     .flags = DJ_LENGTH | DJ_HANDED,
     .as_drawn = drawn_offset},
    {.name = "min",
     .kind = DJ_NUMBER,
     .label = N_("First stop"),
     .help = DJ_HELP("0 is at the track's first end and 1 at its second."),
     .min = -1e3,
     .max = 1e3},
    {.name = "max",
     .kind = DJ_NUMBER,
     .label = N_("Second stop"),
     .help = DJ_HELP("0 is at the track's first end and 1 at its second."),
     .fallback = {.number = 1},
     .min = -1e3,
     .max = 1e3},
    DAMPING_PROPERTY("N·s/m"),
    STRENGTH_PROPERTY("N"),
};

/* Metres by which it is drawn beyond a stop; negative between them. */
static double overshoot(DjActor self)
{
    double fraction =
        dj_line_fraction(dj_actor_drawn(self, 1), dj_actor_drawn(self, 2), dj_actor_drawn(self, 0));
    double beyond =
        dj_max(dj_actor_number(self, "min") - fraction, fraction - dj_actor_number(self, "max"));

    return beyond * drawn_distance(self, 1, 2);
}

static void check(DjActor self)
{
    check_ends_apart(self, 1, 2);
    if (check_limits(self) && !DJ_GAME_ONLY && overshoot(self) > 0.03)
        dj_actor_warn(self, N_("it is drawn outside its stops"));
}

static void build(DjActor self)
{
    double min = dj_actor_number(self, "min") * drawn_distance(self, 1, 2);
    double max = dj_actor_number(self, "max") * drawn_distance(self, 1, 2);
    DjConstraintDef across = dj_constraint_def(&track_kernel);

    across.strength = dj_actor_number(self, "strength");

    DjConstraintDef along = across;

    across.parameters[0] = dj_actor_number(self, "offset");
    across.parameters[2] = 1;
    across.joins = true;
    dj_actor_add_constraint(self, &across);

    along.parameters[0] = (min + max) / 2;
    along.parameters[1] = 1;
    along.play = (max - min) / 2;
    along.damping = dj_actor_number(self, "damping");
    add_with_play(self, along);
}

/* A rail between two stops, and a carriage of this half-height on it. */
static void paint_rail(DjPainter *painter, DjVec a, DjVec b, DjVec carriage, double size)
{
    static const DjStyle rail = {.stroke = DJ_GREY, .pixels = 2};
    static const DjStyle body = {
        .stroke = DJ_BLUE, .fill = DJ_WHITE, .pixels = 2, .flags = DJ_SHOWS_LOAD};
    DjVec along = dj_vec_scale(dj_vec_unit(dj_vec_sub(b, a)), size);
    DjVec up = dj_vec_left(along);
    DjVec front = dj_vec_add_scaled(carriage, along, 1.6);
    DjVec back = dj_vec_add_scaled(carriage, along, -1.6);
    DjVec corners[] = {dj_vec_add(front, up), dj_vec_add(back, up), dj_vec_sub(back, up),
                       dj_vec_sub(front, up)};

    dj_paint_line(painter, a, b, &rail);
    dj_paint_line(painter, dj_vec_add(a, up), dj_vec_sub(a, up), &ink_pen);
    dj_paint_line(painter, dj_vec_add(b, up), dj_vec_sub(b, up), &ink_pen);
    dj_paint_polygon(painter, corners, DJ_COUNT(corners), &body);
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec at = dj_actor_position(self, 0);
    DjVec a = dj_actor_position(self, 1);
    DjVec b = dj_actor_position(self, 2);
    DjVec carriage = dj_vec_lerp(a, b, dj_line_fraction(a, b, at));

    dj_paint_line(painter, carriage, at, &thin_pen);
    paint_rail(painter, dj_vec_lerp(a, b, dj_actor_number(self, "min")),
               dj_vec_lerp(a, b, dj_actor_number(self, "max")), carriage, 0.075);
}

static void icon(DjPainter *painter)
{
    paint_rail(painter, dj_vec(-12, 0), dj_vec(12, 0), dj_vec(-1, 0), 4);
}

static const DjTool tools[] = {
    {.name = "slider",
     .label = N_("Slider"),
     .hint = N_("Click a particle, then the rod or wall that it should run along."),
     .order = 120,
     .gesture = DJ_GESTURE_ATTACH,
     .icon = icon},
};

static const DjPartType slider = {
    .name = "slider",
    .label = N_("Slider"),
    .help = DJ_HELP("Lets a particle run along the line between two others, from stop to stop."),
    .min_particles = 3,
    .max_particles = 3,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .check = check,
    .build = build,
    .paint = paint,
};

static const DjPartType *const types[] = {&slider, NULL};

DJ_PLUGIN(.label = N_("Slider"), .types = types);
