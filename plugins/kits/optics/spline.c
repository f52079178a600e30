/* A cubic spline, with the length of each chord as its parameter, so that unevenly spaced knots
 * make no loops. With chords h and their directions d, the tangents m solve
 *
 *     h[i] m[i-1] + 2 (h[i-1] + h[i]) m[i] + h[i-1] m[i+1] = 3 (h[i] d[i-1] + h[i-1] d[i]).
 *
 * The diagonal is twice the rest of its row, so each Gauss-Seidel sweep at least halves the error,
 * for a ring as for an open line. */
#include "spline.h"

#include <dejeweled/memory.h>

#define SWEEPS 24
#define SHORTEST_CHORD 1e-9 /* Metres. Knots in one place must not divide by zero. */

typedef struct {
    double length;
    DjVec direction;
    DjVec tangent; /* At the knot where the chord starts. */
} Chord;

/* The slope, at an end, of the polynomial through the nearest knots: Newton's form, with up to
 * three chords. They are `stride` apart, from the end inwards. */
static DjVec end_tangent(const Chord *end, ptrdiff_t stride, int n_chords)
{
    if (n_chords == 1)
        return end->direction;

    const Chord *next = end + stride;
    double two = end->length + next->length;
    DjVec bend = dj_vec_scale(dj_vec_sub(next->direction, end->direction), 1 / two);
    DjVec tangent = dj_vec_add_scaled(end->direction, bend, -end->length);
    if (n_chords == 2)
        return tangent;

    const Chord *third = next + stride;
    DjVec next_bend = dj_vec_scale(dj_vec_sub(third->direction, next->direction),
                                   1 / (next->length + third->length));
    return dj_vec_add_scaled(tangent, dj_vec_sub(next_bend, bend),
                             end->length * two / (two + third->length));
}

static void relax(const Chord *before, Chord *chord, const Chord *after)
{
    DjVec from_before = dj_vec_sub(dj_vec_scale(before->direction, 3), before->tangent);
    DjVec from_after = dj_vec_sub(dj_vec_scale(chord->direction, 3), after->tangent);
    double share = before->length / (before->length + chord->length);

    chord->tangent = dj_vec_scale(dj_vec_lerp(from_before, from_after, share), 0.5);
}

void spline_fit(const DjVec *knots, int n_knots, bool closed, Span *spans)
{
    int n_spans = spline_n_spans(n_knots, closed);
    DJ_AUTOFREE Chord *chords = DJ_NEW(Chord, n_knots);

    for (int i = 0; i < n_spans; i++) {
        DjVec along = dj_vec_sub(knots[(i + 1) % n_knots], knots[i]);
        chords[i].length = dj_max(dj_vec_length(along), SHORTEST_CHORD);
        chords[i].direction = chords[i].tangent = dj_vec_scale(along, 1 / chords[i].length);
    }
    if (!closed) {
        chords[0].tangent = end_tangent(&chords[0], 1, n_spans);
        chords[n_spans].tangent = end_tangent(&chords[n_spans - 1], -1, n_spans);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = closed ? 0 : 1; i < n_spans; i++)
            relax(&chords[(i + n_knots - 1) % n_knots], &chords[i], &chords[(i + 1) % n_knots]);

    for (int i = 0; i < n_spans; i++) {
        int next = (i + 1) % n_knots;
        double third = chords[i].length / 3;
        spans[i] =
            (Span){{knots[i], dj_vec_add_scaled(knots[i], chords[i].tangent, third),
                    dj_vec_add_scaled(knots[next], chords[next].tangent, -third), knots[next]}};
    }
}

/* De Casteljau's construction, with a fraction of its own for each round. */
static DjVec blossom(const Span *span, double u, double v, double w)
{
    DjVec a = dj_vec_lerp(span->p[0], span->p[1], u);
    DjVec b = dj_vec_lerp(span->p[1], span->p[2], u);
    DjVec c = dj_vec_lerp(span->p[2], span->p[3], u);

    return dj_vec_lerp(dj_vec_lerp(a, b, v), dj_vec_lerp(b, c, v), w);
}

DjVec span_point(const Span *span, double u)
{
    return blossom(span, u, u, u);
}

DjVec span_tangent(const Span *span, double u)
{
    return dj_vec_scale(dj_vec_sub(blossom(span, u, u, 1), blossom(span, u, u, 0)), 3);
}

Span span_cut(const Span *span, double from, double to)
{
    return (Span){{blossom(span, from, from, from), blossom(span, from, from, to),
                   blossom(span, from, to, to), blossom(span, to, to, to)}};
}

/* Five-point Gauss-Legendre quadrature of the speed. */
double span_length(const Span *span)
{
    static const double offsets[] = {0.269234655052841545, 0.453089922969331996};
    static const double weights[] = {0.239314335249683234, 0.118463442528094544};
    double length = 64.0 / 225 * dj_vec_length(span_tangent(span, 0.5));

    for (int i = 0; i < DJ_COUNT(offsets); i++)
        length += weights[i] * (dj_vec_length(span_tangent(span, 0.5 - offsets[i])) +
                                dj_vec_length(span_tangent(span, 0.5 + offsets[i])));
    return length;
}

DjBox span_box(const Span *span)
{
    return dj_box_union(dj_box(span->p[0], span->p[1]), dj_box(span->p[2], span->p[3]));
}
