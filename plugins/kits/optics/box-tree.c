#include "box-tree.h"

#include <dejeweled/memory.h>

typedef struct {
    const DjBox *boxes;
    DjVec axis;
} Order;

/* Ties go by item, so that the tree is the same on every system. */
static int compare_along(const void *first, const void *second, void *data)
{
    const Order *order = data;
    int a = *(const int *)first, b = *(const int *)second;
    double lead = dj_vec_dot(
        dj_vec_sub(dj_box_centre(order->boxes[a]), dj_box_centre(order->boxes[b])), order->axis);

    return lead < 0 ? -1 : lead > 0 ? 1 : a - b;
}

/* Along the longer side of the box that holds them all. */
static void sort_items(int *items, int count, const DjBox *boxes)
{
    DjBox all = dj_box_empty();

    for (int i = 0; i < count; i++)
        all = dj_box_union(all, boxes[items[i]]);
    Order order = {boxes, dj_box_size(all).x >= dj_box_size(all).y ? dj_vec(1, 0) : dj_vec(0, 1)};
    dj_sort(items, count, sizeof *items, compare_along, &order);
}

/* Halves the items, and then each half. Returns the new node. */
// NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep.
static int grow(BoxTree *tree, int *items, int count, const DjBox *boxes)
{
    int node = tree->n_nodes++;
    int half = count / 2;
    int cuts[BRANCHES + 1] = {0, half / 2, half, (half + count) / 2, count};

    sort_items(items, count, boxes);
    sort_items(items, half, boxes);
    sort_items(items + half, count - half, boxes);
    for (int i = 0; i < BRANCHES; i++) {
        int size = cuts[i + 1] - cuts[i];
        if (size > 1)
            tree->nodes[node].branches[i] = grow(tree, items + cuts[i], size, boxes);
        else
            tree->nodes[node].branches[i] = size == 1 ? ~items[cuts[i]] : 0;
    }
    return node;
}

BoxTree box_tree_build(BoxNode *room, const DjBox *boxes, int first, int count)
{
    DJ_AUTOFREE int *items = DJ_NEW(int, count);
    BoxTree tree = {room, 0};

    for (int i = 0; i < count; i++)
        items[i] = first + i;
    if (count > 0)
        grow(&tree, items, count, boxes);
    box_tree_refit(&tree, boxes);
    return tree;
}

static DjBox box_of_branch(const BoxTree *tree, int branch, const DjBox *boxes)
{
    DjBox box = branch < 0 ? boxes[~branch] : dj_box_empty();

    for (int i = 0; branch > 0 && i < BRANCHES; i++) {
        const BoxNode *node = &tree->nodes[branch];
        box = dj_box_union(
            box, (DjBox){{node->left[i], node->bottom[i]}, {node->right[i], node->top[i]}});
    }
    return box;
}

void box_tree_refit(BoxTree *tree, const DjBox *boxes)
{
    for (int n = tree->n_nodes - 1; n >= 0; n--)
        for (int i = 0; i < BRANCHES; i++) {
            BoxNode *node = &tree->nodes[n];
            DjBox box = box_of_branch(tree, node->branches[i], boxes);
            node->left[i] = (float)box.min.x;
            node->bottom[i] = (float)box.min.y;
            node->right[i] = (float)box.max.x;
            node->top[i] = (float)box.max.y;
        }
}
