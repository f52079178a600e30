/* Painting that several of the kit's parts share. */

#include "fields.h"

#define MOST_CORNERS 8
#define STREAKS_PER_SQUARE_METRE 4
#define MOST_STREAKS 80
#define STREAK_LENGTH 0.22 /* Metres. */

static double fraction_of(double number)
{
    return number - floor(number);
}

/* Multiples of the plastic number's powers fill a square evenly, where chance would leave clumps.
 */
void paint_streaks(DjPainter *painter, DjBox box, DjVec velocity, double time, DjColor color)
{
    DjVec size = dj_box_size(box), along = dj_vec_unit(velocity);
    int count = (int)dj_min(ceil(STREAKS_PER_SQUARE_METRE * size.x * size.y), MOST_STREAKS);
    DjStyle pen = {.stroke = color, .pixels = 1.5, .flags = DJ_DECORATION};

    for (int i = 0; i < count && (velocity.x != 0 || velocity.y != 0); i++) {
        DjVec head = {
            box.min.x + size.x * fraction_of(0.5 + 0.7548777 * i + velocity.x * time / size.x),
            box.min.y + size.y * fraction_of(0.5 + 0.5698403 * i + velocity.y * time / size.y)};
        DjVec tail = dj_vec_add_scaled(head, along, -STREAK_LENGTH);

        if (!dj_box_contains(box, tail))
            continue;
        dj_paint_line(painter, tail, dj_vec_lerp(tail, head, 0.8), &pen);
        paint_arrowhead(painter, head, along, STREAK_LENGTH / 3, color);
    }
}

void paint_along(DjPainter *painter, DjVec origin, DjVec axis, const DjVec *corners, int count,
                 const DjStyle *style)
{
    DjTransform place = {axis, dj_vec_left(axis), origin};
    DjVec placed[MOST_CORNERS];

    for (int i = 0; i < count; i++)
        placed[i] = dj_transform_point(&place, corners[i]);
    dj_paint_polygon(painter, placed, count, style);
}
