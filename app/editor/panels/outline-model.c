#include "editor/panels/outline-model.h"

#include <dejeweled/registry.h>

#include "edit/organise.h"
#include "parts/values.h"

struct _DjOutlineModel {
    GObject parent_instance;
    DjDocument *document;
    GArray *lines;
    GHashTable *members;     /* An array of slots for each interned group name. */
    GHashTable *open_groups; /* Interned names. */
    GStrv words;             /* Folded. */
};

static void list_model_init(GListModelInterface *iface);
static void selection_model_init(GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(DjOutlineModel, dj_outline_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

const DjOutlineLine *dj_outline_model_line(DjOutlineModel *self, guint position)
{
    return position < self->lines->len ? &g_array_index(self->lines, DjOutlineLine, position)
                                       : NULL;
}

/* ---- Searching ---- */

static char *fold(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);

    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
    return g_utf8_casefold(normal, -1);
}

static bool matches(DjOutlineModel *self, const DjPart *part)
{
    if (!self->words[0])
        return true;

    const DjPartType *type = dj_part_type(part);
    const char *label =
        dj_registry_translate(dj_document_registry(self->document), type ? type->label : NULL);
    g_autofree char *text =
        g_strjoin("\n", dj_part_id(part), dj_part_type_name(part), label,
                  dj_part_text(part, "name"), dj_part_text(part, "tags"),
                  dj_part_text(part, DJ_GROUP), dj_part_text(part, DJ_LAYER), NULL);
    g_autofree char *folded = fold(text);

    for (char **word = self->words; *word; word++)
        if (!strstr(folded, *word))
            return false;
    return true;
}

/* ---- Making the lines ---- */

static DjOutlineLine part_line(const DjLevel *level, int slot, const char *group)
{
    const DjPart *part = dj_level_get(level, slot);
    guint look = g_str_hash(dj_part_id(part)) * 31 + g_str_hash(dj_part_text(part, "name"));

    return (DjOutlineLine){slot, group, .look = look * 2 + dj_is_selectable(level, slot)};
}

static void add_member(DjOutlineModel *self, GPtrArray *groups, const char *group, int slot)
{
    GArray *members = g_hash_table_lookup(self->members, group);

    if (!members) {
        members = dj_slots_new(NULL, 0);
        g_hash_table_insert(self->members, (void *)group, members);
        g_ptr_array_add(groups, (void *)group);
    }
    g_array_append_val(members, slot);
}

static void add_group(DjOutlineModel *self, GArray *lines, const char *group)
{
    const GArray *members = g_hash_table_lookup(self->members, group);
    bool open = self->words[0] || g_hash_table_contains(self->open_groups, group);
    DjOutlineLine line = {-1, group, (int)members->len, open};

    g_array_append_val(lines, line);
    for (guint i = 0; open && i < members->len; i++) {
        line = part_line(dj_document_level(self->document), g_array_index(members, int, i), group);
        g_array_append_val(lines, line);
    }
}

static GArray *make_lines(DjOutlineModel *self)
{
    const DjLevel *level = dj_document_level(self->document);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GArray) loose = g_array_new(FALSE, FALSE, sizeof(DjOutlineLine));
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(DjOutlineLine));

    g_hash_table_remove_all(self->members);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        const char *group = dj_part_text(part, DJ_GROUP);

        if (!matches(self, part))
            continue;
        if (*group) {
            add_member(self, groups, g_intern_string(group), slot);
        } else {
            DjOutlineLine line = part_line(level, slot, NULL);
            g_array_append_val(loose, line);
        }
    }
    for (guint i = 0; i < groups->len; i++)
        add_group(self, lines, groups->pdata[i]);
    return g_array_append_vals(lines, loose->data, loose->len);
}

static bool same_line(const GArray *before, guint i, const GArray *after, guint j)
{
    const DjOutlineLine *a = &g_array_index(before, DjOutlineLine, i);
    const DjOutlineLine *b = &g_array_index(after, DjOutlineLine, j);

    return a->slot == b->slot && a->group == b->group && a->n_members == b->n_members &&
           a->open == b->open && a->look == b->look;
}

void dj_outline_model_update(DjOutlineModel *self)
{
    g_autoptr(GArray) before = self->lines;
    GArray *after = self->lines = make_lines(self);
    guint shorter = MIN(before->len, after->len), head = 0, tail = 0;

    while (head < shorter && same_line(before, head, after, head))
        head++;
    while (head + tail < shorter &&
           same_line(before, before->len - 1 - tail, after, after->len - 1 - tail))
        tail++;
    if (head + tail < MAX(before->len, after->len))
        g_list_model_items_changed(G_LIST_MODEL(self), head, before->len - head - tail,
                                   after->len - head - tail);
}

void dj_outline_model_search(DjOutlineModel *self, const char *words)
{
    g_autofree char *folded = fold(words);

    g_strfreev(self->words);
    self->words = dj_words_split(folded);
    dj_outline_model_update(self);
}

void dj_outline_model_open_group(DjOutlineModel *self, const char *group, bool open)
{
    if (open)
        g_hash_table_add(self->open_groups, (void *)g_intern_string(group));
    else
        g_hash_table_remove(self->open_groups, g_intern_string(group));
    dj_outline_model_update(self);
}

/* ---- The selection ---- */

static const int *slots_of(DjOutlineModel *self, guint position, int *count)
{
    const DjOutlineLine *line = dj_outline_model_line(self, position);
    const GArray *members = line->slot < 0 ? g_hash_table_lookup(self->members, line->group) : NULL;

    *count = members ? (int)members->len : 1;
    return members ? (const int *)members->data : &line->slot;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    DjOutlineModel *self = DJ_OUTLINE_MODEL(model);
    int count = 0;
    const int *slots = position < self->lines->len ? slots_of(self, position, &count) : NULL;

    for (int i = 0; i < count; i++)
        if (!dj_document_is_selected(self->document, slots[i]))
            return FALSE;
    return count > 0;
}

int dj_outline_model_update_selection(DjOutlineModel *self)
{
    if (self->lines->len > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->lines->len);
    for (guint i = 0; i < self->lines->len; i++)
        if (is_selected(GTK_SELECTION_MODEL(self), i))
            return (int)i;
    return -1;
}

/* The slots of the lines in `mask` that are in `selected`, or else that are not. */
static GArray *gather(DjOutlineModel *self, GtkBitset *selected, GtkBitset *mask, bool wanted)
{
    GArray *slots = dj_slots_new(NULL, 0);

    for (guint i = 0; i < self->lines->len; i++) {
        if (gtk_bitset_contains(mask, i) && (bool)gtk_bitset_contains(selected, i) == wanted) {
            int count = 0;
            const int *own = slots_of(self, i, &count);
            g_array_append_vals(slots, own, count);
        }
    }
    dj_slots_sort(slots);
    return slots;
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    DjOutlineModel *self = DJ_OUTLINE_MODEL(model);
    g_autoptr(GArray) added = gather(self, selected, mask, true);
    g_autoptr(GArray) dropped = gather(self, selected, mask, false);
    int count = 0;
    const int *before = dj_document_selection(self->document, &count);

    /* A mask over every line means "only these", so parts that the search hides go too. */
    if (gtk_bitset_get_size(mask) < self->lines->len)
        for (int i = 0; i < count; i++)
            if (!dj_slots_contain(dropped, before[i]))
                g_array_append_val(added, before[i]);
    dj_document_select(self->document, DJ_SLOTS(added));
    dj_outline_model_update_selection(self);
    return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *iface)
{
    iface->is_selected = is_selected;
    iface->set_selection = set_selection;
}

/* ---- The list ---- */

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return DJ_OUTLINE_MODEL(model)->lines->len;
}

/* An item is only a token: what a line shows is looked up by its position. */
static void *get_item(GListModel *model, guint position)
{
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

DjOutlineModel *dj_outline_model_new(DjDocument *document)
{
    DjOutlineModel *self = g_object_new(DJ_TYPE_OUTLINE_MODEL, NULL);

    self->document = g_object_ref(document);
    return self;
}

static void dj_outline_model_finalize(GObject *object)
{
    DjOutlineModel *self = DJ_OUTLINE_MODEL(object);

    g_object_unref(self->document);
    g_array_unref(self->lines);
    g_hash_table_unref(self->members);
    g_hash_table_unref(self->open_groups);
    g_strfreev(self->words);
    G_OBJECT_CLASS(dj_outline_model_parent_class)->finalize(object);
}

static void dj_outline_model_class_init(DjOutlineModelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_outline_model_finalize;
}

static void dj_outline_model_init(DjOutlineModel *self)
{
    self->lines = g_array_new(FALSE, FALSE, sizeof(DjOutlineLine));
    self->members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    self->open_groups = g_hash_table_new(NULL, NULL);
    self->words = g_new0(char *, 1);
}
