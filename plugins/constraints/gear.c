/* A gear makes one wheel, with the hub P2 and the rim P3, turn `ratio` times as far as another,
 * with P0 and P1. Their angles a1 and a2 are measured from the line u = P2 - P0 between the hubs,
 * so the wheels may ride on something that turns, as planets do.
 *
 *     C = wrap(a2 - r2 - ratio wrap(a1 - r1))
 *
 * Moving the end of an arm a sideways turns it by left(a) / |a|^2, and moving P2 turns u, and with
 * it both angles the other way. r1 and r2 are a pair of angles at which the wheels mesh. A kernel
 * cannot count turns, so `step` moves the pair along to keep r1 within half a turn of a1. */

#include "holding.h"
#include "pens.h"

#define MOST_STRAY 1.0   /* Radians from r1 at which the pair is moved. */
#define TOOTH_PITCH 0.16 /* Metres. */
#define MOST_TEETH 48

enum { FIRST_MESH, SECOND_MESH, RATIO };

DJ_INLINE DjVecF turning_of(DjVecF arm)
{
    return dj_vecf_scale(dj_vecf_left(arm), dj_inversef(dj_vecf_dot(arm, arm)));
}

DJ_INLINE void mesh(const DjPose *pose, DjRow *row)
{
    DjVecF line = pose->at[2], first = pose->at[1], second = dj_vecf_sub(pose->at[3], line);
    float ratio = pose->parameter[RATIO];
    float turned = dj_wrap_anglef(dj_angle_betweenf(line, first) - pose->parameter[FIRST_MESH]);
    DjVecF by_line = dj_vecf_scale(turning_of(line), ratio - 1);

    row->value = dj_wrap_anglef(dj_angle_betweenf(line, second) - pose->parameter[SECOND_MESH] -
                                ratio * turned);
    row->gradient[1] = dj_vecf_scale(turning_of(first), -ratio);
    row->gradient[3] = turning_of(second);
    row->gradient[2] = dj_vecf_sub(by_line, row->gradient[3]);
    row->gradient[0] = dj_vecf_scale(dj_vecf_add(by_line, row->gradient[1]), -1);
}
DJ_KERNEL(gear_kernel, mesh, 4, 1, DJ_KERNEL_GRADIENTS);

typedef struct {
    double mesh[2]; /* r1 and r2, at the start of the next frame. */
} Gear;

static const DjProperty properties[] = {
    {.name = "ratio",
     .kind = DJ_NUMBER,
     .label = N_("Ratio"),
     .help = DJ_HELP("How many times the second wheel turns for one turn of the first. It is "
                     "negative for teeth, and positive for a belt."),
     .fallback = {.number = -1},
     .min = -1000,
     .max = 1000},
    STIFFNESS_PROPERTY("N·m/rad"),
    DAMPING_PROPERTY("N·m·s/rad"),
    STRENGTH_PROPERTY("N·m"),
};

typedef DjVec (*Read)(DjActor self, int index);

static DjVec span(DjActor self, Read read, int from, int to)
{
    return dj_vec_sub(read(self, to), read(self, from));
}

/* `hub` is 0 or 2. */
static double wheel_angle(DjActor self, Read where, int hub)
{
    return dj_angle_between(span(self, where, 0, 2), span(self, where, hub, hub + 1));
}

/* Radians a second, of the line between two of its particles. */
static double spin_of(DjActor self, int from, int to)
{
    DjVec arm = span(self, dj_actor_position, from, to);

    return dj_vec_cross(arm, span(self, dj_actor_velocity, from, to)) /
           dj_max(dj_vec_dot(arm, arm), SAME_SPOT * SAME_SPOT);
}

static void check(DjActor self)
{
    if (drawn_distance(self, 0, 2) < SAME_SPOT)
        dj_actor_error(self, N_("its hubs are on one spot, so there is no line between them"));
    check_ends_apart(self, 0, 1);
    check_ends_apart(self, 2, 3);
}

static void build(DjActor self)
{
    Gear *gear = dj_actor_reserve_state(self, sizeof *gear);
    DjConstraintDef def = holding_def(self, &gear_kernel);

    for (int wheel = 0; wheel < 2; wheel++)
        def.parameters[wheel] = gear->mesh[wheel] = wheel_angle(self, dj_actor_drawn, 2 * wheel);
    def.parameters[RATIO] = dj_actor_number(self, "ratio");
    dj_actor_add_constraint(self, &def);
}

/* Moving the pair leaves C as it is, but wakes the wheels, so it is done only when it must be. It
 * then keeps pace through the frame, since a fast wheel turns more than half a turn in one. */
static void step(DjActor self)
{
    Gear *gear = dj_actor_state(self);
    double stray = dj_wrap_angle(wheel_angle(self, dj_actor_position, 0) - gear->mesh[0]);
    double rate = spin_of(self, 0, 1) - spin_of(self, 0, 2);

    if (fabs(stray) + fabs(rate) * DJ_FRAME_TIME < MOST_STRAY || dj_actor_is_broken(self))
        return;
    for (int wheel = 0; wheel < 2; wheel++) {
        double share = wheel ? dj_actor_number(self, "ratio") : 1;
        double angle = dj_wrap_angle(gear->mesh[wheel] + share * stray);

        dj_actor_set_parameter(self, 0, wheel, angle, share * rate);
        gear->mesh[wheel] = angle + share * rate * DJ_FRAME_TIME;
    }
}

/* A tooth lies at `heading`. That depends on the wheel alone, so that both gears of an idler paint
 * the same teeth. */
static void paint_cog(DjPainter *painter, DjVec hub, double radius, double pitch, double heading)
{
    int n_teeth = (int)dj_min(dj_max(round(2 * DJ_PI * radius / pitch), 6), MOST_TEETH);
    double width = 0.42 * dj_min(pitch, radius);
    DjStyle pen = {.stroke = DJ_BLUE, .width = width, .pixels = 1.5, .flags = DJ_SHOWS_LOAD};

    dj_paint_disc(painter, hub, radius - 0.6 * width, &pen);
    for (int tooth = 0; tooth < n_teeth; tooth++) {
        DjVec out = dj_vec_turn(dj_vec(1, 0), heading + 2 * DJ_PI * tooth / n_teeth);

        dj_paint_line(painter, dj_vec_add_scaled(hub, out, radius - 0.6 * width),
                      dj_vec_add_scaled(hub, out, radius + 0.2 * width), &pen);
    }
}

/* It runs round the outside of both wheels. */
static void paint_belt(DjPainter *painter, const DjVec hubs[2], const double radii[2])
{
    DjVec line = dj_vec_sub(hubs[1], hubs[0]);
    double length = dj_vec_length(line), step = radii[0] - radii[1];
    double heading = dj_atan2(line.y, line.x);
    double spread = dj_atan2(sqrt(length * length - step * step), step);
    DjStyle pen = cord_pen;

    pen.pixels = 3;
    dj_paint_arc(painter, hubs[0], radii[0], heading + spread, 2 * (DJ_PI - spread), &pen);
    dj_paint_arc(painter, hubs[1], radii[1], heading - spread, 2 * spread, &pen);
    for (int side = -1; side <= 1; side += 2) {
        DjVec out = dj_vec_turn(dj_vec(1, 0), heading + side * spread);

        dj_paint_line(painter, dj_vec_add_scaled(hubs[0], out, radii[0]),
                      dj_vec_add_scaled(hubs[1], out, radii[1]), &pen);
    }
}

static void paint(DjActor self, DjPainter *painter)
{
    const DjVec hubs[] = {dj_actor_position(self, 0), dj_actor_position(self, 2)};
    const double radii[] = {drawn_distance(self, 0, 1), drawn_distance(self, 2, 3)};
    DjVec line = dj_vec_sub(hubs[1], hubs[0]);
    double apart = dj_vec_length(line);

    if (dj_actor_number(self, "ratio") > 0 && apart > dj_max(radii[0], radii[1])) {
        paint_belt(painter, hubs, radii);
        return;
    }
    if (apart > radii[0] + radii[1] + TOOTH_PITCH)
        dj_paint_line(painter, hubs[0], hubs[1], &guide_pen);
    for (int wheel = 0; wheel < 2; wheel++) {
        DjVec spoke = span(self, dj_actor_position, 2 * wheel, 2 * wheel + 1);

        paint_cog(painter, hubs[wheel], radii[wheel], TOOTH_PITCH, dj_atan2(spoke.y, spoke.x));
    }
}

static void icon(DjPainter *painter)
{
    paint_cog(painter, dj_vec(0, 0), 10, 8, 0);
    dj_paint_disc(painter, dj_vec(0, 0), 2.5, &ink_fill);
}

static const DjTool tools[] = {
    {.name = "gear",
     .label = N_("Gear"),
     .hint = N_("Click one wheel, then the wheel that it is to turn."),
     .order = 75,
     .gesture = DJ_GESTURE_WHEELS,
     .icon = icon},
};

static const DjPartType gear_type = {
    .name = "gear",
    .label = N_("Gear"),
    .help = DJ_HELP("Makes one wheel turn with another. It is on the hub and the rim of each."),
    .min_particles = 4,
    .max_particles = 4,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .force_unit = "N·m",
    .check = check,
    .build = build,
    .step = step,
    .is_pending = dj_never_pending,
    .paint = paint,
};

static const DjPartType *const types[] = {&gear_type, NULL};

DJ_PLUGIN(.label = N_("Gear"), .types = types);
