/* A hierarchy of bounding boxes, in one array, for finding what lies near a box. */
#pragma once

#include <dejeweled/geometry.h>

/* A node's first child comes next in the array, and its second comes after the first's subtree. */
typedef struct {
    DjBox box;
    int after; /* The node that follows this one's subtree. */
    int item;  /* A leaf's; else -1. */
} BoxNode;

typedef struct {
    BoxNode *nodes;
    int n_nodes;
} BoxTree;

static inline int box_tree_size(int n_leaves)
{
    return n_leaves > 0 ? 2 * n_leaves - 1 : 0;
}

/* `room` holds box_tree_size() nodes, and stays the caller's. The leaves are reordered. */
BoxTree box_tree_build(BoxNode *room, BoxNode *leaves, int n_leaves);
/* Call it after changing the leaves' boxes. */
void box_tree_refit(BoxTree *tree);

/* The next item whose box meets `box`, or -1. Start with *cursor at 0. */
static inline int box_tree_next(const BoxTree *tree, DjBox box, int *cursor)
{
    for (int i = *cursor; i < tree->n_nodes;) {
        const BoxNode *node = &tree->nodes[i];
        if (!dj_box_overlaps(node->box, box)) {
            i = node->after;
        } else if (node->item < 0) {
            i++;
        } else {
            *cursor = i + 1;
            return node->item;
        }
    }
    return -1;
}
