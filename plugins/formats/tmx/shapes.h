/* Where Tiled draws an object. */
#pragma once

#include "object.h"

typedef enum { ORTHOGONAL, ISOMETRIC, OBLIQUE, STAGGERED, HEXAGONAL } Orientation;

typedef struct {
    Orientation orientation;
    DjTransform map; /* From objects' coordinates to the pixels of the drawn map. */
    DjVec cell;      /* Its size in pixels. */
    /* Where every other column or row is shifted by half a cell: */
    bool staggers_columns, staggers_even;
    double side;  /* Of a hexagon, along that axis. */
    DjVec onward; /* 1 or -1 for each axis: the way in which tiles are drawn over each other. */
} Projection;

bool projection_read(Projection *projection, const XmlElement *map, GError **error);
/* That of an isometric map of so many rows. */
DjTransform isometric_map(DjVec cell, double rows);
/* The bottom left corner of the box round a cell, in pixels. */
DjVec projection_cell_foot(const Projection *projection, int x, int y);

/* Each takes the map from the pixels of the object's layer to the world. */
bool shape_draw(const Object *object, const Projection *projection, DjTransform layer,
                Outlines *outlines, Drawing *drawing, GError **error);
/* From the unit square, with y down, to where a tile object's picture lies in the world. */
DjTransform shape_tile_frame(const Object *object, const Projection *projection, DjTransform layer);
/* From the unit square, with y up, to the object's box in the world. */
DjTransform shape_frame(const Object *object, const Projection *projection, DjTransform layer);
/* A point, or what stood for one before Tiled had them: a box of no size. */
bool shape_is_dot(const Object *object);
