/* Draws levels for the tests, and reads the pixels back. */
#pragma once

#include "render/editing.h"
#include "support.h"

/* 400 by 300 pixels around the origin, at 100 to a metre. */
#define USUAL_CAMERA ((DjCamera){{0, 0}, 100, 400, 300})

typedef cairo_surface_t Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)

/* As test_level(), with the types of shapes.c too. */
DjLevel *easel_level(const char *format, ...) G_GNUC_PRINTF(1, 2);
Image *easel_draw(const DjLevel *level, DjCamera camera, unsigned flags);
/* The frame of a run after this many seconds. */
Image *easel_draw_run(const DjLevel *level, double seconds, DjCamera camera, unsigned flags);

DjColor pixel_at(Image *image, int x, int y);
/* At a point in the world, for USUAL_CAMERA. */
DjColor color_at(Image *image, double x, double y);
/* The largest difference in any channel. */
int color_distance(DjColor a, DjColor b);
/* The largest such difference between two images, and in `mean` the average. */
int image_distance(Image *a, Image *b, double *mean);
/* The box, in pixels, of all that is not white. */
DjBox inked_box(Image *image);

#define assert_color(color, expected) g_assert_cmpint(color_distance(color, expected), <=, 2)
