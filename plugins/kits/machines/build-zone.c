/* Where players may build. The engine's rules enforce it. */

#include "../area.h"
#include "machines.h"
#include "pens.h"

static const DjProperty properties[] = {AREA_PROPERTIES};

static void paint(DjActor self, DjPainter *painter)
{
    if (!dj_actor_is_running(self) || dj_painter_is_design(painter))
        paint_area(self, painter, N_("Build zone"), DJ_BLUE);
}

static void icon(DjPainter *painter)
{
    paint_area_icon(painter, DJ_BLUE);
    dj_paint_line(painter, dj_vec(-5, 0), dj_vec(5, 0), &blue_pen);
    dj_paint_line(painter, dj_vec(0, -5), dj_vec(0, 5), &blue_pen);
}

static const DjTool tools[] = {
    {.name = "build-zone",
     .label = N_("Build zone"),
     .hint = N_("Drag out the area in which players may build."),
     .order = 300,
     .gesture = DJ_GESTURE_BOX,
     .icon = icon},
};

const DjPartType build_zone_type = {
    .name = "build-zone",
    .label = N_("Build zone"),
    .help =
        DJ_HELP("An area in which players may build. A level with none lets them build anywhere."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_IS_BUILD_ZONE,
    .depth = DJ_DEPTH_AREA,
    .check = DJ_FOR_DESIGNERS(check_area),
    .paint = paint,
};
