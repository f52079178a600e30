#include "json-tree.h"

#include <glib/gi18n-lib.h>
#include <yajl/yajl_parse.h>

#define MOST_DEPTH 100
#define MOST_ITEMS 16000000
#define MOST_MEMBERS 500 /* Of one object, which is searched from its start. */
#define BLOCK_SIZE 1024

typedef struct {
    Item *container;
    const Item **link; /* Where its next item goes. */
    int count;
} OpenItem;

typedef struct {
    JsonTree *tree;
    yajl_handle parser;
    const char *text;
    size_t size, counted; /* Lines have been counted in that many bytes. */
    int line, n_items;
    const char *key;
    OpenItem open[MOST_DEPTH + 1]; /* The first holds the root. */
    int depth;
    char *refusal;
} Loading;

static const char *without_mark(GBytes *bytes, size_t *size)
{
    static const char mark[] = "\xef\xbb\xbf";
    const char *text = g_bytes_get_data(bytes, size);

    if (*size < strlen(mark) || memcmp(text, mark, strlen(mark)) != 0)
        return *size > 0 ? text : "";
    *size -= strlen(mark);
    return text + strlen(mark);
}

static void count_lines(Loading *self, size_t end)
{
    for (size_t i = self->counted; i < end; self->counted = ++i)
        self->line += self->text[i] == '\n' ||
                      (self->text[i] == '\r' && (i + 1 == self->size || self->text[i + 1] != '\n'));
}

/* NULL past a limit. */
static Item *add_item(Loading *self, ItemKind kind, const char *text)
{
    GPtrArray *blocks = self->tree->blocks;
    OpenItem *open = &self->open[self->depth];
    bool is_member = item_is(open->container, ITEM_OBJECT);

    count_lines(self, yajl_get_bytes_consumed(self->parser));
    if (self->n_items == MOST_ITEMS)
        self->refusal = g_strdup_printf(_("there are more than %d values"), MOST_ITEMS);
    else if (is_member && open->count++ == MOST_MEMBERS)
        self->refusal = g_strdup_printf(_("an object has more than %d members"), MOST_MEMBERS);
    else if (kind >= ITEM_LIST && self->depth == MOST_DEPTH)
        self->refusal =
            g_strdup_printf(_("lists and objects are nested more than %d deep"), MOST_DEPTH);
    if (self->refusal)
        return NULL;
    if (self->n_items % BLOCK_SIZE == 0)
        g_ptr_array_add(blocks, g_new(Item, BLOCK_SIZE));

    Item *item = (Item *)blocks->pdata[blocks->len - 1] + self->n_items++ % BLOCK_SIZE;
    *item = (Item){is_member ? self->key : "", {text}, .line = self->line, .kind = kind};
    *open->link = item;
    open->link = &item->next;
    if (kind >= ITEM_LIST)
        self->open[++self->depth] = (OpenItem){item, &item->first};
    return item;
}

/* An escaped zero, or half of a surrogate pair, becomes replacement characters. */
static const char *keep(Loading *self, const unsigned char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid((const char *)text, (gssize)length);

    return g_string_chunk_insert(self->tree->texts, valid);
}

static int on_null(void *self)
{
    return add_item(self, ITEM_NULL, NULL) != NULL;
}

static int on_flag(void *self, int flag)
{
    return add_item(self, ITEM_FLAG, flag ? "true" : "false") != NULL;
}

static int on_number(void *self, const char *text, size_t length)
{
    return add_item(self, ITEM_NUMBER, keep(self, (const unsigned char *)text, length)) != NULL;
}

static int on_text(void *self, const unsigned char *text, size_t length)
{
    return add_item(self, ITEM_TEXT, keep(self, text, length)) != NULL;
}

static int on_key(void *self, const unsigned char *text, size_t length)
{
    ((Loading *)self)->key = keep(self, text, length);
    return true;
}

static int on_object(void *self)
{
    return add_item(self, ITEM_OBJECT, NULL) != NULL;
}

static int on_list(void *self)
{
    return add_item(self, ITEM_LIST, NULL) != NULL;
}

static int on_end(void *self)
{
    ((Loading *)self)->depth--;
    return true;
}

/* A fault leaves all that came before it in the tree. Unless the text `is_whole`, it may stop
 * anywhere. The caller frees the tree and the refusal. */
static void load(Loading *self, GBytes *bytes, bool is_whole)
{
    static const yajl_callbacks callbacks = {
        on_null,   on_flag, NULL,   NULL,    on_number, on_text,
        on_object, on_key,  on_end, on_list, on_end,
    };

    *self = (Loading){g_new0(JsonTree, 1), yajl_alloc(&callbacks, NULL, self), .line = 1};
    self->text = without_mark(bytes, &self->size);
    self->tree->blocks = g_ptr_array_new_with_free_func(g_free);
    self->tree->texts = g_string_chunk_new(1 << 14);
    self->open[0].link = &self->tree->root;
    yajl_config(self->parser, yajl_allow_comments, true);

    yajl_status status = yajl_parse(self->parser, (const unsigned char *)self->text, self->size);
    count_lines(self,
                status == yajl_status_ok ? self->size : yajl_get_bytes_consumed(self->parser));
    if (status == yajl_status_ok && is_whole)
        status = yajl_complete_parse(self->parser);
    if (status == yajl_status_error) {
        unsigned char *reason = yajl_get_error(self->parser, false, NULL, 0);

        self->refusal =
            g_strdup_printf(_("this is not valid JSON: %s"), g_strchomp((char *)reason));
        yajl_free_error(self->parser, reason);
    }
    yajl_free(self->parser);
}

void json_tree_free(JsonTree *tree)
{
    g_ptr_array_unref(tree->blocks);
    g_string_chunk_free(tree->texts);
    g_free(tree);
}

JsonTree *json_tree_parse(GBytes *bytes, const char *path, GError **error)
{
    Loading self;

    load(&self, bytes, true);
    g_autoptr(JsonTree) tree = self.tree;
    g_autofree char *refusal = self.refusal;

    if (self.size == 0)
        dj_fail_at(error, path, 1, _("the file is empty"));
    else if (refusal && !g_utf8_validate_len(self.text, self.size, NULL))
        dj_fail_at(error, path, self.line,
                   _("this is not UTF-8 text, as JSON must be; save it as UTF-8"));
    else if (refusal)
        dj_fail_at(error, path, self.line, "%s", refusal);
    else if (!item_is(tree->root, ITEM_OBJECT))
        dj_fail_at(error, path, 1, _("the outermost value is not an object"));
    else
        return g_steal_pointer(&tree);
    return NULL;
}

bool json_may_have_key(GBytes *start, const char *const *keys)
{
    Loading self;

    load(&self, start, false);
    g_autoptr(JsonTree) tree = self.tree;
    g_autofree char *refusal = self.refusal;

    item_foreach(tree->root, member)
        if (g_strv_contains(keys, member->key))
            return true;
    return refusal || !tree->root || (self.depth > 0 && !item_first(tree->root));
}

bool json_is_meant(GBytes *bytes, const char *path)
{
    /* With the final zero, these also pass over UTF-16's mark and high bytes. */
    static const char skipped[] = " \t\r\n\xfe\xff";
    size_t size, i = 0;
    const char *text = without_mark(bytes, &size);

    while (i < size && memchr(skipped, text[i], sizeof skipped))
        i++;
    if (i < size && strchr("{/<", text[i]))
        return text[i] != '<';
    return g_regex_match_simple("\\.(t[ms]?j|json)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool item_is(const Item *item, ItemKind kind)
{
    return item && item->kind == kind;
}

const Item *item_first(const Item *container)
{
    return container && container->kind >= ITEM_LIST ? container->first : NULL;
}

const Item *item_get(const Item *object, const char *key)
{
    item_foreach(item_is(object, ITEM_OBJECT) ? object : NULL, member)
        if (member->kind != ITEM_NULL && g_str_equal(member->key, key))
            return member;
    return NULL;
}

const char *item_text(const Item *item)
{
    return item && item->kind < ITEM_LIST ? item->text : NULL;
}

int item_count(const Item *container)
{
    int count = 0;

    item_foreach(container, item)
        count++;
    return count;
}
