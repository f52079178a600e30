#include "json-tree.h"

#include <glib/gi18n-lib.h>

#define MOST_DEPTH 100
#define MOST_ITEMS 16000000
#define MOST_MEMBERS 500 /* Of one object, which is searched from its start. */
#define BLOCK_SIZE 1024

typedef struct {
    JsonTree *tree;
    const char *at, *end;
    int line, n_items;
    GString *text; /* The string that was read last. */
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

static bool expected(Loading *self, const char *what)
{
    self->refusal = self->at == self->end
                        ? g_strdup(_("this is not valid JSON: the file ends too soon"))
                        : g_strdup_printf(_("this is not valid JSON: %s was expected"), what);
    return false;
}

static bool take(Loading *self, const char *word)
{
    size_t length = strlen(word);
    bool is_next = (size_t)(self->end - self->at) >= length && memcmp(self->at, word, length) == 0;

    self->at += is_next ? length : 0;
    return is_next;
}

static bool take_digits(Loading *self)
{
    const char *start = self->at;

    while (self->at < self->end && g_ascii_isdigit(*self->at))
        self->at++;
    return self->at > start;
}

static void advance(Loading *self)
{
    char c = *self->at++;

    self->line += c == '\n' || (c == '\r' && (self->at == self->end || *self->at != '\n'));
}

/* Comments count as space. */
static void skip_space(Loading *self)
{
    while (self->at < self->end)
        if (g_ascii_isspace(*self->at))
            advance(self);
        else if (take(self, "//"))
            while (self->at < self->end && *self->at != '\n' && *self->at != '\r')
                self->at++;
        else if (take(self, "/*"))
            while (self->at < self->end && !take(self, "*/"))
                advance(self);
        else
            return;
}

static bool take_sign(Loading *self, const char *sign)
{
    skip_space(self);
    return take(self, sign);
}

static bool read_code_unit(Loading *self, gunichar2 *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++) {
        if (self->at == self->end || !g_ascii_isxdigit(*self->at))
            return expected(self, _("a hexadecimal digit"));
        *unit = (gunichar2)(*unit << 4 | g_ascii_xdigit_value(*self->at++));
    }
    return true;
}

/* After the backslash. A zero, or half of a surrogate pair, becomes U+FFFD. */
static bool read_escape(Loading *self)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = self->at < self->end && *self->at ? strchr(letters, *self->at) : NULL;
    gunichar2 units[2] = {0};

    if (letter) {
        self->at++;
        g_string_append_c(self->text, meanings[letter - letters]);
        return true;
    }
    if (!take(self, "u"))
        return expected(self, _("an escape such as \\\\ or \\n"));
    if (!read_code_unit(self, &units[0]) ||
        (units[0] >> 10 == 0xd800 >> 10 && take(self, "\\u") && !read_code_unit(self, &units[1])))
        return false;

    g_autofree char *utf8 = g_utf16_to_utf8(units, 2, NULL, NULL, NULL);
    g_string_append(self->text, utf8 && *utf8 ? utf8 : "\ufffd");
    return true;
}

/* After the opening quotation mark. */
static bool read_string(Loading *self, const char **kept)
{
    g_string_truncate(self->text, 0);
    while (!take(self, "\"")) {
        if (self->at == self->end || (guchar)*self->at < ' ')
            return expected(self, _("a closing quotation mark"));
        if (!take(self, "\\"))
            g_string_append_c(self->text, *self->at++);
        else if (!read_escape(self))
            return false;
    }
    *kept = g_string_chunk_insert(self->tree->texts, self->text->str);
    return g_utf8_validate(*kept, -1, NULL) || expected(self, "UTF-8");
}

static bool read_number(Loading *self, const char **kept)
{
    const char *start = self->at;

    take(self, "-");
    if (!take_digits(self))
        return expected(self, _("a value"));
    bool is_whole = !take(self, ".") || take_digits(self);
    if (is_whole && (take(self, "e") || take(self, "E"))) {
        if (!take(self, "+"))
            take(self, "-");
        is_whole = take_digits(self);
    }
    *kept = g_string_chunk_insert_len(self->tree->texts, start, self->at - start);
    return is_whole || expected(self, _("a digit"));
}

// NOLINTBEGIN(misc-no-recursion): MOST_DEPTH bounds it.

static bool read_item(Loading *self, const char *key, int depth, const Item **link);

/* After the opening bracket. */
static bool read_members(Loading *self, Item *container, int depth)
{
    bool is_object = container->kind == ITEM_OBJECT;
    const char *closer = is_object ? "}" : "]";
    const Item **link = &container->first;

    if (depth > MOST_DEPTH) {
        self->refusal =
            g_strdup_printf(_("lists and objects are nested more than %d deep"), MOST_DEPTH);
        return false;
    }
    for (int count = 0; !take_sign(self, closer); count++) {
        const char *key = "";

        if (count > 0 && !take(self, ","))
            return expected(self, _("a comma or a closing bracket"));
        if (is_object && count == MOST_MEMBERS) {
            self->refusal = g_strdup_printf(_("an object has more than %d members"), MOST_MEMBERS);
            return false;
        }
        if (is_object && !take_sign(self, "\""))
            return expected(self, _("a name in quotation marks"));
        if (is_object && !read_string(self, &key))
            return false;
        if (is_object && !take_sign(self, ":"))
            return expected(self, _("a colon"));
        if (!read_item(self, key, depth + 1, link))
            return false;
        link = &((Item *)*link)->next;
    }
    return true;
}

/* The item hangs on `link` before it is read, so that a fault leaves all that came before it. */
static bool read_item(Loading *self, const char *key, int depth, const Item **link)
{
    GPtrArray *blocks = self->tree->blocks;

    if (self->n_items == MOST_ITEMS) {
        self->refusal = g_strdup_printf(_("there are more than %d values"), MOST_ITEMS);
        return false;
    }
    if (self->n_items % BLOCK_SIZE == 0)
        g_ptr_array_add(blocks, g_new(Item, BLOCK_SIZE));

    Item *item = (Item *)blocks->pdata[blocks->len - 1] + self->n_items++ % BLOCK_SIZE;
    skip_space(self);
    *item = (Item){.key = key, .line = self->line, .kind = ITEM_NULL};
    *link = item;
    if (take(self, "{") || take(self, "[")) {
        item->kind = self->at[-1] == '{' ? ITEM_OBJECT : ITEM_LIST;
        return read_members(self, item, depth);
    }
    if (take(self, "\"")) {
        item->kind = ITEM_TEXT;
        return read_string(self, &item->text);
    }
    if (take(self, "null"))
        return true;
    item->text = take(self, "true") ? "true" : take(self, "false") ? "false" : NULL;
    item->kind = item->text ? ITEM_FLAG : ITEM_NUMBER;
    return item->text || read_number(self, &item->text);
}

// NOLINTEND(misc-no-recursion)

/* The caller frees the tree and the refusal. */
static Loading load(GBytes *bytes)
{
    size_t size;
    const char *text = without_mark(bytes, &size);
    g_autoptr(GString) scratch = g_string_new(NULL);
    Loading self = {g_new0(JsonTree, 1), text, text + size, .line = 1, .text = scratch};

    self.tree->blocks = g_ptr_array_new_with_free_func(g_free);
    self.tree->texts = g_string_chunk_new(1 << 14);
    if (read_item(&self, "", 1, &self.tree->root)) {
        skip_space(&self);
        if (self.at < self.end)
            expected(&self, _("the end of the file"));
    }
    self.text = NULL;
    return self;
}

void json_tree_free(JsonTree *tree)
{
    g_ptr_array_unref(tree->blocks);
    g_string_chunk_free(tree->texts);
    g_free(tree);
}

JsonTree *json_tree_parse(GBytes *bytes, const char *path, GError **error)
{
    Loading self = load(bytes);
    g_autoptr(JsonTree) tree = self.tree;
    g_autofree char *refusal = self.refusal;
    size_t size;
    const char *text = without_mark(bytes, &size);

    if (refusal && !g_utf8_validate_len(text, size, NULL))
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
    Loading self = load(start);
    g_autoptr(JsonTree) tree = self.tree;
    g_autofree char *refusal = self.refusal;

    item_foreach(tree->root, member)
        if (g_strv_contains(keys, member->key))
            return true;
    /* The start may end within a word, which is no fault. */
    while (self.at < self.end && g_ascii_isalpha(*self.at))
        self.at++;
    return refusal && (self.at < self.end || !item_first(tree->root));
}

bool json_starts_object(GBytes *bytes)
{
    size_t size;
    const char *text = without_mark(bytes, &size);

    return take_sign(&(Loading){.at = text, .end = text + size}, "{");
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
