/* Shared by the tests of importing SVG. */
#pragma once

#include "converting.h"

#define NAMESPACES \
    "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' " \
    "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' " \
    "xmlns:sodipodi='http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd'"
#define SQUARE "<rect width='100' height='100'/>"

/* The body starts on line 2. */
static inline const char *svg_file(const char *attributes, const char *body)
{
    g_autofree char *text = g_strdup_printf("<svg " NAMESPACES " %s>\n%s</svg>", attributes, body);
    return test_file("drawing.svg", text);
}

static inline Imported import_body(const char *body)
{
    return import("svg", svg_file("", body), NULL);
}

typedef struct {
    const char *attributes, *body;
    double left, top, right, bottom; /* Pixels, y down. */
    int n_walls;                     /* 0 where curves decide it. */
} Extent;

static inline void check_extents(const Extent *cases, int count)
{
    for (const Extent *each = cases; each < cases + count; each++) {
        g_test_message("%s %s", each->attributes, each->body);
        g_auto(Imported) drawing = import("svg", svg_file(each->attributes, each->body), NULL);
        assert_box(walls_box(drawing.level, NULL), each->left / 100, -each->bottom / 100,
                   each->right / 100, -each->top / 100, each->n_walls ? 1e-5 : 0.005);
        if (each->n_walls)
            g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, each->n_walls);
    }
}
