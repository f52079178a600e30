/* The little languages in SVG's attributes. Each reader is false for text that is malformed. */
#pragma once

#include "common/outlines.h"

/* In user units. `whole` is what 100% stands for. */
bool svg_parse_length(const char *text, double whole, double *length);
bool svg_parse_transform(const char *text, DjTransform *map);
/* A transform-origin, such as "center" or "10px 50%". */
bool svg_parse_origin(const char *text, DjVec viewport, DjVec *origin);
bool svg_parse_view_box(const char *text, DjBox *box);
/* Fits a view box into a viewport of this size at the origin, as a preserveAspectRatio says.
 * `text` may be NULL. */
bool svg_parse_fit(const char *text, DjBox view_box, DjVec size, DjTransform *map);

/* Draws path data. Returns NULL, or the place at which it is malformed. */
const char *svg_draw_path(Outlines *outlines, const char *text);
