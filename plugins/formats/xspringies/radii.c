#include "radii.h"

/* Pixels. */
#define NAIL_RADIUS 4
#define LEAST_DISTANCE 1
#define ROW_HEIGHT 16
/* Left between two masses, so that a blow passes along a row one mass at a time, as it does in the
 * program. */
#define CLEARANCE 0.25

#define COMPARISONS_PER_MASS 256
#define SPARE_COMPARISONS 10000000

/* The search sorts these by row, and then by x. */
typedef struct {
    double row;
    DjVec at;
    double radius;
    bool pinned;
    Fit *fit;
} Disc;

double mass_radius(const Mass *mass)
{
    return mass->mass < 0 ? NAIL_RADIUS : CLAMP(floor(2 * log(4 * mass->mass + 1)), 1, 64);
}

static int compare_discs(const void *a, const void *b)
{
    const Disc *first = a, *second = b;
    double difference =
        first->row != second->row ? first->row - second->row : first->at.x - second->at.x;
    return (difference > 0) - (difference < 0);
}

static const Disc *first_not_before(const Disc *discs, size_t count, const Disc *key)
{
    while (count > 0) {
        size_t half = count / 2;
        bool is_before = compare_discs(&discs[half], key) < 0;
        discs += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return discs;
}

static void shrink(const Disc *disc, double factor)
{
    disc->fit->radius = fmin(disc->fit->radius, disc->radius * factor);
    disc->fit->shrunk = true;
}

static void fit_pair(const Disc *a, const Disc *b)
{
    double distance = dj_vec_distance(a->at, b->at), reach = a->radius + b->radius;
    if (distance >= reach + CLEARANCE || (a->pinned && b->pinned))
        return;
    if (distance < LEAST_DISTANCE) {
        a->fit->coincides = b->fit->coincides = true;
    } else {
        shrink(a, (distance - CLEARANCE) / reach);
        shrink(b, (distance - CLEARANCE) / reach);
    }
}

/* Each pair is found from its larger disc. Returns the number of discs that it looked at. */
static size_t fit_neighbours(const Disc *disc, const Disc *discs, size_t count)
{
    double reach = 2 * disc->radius + CLEARANCE;
    int n_rows = (int)ceil(reach / ROW_HEIGHT);
    size_t n_compared = 0;

    for (int step = -n_rows; step <= n_rows; step++) {
        const Disc key = {disc->row + step, {disc->at.x - reach}};
        for (const Disc *other = first_not_before(discs, count, &key);
             other < discs + count && other->row == key.row && other->at.x < disc->at.x + reach;
             other++, n_compared++)
            if (other != disc && other->radius <= disc->radius)
                fit_pair(disc, other);
    }
    return n_compared;
}

Fit *fit_masses(const Model *model)
{
    size_t count = model->masses->len;
    g_autofree Fit *fits = g_new(Fit, count + 1);
    g_autofree Disc *discs = g_new(Disc, count + 1);

    for (size_t i = 0; i < count; i++) {
        const Mass *mass = &g_array_index(model->masses, Mass, i);
        fits[i] = (Fit){mass_radius(mass)};
        discs[i] = (Disc){floor(mass->at.y / ROW_HEIGHT), mass->at, fits[i].radius, mass->mass < 0,
                          &fits[i]};
    }
    if (!model->forces[FORCE_COLLISIONS].on)
        return g_steal_pointer(&fits);

    qsort(discs, count, sizeof *discs, compare_discs);
    for (size_t i = 0, n_compared = 0; i < count; i++) {
        n_compared += fit_neighbours(&discs[i], discs, count);
        if (n_compared > COMPARISONS_PER_MASS * count + SPARE_COMPARISONS)
            return NULL;
    }
    return g_steal_pointer(&fits);
}
