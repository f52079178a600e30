/* The attribute `transform`, and the properties of CSS that move an element. Each reader is false
 * for text that is malformed. `box` is the size of the reference box, which percentages refer to.
 */
#pragma once

#include "units.h"

/* An affine map of space: three rows, with the translation last. CSS may turn an element out of the
 * plane and back, so it is flattened only after all its functions are joined. */
typedef struct {
    double m[3][4];
} SpaceMap;

typedef enum {
    TRANSFORM_ATTRIBUTE, /* Units and commas may be left out, and rotate() may take a centre. */
    TRANSFORM_CSS,
    /* CSS's properties of these names, whose values are bare arguments. */
    TRANSFORM_TRANSLATE,
    TRANSFORM_ROTATE,
    TRANSFORM_SCALE,
} TransformSyntax;

SpaceMap space_identity(void);
DjTransform space_flatten(const SpaceMap *map);

/* Adds the transform to `map`, to act before all that it holds. */
bool svg_parse_transform(const char *text, TransformSyntax syntax, const Metrics *metrics,
                         DjVec box, SpaceMap *map);
/* A transform-origin, such as "center" or "10px 50%", from the box's top left. */
bool svg_parse_origin(const char *text, const Metrics *metrics, DjVec box, DjVec *origin);
