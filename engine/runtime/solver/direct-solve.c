#include "solver/direct-solve.h"

#include <stddef.h>

#define FIELD(name) ((int)(offsetof(Equations, name) / sizeof(float)))

static float multiply(const float *numbers, Product product)
{
    return numbers[product.weighted_gradient] * numbers[product.gradient] +
           numbers[product.weighted_gradient + LANES] * numbers[product.gradient + LANES];
}

static inline void eliminate_entry(Pivot *pivots, Entry *entry, const float *numbers,
                                   double inverse, double error)
{
    double value = multiply(numbers, entry->product) + entry->change;
    double factor = value * inverse;

    entry->change = 0;
    entry->value = value;
    entry->factor = factor;
    pivots[entry->row].diagonal_change -= value * value * inverse;
    pivots[entry->row].error_change -= factor * error;
}

/* One number for each end of a chain. */
typedef double Pair __attribute__((vector_size(2 * sizeof(double))));

/* As eliminate(), for the chained rows: two at a time, with the changes kept in registers. */
static void eliminate_chained(LinearSystem *system, const float *numbers)
{
    Pivot *pivot = system->pivots.items;
    Entry *entry = system->entries.items;
    Pair diagonal_change = {0, 0};
    Pair error_change = {0, 0};

    for (const Pivot *end = pivot + system->n_chained; pivot < end; pivot += 2, entry += 2) {
        const float *a = numbers + pivot[0].lane;
        const float *b = numbers + pivot[1].lane;
        Pair diagonal = (Pair){a[FIELD(diagonal)], b[FIELD(diagonal)]} + diagonal_change;
        Pair inverse = 1 / diagonal;
        Pair error = (Pair){a[FIELD(error)], b[FIELD(error)]} + error_change;
        Pair value = {multiply(numbers, entry[0].product), multiply(numbers, entry[1].product)};
        Pair factor = value * inverse;
        Pair impulse = error * inverse;

        diagonal_change = -(value * value) / diagonal; /* The next row waits for this. */
        error_change = -factor * error;
        for (int i = 0; i < 2; i++) {
            pivot[i].impulse = impulse[i];
            entry[i].factor = factor[i];
        }
    }
    for (int i = 0; i < 2; i++) {
        pivot[i].diagonal_change = diagonal_change[i];
        pivot[i].error_change = error_change[i];
    }
}

static void substitute_chained(LinearSystem *system, float *numbers)
{
    const Pivot *pivot = system->pivots.items + system->n_chained;
    const Entry *entry = system->entries.items + system->n_chained;
    Pair impulse = {pivot[0].impulse, pivot[1].impulse};

    while (pivot > system->pivots.items) {
        pivot -= 2;
        entry -= 2;
        impulse = (Pair){pivot[0].impulse, pivot[1].impulse} -
                  (Pair){entry[0].factor, entry[1].factor} * impulse;
        for (int i = 0; i < 2; i++)
            numbers[pivot[i].lane + FIELD(impulse)] = (float)impulse[i];
    }
}

/* Factorises, and substitutes forwards as it goes. */
static void eliminate(LinearSystem *system, const float *numbers)
{
    Pivot *pivots = system->pivots.items;
    Pivot *end = pivots + system->pivots.count;
    Entry *all = system->entries.items;
    Entry *entries = all + system->n_chained;
    const int *update = system->updates.items;

    for (Pivot *pivot = pivots + system->n_chained; pivot < end; pivot++) {
        const float *lane = numbers + pivot->lane;
        double inverse = 1 / (lane[FIELD(diagonal)] + pivot->diagonal_change);
        double error = lane[FIELD(error)] + pivot->error_change;
        int count = pivot->n_entries;

        pivot->diagonal_change = pivot->error_change = 0;
        pivot->impulse = error * inverse;
        if (count == 1) {
            eliminate_entry(pivots, entries++, numbers, inverse, error);
            continue;
        }
        for (int i = 0; i < count; i++) {
            eliminate_entry(pivots, &entries[i], numbers, inverse, error);
            for (int j = 0; j < i; j++)
                all[*update++].change -= entries[i].factor * entries[j].value;
        }
        entries += count;
    }
}

static void substitute_back(LinearSystem *system, float *numbers)
{
    Pivot *pivots = system->pivots.items;
    const Entry *entry = system->entries.items + system->entries.count;

    for (int row = system->pivots.count - 1; row >= system->n_chained; row--) {
        double impulse = pivots[row].impulse;

        for (const Entry *first = entry - pivots[row].n_entries; entry > first;) {
            entry--;
            impulse -= entry->factor * pivots[entry->row].impulse;
        }
        pivots[row].impulse = impulse;
        numbers[pivots[row].lane + FIELD(impulse)] = (float)impulse;
    }
}

void dj_direct_solve(LinearSystem *system)
{
    float *numbers = (float *)system->equations.items;

    DJ_ARRAY_EACH(extra, system->extras)
        system->entries.items[extra->entry].change += multiply(numbers, extra->product);
    eliminate_chained(system, numbers);
    eliminate(system, numbers);
    substitute_back(system, numbers);
    substitute_chained(system, numbers);
}
