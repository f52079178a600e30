/* A pulley is a rope that runs from its first particle to its last, over those in between. */

#include "holding.h"
#include "pens.h"

/*     C = |P1 - P0| + |P2 - P1| + ... + ratio |Pn - Pn-1| - d <= 0
 *
 * Each span adds its direction to the gradient of its far end, and takes it from the near one's. */
static float hold_spans(const DjVecF *at, int count, const float *parameter, DjVecF *gradient)
{
    float length = 0;

    for (int i = 1; i < count; i++) {
        DjVecF span = dj_vecf_sub(at[i], at[i - 1]);
        float weight = i == count - 1 ? parameter[1] : 1;

        length += weight * dj_vecf_length(span);
        gradient[i] = dj_vecf_scale(dj_vecf_unit(span), weight);
        gradient[i - 1] = dj_vecf_sub(gradient[i - 1], gradient[i]);
    }
    return length - parameter[0];
}
DJ_KERNEL_OF_MANY(spans_kernel, hold_spans, DJ_KERNEL_GRADIENTS);

static double drawn_spans(DjActor self)
{
    int last = dj_actor_n_particles(self) - 1;
    double length = dj_actor_number(self, "ratio") * drawn_distance(self, last - 1, last);

    for (int i = 1; i < last; i++)
        length += drawn_distance(self, i - 1, i);
    return length;
}

static const DjProperty properties[] = {
    LENGTH_PROPERTY(
        DJ_HELP("Of the whole rope, with its last span counted as often as the ratio says."),
        drawn_spans),
    {.name = "ratio",
     .kind = DJ_NUMBER,
     .label = N_("Ratio"),
     .help = DJ_HELP("The last particle is pulled this many times as hard as the first."),
     .fallback = {.number = 1},
     .min = 0.01,
     .max = 100},
    HOLDING_PROPERTIES,
};

static void check(DjActor self)
{
    for (int i = 1; i < dj_actor_n_particles(self); i++)
        check_ends_apart(self, i - 1, i);
}

static void build(DjActor self)
{
    DjConstraintDef def = holding_def(self, &spans_kernel);

    def.parameters[0] = dj_actor_number(self, "length");
    def.parameters[1] = dj_actor_number(self, "ratio");
    def.min_force = 0;
    dj_actor_add_constraint(self, &def);
}

static const DjStyle sheave = {.stroke = DJ_INK, .fill = DJ_WHITE, .pixels = 2};

static void paint(DjActor self, DjPainter *painter)
{
    int last = dj_actor_n_particles(self) - 1;

    for (int i = 0; i < last; i++)
        dj_paint_line(painter, dj_actor_position(self, i), dj_actor_position(self, i + 1),
                      &cord_pen);
    for (int i = 1; i < last; i++)
        dj_paint_disc(painter, dj_actor_position(self, i),
                      dj_actor_number(dj_actor_particle(self, i), "radius") + 0.07, &sheave);
}

static void icon(DjPainter *painter)
{
    dj_paint_line(painter, dj_vec(-6, 6), dj_vec(-6, -9), &cord_pen);
    dj_paint_line(painter, dj_vec(6, 6), dj_vec(6, -5), &cord_pen);
    dj_paint_disc(painter, dj_vec(0, 6), 6, &sheave);
    paint_icon_joint(painter, dj_vec(-6, -9));
    paint_icon_joint(painter, dj_vec(6, -5));
}

static bool is_wheel(int index, int count)
{
    return index > 0 && index < count - 1;
}

static const DjTool tools[] = {
    {.name = "pulley",
     .label = N_("Pulley"),
     .hint =
         N_("Click one end of the rope, each wheel in turn and the other end, then press Enter."),
     .order = 130,
     .gesture = DJ_GESTURE_PICK,
     .icon = icon,
     .is_support = is_wheel},
};

static const DjPartType pulley = {
    .name = "pulley",
    .label = N_("Pulley"),
    .help = DJ_HELP("A rope that runs from its first particle to its last, over those in between."),
    .min_particles = 3,
    .max_particles = DJ_ANY_NUMBER,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .paint = paint,
    .cost = drawn_spans,
};

static const DjPartType *const types[] = {&pulley, NULL};

DJ_PLUGIN(.label = N_("Pulley"), .types = types);
