/* Where Tiled draws an object. */
#pragma once

#include "object.h"

/* From objects' coordinates to the pixels of the drawn map. */
typedef struct {
    bool isometric;
    DjTransform map;
} Projection;

bool projection_read(Projection *projection, const XmlElement *map, GError **error);

/* Each takes the map from the pixels of the object's layer to the world. */
bool shape_draw(const Object *object, const Projection *projection, DjTransform layer,
                Drawing *drawing, GError **error);
/* From the unit square, with y up, to the object's box in the world. */
DjTransform shape_frame(const Object *object, const Projection *projection, DjTransform layer);
/* A point, or what stood for one before Tiled had them: a box of no size. */
bool shape_is_dot(const Object *object);
