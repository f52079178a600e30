/* A pin ties a particle P0 to the point Pf = (1 - f) P1 + f P2 of a line. */

#include "holding.h"
#include "pens.h"

/* At a distance d:  C = |P0 - Pf| - d, with gradients n, (f - 1) n and -f n, where n is the unit
 * vector from Pf to P0. */
DJ_INLINE void hold_off_line(const DjPose *pose, DjRow *row)
{
    float fraction = pose->parameter[0];
    DjVecF foot = dj_vecf_lerp(pose->at[1], pose->at[2], fraction);
    DjVecF normal = dj_vecf_unit(dj_vecf_scale(foot, -1));

    row->value = dj_vecf_length(foot) - pose->parameter[1];
    row->gradient[0] = normal;
    row->gradient[1] = dj_vecf_scale(normal, fraction - 1);
    row->gradient[2] = dj_vecf_scale(normal, -fraction);
}
DJ_KERNEL(off_line_kernel, hold_off_line, 3, 1, DJ_KERNEL_GRADIENTS);

DJ_INLINE void hold_along(const DjPose *pose, DjVecF axis, DjRow *row)
{
    float fraction = pose->parameter[0];

    row->value = -dj_vecf_dot(dj_vecf_lerp(pose->at[1], pose->at[2], fraction), axis);
    row->gradient[0] = axis;
    row->gradient[1] = dj_vecf_scale(axis, fraction - 1);
    row->gradient[2] = dj_vecf_scale(axis, -fraction);
}

/* On the line, n would be 0 / 0 just when the pin holds. So each component of C = P0 - Pf is a row
 * of its own, which is linear and so exact in one step. */
DJ_INLINE void hold_on_line(const DjPose *pose, DjRow *row)
{
    hold_along(pose, dj_vecf(1, 0), &row[0]);
    hold_along(pose, dj_vecf(0, 1), &row[1]);
}
DJ_KERNEL(on_line_kernel, hold_on_line, 3, 2, DJ_KERNEL_GRADIENTS);

static double drawn_fraction(DjActor self)
{
    return dj_line_fraction(dj_actor_drawn(self, 1), dj_actor_drawn(self, 2),
                            dj_actor_drawn(self, 0));
}

static double distance_to_fraction(DjActor self, double fraction)
{
    DjVec foot = dj_vec_lerp(dj_actor_drawn(self, 1), dj_actor_drawn(self, 2), fraction);

    return dj_vec_distance(dj_actor_drawn(self, 0), foot);
}

static double drawn_offset(DjActor self)
{
    if (distance_to_fraction(self, drawn_fraction(self)) <= SAME_SPOT)
        return 0;
    return distance_to_fraction(self, dj_actor_number(self, "fraction"));
}

static const DjProperty properties[] = {
    {.name = "fraction",
     .kind = DJ_NUMBER,
     .label = N_("Fraction"),
     .help = DJ_HELP("Where on the line it is tied: 0 at the first end and 1 at the second."),
     .as_drawn = drawn_fraction},
    {.name = "distance",
     .kind = DJ_NUMBER,
     .label = N_("Distance"),
     .help = DJ_HELP("How far the particle is kept from that point."),
     .unit = "m",
     .max = 1e6,
     .flags = DJ_LENGTH,
     .as_drawn = drawn_offset},
    HOLDING_PROPERTIES,
};

static void check(DjActor self)
{
    check_ends_apart(self, 1, 2);
}

static void build(DjActor self)
{
    double distance = dj_actor_number(self, "distance");
    DjConstraintDef def =
        holding_def(self, distance > SAME_SPOT ? &off_line_kernel : &on_line_kernel);

    def.parameters[0] = dj_actor_number(self, "fraction");
    def.parameters[1] = distance;
    def.joins = true;
    dj_actor_add_constraint(self, &def);
}

static void paint(DjActor self, DjPainter *painter)
{
    static const DjStyle link = {.stroke = DJ_INK, .pixels = 2, .flags = DJ_SHOWS_LOAD};
    double pixel = dj_painter_pixel(painter);
    DjVec at = dj_actor_position(self, 0);
    DjVec a = dj_actor_position(self, 1);
    DjVec b = dj_actor_position(self, 2);
    DjVec foot = dj_vec_lerp(a, b, dj_actor_number(self, "fraction"));
    DjVec nearest = dj_segment_nearest(a, b, foot);

    if (dj_vec_distance(nearest, foot) > pixel)
        dj_paint_line(painter, nearest, foot, &guide_pen);
    if (dj_vec_distance(at, foot) > pixel) {
        dj_paint_line(painter, at, foot, &link);
        dj_paint_disc(painter, foot, 3 * pixel, &ink_fill);
    } else {
        double radius = dj_actor_number(dj_actor_particle(self, 0), "radius");

        dj_paint_disc(painter, foot, dj_max(radius, 5 * pixel) + 4 * pixel, &link);
    }
}

static void icon(DjPainter *painter)
{
    dj_paint_line(painter, dj_vec(-12, -7), dj_vec(12, -7),
                  &(DjStyle){.stroke = DJ_BLUE, .pixels = 3});
    dj_paint_line(painter, dj_vec(0, -7), dj_vec(0, 5), &ink_pen);
    paint_icon_joint(painter, dj_vec(0, 5));
}

static const DjTool tools[] = {
    {.name = "pin",
     .label = N_("Pin"),
     .hint = N_("Click a particle, then the rod or wall to pin it to."),
     .key = 'n',
     .order = 40,
     .gesture = DJ_GESTURE_ATTACH,
     .icon = icon},
};

static const DjPartType pin = {
    .name = "pin",
    .label = N_("Pin"),
    .help = DJ_HELP("Ties a particle to a point on the line between two others."),
    .min_particles = 3,
    .max_particles = 3,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_BODY,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .paint = paint,
};

static const DjPartType *const types[] = {&pin, NULL};

DJ_PLUGIN(.label = N_("Pin"), .types = types);
