/* A hierarchy of bounding boxes, for finding what lies near a box. Each node tests its four
 * children at once, in floats: rounding keeps their order, so boxes that meet still do. */
#pragma once

#include <dejeweled/geometry.h>

#define BRANCHES 4
#define MOST_DEPTH 16

typedef float Edges __attribute__((vector_size(BRANCHES * sizeof(float))));
typedef int32_t Hits __attribute__((vector_size(BRANCHES * sizeof(int32_t))));

typedef struct {
    Edges left, bottom, right, top; /* An unused branch has an empty box. */
    int branches[BRANCHES];         /* A later node, or the complement of an item; 0 if unused. */
} BoxNode;

typedef struct {
    BoxNode *nodes;
    int n_nodes;
} BoxTree;

/* Over the items from `first` on, whose boxes are in `boxes`, by item. `room` holds as many nodes
 * as there are items, and stays the caller's. */
BoxTree box_tree_build(BoxNode *room, const DjBox *boxes, int first, int count);
/* Gives the items new boxes, and keeps the tree's shape. */
void box_tree_refit(BoxTree *tree, const DjBox *boxes);

typedef struct {
    const BoxNode *nodes;
    float left, bottom, right, top;
    int n_waiting;
    int waiting[BRANCHES * MOST_DEPTH];
} BoxWalk;

static inline void box_walk_start(BoxWalk *walk, const BoxTree *tree, DjBox box)
{
    walk->nodes = tree->nodes;
    walk->left = (float)box.min.x;
    walk->bottom = (float)box.min.y;
    walk->right = (float)box.max.x;
    walk->top = (float)box.max.y;
    walk->waiting[0] = 0;
    walk->n_waiting = tree->n_nodes > 0;
}

/* The next item whose box meets the walk's, or -1. */
static inline int box_walk_next(BoxWalk *walk)
{
    while (walk->n_waiting > 0) {
        int next = walk->waiting[--walk->n_waiting];
        if (next < 0)
            return ~next;

        const BoxNode *node = &walk->nodes[next];
        Hits hits = (node->left <= walk->right) & (node->right >= walk->left) &
                    (node->bottom <= walk->top) & (node->top >= walk->bottom);
        for (int i = 0; i < BRANCHES; i++) {
            walk->waiting[walk->n_waiting] = node->branches[i];
            walk->n_waiting += hits[i] & (node->branches[i] != 0);
        }
    }
    return -1;
}
