/* A merge sort, from runs of one item upwards. */
#include <string.h>

#include "base/memory.h"

typedef struct {
    size_t size;
    DjCompareFunc compare;
    void *data;
} Order;

/* Merges the sorted runs [first, second) and [second, end) in place, through `spare`. */
static void merge(const Order *order, char *first, char *second, const char *end, char *spare)
{
    size_t size = order->size;

    if (order->compare(second - size, second, order->data) <= 0)
        return;

    const char *left = memcpy(spare, first, second - first), *left_end = spare + (second - first);
    for (; left < left_end; first += size) {
        bool takes_right = second < end && order->compare(left, second, order->data) > 0;

        memcpy(first, takes_right ? second : left, size);
        if (takes_right)
            second += size;
        else
            left += size;
    }
}

void dj_sort(void *items, int count, size_t size, DjCompareFunc compare, void *data)
{
    const Order order = {size, compare, data};
    size_t bytes = (size_t)count * size;
    /* Short lists, such as a frame's touches, are sorted without allocating. */
    max_align_t little[256];
    DJ_AUTOFREE char *large = bytes > sizeof little ? dj_realloc(NULL, bytes, 1) : NULL;
    char *start = items;

    for (size_t run = size; run < bytes; run *= 2)
        for (size_t at = 0; at + run < bytes; at += 2 * run)
            merge(&order, start + at, start + at + run, start + DJ_MIN(at + 2 * run, bytes),
                  large ? large : (char *)little);
}

int dj_compare_ints(const void *a, const void *b, void *unused)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

bool dj_ints_contain(const DjInts *sorted, int number)
{
    int low = 0;

    for (int high = sorted->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (sorted->items[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < sorted->count && sorted->items[low] == number;
}
