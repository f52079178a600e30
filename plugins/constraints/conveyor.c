#include "conveyor.h"

/* Metres, doubled until the arrowheads are few enough and far enough apart. */
#define SPACING 0.25
#define LEAST_PIXELS_APART 14
#define MOST_ARROWHEADS 200

void drive_surface(DjActor self)
{
    dj_actor_set_surface_speed(self, dj_actor_number(self, "speed"));
}

void paint_running(DjPainter *painter, DjVec a, DjVec b, double speed, double time)
{
    DjVec along = dj_vec_unit(dj_vec_sub(b, a));
    double length = dj_vec_distance(a, b), pixel = dj_painter_pixel(painter);
    double spacing = SPACING, size = dj_min(7 * pixel, 0.15);

    if (speed == 0)
        return;
    while (spacing < dj_max(LEAST_PIXELS_APART * pixel, length / MOST_ARROWHEADS))
        spacing *= 2;

    double run = speed * time / spacing + 0.5, first = run - floor(run);

    for (int i = 0; (first + i) * spacing < length; i++)
        paint_arrowhead(
            painter, dj_vec_add_scaled(a, along, (first + i) * spacing + copysign(size / 2, speed)),
            dj_vec_scale(along, speed), size, DJ_AMBER);
}
