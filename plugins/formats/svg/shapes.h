/* The elements that are geometry. `viewport` is the size that percentages refer to. */
#pragma once

#include "common/outlines.h"
#include "common/xml.h"

/* Leaves `length` as it is if the attribute is absent or "auto". */
bool svg_get_length(const XmlElement *element, const char *name, double whole, double *length,
                    GError **error);
/* The same for a pair of attributes, across and down. */
bool svg_get_lengths(const XmlElement *element, const char *x_name, const char *y_name,
                     DjVec viewport, DjVec *lengths, GError **error);
/* Says that the attribute's value is malformed, and returns false. */
bool svg_fail_value(GError **error, const XmlElement *element, const char *name, const char *value);

typedef bool (*SvgDrawFunc)(Outlines *outlines, const XmlElement *element, DjVec viewport,
                            GError **error);
/* NULL if the element is not a shape. */
SvgDrawFunc svg_find_shape(const XmlElement *element);
