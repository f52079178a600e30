/* Plans the factorisation of a sparse symmetric matrix: the order in which to eliminate its rows,
 * and where that creates new entries. */
#pragma once

#include <stdbool.h>

/* The most that any row may ever have. */
enum { MOST_NEIGHBOURS = 31 };

/* The other rows with which a row shares an entry. */
typedef struct {
    int count;
    int rows[MOST_NEIGHBOURS];
} Neighbours;

/* False if one of the two has no room. */
bool dj_neighbours_link(Neighbours *graph, int first, int second);
/* The place of `row` in the list, or -1. */
int dj_neighbours_find(const Neighbours *neighbours, int row);

/* Fills in `order`, and leaves each row only its neighbours that come later, new ones included.
 * False if the factorisation would take more than `most_work` multiplications. */
bool dj_eliminate(Neighbours *graph, int count, int most_work, int *order);
/* Then orders the rows again with the fill-in known, and adds none (Jess and Kees). An end of a
 * chain that had to wait, at a loop or a frame, now sets out with the other. */
void dj_elimination_balance(Neighbours *graph, int count, int *order);
