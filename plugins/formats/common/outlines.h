/* Shapes flattened into runs of points, in metres. Drawing takes a shape's own coordinates, which
 * `map` carries into the world before any curve is divided. */
#pragma once

#include <dejeweled/geometry.h>
#include <glib.h>

typedef struct {
    guint first, count; /* Among the points. */
    bool closed;
    bool has_lines; /* Straight ones that were drawn as such, and do not stand for a curve. */
} Run;

typedef struct {
    DjTransform map;
    double tolerance; /* Metres between a curve and the lines that stand for it. */
    GArray *points;   /* DjVec */
    GArray *runs;     /* Run */
    /* Once either is set, drawing does nothing. */
    bool too_many, too_far;
    bool drawing; /* Whether the last run is unfinished. */
    guint n_drawn;
    /* One that only measures keeps no points, but the exact bounds of all that is drawn. */
    DjBox extent;
    DjVec pen;
} Outlines;

/* An ellipse is centre + u cos t + v sin t. */
typedef struct {
    DjVec centre, u, v;
} Ellipse;

DjTransform transform_scaling(double x, double y);
/* From the x axis towards the y axis. */
DjTransform transform_turning(double degrees);

void outlines_init(Outlines *self, double tolerance);
void outlines_clear(Outlines *self);
/* It has nothing to clear. */
Outlines outlines_for_measuring(DjTransform map);

void outlines_move(Outlines *self, DjVec to);
/* These continue a run that outlines_move() began. */
void outlines_line(Outlines *self, DjVec to);
void outlines_cubic(Outlines *self, DjVec control1, DjVec control2, DjVec to);
/* From the pen, which is at t = start, through `sweep` radians. */
void outlines_arc(Outlines *self, Ellipse ellipse, double start, double sweep);
/* Ends the run, if there is one. A run of no length is dropped. */
void outlines_end(Outlines *self, bool closed);

/* Radii of zero give square corners, and radii of half the size give an ellipse. */
void outlines_box(Outlines *self, DjVec corner, DjVec size, DjVec radii);
/* Draws "x,y x,y". Returns NULL, or the place at which the text is malformed; the points
 * before that are drawn. */
const char *outlines_polyline(Outlines *self, const char *text, bool closed);
/* A run through these DjVec. */
void outlines_through(Outlines *self, const GArray *points, bool closed);
/* A run of one point. */
void outlines_dot(Outlines *self, DjVec at);
