#include "pens.h"

const DjStyle rod_pen = {.stroke = DJ_BLUE, .pixels = 3, .glow = DJ_BLUE, .flags = DJ_SHOWS_LOAD};
const DjStyle thin_pen = {.stroke = DJ_BLUE, .pixels = 2, .flags = DJ_SHOWS_LOAD};
const DjStyle cord_pen = {.stroke = 0xa9743aff, .pixels = 2, .flags = DJ_SHOWS_LOAD};
const DjStyle guide_pen = {.stroke = DJ_GREY, .pixels = 1, .flags = DJ_DASHED | DJ_DECORATION};

const DjStyle blue_pen = {.stroke = DJ_BLUE, .pixels = 2};
const DjStyle ink_pen = {.stroke = DJ_INK, .pixels = 2};
const DjStyle ink_fill = {.fill = DJ_INK};

void paint_icon_joint(DjPainter *painter, DjVec at)
{
    dj_paint_disc(painter, at, 3.5, &(DjStyle){.stroke = DJ_BLUE, .fill = DJ_WHITE, .pixels = 2});
}

void paint_arrowhead(DjPainter *painter, DjVec tip, DjVec direction, double size, DjColor color)
{
    DjVec along = dj_vec_scale(dj_vec_unit(direction), size);
    DjVec base = dj_vec_sub(tip, along);
    DjVec corners[] = {tip, dj_vec_add_scaled(base, dj_vec_left(along), 0.55),
                       dj_vec_add_scaled(base, dj_vec_left(along), -0.55)};

    dj_paint_polygon(painter, corners, DJ_COUNT(corners), &(DjStyle){.fill = color});
}
