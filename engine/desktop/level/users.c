/* Finding the parts that mention an id. */
#include "level/host.h"

typedef struct {
    GHashTable *users;
    int slot;
} Mention;

static void add_mention(const char *id, void *data)
{
    const Mention *mention = data;
    GArray *slots = g_hash_table_lookup(mention->users, id);

    if (!slots) {
        slots = g_array_new(FALSE, FALSE, sizeof(int));
        g_hash_table_insert(mention->users, g_strdup(id), slots);
    }
    g_array_append_val(slots, mention->slot);
}

static void remove_mention(const char *id, void *data)
{
    const Mention *mention = data;
    GArray *slots = g_hash_table_lookup(mention->users, id);
    guint index = slots->len - 1;

    while (g_array_index(slots, int, index) != mention->slot)
        index--;
    g_array_remove_index_fast(slots, index);
}

void dj_host_level_changed(DjLevelHost *host, int slot, const DjPart *before, const DjPart *after)
{
    Mention mention = {host->users, slot};

    if (host->users && before)
        dj_part_foreach_link(before, remove_mention, &mention);
    if (host->users && after)
        dj_part_foreach_link(after, add_mention, &mention);
}

void dj_level_index_users(DjLevel *level)
{
    if (level->host->users)
        return;
    level->host->users =
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (int slot = 0; slot < level->n_slots; slot++)
        dj_host_level_changed(level->host, slot, NULL, dj_level_get(level, slot));
}

typedef struct {
    const char *id;
    int slot;
    GArray *found;
} Search;

static void note_mention(const char *id, void *data)
{
    Search *search = data;

    if (dj_text_equal(id, search->id))
        g_array_append_val(search->found, search->slot);
}

GArray *dj_level_users(const DjLevel *level, const char *id)
{
    Search search = {id, 0, g_array_new(FALSE, FALSE, sizeof(int))};

    if (level->host->users) {
        const GArray *known = id ? g_hash_table_lookup(level->host->users, id) : NULL;
        return known ? g_array_append_vals(search.found, known->data, known->len) : search.found;
    }
    for (; id && search.slot < level->n_slots; search.slot++)
        if (dj_level_get(level, search.slot))
            dj_part_foreach_link(dj_level_get(level, search.slot), note_mention, &search);
    return search.found;
}
