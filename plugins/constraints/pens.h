/* The styles and marks that give the bundled parts one look. */
#pragma once

#include <dejeweled/geometry.h>
#include <dejeweled/paint.h>

extern const DjStyle rod_pen, thin_pen, cord_pen, guide_pen;
extern const DjStyle blue_pen, ink_pen, ink_fill;

/* A particle, in an icon. */
void paint_icon_joint(DjPainter *painter, DjVec at);
void paint_arrowhead(DjPainter *painter, DjVec tip, DjVec direction, double size, DjColor color);
