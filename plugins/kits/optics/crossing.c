/* The ray meets the curve B where origin + t step = B0(u) + t (B1(u) - B0(u)), that is, where
 *
 *     gap(u) = t closing(u),    gap = B0 - origin,    closing = step - (B1 - B0).
 *
 * So u is a root of gap x closing: a cubic for a span at rest, and of degree six for one that
 * moves. In Bernstein form it has no more roots than its coefficients have changes of sign. Halving
 * isolates each root coarsely, and Newton's method refines it on the true curve.
 *
 * Two spans work out the coefficient at their joint from the same numbers, and zero counts as
 * positive. A ray through the joint therefore crosses one of them, however the sums round. */
#include "crossing.h"

#define MOST_DEGREE 6
#define MOST_HALVINGS 40
#define MOST_REFINEMENTS 60
#define EXACT_ENOUGH 1e-13

/* A polynomial, over the stretch of the span from `from` to `to`. */
typedef struct {
    double c[MOST_DEGREE + 1];
    double from, to;
} Piece;

typedef struct {
    Span gap, closing;
    int degree;
    double earliest;
    Crossing best;
} Search;

static int sign_changes(const Piece *piece, int degree)
{
    int changes = 0;

    for (int i = 0; i < degree; i++)
        changes += (piece->c[i] < 0) != (piece->c[i + 1] < 0);
    return changes;
}

static double evaluate(Piece piece, int degree, double x, double *slope)
{
    for (int n = degree; n > 1; n--)
        for (int i = 0; i < n; i++)
            piece.c[i] += x * (piece.c[i + 1] - piece.c[i]);
    *slope = degree * (piece.c[1] - piece.c[0]);
    return piece.c[0] + x * (piece.c[1] - piece.c[0]);
}

/* The piece's ends differ in sign. A step that would leave the bracket halves it instead. */
static double refine(const Piece *piece, int degree)
{
    double low = 0, high = 1;
    double x = piece->c[0] / (piece->c[0] - piece->c[degree]);

    for (int i = 0; i < MOST_REFINEMENTS && high - low > EXACT_ENOUGH; i++) {
        double slope;
        double value = evaluate(*piece, degree, x, &slope);
        if (fabs(value) <= EXACT_ENOUGH * fabs(slope))
            break;
        *((value < 0) == (piece->c[0] < 0) ? &low : &high) = x;
        x -= value / slope;
        if (!(x > low && x < high))
            x = (low + high) / 2;
    }
    return piece->from + x * (piece->to - piece->from);
}

/* Where the span keeps pace with the ray, the time is not a number, and fails both tests. */
static void consider(Search *search, double u)
{
    DjVec closing = span_point(&search->closing, u);
    double time = dj_vec_dot(span_point(&search->gap, u), closing) / dj_vec_dot(closing, closing);

    if (time >= search->earliest && time < search->best.time)
        search->best = (Crossing){time, u};
}

/* Leaves the second half in `piece`, and returns the first. */
static Piece halve(Piece *piece, int degree)
{
    Piece first = {{piece->c[0]}, piece->from, (piece->from + piece->to) / 2};

    for (int n = 1; n <= degree; n++) {
        for (int i = 0; i <= degree - n; i++)
            piece->c[i] = (piece->c[i] + piece->c[i + 1]) / 2;
        first.c[n] = piece->c[0];
    }
    piece->from = first.to;
    return first;
}

// NOLINTNEXTLINE(misc-no-recursion): at most MOST_HALVINGS deep.
static void isolate(Search *search, Piece *piece, int halvings)
{
    int changes = sign_changes(piece, search->degree);

    if (changes > 1 && halvings < MOST_HALVINGS) {
        Piece first = halve(piece, search->degree);
        isolate(search, &first, halvings + 1);
        isolate(search, piece, halvings + 1);
    } else if (changes % 2 == 1) {
        consider(search, refine(piece, search->degree));
    }
}

static void multiply(const Search *search, Piece *product)
{
    static const double of_three[] = {1, 3, 3, 1}, of_six[] = {1, 6, 15, 20, 15, 6, 1};

    for (int i = 0; i < 4; i++)
        for (int k = 0; k < 4; k++)
            product->c[i + k] += of_three[i] * of_three[k] / of_six[i + k] *
                                 dj_vec_cross(search->gap.p[i], search->closing.p[k]);
}

bool find_crossing(const Sweep *sweep, const Ray *ray, double earliest, double latest,
                   Crossing *crossing)
{
    Search search = {
        .degree = sweep->moves ? MOST_DEGREE : 3, .earliest = earliest, .best = {latest}};
    Piece whole = {.to = 1};

    for (int i = 0; i < 4; i++) {
        search.gap.p[i] = dj_vec_sub(sweep->start.p[i], ray->origin);
        search.closing.p[i] = dj_vec_sub(ray->step, dj_vec_sub(sweep->end.p[i], sweep->start.p[i]));
        if (!sweep->moves)
            whole.c[i] = dj_vec_cross(search.gap.p[i], ray->step);
    }
    if (sweep->moves)
        multiply(&search, &whole);
    isolate(&search, &whole, 0);
    *crossing = search.best;
    return search.best.time < latest;
}

DjVec sweep_normal(const Sweep *sweep, Crossing crossing)
{
    DjVec tangent = dj_vec_lerp(span_tangent(&sweep->start, crossing.u),
                                span_tangent(&sweep->end, crossing.u), crossing.time);

    return dj_vec_left(dj_vec_unit(tangent));
}

DjVec sweep_velocity(const Sweep *sweep, Crossing crossing)
{
    return dj_vec_sub(span_point(&sweep->end, crossing.u), span_point(&sweep->start, crossing.u));
}
