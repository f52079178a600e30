/* The tools that make bodies. */
#pragma once

#include "plate.h"

static inline void ball_icon(DjPainter *painter)
{
    dj_paint_disc(painter, dj_vec(0, 0), 11, &plate_pen);
    dj_paint_line(painter, dj_vec(0, 0), dj_vec(7.8, 7.8), &ink_pen);
}

static inline void box_icon(DjPainter *painter)
{
    dj_paint_box(painter, (DjBox){{-11, -9}, {11, 9}}, &plate_pen);
}

static inline void polygon_icon(DjPainter *painter)
{
    static const DjVec corners[] = {{-12, -9}, {9, -11}, {12, 3}, {1, 11}, {-9, 5}};

    dj_paint_polygon(painter, corners, DJ_COUNT(corners), &plate_pen);
}

static const DjTool disc_tools[] = {
    {.name = "ball",
     .label = N_("Ball"),
     .hint = N_("Drag from its centre to its rim. A centre on another body makes a wheel."),
     .key = 'c',
     .order = 52,
     .gesture = DJ_GESTURE_CIRCLE,
     .icon = ball_icon},
};

static const DjTool polygon_tools[] = {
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
