#pragma once

#include <stdlib.h>

static inline int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts `times`. Of two in the middle it gives the upper. */
static inline double median(double *times, int count)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}
