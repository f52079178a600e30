#pragma once

#include <stdlib.h>

static inline int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts `values`. Of two in the middle it gives the upper. */
static inline double median(double *values, int count)
{
    qsort(values, count, sizeof *values, compare_values);
    return values[count / 2];
}
