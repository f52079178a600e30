/* The little languages in SVG's attributes. Each reader is false for text that is malformed. */
#pragma once

#include "common/outlines.h"
#include "units.h"

/* `metrics` are the parent's. */
bool svg_parse_font_size(const char *text, const Metrics *metrics, double *size);
/* The data in CSS's path("M0 0…"), or NULL. */
char *svg_parse_path_function(const char *text);
bool svg_parse_view_box(const char *text, DjBox *box);
/* Fits a view box into a viewport of this size at the origin, as a preserveAspectRatio says.
 * `text` may be NULL. */
bool svg_parse_fit(const char *text, DjBox view_box, DjVec size, DjTransform *map);

/* Draws path data, and leaves its last run unfinished. Returns NULL, or the place at which it is
 * malformed; what comes before that is drawn. */
const char *svg_draw_path(Outlines *outlines, const char *text);
