/* A picture of four plain quarters, which shows how it has been placed. */
#pragma once

#include <cairo.h>

#include "support.h"

#define TOP_LEFT 0xff0000ffU
#define TOP_RIGHT 0x00ff00ffU
#define BOTTOM_LEFT 0x0000ffffU
#define BOTTOM_RIGHT 0x000000ffU

/* Writes "quarters.png" in the test's folder, and returns its path. */
static inline const char *write_quarters(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    const char *path = test_path("quarters.png");

    for (int i = 0; i < 4; i++) {
        cairo_set_source_rgb(cr, i == 0, i == 1, i == 2);
        cairo_rectangle(cr, i % 2 ? width / 2.0 : 0, i < 2 ? 0 : height / 2.0, width / 2.0,
                        height / 2.0);
        cairo_fill(cr);
    }
    cairo_destroy(cr);
    g_assert_cmpint(cairo_surface_write_to_png(surface, path), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
    return path;
}
