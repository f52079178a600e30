/* The smooth curve through a run of points, as cubic Bézier spans. */
#pragma once

#include <dejeweled/geometry.h>

/* Its control points. Neighbouring spans share an end, to the last bit. */
typedef struct {
    DjVec p[4];
} Span;

static inline int spline_n_spans(int n_knots, bool closed)
{
    return closed ? n_knots : n_knots - 1;
}

/* Fills `spans` with the curve through two or more knots. Its direction and its curvature are
 * continuous, so a reflected beam has no facets and no creases. */
void spline_fit(const DjVec *knots, int n_knots, bool closed, Span *spans);

/* `u` runs from 0 to 1 along the span. */
DjVec span_point(const Span *span, double u);
/* The derivative by `u`. */
DjVec span_tangent(const Span *span, double u);
/* The stretch from `from` to `to`, as a span of its own. */
Span span_cut(const Span *span, double from, double to);
double span_length(const Span *span);
/* Holds the whole span. */
DjBox span_box(const Span *span);
