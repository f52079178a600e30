#include "world/part-search.h"

static void add_words(DjSearchList *list, const char *words, int slot)
{
    for (size_t length; (length = strcspn(words += strspn(words, DJ_SPACES), DJ_SPACES));
         words += length)
        DJ_ARRAY_PUSH(*list) = (DjSearchEntry){words, (int)length, slot};
}

static int compare_words(const DjSearchEntry *a, const DjSearchEntry *b)
{
    return a->length == b->length ? memcmp(a->word, b->word, a->length)
                                  : (a->length > b->length) - (a->length < b->length);
}

static int compare_entries(const void *a, const void *b, void *unused)
{
    return compare_words(a, b)
               ?: ((const DjSearchEntry *)a)->slot - ((const DjSearchEntry *)b)->slot;
}

/* NULL once the index is past the last of all the part's references. */
static const char *nth_reference(const DjPart *part, int index)
{
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        DjValue ids = property->kind == DJ_REFS ? dj_part_get(part, property->name) : (DjValue){0};

        if (index < ids.count)
            return ids.refs[index];
        index -= ids.count;
    }
    return NULL;
}

/* The ids by which the part is found under DJ_BY_PARTICLE or DJ_BY_REFERENCE, and then NULL. */
static const char *nth_id(const DjPart *part, DjSearchKey key, int index)
{
    if (key == DJ_BY_REFERENCE)
        return nth_reference(part, index);
    return key == DJ_BY_PARTICLE && index < dj_part_n_on(part) ? dj_part_on(part, index) : NULL;
}

static void fill(DjSearchList *list, const DjLevel *level, DjSearchKey key)
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);

        if (key == DJ_BY_TYPE)
            add_words(list, dj_part_type_name(part), slot);
        if (key == DJ_BY_TAG)
            add_words(list, dj_part_text(part, "tags"), slot);
        for (int i = 0; nth_id(part, key, i); i++)
            add_words(list, nth_id(part, key, i), slot);
    }
    DJ_ARRAY_RESERVE(*list, 1);
    DJ_ARRAY_SORT(*list, compare_entries, NULL);
}

static int next_in_list(const DjSearchList *list, const char *word, int previous)
{
    const DjSearchEntry wanted = {word, (int)strlen(word), previous};
    int low = 0;

    for (int high = list->count; low < high;) {
        int middle = (low + high) / 2;
        if (compare_entries(&list->items[middle], &wanted, NULL) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && compare_words(&list->items[low], &wanted) == 0
               ? list->items[low].slot
               : -1;
}

static bool matches(const DjPart *part, DjSearchKey key, const char *word)
{
    if (key == DJ_BY_TYPE)
        return strcmp(dj_part_type_name(part), word) == 0;
    if (key == DJ_BY_TAG)
        return dj_part_has_tag(part, word);
    for (int i = 0; nth_id(part, key, i); i++)
        if (strcmp(nth_id(part, key, i), word) == 0)
            return true;
    return false;
}

/* A stage that other threads may be reading has no index, and is walked. */
static DjActor next_with(DjActor previous, DjSearchKey key, const char *word)
{
    const DjLevel *level = previous.stage->level;
    int slot = previous.slot;

    if (word && previous.stage->index) {
        DjSearchList *list = &previous.stage->index->lists[key];
        if (!list->items)
            fill(list, level, key);
        return dj_actor_in_slot(previous, next_in_list(list, word, slot));
    }
    for (slot = DJ_MAX(slot + 1, DJ_FIRST_SLOT); slot < dj_stage_n_slots(previous.stage); slot++) {
        const DjPart *part = dj_actor_part(dj_actor_in_slot(previous, slot));

        if (part && (!word || matches(part, key, word)))
            return dj_actor_in_slot(previous, slot);
    }
    return dj_actor_in_slot(previous, -1);
}

DjActor dj_actor_next(DjActor previous, const char *type_name)
{
    return next_with(previous, DJ_BY_TYPE, type_name);
}

DjActor dj_actor_first(DjActor self, const char *type_name)
{
    return dj_actor_next(dj_actor_in_slot(self, 0), type_name);
}

DjActor dj_actor_next_tagged(DjActor previous, const char *tag)
{
    return next_with(previous, DJ_BY_TAG, tag);
}

DjActor dj_actor_first_tagged(DjActor self, const char *tag)
{
    return dj_actor_next_tagged(dj_actor_in_slot(self, 0), tag);
}

DjActor dj_actor_next_on(DjActor previous, DjActor particle)
{
    return next_with(previous, DJ_BY_PARTICLE, dj_part_id(dj_actor_part(particle)));
}

DjActor dj_actor_first_on(DjActor particle)
{
    return dj_actor_next_on(dj_actor_in_slot(particle, 0), particle);
}

bool dj_actor_is_referenced(DjActor self)
{
    const char *id = dj_part_id(dj_actor_part(self));

    return next_with(dj_actor_in_slot(self, 0), DJ_BY_REFERENCE, id).slot >= 0;
}

void dj_search_index_clear(DjSearchIndex *index)
{
    for (int key = 0; key < DJ_N_SEARCH_KEYS; key++)
        free(index->lists[key].items);
    *index = (DjSearchIndex){0};
}
