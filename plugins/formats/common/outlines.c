#include "outlines.h"

#include "importing.h"
#include "scan.h"

/* However small an ellipse is, it keeps this many sides. */
#define FEWEST_SIDES 8
#define SHORTEST_LINE 1e-5 /* m */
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

Outlines outlines_for_measuring(DjTransform map)
{
    return (Outlines){.map = map, .extent = dj_box_empty()};
}

static bool only_measures(const Outlines *self)
{
    return !self->points;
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
    DjVec rounded = import_round_point(at);
    Run *run = last_run(self);
    if (run->count > 0 && same_point(rounded, pen(self)))
        return;
    g_array_append_val(self->points, rounded);
    run->count++;
}

void outlines_move(Outlines *self, DjVec to)
{
    if (only_measures(self)) {
        self->pen = dj_transform_point(&self->map, to);
        return;
    }
    outlines_end(self, false);
    if (has_failed(self))
        return;
    Run run = {self->points->len};
    g_array_append_val(self->runs, run);
    self->drawing = true;
    outlines_line(self, to);
}

static void reach(Outlines *self, DjVec to)
{
    if (only_measures(self)) {
        self->extent = dj_box_include(self->extent, self->pen);
        self->pen = dj_transform_point(&self->map, to);
        self->extent = dj_box_include(self->extent, self->pen);
    } else {
        add_point(self, to_world(self, to));
    }
}

/* Rounding may leave a line of no real length between two curves. */
void outlines_line(Outlines *self, DjVec to)
{
    if (!only_measures(self) && !has_failed(self) && last_run(self)->count > 0)
        last_run(self)->has_lines |= dj_vec_distance(pen(self), to_world(self, to)) > SHORTEST_LINE;
    reach(self, to);
}

/* Widens the range to hold the turning points of one coordinate of a cubic Bézier curve. Its
 * derivative is 3 (A t² + 2 B t + C), whose roots are taken in the form that also holds at A = 0.
 */
static void include_turning_points(double a, double b, double c, double d, double *least,
                                   double *most)
{
    double A = d - a + 3 * (b - c), B = a - 2 * b + c, C = b - a;
    double q = -(B + copysign(sqrt(B * B - A * C), B));
    const double roots[] = {q / A, C / q};
    for (int i = 0; i < DJ_COUNT(roots); i++) {
        double t = roots[i], value = a + t * (3 * C + t * (3 * B + t * A));
        if (t > 0 && t < 1) {
            *least = fmin(*least, value);
            *most = fmax(*most, value);
        }
    }
}

static void measure_cubic(Outlines *self, DjVec control1, DjVec control2, DjVec to)
{
    DjVec a = self->pen, b = dj_transform_point(&self->map, control1),
          c = dj_transform_point(&self->map, control2);
    DjBox *box = &self->extent;
    outlines_line(self, to);
    include_turning_points(a.x, b.x, c.x, self->pen.x, &box->min.x, &box->max.x);
    include_turning_points(a.y, b.y, c.y, self->pen.y, &box->min.y, &box->max.y);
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
    if (only_measures(self))
        measure_cubic(self, control1, control2, to);
    else if (!has_failed(self))
        divide_cubic(self, pen(self), to_world(self, control1), to_world(self, control2),
                     to_world(self, to));
}

/* The larger singular value of the matrix (u v). */
static double major_radius(DjVec u, DjVec v)
{
    return (hypot(u.x + v.y, u.y - v.x) + hypot(u.x - v.y, u.y + v.x)) / 2;
}

static DjVec ellipse_point(Ellipse ellipse, double t)
{
    return dj_vec_add_scaled(dj_vec_add_scaled(ellipse.centre, ellipse.u, cos(t)), ellipse.v,
                             sin(t));
}

/* A coordinate u cos t + v sin t turns where tan t = v / u. */
static void measure_arc(Outlines *self, Ellipse ellipse, double start, double sweep)
{
    DjVec u = dj_transform_vector(&self->map, ellipse.u),
          v = dj_transform_vector(&self->map, ellipse.v);
    for (int i = 0; i < 4; i++) {
        double t = (i < 2 ? atan2(v.x, u.x) : atan2(v.y, u.y)) + i * DJ_PI;
        if (fabs(remainder(t - start - sweep / 2, 2 * DJ_PI)) <= fabs(sweep) / 2)
            outlines_line(self, ellipse_point(ellipse, t));
    }
    outlines_line(self, ellipse_point(ellipse, start + sweep));
}

void outlines_arc(Outlines *self, Ellipse ellipse, double start, double sweep)
{
    if (only_measures(self)) {
        measure_arc(self, ellipse, start, sweep);
        return;
    }
    /* A chord across an angle a of a unit circle misses it by 1 - cos(a/2) <= a²/8, and the map
     * onto the ellipse stretches that by at most the major radius. */
    double radius = major_radius(dj_transform_vector(&self->map, ellipse.u),
                                 dj_transform_vector(&self->map, ellipse.v));
    double step = fmin(sqrt(8 * self->tolerance / radius), 2 * DJ_PI / FEWEST_SIDES);
    double n_steps = ceil(fabs(sweep) / step - 1e-9);
    self->too_far |= !(n_steps < G_MAXINT);

    for (int i = 1; i <= n_steps && !has_failed(self); i++)
        reach(self, ellipse_point(ellipse, start + sweep * i / n_steps));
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

static bool scan_point(const char **cursor, DjVec *point)
{
    const char *rest = *cursor;
    if (!scan_number(&rest, &point->x))
        return false;
    scan_separator(&rest);
    if (!scan_number(&rest, &point->y))
        return false;
    scan_separator(&rest);
    *cursor = rest;
    return true;
}

const char *outlines_polyline(Outlines *self, const char *text, bool closed)
{
    DjVec point;
    scan_spaces(&text);
    for (bool first = true; scan_point(&text, &point); first = false)
        (first ? outlines_move : outlines_line)(self, point);
    outlines_end(self, closed);
    return *text ? text : NULL;
}

void outlines_through(Outlines *self, const GArray *points, bool closed)
{
    outlines_move(self, g_array_index(points, DjVec, 0));
    for (guint i = 1; i < points->len; i++)
        outlines_line(self, g_array_index(points, DjVec, i));
    outlines_end(self, closed);
}

void outlines_dot(Outlines *self, DjVec at)
{
    outlines_move(self, at);
    self->drawing = false;
}
