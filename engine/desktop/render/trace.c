#include "render/trace.h"

#include <glib.h>

#include "shapes/path.h"

#define SAFE_MARGIN 2048
#define MOST_SPLITS 60

typedef struct {
    cairo_t *cr;
    DjBox view, safe;
} Tracer;

static DjVec fold(const Tracer *tracer, DjVec point)
{
    DjBox safe = tracer->safe;
    return dj_vec(CLAMP(point.x, safe.min.x, safe.max.x), CLAMP(point.y, safe.min.y, safe.max.y));
}

static void move_to(const Tracer *tracer, DjVec point)
{
    point = fold(tracer, point);
    cairo_move_to(tracer->cr, point.x, point.y);
}

static bool is_safe(const Tracer *tracer, DjBox box)
{
    return dj_box_contains(tracer->safe, box.min) && dj_box_contains(tracer->safe, box.max);
}

/* Splits until each piece is safe, or lies wholly to one side of the view. Folding keeps such a
 * piece on that side, so the winding number of no point in view changes. */
// NOLINTNEXTLINE(misc-no-recursion): MOST_SPLITS bounds it.
static void curve_to(const Tracer *tracer, const DjVec curve[4], bool straight, int splits)
{
    DjBox box = dj_curve_box(curve);
    bool safe = is_safe(tracer, box);

    if (safe && !straight) {
        cairo_curve_to(tracer->cr, curve[1].x, curve[1].y, curve[2].x, curve[2].y, curve[3].x,
                       curve[3].y);
    } else if (safe || splits == MOST_SPLITS || !dj_box_overlaps(box, tracer->view)) {
        DjVec end = fold(tracer, curve[3]);
        cairo_line_to(tracer->cr, end.x, end.y);
    } else {
        DjVec first[4], second[4];

        dj_curve_split(curve, first, second);
        curve_to(tracer, first, straight, splits + 1);
        curve_to(tracer, second, straight, splits + 1);
    }
}

static void line_to(const Tracer *tracer, DjVec from, DjVec to)
{
    curve_to(tracer, (DjVec[]){from, from, to, to}, true, 0);
}

static void close_path(const Tracer *tracer, DjVec pen, DjVec start)
{
    if (!is_safe(tracer, dj_box(pen, start)))
        line_to(tracer, pen, start);
    cairo_close_path(tracer->cr);
}

void dj_trace_path(cairo_t *cr, DjBox view, const DjPath *path)
{
    Tracer tracer = {cr, view, dj_box_grow(view, SAFE_MARGIN)};
    const DjVec *next = path->points;
    DjVec start = *next, pen = *next;

    if (path->verbs[0] != DJ_MOVE_TO)
        move_to(&tracer, start);
    for (int i = 0; i < path->n_verbs; i++) {
        switch (path->verbs[i]) {
        case DJ_MOVE_TO:
            start = pen = *next++;
            move_to(&tracer, start);
            break;
        case DJ_LINE_TO:
            line_to(&tracer, pen, *next);
            pen = *next++;
            break;
        case DJ_CURVE_TO:
            curve_to(&tracer, (DjVec[]){pen, next[0], next[1], next[2]}, false, 0);
            pen = next[2];
            next += 3;
            break;
        case DJ_CLOSE:
            close_path(&tracer, pen, start);
            pen = start;
            break;
        }
    }
}

static void half_circle(const Tracer *tracer, DjVec centre, double radius, double start)
{
    int count = dj_arc_n_curves(radius, DJ_PI);
    DjVec curve[4];

    for (int i = 0; i < count; i++) {
        dj_arc_curve(centre, radius, start + DJ_PI * i / count, DJ_PI / count, curve);
        curve_to(tracer, curve, false, 0);
    }
}

void dj_trace_capsule(cairo_t *cr, DjBox view, DjVec a, DjVec b, double radius)
{
    Tracer tracer = {cr, view, dj_box_grow(view, SAFE_MARGIN)};
    DjVec side = dj_vec_scale(dj_vec_left(dj_vec_unit(dj_vec_sub(b, a))), radius);
    double angle = atan2(side.y, side.x);

    move_to(&tracer, dj_vec_add(a, side));
    half_circle(&tracer, a, radius, angle);
    if (a.x != b.x || a.y != b.y)
        line_to(&tracer, dj_vec_sub(a, side), dj_vec_sub(b, side));
    half_circle(&tracer, b, radius, angle + DJ_PI);
    close_path(&tracer, dj_vec_add(b, side), dj_vec_add(a, side));
}

void dj_set_color(cairo_t *cr, DjColor color)
{
    cairo_set_source_rgba(cr, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0,
                          (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}
