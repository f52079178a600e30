#include "outlines.h"

#include "importing.h"
#include "scan.h"

/* However small an ellipse is, it keeps this many sides. */
#define FEWEST_SIDES 8
/* Bounds the work on curves whose points all fall together. */
#define MOST_DRAWN (8 * DJ_MAX_PARTS)

DjTransform transform_scaling(double x, double y)
{
    return (DjTransform){{x, 0}, {0, y}, {0, 0}};
}

DjTransform transform_turning(double degrees)
{
    DjVec x_axis = {cos(degrees * DJ_DEGREE), sin(degrees * DJ_DEGREE)};
    return (DjTransform){x_axis, dj_vec_left(x_axis), {0, 0}};
}

void outlines_init(Outlines *self, double tolerance)
{
    *self = (Outlines){
        .tolerance = tolerance - 1e-6, /* Leaves room for rounding. */
        .points = g_array_new(FALSE, FALSE, sizeof(DjVec)),
        .runs = g_array_new(FALSE, FALSE, sizeof(Run)),
    };
}

void outlines_clear(Outlines *self)
{
    g_clear_pointer(&self->points, g_array_unref);
    g_clear_pointer(&self->runs, g_array_unref);
}

static bool has_failed(const Outlines *self)
{
    return self->too_many || self->too_far;
}

static Run *last_run(const Outlines *self)
{
    return &g_array_index(self->runs, Run, self->runs->len - 1);
}

static DjVec pen(const Outlines *self)
{
    return g_array_index(self->points, DjVec, self->points->len - 1);
}

static bool same_point(DjVec a, DjVec b)
{
    return a.x == b.x && a.y == b.y;
}

static DjVec to_world(Outlines *self, DjVec point)
{
    DjVec at = dj_transform_point(&self->map, point);
    self->too_far |= !(dj_vec_length(at) <= IMPORT_FARTHEST);
    return at;
}

static void add_point(Outlines *self, DjVec at)
{
    self->too_many |= self->points->len > DJ_MAX_PARTS || ++self->n_drawn > MOST_DRAWN;
    if (has_failed(self))
        return;
    DjVec rounded = {import_round(at.x), import_round(at.y)};
    Run *run = last_run(self);
    if (run->count > 0 && same_point(rounded, pen(self)))
        return;
    g_array_append_val(self->points, rounded);
    run->count++;
}

void outlines_move(Outlines *self, DjVec to)
{
    outlines_end(self, false);
    if (has_failed(self))
        return;
    Run run = {self->points->len};
    g_array_append_val(self->runs, run);
    self->drawing = true;
    outlines_line(self, to);
}

void outlines_line(Outlines *self, DjVec to)
{
    add_point(self, to_world(self, to));
}

/* The curve is a weighted mean of its four points in which the two controls never weigh more
 * than 3/4, so it strays from the chord by at most 3/4 as much as they do. */
/* NOLINTNEXTLINE(misc-no-recursion): each halving quarters the distance. */
static void divide_cubic(Outlines *self, DjVec a, DjVec b, DjVec c, DjVec d)
{
    double stray = fmax(dj_vec_distance(b, dj_segment_nearest(a, d, b)),
                        dj_vec_distance(c, dj_segment_nearest(a, d, c)));
    if (has_failed(self) || 0.75 * stray <= self->tolerance) {
        add_point(self, d);
        return;
    }
    DjVec ab = dj_vec_lerp(a, b, 0.5), bc = dj_vec_lerp(b, c, 0.5), cd = dj_vec_lerp(c, d, 0.5);
    DjVec abc = dj_vec_lerp(ab, bc, 0.5), bcd = dj_vec_lerp(bc, cd, 0.5);
    DjVec middle = dj_vec_lerp(abc, bcd, 0.5);
    divide_cubic(self, a, ab, abc, middle);
    divide_cubic(self, middle, bcd, cd, d);
}

void outlines_cubic(Outlines *self, DjVec control1, DjVec control2, DjVec to)
{
    if (!has_failed(self))
        divide_cubic(self, pen(self), to_world(self, control1), to_world(self, control2),
                     to_world(self, to));
}

/* The larger singular value of the matrix (u v). */
static double major_radius(DjVec u, DjVec v)
{
    return (hypot(u.x + v.y, u.y - v.x) + hypot(u.x - v.y, u.y + v.x)) / 2;
}

void outlines_arc(Outlines *self, Ellipse ellipse, double start, double sweep)
{
    /* A chord across an angle a of a unit circle misses it by 1 - cos(a/2) <= a²/8, and the map
     * onto the ellipse stretches that by at most the major radius. */
    double radius = major_radius(dj_transform_vector(&self->map, ellipse.u),
                                 dj_transform_vector(&self->map, ellipse.v));
    double step = fmin(sqrt(8 * self->tolerance / radius), 2 * DJ_PI / FEWEST_SIDES);
    double n_steps = ceil(fabs(sweep) / step - 1e-9);
    self->too_far |= !(n_steps < G_MAXINT);

    for (int i = 1; i <= n_steps && !has_failed(self); i++) {
        double t = start + sweep * i / n_steps;
        DjVec along_u = dj_vec_add_scaled(ellipse.centre, ellipse.u, cos(t));
        outlines_line(self, dj_vec_add_scaled(along_u, ellipse.v, sin(t)));
    }
}

void outlines_end(Outlines *self, bool closed)
{
    if (!self->drawing || has_failed(self))
        return;
    self->drawing = false;
    Run *run = last_run(self);
    bool meets = same_point(g_array_index(self->points, DjVec, run->first), pen(self));
    if (meets)
        run->count--;
    run->closed = (closed || meets) && run->count > 2;
    g_array_set_size(self->points, run->first + run->count);
    if (run->count == 0)
        g_array_set_size(self->runs, self->runs->len - 1);
}

void outlines_box(Outlines *self, DjVec corner, DjVec size, DjVec radii)
{
    /* Each corner, as a fraction of the size, and the direction in which its arc starts. */
    static const DjVec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const DjVec starts[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    if (radii.x == 0 || radii.y == 0)
        radii = dj_vec(0, 0);

    for (int i = 0; i < DJ_COUNT(corners); i++) {
        DjVec centre = {corner.x + radii.x + corners[i].x * (size.x - 2 * radii.x),
                        corner.y + radii.y + corners[i].y * (size.y - 2 * radii.y)};
        DjVec from = starts[i], to = dj_vec_left(from);
        Ellipse quarter = {
            centre, {from.x * radii.x, from.y * radii.y}, {to.x * radii.x, to.y * radii.y}};
        (i == 0 ? outlines_move : outlines_line)(self, dj_vec_add(centre, quarter.u));
        outlines_arc(self, quarter, 0, DJ_PI / 2);
    }
    outlines_end(self, true);
}

bool outlines_polyline(Outlines *self, const char *text, bool closed)
{
    scan_spaces(&text);
    for (bool first = true; *text; first = false) {
        DjVec point;
        if (!scan_number(&text, &point.x))
            return false;
        scan_separator(&text);
        if (!scan_number(&text, &point.y))
            return false;
        scan_separator(&text);
        (first ? outlines_move : outlines_line)(self, point);
    }
    outlines_end(self, closed);
    return true;
}

void outlines_dot(Outlines *self, DjVec at)
{
    outlines_move(self, at);
    self->drawing = false;
}
