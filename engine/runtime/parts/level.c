/* The slots of a level. */
#include "base/i18n.h"
#include "parts/level-struct.h"
#include "parts/store.h"

const char *dj_settings_element(int slot)
{
    static const char *const elements[DJ_FIRST_SLOT] = {"level", "physics", "view", "rules",
                                                        "solution"};
    return elements[slot];
}

DjLevel *dj_level_new(const DjRegistry *registry)
{
    DjLevel *level = DJ_NEW(DjLevel, 1);

    level->registry = registry;
    level->host = dj_host_level_new(NULL);
    level->slots.of_parts = true;
    level->n_slots = DJ_FIRST_SLOT;
    for (int slot = 0; slot < DJ_FIRST_SLOT && dj_settings_element(slot); slot++)
        dj_level_put(level, slot, dj_record_new(dj_settings_element(slot)));
    return level;
}

DjLevel *dj_level_copy(const DjLevel *level)
{
    DjLevel *copy = DJ_NEW(DjLevel, 1);

    memcpy(copy, level, offsetof(DjLevel, bodies));
    copy->bodies = dj_level_share_bodies(level);
    copy->slots = dj_pages_copy(&level->slots);
    copy->ids.cells = dj_pages_copy(&level->ids.cells);
    copy->name = dj_text_copy(level->name);
    copy->store = dj_store_ref(level->store);
    copy->host = dj_host_level_new(level->host);
    copy->observer = NULL;
    return copy;
}

void dj_level_free(DjLevel *level)
{
    if (!level)
        return;
    dj_level_forget_bodies(level);
    dj_pages_clear(&level->slots);
    dj_pages_clear(&level->ids.cells);
    dj_host_level_free(level->host);
    dj_store_unref(level->store);
    free(level->name);
    free(level);
}

const DjRegistry *dj_level_registry(const DjLevel *level)
{
    return level->registry;
}

const char *dj_level_name(const DjLevel *level)
{
    return level->name ? level->name : _("Untitled");
}

void dj_level_set_name(DjLevel *level, const char *name)
{
    dj_text_replace(&level->name, name ? dj_utf8_repair(name) : NULL);
}

const char *dj_level_title(const DjLevel *level)
{
    return dj_part_text(dj_level_get(level, DJ_SLOT_LEVEL), "title");
}

bool dj_level_has_goal(const DjLevel *level)
{
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_level_get(level, slot)->type;

        if (type && (type->flags & DJ_IS_GOAL))
            return true;
    }
    return false;
}

int dj_level_n_parts(const DjLevel *level)
{
    return level->n_parts;
}

int dj_level_n_slots(const DjLevel *level)
{
    return level->n_slots;
}

const DjPart *dj_level_get(const DjLevel *level, int slot)
{
    return dj_pages_read(&level->slots, slot).part;
}

int dj_level_next(const DjLevel *level, int slot)
{
    for (slot = DJ_MAX(slot + 1, DJ_FIRST_SLOT); slot < level->n_slots; slot++)
        if (dj_level_get(level, slot))
            return slot;
    return -1;
}

void dj_level_observe(DjLevel *level, DjLevelObserver observer, void *data)
{
    level->observer = observer;
    level->observer_data = data;
}

void dj_level_put(DjLevel *level, int slot, DjPart *part)
{
    DJ_REQUIRE(slot >= DJ_FIRST_SLOT ? !part || part->id : slot >= 0 && part);

    DjCell *cell = dj_pages_write(&level->slots, slot);
    DJ_AUTO(DjPart) before = cell->part;

    cell->part = part;
    if (slot >= DJ_FIRST_SLOT) {
        level->n_slots = DJ_MAX(level->n_slots, slot + 1);
        level->n_parts += (part != NULL) - (before != NULL);
        if (part)
            dj_level_index_id(level, slot);
    }
    if (slot >= DJ_FIRST_SLOT || slot == DJ_SLOT_RULES)
        dj_level_update_bodies(level, before, part);
    dj_host_level_changed(level->host, slot, before, part);
    if (level->observer && before != part)
        level->observer(slot, before, part, level->observer_data);
}

void dj_level_trim(DjLevel *level, int n_slots)
{
    while (level->n_slots > n_slots && !dj_level_get(level, level->n_slots - 1))
        level->n_slots--;
}

int dj_level_add(DjLevel *level, DjPart *part)
{
    int slot = level->n_slots;

    if (!dj_id_is_valid(part->id) || dj_level_find(level, part->id) >= 0) {
        const char *dot = strrchr(part->type_name, '.');
        const char *stem = dj_part_is_particle(part) ? "p" : dot ? dot + 1 : part->type_name;
        DJ_AUTOFREE char *id = dj_level_fresh_id(level, dj_id_is_valid(part->id) ? part->id : stem);
        if (part->store || !dj_ref_count_is_sole(&part->references)) {
            DJ_AUTO(DjPart) shared = part;
            part = dj_part_copy(shared);
        }
        dj_part_set_id(part, id);
    }
    dj_level_put(level, slot, part);
    return slot;
}

DJ_PRINTF(3, 0)
static const char *add_with_presets(DjLevel *level, DjPart *part, const char *format,
                                    va_list arguments)
{
    if (format) {
        DJ_AUTOFREE char *presets = dj_text_vprintf(format, arguments);
        DjFault fault;

        dj_decimal_use_points(presets);
        if (!dj_part_apply_presets(part, presets, &fault))
            dj_misuse("A preset for <%s> is wrong: %s", part->type_name, fault.message);
    }
    return dj_level_get(level, dj_level_add(level, part))->id;
}

const char *dj_level_add_particle(DjLevel *level, DjVec at, const char *presets, ...)
{
    DjPart *particle = dj_part_new(level->registry, "particle");
    va_list arguments;

    dj_part_set_vector(particle, "at", at);
    va_start(arguments, presets);
    const char *id = add_with_presets(level, particle, presets, arguments);
    va_end(arguments);
    return id;
}

const char *dj_level_add_part(DjLevel *level, const char *type_name, const char *const *on,
                              const char *presets, ...)
{
    DjPart *part = dj_part_new(level->registry, type_name);
    va_list arguments;
    int count = 0;

    while (on && on[count])
        count++;
    dj_part_set_on(part, on, count);
    va_start(arguments, presets);
    const char *id = add_with_presets(level, part, presets, arguments);
    va_end(arguments);
    return id;
}

void dj_level_diff(const DjLevel *before, const DjLevel *after, DjLevelObserver changed, void *data)
{
    int n_slots = DJ_MAX(before->n_slots, after->n_slots);

    for (int page = 0; page * DJ_PAGE_CELLS < n_slots; page++) {
        if (page < DJ_MIN(before->slots.n_pages, after->slots.n_pages) &&
            before->slots.pages[page] == after->slots.pages[page])
            continue;
        for (int slot = page * DJ_PAGE_CELLS; slot < (page + 1) * DJ_PAGE_CELLS; slot++)
            if (!dj_part_equal(dj_level_get(before, slot), dj_level_get(after, slot)))
                changed(slot, dj_level_get(before, slot), dj_level_get(after, slot), data);
    }
}

static void adopt_slot(int slot, const DjPart *before, const DjPart *after, void *level)
{
    dj_level_put(level, slot, dj_part_ref(after));
}

void dj_level_adopt(DjLevel *level, const DjLevel *edited)
{
    dj_level_diff(level, edited, adopt_slot, level);
}

bool dj_level_layer_flag(const DjLevel *level, const DjPart *part, const char *flag)
{
    const DjPart *settings = dj_level_get(level, DJ_SLOT_LEVEL);

    if (settings->n_children == 0 || !part->is_part)
        return false;
    int layer = dj_part_find_child(settings, "layer", dj_part_text(part, "layer"));
    return layer >= 0 && dj_part_flag(settings->children[layer], flag);
}
