/* Finding parts by id, and making new ids. */
#include "parts/level-struct.h"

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
        if (part && dj_text_equal(part->id, id))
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

/* With at least this many cells. */
static void empty_index(DjLevel *level, int n_cells)
{
    DjIdIndex *ids = &level->ids;

    dj_pages_clear(&ids->cells);
    ids->n_used = 0;
    ids->capacity = DJ_PAGE_CELLS;
    while (ids->capacity < n_cells)
        ids->capacity *= 2;
}

void dj_level_index_id(DjLevel *level, int slot)
{
    DjIdIndex *ids = &level->ids;

    if (2 * ids->n_used < ids->capacity) {
        insert(ids, dj_level_get(level, slot)->id, slot);
        return;
    }
    empty_index(level, 3 * level->n_parts);
    dj_level_foreach(level, each)
        insert(ids, dj_level_get(level, each)->id, each);
}

/* For an index whose pages are all there and not shared. */
static uint64_t *cell_at(const DjIdIndex *ids, uint32_t probe)
{
    uint32_t index = probe & (ids->capacity - 1);

    return &ids->cells.pages[index / DJ_PAGE_CELLS]->cells[index % DJ_PAGE_CELLS].number;
}

/* A large level's parts and index are mostly out of the cache, so both are fetched ahead. */
const char *dj_level_fill(DjLevel *level, DjPart *const *parts, int count)
{
    enum { AHEAD = 16 };
    DjIdIndex *ids = &level->ids;
    DJ_AUTOFREE uint32_t *hashes = DJ_NEW(uint32_t, count + AHEAD);

    level->n_parts = count;
    level->n_slots = DJ_FIRST_SLOT + count;
    for (int i = 0; i < count; i++) {
        __builtin_prefetch(&parts[DJ_MIN(i + AHEAD, count - 1)]->id);
        dj_pages_write(&level->slots, DJ_FIRST_SLOT + i)->part = parts[i];
        hashes[i] = dj_text_hash(parts[i]->id);
        dj_level_update_bodies(level, NULL, parts[i]);
    }
    empty_index(level, 2 * count + 1);
    dj_pages_write(&ids->cells, ids->capacity - 1);
    for (; ids->n_used < count; ids->n_used++) {
        const DjPart *part = parts[ids->n_used];
        uint32_t hash = hashes[ids->n_used], probe = hash;

        __builtin_prefetch(cell_at(ids, hashes[ids->n_used + AHEAD]));
        for (uint64_t cell; (cell = *cell_at(ids, probe)); probe++)
            if (cell >> 32 == hash &&
                dj_text_equal(parts[(uint32_t)cell - DJ_FIRST_SLOT]->id, part->id))
                return part->id;
        *cell_at(ids, probe) = (uint64_t)hash << 32 | (uint32_t)(DJ_FIRST_SLOT + ids->n_used);
    }
    return NULL;
}

bool dj_level_id_is_taken(const DjLevel *level, const char *id)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);

    if (dj_level_find(level, id) >= 0)
        return true;
    for (int i = 0; i < solution->n_children; i++)
        if (dj_text_equal(solution->children[i]->id, id))
            return true;
    return false;
}

enum { NUMBER_SIZE = 16 };

/* Sets `id` to its stem and this number. */
static bool is_taken(const DjLevel *level, char *id, size_t stem, unsigned number)
{
    char digits[NUMBER_SIZE] = "";
    char *first = digits + sizeof digits - 1;

    for (; number > 0; number /= 10)
        *--first = (char)('0' + number % 10);
    memcpy(id + stem, first, digits + sizeof digits - first);
    return dj_level_id_is_taken(level, id);
}

/* Doubles until a number is free, then bisects for a free one that follows a taken one. */
char *dj_level_fresh_id(const DjLevel *level, const char *wanted)
{
    const char *start = dj_id_is_valid(wanted) ? wanted : "part";
    size_t stem = strlen(start);
    char *id = memcpy(dj_alloc(stem + NUMBER_SIZE, 1), start, stem);
    unsigned taken = 0;
    unsigned vacant = 1;

    while (stem > 0 && id[stem - 1] >= '0' && id[stem - 1] <= '9')
        stem--;
    for (; is_taken(level, id, stem, vacant) && vacant <= UINT32_MAX / 2; vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        unsigned middle = taken + (vacant - taken) / 2;
        *(is_taken(level, id, stem, middle) ? &taken : &vacant) = middle;
    }
    while (is_taken(level, id, stem, vacant))
        vacant++;
    return id;
}
