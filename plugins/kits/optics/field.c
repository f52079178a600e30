#include "field.h"

#define FIELD_COLOR 0x5b7fa6ffU
#define ARMS 5
#define ARM_POINTS 24

static const DjChoice forms[] = {{"eddy", N_("Eddy")}, {"whirlpool", N_("Whirlpool")}, {NULL}};

static const DjProperty properties[] = {
    {.name = "form",
     .kind = DJ_CHOICE,
     .label = N_("Form"),
     .help = DJ_HELP("An eddy turns sparks steadily. A whirlpool steers them round and inwards."),
     .choices = forms},
    RADIUS_PROPERTY(1.5),
    {.name = "turn",
     .kind = DJ_NUMBER,
     .label = N_("Turn"),
     .help = DJ_HELP("How fast it turns sparks, anticlockwise."),
     .unit = "°/s",
     .fallback = {.number = 90},
     .min = -7200,
     .max = 7200,
     .flags = DJ_HANDED},
    {.name = "inflow",
     .kind = DJ_NUMBER,
     .label = N_("Inflow"),
     .help =
         DJ_HELP("How steeply a whirlpool leads inwards: 0° circles, and less flings sparks out."),
     .unit = "°",
     .fallback = {.number = 15},
     .min = -90,
     .max = 90},
};

Field field_of(DjActor self)
{
    double turn = dj_actor_number(self, "turn") * DJ_DEGREE * DJ_FRAME_TIME;
    double spiral = copysign((90 + dj_actor_number(self, "inflow")) * DJ_DEGREE, turn);

    return (Field){
        .slot = self.slot,
        .centre = dj_actor_position(self, 0),
        .radius = dj_actor_number(self, "radius"),
        .is_whirlpool = has_choice(self, "form", "whirlpool"),
        .turn = dj_vec_turn(dj_vec(1, 0), turn),
        .spiral = dj_vec_turn(dj_vec(1, 0), spiral),
    };
}

static DjVec turned(DjVec v, DjVec by)
{
    return dj_vec_add_scaled(dj_vec_scale(v, by.x), dj_vec_left(v), by.y);
}

DjVec field_bend(const Field *field, DjVec at, DjVec velocity)
{
    if (!field->is_whirlpool)
        return turned(velocity, field->turn);

    DjVec flow = turned(dj_vec_unit(dj_vec_sub(at, field->centre)), field->spiral);
    double speed = dj_vec_length(velocity);

    if (dj_vec_dot(velocity, flow) >= speed * field->turn.x)
        return dj_vec_scale(flow, speed);
    return turned(velocity,
                  dj_vec(field->turn.x, copysign(field->turn.y, dj_vec_cross(velocity, flow))));
}

/* Arms that drift the way the field turns: arcs for an eddy, spirals for a whirlpool. */
static void paint_swirl(DjPainter *painter, const Field *field, double time, int n_arms,
                        const DjStyle *style)
{
    double sense = copysign(1, field->turn.y);

    for (int arm = 0; arm < n_arms; arm++) {
        DjVec points[ARM_POINTS];
        for (int i = 0; i < ARM_POINTS; i++) {
            double along = (double)i / (ARM_POINTS - 1);
            double reach = field->is_whirlpool ? 0.95 - 0.8 * along : 0.9 - 0.7 * arm / n_arms;
            double angle = 2 * DJ_PI * arm * (field->is_whirlpool ? 1 : 2) / n_arms + 0.6 * time +
                           (field->is_whirlpool ? 3 : 2) * along;
            points[i] = dj_vec_add(field->centre,
                                   dj_vec_turn(dj_vec(reach * field->radius, 0), sense * angle));
        }
        DjVec tip = points[ARM_POINTS - 1];
        DjVec back = dj_vec_scale(dj_vec_unit(dj_vec_sub(points[ARM_POINTS - 2], tip)),
                                  dj_min(6 * dj_painter_pixel(painter), field->radius / 3));
        DjVec head[] = {dj_vec_add(tip, dj_vec_turn(back, 0.5)), tip,
                        dj_vec_add(tip, dj_vec_turn(back, -0.5))};
        dj_paint_polyline(painter, points, ARM_POINTS, style);
        dj_paint_polyline(painter, head, DJ_COUNT(head), style);
    }
}

static void paint(DjActor self, DjPainter *painter)
{
    Field field = field_of(self);

    dj_paint_disc(painter, field.centre, field.radius,
                  &(DjStyle){.fill = dj_color_fade(FIELD_COLOR, 0.07), .flags = DJ_DECORATION});
    dj_paint_disc(
        painter, field.centre, field.radius,
        &(DjStyle){.stroke = dj_color_fade(FIELD_COLOR, 0.5), .pixels = 1, .flags = DJ_DASHED});
    paint_swirl(painter, &field, dj_actor_time(self), ARMS,
                &(DjStyle){.stroke = dj_color_fade(FIELD_COLOR, 0.4),
                           .pixels = 1.5,
                           .flags = DJ_DECORATION});
}

static const DjStyle icon_pen = {.stroke = FIELD_COLOR, .pixels = 1.8};

static void eddy_icon(DjPainter *painter)
{
    paint_swirl(painter, &(Field){.radius = 13}, 0, 3, &icon_pen);
}

static void whirlpool_icon(DjPainter *painter)
{
    paint_swirl(painter, &(Field){.radius = 13, .is_whirlpool = true}, 0, 3, &icon_pen);
}

static const DjTool tools[] = {
    {.name = "eddy",
     .label = N_("Eddy"),
     .hint = N_("Click to place a field that bends sparks into arcs."),
     .order = 460,
     .icon = eddy_icon,
     .particle_presets = PEG_PRESETS},
    {.name = "whirlpool",
     .label = N_("Whirlpool"),
     .hint = N_("Click to place a field that winds sparks into its middle."),
     .order = 470,
     .icon = whirlpool_icon,
     .presets = "form=whirlpool;turn=720",
     .particle_presets = PEG_PRESETS},
};

const DjPartType field_type = {
    .name = "field",
    .label = N_("Field"),
    .help = DJ_HELP("A round region that bends the paths of sparks."),
    .min_particles = 1,
    .max_particles = 1,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES,
    .depth = DJ_DEPTH_AREA,
    .paint = paint,
};
