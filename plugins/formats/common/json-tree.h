/* An untrusted JSON file as a tree, from YAJL's events. The libraries' own trees have no line
 * numbers and no limits. Comments are allowed, since R.U.B.E. writes them. */
#pragma once

#include <dejeweled/format.h>

typedef enum { ITEM_NULL, ITEM_FLAG, ITEM_NUMBER, ITEM_TEXT, ITEM_LIST, ITEM_OBJECT } ItemKind;

typedef struct Item {
    const char *key; /* In an object; otherwise "". */
    union {
        const char *text;         /* A number as it is written; a flag as "true" or "false". */
        const struct Item *first; /* Of a list or an object. */
    };
    const struct Item *next;
    int line;
    ItemKind kind;
} Item;

typedef struct {
    const Item *root;
    /* These own all that the items point to. */
    GPtrArray *blocks;
    GStringChunk *texts;
} JsonTree;

/* Fails unless the file holds an object. `path` stands for it in messages. */
JsonTree *json_tree_parse(GBytes *bytes, const char *path, GError **error);
void json_tree_free(JsonTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonTree, json_tree_free)

/* Whether the outermost object has one of `keys`, as far as the start of a file shows. True for
 * malformed JSON too, so that a reader gets to say where the fault is. */
bool json_may_have_key(GBytes *start, const char *const *keys);
/* Whether a file that is JSON or XML is the first: by how it starts, or else by its extension. */
bool json_is_meant(GBytes *bytes, const char *path);

/* Each of these takes NULL, and finds nothing in it. */
bool item_is(const Item *item, ItemKind kind);
const Item *item_first(const Item *container);
/* A member that is null counts as absent. */
const Item *item_get(const Item *object, const char *key);
/* NULL for a list or an object. */
const char *item_text(const Item *item);
int item_count(const Item *container);

#define item_foreach(container, item) \
    for (const Item *(item) = item_first(container); (item); (item) = (item)->next)
