/* The marks that the canvas draws over a level. All positions are in pixels. */
#pragma once

#include <dejeweled/render.h>

#include "render/trace.h"

#define DJ_SELECTED_COLOR 0xf5a6238cU
#define DJ_HOVERED_COLOR 0x1c8cee40U
#define DJ_REFUSED_COLOR 0xf0442c99U

/* The pixels that a box of the world covers. */
DjBox dj_box_in_pixels(const DjCamera *camera, DjBox box);

void dj_mark_line(cairo_t *cr, DjVec a, DjVec b, DjColor color, bool dashed);
/* `fill` may be 0. */
void dj_mark_box(cairo_t *cr, DjBox box, DjColor stroke, DjColor fill, bool dashed);
void dj_mark_ring(cairo_t *cr, DjVec at, double radius, DjColor color);
void dj_mark_cross(cairo_t *cr, DjVec at, double radius, DjColor color);
void dj_mark_handle(cairo_t *cr, DjVec at, bool round);
/* Small plain text whose bottom left corner is at `at`. */
void dj_mark_caption(cairo_t *cr, DjVec at, DjColor color, const char *text);
/* White text on a dark pill, centred on `at` as far as the camera's picture allows. */
void dj_mark_badge(cairo_t *cr, const DjCamera *camera, DjVec at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* A badge with the length of a line of the world, and perhaps its angle, beside its middle. */
void dj_mark_measure(cairo_t *cr, const DjCamera *camera, DjVec from, DjVec to, bool with_angle);
