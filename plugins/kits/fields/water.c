/* Water lifts a thing by the weight of the water that it displaces, at the centroid of the area
 * under water, and drags it towards its own flow. Both are sums over areas, so waters that lie side
 * by side act as one. */

#include "fields.h"

#define WATER_COLOR 0x2aa7e0ffU
#define LEAST_RADIUS 1e-5 /* Metres. A particle with no disc is still slowed. */
#define LEAST_SHARE 1e-9  /* Any less of a thing under water is only rounding. */
#define RIPPLE_LENGTH 0.6 /* Metres. */
#define RIPPLE_POINTS 8   /* In each of those. */
#define MOST_SURFACE_POINTS 400

static const DjProperty properties[] = {
    AREA_PROPERTIES,
    {.name = "density",
     .kind = DJ_NUMBER,
     .label = N_("Density"),
     .help = DJ_HELP("Whatever is less dense than this floats."),
     .unit = "kg/m²",
     .fallback = {.number = 20},
     .max = 1e9},
    {.name = "flow",
     .kind = DJ_VECTOR,
     .label = N_("Flow"),
     .help = DJ_HELP("The velocity of its current."),
     .unit = "m/s",
     .flags = DJ_DIRECTION},
    {.name = "drag",
     .kind = DJ_NUMBER,
     .label = N_("Drag"),
     .help = DJ_HELP("How quickly a thing under water takes up the speed of the flow."),
     .unit = "1/s",
     .fallback = {.number = 1},
     .max = 1e6},
    SUBJECT_PROPERTIES(DJ_FILTER),
};

/* What of a plate or a particle will be in the box `lead` seconds from now. Its moment is about the
 * centre of mass. */
static Overlap find_wet(DjActor part, DjBox box, double lead, double *whole_area)
{
    DjVec centre = dj_actor_centre(part), ahead = centre_ahead(part, lead);
    DjVec turn = dj_vec_turn(dj_vec(1, 0), dj_actor_spin(part) * lead);
    DjTransform map = {turn, dj_vec_left(turn)};
    Outline outline;

    map.origin = dj_transform_vector(&map, dj_vec_scale(centre, -1));
    outline_of(part, &outline);
    outline_move(&outline, &map);
    outline.radius = dj_max(outline.radius, LEAST_RADIUS);
    *whole_area = dj_actor_is_plate(part) ? dj_actor_body_area(part)
                                          : DJ_PI * outline.radius * outline.radius;
    return outline_overlap(&outline,
                           (DjBox){dj_vec_sub(box.min, ahead), dj_vec_sub(box.max, ahead)});
}

static void step(DjActor self)
{
    const Field *field = dj_actor_state(self);
    DjBox box = area_box(self);
    Search search = search_in(self, dj_box_grow(box, SEARCH_MARGIN), true);

    if (search.count == 0 || !is_working(self))
        return;

    DjVec gravity = dj_part_vector(dj_level_get(dj_actor_level(self), DJ_SLOT_PHYSICS), "gravity");
    DjVec lift = dj_vec_scale(gravity, -dj_actor_number(self, "density"));
    DjVec flow = dj_actor_vector(self, "flow");
    double drag = dj_actor_number(self, "drag");

    for (DjActor part; search_next(&search, &part);) {
        double whole_area;
        Overlap wet = find_wet(part, box, field->lead, &whole_area);

        if (wet.area <= LEAST_SHARE * whole_area || is_gone(part))
            continue;
        dj_actor_apply_force(part, dj_vec_scale(lift, wet.area),
                             dj_vec_add_scaled(dj_actor_centre(part), wet.moment, 1 / wet.area));
        dj_actor_apply_drag(part, drag * wet.area / whole_area, flow);
    }
}

/* The ripples belong to the world's x axis, so that they run on from one area into the next. */
static void paint_pool(DjPainter *painter, DjBox box, double ripple, double height, double shift)
{
    DjVec points[MOST_SURFACE_POINTS + 3];
    double width = box.max.x - box.min.x;
    double wanted = ceil(width / ripple * RIPPLE_POINTS);
    bool is_flat = wanted > MOST_SURFACE_POINTS || ripple < 8 * dj_painter_pixel(painter);
    int count = is_flat || wanted < 1 ? 1 : (int)wanted;

    for (int i = 0; i <= count; i++) {
        double x = box.min.x + width * i / count;

        points[i] = dj_vec(
            x, box.max.y + (is_flat ? 0 : height * dj_sin(2 * DJ_PI * (x - shift) / ripple)));
    }
    points[count + 1] = dj_vec(box.max.x, box.min.y);
    points[count + 2] = box.min;
    dj_paint_polygon(painter, points, count + 3,
                     &(DjStyle){.fill = dj_color_fade(WATER_COLOR, 0.24), .flags = DJ_DECORATION});
    dj_paint_polyline(painter, points, count + 1, &(DjStyle){.stroke = WATER_COLOR, .pixels = 2});
}

static void paint(DjActor self, DjPainter *painter)
{
    DjBox box = area_box(self);
    DjVec flow = dj_actor_vector(self, "flow");
    double time = dj_actor_time(self);

    paint_pool(painter, box, RIPPLE_LENGTH, 0.012, (flow.x != 0 ? flow.x : 0.2) * time);
    paint_streaks(painter, box, flow, time, DJ_WHITE);
    if (dj_painter_is_design(painter) && !dj_actor_is_running(self))
        dj_paint_box(
            painter, box,
            &(DjStyle){.stroke = dj_color_fade(WATER_COLOR, 0.4), .pixels = 1, .flags = DJ_DASHED});
}

static void icon(DjPainter *painter)
{
    dj_paint_box(painter, (DjBox){{-5, -1}, {5, 9}},
                 &(DjStyle){.stroke = DJ_INK, .fill = DJ_WHITE, .pixels = 1.5});
    paint_pool(painter, (DjBox){{-12, -11}, {12, 3}}, 12, 1.5, 0);
}

static const DjTool tools[] = {
    {.name = "water",
     .label = N_("Water"),
     .hint = N_("Drag out a pool."),
     .order = 250,
     .gesture = DJ_GESTURE_BOX,
     .icon = icon},
};

const DjPartType water_type = {
    .name = "water",
    .label = N_("Water"),
    .help = DJ_HELP("Lifts and slows whatever is in its area, by how much of it is under water."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_FRONT,
    .check = DJ_FOR_DESIGNERS(check_tripwire),
    .cost = area_length,
    .build = build_field,
    .step = step,
    .is_pending = dj_never_pending,
    .paint = paint,
};
