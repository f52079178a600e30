/* The elements that are geometry. */
#pragma once

#include "common/outlines.h"
#include "style.h"
#include "units.h"

/* An element with all that its lengths depend on. */
typedef struct {
    const XmlElement *element;
    const Style *style; /* NULL unless CSS can set its lengths. */
    const Metrics *metrics;
    Faults *faults;
} Source;

/* A pair of lengths, across and down. Each stays as in `otherwise` if it is absent, "auto" or
 * cannot be read. */
DjVec svg_get_lengths(const Source *source, const char *x_name, const char *y_name,
                      DjVec otherwise);

typedef void (*SvgDrawFunc)(Outlines *outlines, const Source *source);
/* NULL if the element is not a shape. */
SvgDrawFunc svg_find_shape(const XmlElement *element);
/* The box that x, y, width and height give. */
void svg_draw_rect(Outlines *outlines, const Source *source);
