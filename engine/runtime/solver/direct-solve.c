/* L D L' factorisation and substitution. Each row of a chain waits for a division in the one
 * before, so a chain is taken from both ends at once, and beside another if there is one. */
#include "solver/direct-solve.h"

#include <stddef.h>

#define FIELD(name) ((int)(offsetof(Equations, name) / sizeof(float)))

/* One number for each end of a chain. */
typedef double Pair __attribute__((vector_size(2 * sizeof(double))));

/* A place in a system. Within a run of pairs, what one hands to the next is kept here, and so in
 * registers. */
typedef struct {
    float *numbers;
    Pivot *pivot;
    Entry *entry;
    Pair diagonal_change, error_change, impulse;
} Front;

static float multiply(const float *numbers, Product product)
{
    return numbers[product.weighted_gradient] * numbers[product.gradient] +
           numbers[product.weighted_gradient + LANES] * numbers[product.gradient + LANES];
}

/* Returns the first update of the next row. */
DJ_INLINE const int *eliminate_row(LinearSystem *system, Front *front, const int *update)
{
    Pivot *pivot = front->pivot++;
    Entry *entries = front->entry;
    const float *lane = front->numbers + pivot->lane;
    double inverse = 1 / (lane[FIELD(diagonal)] + pivot->diagonal_change);
    double error = lane[FIELD(error)] + pivot->error_change;

    pivot->diagonal_change = pivot->error_change = 0;
    pivot->impulse = error * inverse;
    front->entry += pivot->n_entries;
    for (Entry *entry = entries; entry < front->entry; entry++) {
        double value = multiply(front->numbers, entry->product) + entry->change;
        double factor = value * inverse;

        entry->change = 0;
        entry->value = value;
        entry->factor = factor;
        system->pivots.items[entry->row].diagonal_change -= value * value * inverse;
        system->pivots.items[entry->row].error_change -= factor * error;
        for (const Entry *earlier = entries; earlier < entry; earlier++)
            system->entries.items[*update++].change -= factor * earlier->value;
    }
    return update;
}

DJ_INLINE void enter_pairs(Front *front)
{
    Pivot *pivot = front->pivot;

    front->diagonal_change = (Pair){pivot[0].diagonal_change, pivot[1].diagonal_change};
    front->error_change = (Pair){pivot[0].error_change, pivot[1].error_change};
    for (int i = 0; i < 2; i++)
        pivot[i].diagonal_change = pivot[i].error_change = 0;
}

DJ_INLINE void eliminate_pair(Front *front)
{
    const float *numbers = front->numbers;
    Pivot *pivot = front->pivot;
    Entry *entry = front->entry;
    const float *a = numbers + pivot[0].lane;
    const float *b = numbers + pivot[1].lane;
    Pair diagonal = (Pair){a[FIELD(diagonal)], b[FIELD(diagonal)]} + front->diagonal_change;
    Pair error = (Pair){a[FIELD(error)], b[FIELD(error)]} + front->error_change;
    Pair value = {multiply(numbers, entry[0].product), multiply(numbers, entry[1].product)};

    front->diagonal_change = -(value * value) / diagonal; /* The next pair waits for this. */

    Pair inverse = 1 / diagonal;
    Pair factor = value * inverse;
    Pair impulse = error * inverse;

    front->error_change = -factor * error;
    for (int i = 0; i < 2; i++) {
        pivot[i].impulse = impulse[i];
        entry[i].factor = factor[i];
    }
    front->pivot += 2;
    front->entry += 2;
}

DJ_INLINE void leave_pairs(const Front *front)
{
    for (int i = 0; i < 2; i++) {
        front->pivot[i].diagonal_change += front->diagonal_change[i];
        front->pivot[i].error_change += front->error_change[i];
    }
}

/* Factorises from this row on, and substitutes forwards as it goes. */
static void eliminate(LinearSystem *system, Pivot *first, Entry *entry)
{
    Front front = {(float *)system->equations.items, first, entry};
    const Pivot *end = system->pivots.items + system->pivots.count;
    const int *update = system->updates.items;

    while (front.pivot < end) {
        if (front.pivot->starts_pair) {
            enter_pairs(&front);
            while (front.pivot->starts_pair)
                eliminate_pair(&front);
            leave_pairs(&front);
        }
        update = eliminate_row(system, &front, update);
    }
}

DJ_INLINE void substitute_row(const LinearSystem *system, Front *front)
{
    Pivot *pivot = --front->pivot;
    double impulse = pivot->impulse;

    for (const Entry *first = front->entry - pivot->n_entries; front->entry > first;) {
        front->entry--;
        impulse -= front->entry->factor * system->pivots.items[front->entry->row].impulse;
    }
    pivot->impulse = impulse;
    front->numbers[pivot->lane + FIELD(impulse)] = (float)impulse;
}

DJ_INLINE Pair impulses_of(const Pivot *pivot)
{
    return (Pair){pivot[0].impulse, pivot[1].impulse};
}

DJ_INLINE void substitute_pair(Front *front)
{
    const Pivot *pivot = front->pivot -= 2;
    const Entry *entry = front->entry -= 2;

    front->impulse = impulses_of(pivot) - (Pair){entry[0].factor, entry[1].factor} * front->impulse;
    for (int i = 0; i < 2; i++)
        front->numbers[pivot[i].lane + FIELD(impulse)] = (float)front->impulse[i];
}

DJ_INLINE bool follows_pair(const Pivot *pivot, const Pivot *first)
{
    return pivot - first >= 2 && pivot[-2].starts_pair;
}

/* From the last row to this one. */
static void substitute_back(const LinearSystem *system, const Pivot *first)
{
    Front front = {(float *)system->equations.items, system->pivots.items + system->pivots.count,
                   system->entries.items + system->entries.count};

    while (front.pivot > first) {
        substitute_row(system, &front);
        if (!follows_pair(front.pivot, first))
            continue;
        front.impulse = impulses_of(front.pivot);
        while (follows_pair(front.pivot, first))
            substitute_pair(&front);
        for (int i = 0; i < 2; i++)
            front.pivot[i].impulse = front.impulse[i];
    }
}

DJ_INLINE Front begin(const LinearSystem *system)
{
    Front front = {(float *)system->equations.items, system->pivots.items, system->entries.items};

    DJ_ARRAY_EACH(extra, system->extras)
        front.entry[extra->entry].change += multiply(front.numbers, extra->product);
    return front;
}

void dj_direct_solve(LinearSystem *system)
{
    Front front = begin(system);

    eliminate(system, front.pivot, front.entry);
    substitute_back(system, front.pivot);
}

void dj_direct_solve_both(LinearSystem *first, LinearSystem *second)
{
    Front a = begin(first);
    Front b = begin(second);

    while (a.pivot->starts_pair && b.pivot->starts_pair) {
        eliminate_pair(&a);
        eliminate_pair(&b);
    }
    leave_pairs(&a);
    leave_pairs(&b);
    eliminate(first, a.pivot, a.entry);
    eliminate(second, b.pivot, b.entry);
    substitute_back(first, a.pivot);
    substitute_back(second, b.pivot);
    a.impulse = impulses_of(a.pivot);
    b.impulse = impulses_of(b.pivot);
    while (a.pivot > first->pivots.items) {
        substitute_pair(&a);
        substitute_pair(&b);
    }
}
