#include "shapes/measure.h"
#include "shapes/painter.h"
#include "world/follow.h"

/* The share of the picture that a fitted box may fill. */
#define FILL 0.86
/* A level smaller than this, in metres, is not blown up to fill the picture. */
#define LEAST_LEVEL_SIZE 3

DjVec dj_camera_to_pixels(const DjCamera *camera, DjVec point)
{
    return dj_vec(camera->width / 2.0 + (point.x - camera->centre.x) * camera->scale,
                  camera->height / 2.0 - (point.y - camera->centre.y) * camera->scale);
}

DjVec dj_camera_to_world(const DjCamera *camera, DjVec pixels)
{
    return dj_vec(camera->centre.x + (pixels.x - camera->width / 2.0) / camera->scale,
                  camera->centre.y - (pixels.y - camera->height / 2.0) / camera->scale);
}

DjBox dj_camera_box(const DjCamera *camera)
{
    return dj_box(dj_camera_to_world(camera, dj_vec(0, 0)),
                  dj_camera_to_world(camera, dj_vec(camera->width, camera->height)));
}

static DjCamera frame_box(DjBox box, int width, int height, double fill)
{
    if (dj_box_is_empty(box))
        box = (DjBox){{-5, -1}, {5, 5}};

    DjVec size = dj_box_size(box);
    double scale = fill * dj_min(DJ_MAX(width, 1) / size.x, DJ_MAX(height, 1) / size.y);

    if (!isfinite(scale) || scale <= 0)
        scale = 1 / DJ_USUAL_PIXEL;
    return (DjCamera){dj_box_centre(box), scale, width, height};
}

DjCamera dj_camera_fit(DjBox box, int width, int height)
{
    return frame_box(box, width, height, FILL);
}

static DjCamera fit_parts(const DjLevel *level, int width, int height)
{
    DjBox box = dj_level_bounds(level, NULL, 0);

    if (!dj_box_is_empty(box)) {
        DjVec centre = dj_box_centre(box);
        box = dj_box_union(box, dj_box_grow((DjBox){centre, centre}, LEAST_LEVEL_SIZE / 2.0));
    }
    return dj_camera_fit(box, width, height);
}

DjCamera dj_camera_for_level(const DjLevel *level, const DjFrame *frame, int width, int height)
{
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);
    DjBox box = dj_box(dj_part_vector(view, "from"), dj_part_vector(view, "to"));
    DjVec size = dj_box_size(box);
    DjCamera camera = size.x > 0 || size.y > 0 ? frame_box(box, width, height, 1)
                                               : fit_parts(level, width, height);

    if (frame)
        dj_frame_find_followed(frame, &camera.centre);
    return camera;
}
