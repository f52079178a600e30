/* Union-find. `parents[i]` is i at a root, and a set's root is its lowest item. */
#pragma once

static inline int set_root(int *parents, int item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static inline void set_unite(int *parents, int first, int second)
{
    int a = set_root(parents, first);
    int b = set_root(parents, second);

    parents[a < b ? b : a] = a < b ? a : b;
}

static inline void sets_reset(int *parents, int count)
{
    for (int i = 0; i < count; i++)
        parents[i] = i;
}
