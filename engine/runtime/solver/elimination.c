/* Minimum degree ordering: always eliminate a row that has the fewest neighbours, but first those
 * that cause no fill-in, as all in a chain or a tree do. Ties go to the row that was queued first,
 * so a chain is eliminated from both ends alternately, and the processor can overlap the two. */
#include "solver/elimination.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Rows of one cost. A row whose neighbours change is queued again, and its old place ignored. */
typedef struct {
    DJ_ARRAY(int) rows;
    int next;
} Queue;

int dj_neighbours_find(const Neighbours *neighbours, int row)
{
    for (int i = 0; i < neighbours->count; i++) {
        if (neighbours->rows[i] == row)
            return i;
    }
    return -1;
}

bool dj_neighbours_link(Neighbours *graph, int first, int second)
{
    if (first == second || dj_neighbours_find(&graph[first], second) >= 0)
        return true;
    if (graph[first].count == MOST_NEIGHBOURS || graph[second].count == MOST_NEIGHBOURS)
        return false;
    graph[first].rows[graph[first].count++] = second;
    graph[second].rows[graph[second].count++] = first;
    return true;
}

/* Its degree, or 0 if its neighbours are all neighbours of each other (it is simplicial). */
static int cost_of(const Neighbours *graph, int row)
{
    const Neighbours *around = &graph[row];

    for (int i = 0; i < around->count; i++) {
        for (int j = 0; j < i; j++) {
            if (dj_neighbours_find(&graph[around->rows[i]], around->rows[j]) < 0)
                return around->count;
        }
    }
    return 0;
}

static int take_least(Queue *queues, const Neighbours *graph, const bool *gone)
{
    for (int cost = 0;; cost++) {
        Queue *queue = &queues[cost];

        while (queue->next < queue->rows.count) {
            int row = queue->rows.items[queue->next++];

            if (!gone[row] && cost_of(graph, row) <= cost)
                return row;
        }
    }
}

/* Takes the row from its neighbours' lists, and makes them neighbours of each other. */
static bool remove_row(Neighbours *graph, int row)
{
    const Neighbours *around = &graph[row];

    for (int i = 0; i < around->count; i++) {
        Neighbours *other = &graph[around->rows[i]];
        int place = dj_neighbours_find(other, row);

        other->rows[place] = other->rows[--other->count];
    }
    for (int i = 0; i < around->count; i++) {
        for (int j = 0; j < i; j++) {
            if (!dj_neighbours_link(graph, around->rows[i], around->rows[j]))
                return false;
        }
    }
    return true;
}

bool dj_eliminate(Neighbours *graph, int count, int most_work, int *order)
{
    Queue queues[MOST_NEIGHBOURS + 1] = {0};
    bool *gone = dj_alloc_aligned(count, sizeof *gone);
    bool fits = true;

    for (int row = 0; row < count; row++)
        DJ_ARRAY_PUSH(queues[cost_of(graph, row)].rows) = row;
    for (int done = 0; fits && done < count; done++) {
        int row = order[done] = take_least(queues, graph, gone);

        gone[row] = true;
        most_work -= graph[row].count * (graph[row].count + 1) / 2;
        fits = most_work >= 0 && remove_row(graph, row);
        for (int i = 0; i < graph[row].count; i++) {
            int other = graph[row].rows[i];

            DJ_ARRAY_PUSH(queues[cost_of(graph, other)].rows) = other;
        }
    }
    for (int cost = 0; cost <= MOST_NEIGHBOURS; cost++)
        free(queues[cost].rows.items);
    free(gone);
    return fits;
}

void dj_elimination_balance(Neighbours *graph, int count, int *order)
{
    DJ_AUTOFREE Neighbours *filled = DJ_NEW(Neighbours, count);

    for (int row = 0; row < count; row++) {
        for (int i = 0; i < graph[row].count; i++) {
            if (!dj_neighbours_link(filled, row, graph[row].rows[i]))
                return;
        }
    }
    dj_eliminate(filled, count, INT_MAX, order);
    memcpy(graph, filled, (size_t)count * sizeof *graph);
}
