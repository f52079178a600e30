/* Finding parts by id, finding who mentions an id, and making new ids. */
#include "level/level-struct.h"

int dj_level_find(const DjLevel *level, const char *id)
{
    if (!id || level->ids.capacity == 0)
        return -1;

    uint32_t hash = dj_text_hash(id);
    for (uint32_t probe = hash;; probe++) {
        int index = (int)(probe & (level->ids.capacity - 1));
        uint64_t cell = dj_pages_read(&level->ids.cells, index).number;
        if (cell == 0)
            return -1;
        int slot = (int)(cell & UINT32_MAX);
        const DjPart *part = cell >> 32 == hash ? dj_level_get(level, slot) : NULL;
        if (part && g_str_equal(part->id, id))
            return slot;
    }
}

static void insert(DjIdIndex *ids, const char *id, int slot)
{
    uint32_t hash = dj_text_hash(id);
    uint64_t wanted = (uint64_t)hash << 32 | (uint32_t)slot;

    for (uint32_t probe = hash;; probe++) {
        int index = (int)(probe & (ids->capacity - 1));
        uint64_t cell = dj_pages_read(&ids->cells, index).number;
        if (cell == 0) {
            dj_pages_write(&ids->cells, index)->number = wanted;
            ids->n_used++;
        }
        if (cell == 0 || cell == wanted)
            return;
    }
}

void dj_level_index_id(DjLevel *level, int slot)
{
    DjIdIndex *ids = &level->ids;

    if (2 * ids->n_used < ids->capacity) {
        insert(ids, dj_level_get(level, slot)->id, slot);
        return;
    }
    dj_pages_clear(&ids->cells);
    ids->n_used = 0;
    ids->capacity = DJ_PAGE_CELLS;
    while (ids->capacity < 3 * level->n_parts)
        ids->capacity *= 2;
    dj_level_foreach(level, each)
        insert(ids, dj_level_get(level, each)->id, each);
}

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

void dj_level_update_users(DjLevel *level, int slot, const DjPart *before, const DjPart *after)
{
    Mention mention = {level->users, slot};

    if (level->users && before)
        dj_part_foreach_link(before, remove_mention, &mention);
    if (level->users && after)
        dj_part_foreach_link(after, add_mention, &mention);
}

const int *dj_level_users(const DjLevel *level, const char *id, int *count)
{
    if (!level->users) {
        DjLevel *indexed = (DjLevel *)level;
        indexed->users =
            g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
        for (int slot = 0; slot < level->n_slots; slot++)
            dj_level_update_users(indexed, slot, NULL, dj_level_get(level, slot));
    }

    const GArray *slots = id ? g_hash_table_lookup(level->users, id) : NULL;
    *count = slots ? (int)slots->len : 0;
    return slots ? (const int *)slots->data : NULL;
}

bool dj_level_id_is_taken(const DjLevel *level, const char *id)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);

    if (dj_level_find(level, id) >= 0)
        return true;
    for (int i = 0; i < solution->n_children; i++)
        if (g_strcmp0(solution->children[i]->id, id) == 0)
            return true;
    return false;
}

/* Sets `id` to its stem and this number. */
static bool is_taken(const DjLevel *level, GString *id, size_t stem, unsigned number)
{
    char digits[16];
    char *first = digits + sizeof digits;

    for (; number > 0; number /= 10)
        *--first = (char)('0' + number % 10);
    g_string_truncate(id, stem);
    g_string_append_len(id, first, digits + sizeof digits - first);
    return dj_level_id_is_taken(level, id->str);
}

/* Doubles until a number is free, then bisects for a free one that follows a taken one. */
char *dj_level_fresh_id(const DjLevel *level, const char *wanted)
{
    GString *id = g_string_new(dj_id_is_valid(wanted) ? wanted : "part");
    size_t stem = id->len;
    unsigned taken = 0;
    unsigned vacant = 1;

    while (stem > 0 && g_ascii_isdigit(id->str[stem - 1]))
        stem--;
    for (; is_taken(level, id, stem, vacant) && vacant <= UINT_MAX / 2; vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        unsigned middle = taken + (vacant - taken) / 2;
        *(is_taken(level, id, stem, middle) ? &taken : &vacant) = middle;
    }
    while (is_taken(level, id, stem, vacant))
        vacant++;
    return g_string_free(id, FALSE);
}
