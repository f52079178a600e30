/* Cuts a polygon into the convex ones that Box2D takes. */
#pragma once

#include <dejeweled/geometry.h>
#include <glib.h>

#define CONVEX_MOST_CORNERS 8

typedef struct {
    DjVec corners[CONVEX_MOST_CORNERS]; /* Anticlockwise. */
    int count;
} Convex;

/* An array of Convex. The polygon is simple, and runs either way round. */
GArray *convex_pieces(const DjVec *corners, int count);
/* Drops the corners that Box2D would weld. False if what is left is too small for it. */
bool convex_fit_for_box2d(Convex *piece);
