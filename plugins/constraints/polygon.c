/* A polygon is a rigid body whose outline runs through its particles. */

#include "plate.h"

static void paint(DjActor self, DjPainter *painter)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(self, corners, &radius);
    DjStyle style = plate_style(self);

    if (count == 0)
        return;
    paint_arms(self, painter, corners, count, radius);
    dj_paint_polygon(painter, corners, count, &style);

    double speed = dj_actor_number(self, "speed");
    if (speed != 0 && dj_polygon_area(corners, count) > 0)
        speed = -speed;
    for (int i = 0; speed != 0 && i < count; i++)
        paint_running(painter, corners[i], corners[(i + 1) % count], speed, dj_actor_time(self));
}

static void box_icon(DjPainter *painter)
{
    dj_paint_box(painter, (DjBox){{-11, -9}, {11, 9}}, &plate_pen);
}

static void polygon_icon(DjPainter *painter)
{
    static const DjVec corners[] = {{-12, -9}, {9, -11}, {12, 3}, {1, 11}, {-9, 5}};

    dj_paint_polygon(painter, corners, DJ_COUNT(corners), &plate_pen);
}

static const DjTool tools[] = {
    {.name = "box",
     .label = N_("Box"),
     .hint = N_("Drag from one corner to the opposite one."),
     .key = 'b',
     .order = 54,
     .gesture = DJ_GESTURE_RECTANGLE,
     .icon = box_icon},
    {.name = "polygon",
     .label = N_("Polygon"),
     .hint = N_("Click each corner, then the first one again. Alt-drag draws freehand."),
     .key = 'y',
     .order = 56,
     .gesture = DJ_GESTURE_OUTLINE,
     .icon = polygon_icon},
};

static const DjPartType polygon = {
    .name = "polygon",
    .label = N_("Polygon"),
    .help =
        DJ_HELP("A solid body with straight sides. One fixed particle nails it, and two make it "
                "scenery."),
    .min_particles = 3,
    .max_particles = DJ_MAX_CORNERS,
    DJ_PROPERTIES(plate_properties),
    DJ_TOOLS(tools),
    .flags = DJ_IS_POLYGON,
    .depth = DJ_DEPTH_AREA,
    .build = build_plate,
    .drive = drive_surface,
    .paint = paint,
    .cost = dj_actor_area,
};

static const DjPartType *const types[] = {&polygon, NULL};

DJ_PLUGIN(.label = N_("Polygon"), .types = types);
