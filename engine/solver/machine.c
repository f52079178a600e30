#include "solver/machine.h"

#include <stddef.h>

#define FIELD(name) ((int)(offsetof(Equations, name) / sizeof(float)))

static float multiply(const float *numbers, Product product)
{
    return numbers[product.shove] * numbers[product.gradient] +
           numbers[product.shove + LANES] * numbers[product.gradient + LANES];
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

/* Factorises, and substitutes forwards as it goes. */
static void eliminate(Machine *machine, const float *numbers)
{
    Pivot *pivots = machine->pivots.items;
    Pivot *end = pivots + machine->pivots.count;
    Entry *all = machine->entries.items;
    Entry *entries = all;
    const int *update = machine->updates.items;

    for (Pivot *pivot = pivots; pivot < end; pivot++) {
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

static void substitute_back(Machine *machine, float *numbers)
{
    Pivot *pivots = machine->pivots.items;
    const Entry *entry = machine->entries.items + machine->entries.count;

    for (int row = machine->pivots.count - 1; row >= 0; row--) {
        double impulse = pivots[row].impulse;

        for (const Entry *first = entry - pivots[row].n_entries; entry > first;) {
            entry--;
            impulse -= entry->factor * pivots[entry->row].impulse;
        }
        pivots[row].impulse = impulse;
        numbers[pivots[row].lane + FIELD(impulse)] = (float)impulse;
    }
}

void dj_machine_solve(Machine *machine)
{
    float *numbers = (float *)machine->equations.items;

    ARRAY_EACH(extra, machine->extras)
        machine->entries.items[extra->entry].change += multiply(numbers, extra->product);
    eliminate(machine, numbers);
    substitute_back(machine, numbers);
}
