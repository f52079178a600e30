#include "box-tree.h"

#include <glib.h>

/* Ties go by item, so that the tree is the same on every system. */
static int compare_along(const void *first, const void *second, void *axis)
{
    const BoxNode *a = first, *b = second;
    double lead =
        dj_vec_dot(dj_vec_sub(dj_box_centre(a->box), dj_box_centre(b->box)), *(const DjVec *)axis);

    return lead < 0 ? -1 : lead > 0 ? 1 : a->item - b->item;
}

/* Halves the leaves across the longer side of their box. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count.
static void grow(BoxTree *tree, BoxNode *leaves, int count)
{
    BoxNode *node = &tree->nodes[tree->n_nodes++];

    *node = leaves[0];
    if (count > 1) {
        for (int i = 1; i < count; i++)
            node->box = dj_box_union(node->box, leaves[i].box);
        DjVec size = dj_box_size(node->box);
        DjVec axis = size.x >= size.y ? dj_vec(1, 0) : dj_vec(0, 1);
        g_qsort_with_data(leaves, count, sizeof *leaves, compare_along, &axis);
        node->item = -1;
        grow(tree, leaves, count / 2);
        grow(tree, leaves + count / 2, count - count / 2);
    }
    node->after = tree->n_nodes;
}

BoxTree box_tree_build(BoxNode *room, BoxNode *leaves, int n_leaves)
{
    BoxTree tree = {room, 0};

    if (n_leaves > 0)
        grow(&tree, leaves, n_leaves);
    return tree;
}

void box_tree_refit(BoxTree *tree)
{
    BoxNode *nodes = tree->nodes;

    for (int i = tree->n_nodes - 1; i >= 0; i--)
        if (nodes[i].item < 0)
            nodes[i].box = dj_box_union(nodes[i + 1].box, nodes[nodes[i + 1].after].box);
}
