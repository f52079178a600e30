/* A jewel rides inside another part until a blow shakes it loose, or that part breaks. */

#include "jewels.h"
#include "setting.h"

static const DjProperty properties[] = {
    {.name = "color",
     .kind = DJ_COLOR,
     .label = N_("Colour"),
     .help = DJ_HELP("What it looks like."),
     .fallback = {.color = RUBY}},
    {.name = "value",
     .kind = DJ_NUMBER,
     .label = N_("Value"),
     .help = DJ_HELP("What it counts for in a collector."),
     .fallback = {.number = 1},
     .max = 1e9},
    {.name = "toughness",
     .kind = DJ_NUMBER,
     .label = N_("Toughness"),
     .help = DJ_HELP("It comes loose when a blow changes its speed by this much."),
     .unit = "m/s",
     .fallback = {.number = JEWEL_TOUGHNESS},
     .max = 1e6,
     .flags = DJ_ABOVE_MIN},
    {.name = "leap",
     .kind = DJ_NUMBER,
     .label = N_("Leap"),
     .help = DJ_HELP("The upward speed that it gains as it comes loose."),
     .unit = "m/s",
     .fallback = {.number = 2},
     .max = 100},
    {.name = "in-ref",
     .kind = DJ_REFS,
     .label = N_("Set in"),
     .help = DJ_HELP("The limb, body or other part that holds it. Without one it starts loose.")},
};

/* A jewel in a ragdoll's head is held by the limb that carries the head, and so turns with it. */
static DjActor find_host(DjActor self)
{
    DjActor host = dj_actor_nth_ref(self, "in-ref", 0);

    if (dj_actor_type(host) == &ragdoll_type)
        host = dj_actor_particle(host, 0);
    if (!dj_actor_exists(host) || dj_actor_n_particles(host) != 1)
        return host;
    DjActor particle = dj_actor_particle(host, 0);
    for (DjActor limb = dj_actor_first_on(particle); dj_actor_exists(limb);
         limb = dj_actor_next_on(limb, particle))
        if (dj_actor_type(limb) == &limb_type && dj_actor_particle(limb, 1).slot == host.slot)
            return limb;
    return host;
}

/* False for what has no particles, or has the jewel's own. */
static bool can_hold(DjActor host, DjActor self)
{
    if (!dj_actor_exists(host))
        return false;
    for (int i = 0; i < dj_actor_n_points(host); i++)
        if (dj_actor_point(host, i).slot == dj_actor_particle(self, 0).slot)
            return false;
    return dj_actor_n_particles(host) > 0;
}

static bool is_near(DjActor host, DjActor self)
{
    const double reach = 0.25;
    int last = DJ_MIN(dj_actor_n_particles(host), 2) - 1;
    DjVec at = dj_actor_drawn(self, 0);
    DjVec nearest = dj_segment_nearest(dj_actor_drawn(host, 0), dj_actor_drawn(host, last), at);
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int n_corners = dj_actor_outline(host, corners, &radius);

    if (n_corners > 0)
        return dj_polygon_distance(corners, n_corners, at) <= reach + radius;
    return dj_vec_distance(at, nearest) <=
           reach + dj_actor_number(dj_actor_particle(host, last), "radius");
}

static void check(DjActor self)
{
    DjActor host = find_host(self), carrier = dj_actor_body(dj_actor_particle(self, 0));

    if (dj_actor_exists(carrier)) {
        dj_actor_warn(self, N_("its particle is a point of “%s”, so it can never fall out"),
                      dj_part_id(dj_actor_part(carrier)));
        return;
    }
    if (!dj_actor_exists(host))
        return;

    const char *id = dj_part_id(dj_actor_part(host));

    if (dj_actor_n_refs(self, "in-ref") > 1)
        dj_actor_warn(self, N_("it can only be in one part, and so is in “%s”"), id);
    if (!can_hold(host, self))
        dj_actor_warn(self, N_("“%s” cannot hold it, so it starts loose"), id);
    else if (!is_near(host, self))
        dj_actor_warn(self, N_("it lies outside “%s”, which holds it"), id);
}

/* The particle that, with the first, shows how the host has turned. A polygon's first side may be
 * very short. */
static int far_end(DjActor host)
{
    DjVec first = dj_actor_drawn(host, 0);
    int end = 1;

    for (int i = 2; dj_actor_is_plate(host) && i < dj_actor_n_particles(host); i++)
        if (dj_vec_distance(dj_actor_drawn(host, i), first) >
            dj_vec_distance(dj_actor_drawn(host, end), first))
            end = i;
    return end;
}

static void add_setting(DjActor self, DjActor host)
{
    DjActor on[] = {dj_actor_particle(self, 0), dj_actor_particle(host, 0), {0}};
    DjConstraintDef def = dj_constraint_def(&disc_setting_kernel);
    DjVec place = dj_vec_sub(dj_actor_drawn(self, 0), dj_actor_drawn(host, 0));

    if (dj_actor_n_particles(host) > 1) {
        DjVec span = dj_vec_sub(dj_actor_drawn(host, far_end(host)), dj_actor_drawn(host, 0));

        on[2] = dj_actor_particle(host, far_end(host));
        def.kernel = &line_setting_kernel;
        place = dj_vec_scale(dj_vec(dj_vec_dot(span, place), dj_vec_cross(span, place)),
                             1 / dj_max(dj_vec_dot(span, span), 1e-12));
    }
    def.parameters[0] = place.x;
    def.parameters[1] = place.y;
    dj_actor_add_constraint_on(self, &def, on, def.kernel->n_particles);
}

/* It shares its host's family, and so can fall out of the body that it lies in. */
static void build(DjActor self)
{
    Jewel *jewel = dj_actor_reserve_state(self, sizeof *jewel);
    DjActor host = find_host(self);

    jewel->phase = can_hold(host, self) ? JEWEL_SET : JEWEL_LOOSE;
    if (jewel->phase == JEWEL_LOOSE)
        return;
    jewel->host = host.slot;
    add_setting(self, host);
    dj_actor_share_family(host, dj_actor_particle(self, 0));
    for (int i = 0; !dj_actor_is_plate(host) && i < dj_actor_n_particles(host); i++)
        dj_actor_share_family(host, dj_actor_particle(host, i));
}

/* A blow can fall across the end of a frame, so this looks back over two. */
static double jolt(const Jewel *jewel, DjVec velocity)
{
    return dj_max(dj_vec_distance(velocity, jewel->velocities[0]),
                  dj_vec_distance(velocity, jewel->velocities[1]));
}

static void come_loose(DjActor self)
{
    Jewel *jewel = dj_actor_state(self);

    if (jewel->phase != JEWEL_SET)
        return;
    jewel->phase = JEWEL_LOOSE;
    dj_actor_set_enabled(self, 0, false);
    dj_actor_set_solid(dj_actor_particle(self, 0), true);
    dj_actor_set_velocity(
        self, 0, dj_vec_add(dj_actor_velocity(self, 0), dj_vec(0, dj_actor_number(self, "leap"))));
    dj_actor_emit(self, "jewel-loose", N_("Jewel came loose"), dj_actor_color(self, "color"),
                  dj_actor_number(self, "value"));
}

static void step(DjActor self)
{
    Jewel *jewel = dj_actor_state(self);

    if (jewel->phase != JEWEL_SET)
        return;

    DjVec velocity = dj_actor_velocity(self, 0);

    if (dj_actor_frame(self) == 0)
        dj_actor_set_solid(dj_actor_particle(self, 0), false);
    /* In the first frame it takes up its host's speed, which is no blow. */
    if (dj_actor_frame(self) <= 1)
        jewel->velocities[0] = jewel->velocities[1] = velocity;
    if (dj_actor_is_broken(self) || dj_actor_is_broken(dj_actor_in_slot(self, jewel->host)) ||
        jolt(jewel, velocity) >= dj_actor_number(self, "toughness"))
        come_loose(self);
    jewel->velocities[1] = jewel->velocities[0];
    jewel->velocities[0] = velocity;
}

static bool take_pose(DjActor self, DjPart *posed)
{
    const Jewel *jewel = dj_actor_state(self);

    if (jewel->phase != JEWEL_SET || dj_actor_is_broken(self) ||
        dj_actor_is_broken(dj_actor_in_slot(self, jewel->host)))
        dj_part_unset(posed, "in-ref");
    return true;
}

static void paint_facet(DjPainter *painter, DjVec at, double size, const DjVec *corners, int count,
                        const DjStyle *style)
{
    DjVec placed[5];

    for (int i = 0; i < count; i++)
        placed[i] = dj_vec_add_scaled(at, corners[i], size);
    dj_paint_polygon(painter, placed, count, style);
}

void paint_gem(DjPainter *painter, DjVec at, double size, DjColor color)
{
    static const DjVec outline[] = {{-1, 0.3}, {-0.55, 0.85}, {0.55, 0.85}, {1, 0.3}, {0, -1}};
    static const DjVec pavilion[] = {{-0.38, 0.3}, {0, 0.85}, {0.38, 0.3}, {0, -1}};
    static const DjStyle light = {.fill = 0xffffff48, .flags = DJ_DECORATION};

    paint_facet(painter, at, size, outline, 5, &(DjStyle){.fill = color, .glow = color});
    paint_facet(painter, at, size, outline, 4, &light);
    paint_facet(painter, at, size, pavilion, 4, &light);
}

static void paint(DjActor self, DjPainter *painter)
{
    double radius = dj_actor_number(dj_actor_particle(self, 0), "radius");

    paint_gem(painter, dj_actor_position(self, 0),
              dj_max(1.3 * radius, 5 * dj_painter_pixel(painter)), dj_actor_color(self, "color"));
}

static void icon(DjPainter *painter)
{
    paint_gem(painter, dj_vec(0, 0), 11, RUBY);
}

static const DjTool tools[] = {
    {.name = "jewel",
     .label = N_("Jewel"),
     .hint = N_("Click a limb or a body to set a jewel in it, or empty space for a loose one."),
     .key = 'j',
     .order = 90,
     .gesture = DJ_GESTURE_CLICK,
     .icon = icon,
     .particle_presets = JEWEL_PARTICLE ";radius=0.06",
     .host = "in-ref"},
};

const DjPartType jewel_type = {
    .name = "jewel",
    .label = N_("Jewel"),
    .help = DJ_HELP("Comes out of its body part on a hard blow, or when that part is torn or cut."),
    .min_particles = 1,
    .max_particles = 1,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES | DJ_PAINTS_BROKEN,
    .depth = DJ_DEPTH_FRONT,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .step = step,
    .is_pending = dj_never_pending,
    .start = come_loose,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
};
