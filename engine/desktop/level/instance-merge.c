#include "level/instance-merge.h"

#include "game/transform.h"
#include "level/part-merge.h"
#include "level/placement.h"
#include "parts/level-struct.h"
#include "parts/patterns.h"

typedef struct {
    DjLevel *level;
    const DjInstance *instance;
    const DjPrefabChange *change;
    bool resets;
    DjTransform placement;
    DjLevel *before, *after; /* Placed as the instance is. */
    GHashTable *ids;         /* Of a model -> of the part that stands for it in the level. */
    GHashTable *standing;    /* The latter ids. */
    GHashTable *split;       /* The ids of the models for which several pieces stand. */
    GHashTable *lost;        /* The slots of the parts that are to go, unless they are needed. */
} Merge;

#define EACH_MEMBER(slot, merge) \
    for (const int *(slot) = (int *)(merge)->instance->slots->data; \
         (slot) < (int *)(merge)->instance->slots->data + (merge)->instance->slots->len; (slot)++)

/* ---- Which part stands for which ---- */

/* False if another does already. */
static bool stand_for(Merge *merge, const char *model_id, const char *id)
{
    if (g_hash_table_contains(merge->ids, model_id))
        return false;
    g_hash_table_insert(merge->ids, g_strdup(model_id), g_strdup(id));
    g_hash_table_add(merge->standing, g_strdup(id));
    return true;
}

static const char *id_in_level(const char *model_id, void *merge)
{
    return g_hash_table_lookup(((Merge *)merge)->ids, model_id);
}

static DjLevel *placed_copy(const DjLevel *prefab, const DjTransform *map)
{
    DjLevel *copy = dj_level_copy(prefab);
    DJ_AUTOFREE DjInts slots = {0};

    dj_level_foreach(copy, slot)
        DJ_ARRAY_PUSH(slots) = slot;
    dj_edit_transform_only(copy, slots.items, slots.count, map);
    return copy;
}

static void place_prefab(Merge *merge)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(DjPointPair));

    EACH_MEMBER(slot, merge)
    {
        const DjPart *part = dj_level_get(merge->level, *slot);
        const DjPart *model = dj_prefab_change_model(merge->change, merge->change->before, part);
        if (!model)
            continue;

        DJ_AUTOFREE DjPositions from = dj_part_positions(model);
        DJ_AUTOFREE DjPositions to = dj_part_positions(part);
        for (int i = 0; from.count == to.count && i < from.count; i++)
            g_array_append_vals(pairs, &(DjPointPair){from.items[i].at, to.items[i].at}, 1);
        if (!stand_for(merge, model->id, part->id))
            g_hash_table_add(merge->split, model->id);
    }
    merge->placement = dj_find_placement(merge->level, merge->instance, (DjPointPair *)pairs->data,
                                         (int)pairs->len);
    merge->before = placed_copy(merge->change->before, &merge->placement);
    merge->after = placed_copy(merge->change->after, &merge->placement);
}

/* A particle that was welded to another has gone, but what was on it shows where to. */
static void find_welds(Merge *merge)
{
    EACH_MEMBER(slot, merge)
    {
        const DjPart *part = dj_level_get(merge->level, *slot);
        const DjPart *model = dj_prefab_change_model(merge->change, merge->before, part);

        for (int i = 0; model && model->n_on == part->n_on && i < part->n_on; i++)
            stand_for(merge, model->on[i], part->on[i]);
    }
}

/* Whether each of its particles is there, and none has been welded to another of them. */
static bool has_its_particles(Merge *merge, const DjPart *model)
{
    g_autoptr(GHashTable) models = g_hash_table_new(dj_text_hash, g_str_equal);

    for (int i = 0; i < model->n_on; i++) {
        const char *id = id_in_level(model->on[i], merge);

        if (!id || !g_str_equal(g_hash_table_lookup(models, id) ?: model->on[i], model->on[i]))
            return false;
        g_hash_table_insert(models, (char *)id, model->on[i]);
    }
    return true;
}

/* Without any of the parts that it names, a part would do another job, or none. */
static bool loses_all(Merge *merge, const DjAttribute *attribute)
{
    if (attribute->property->kind != DJ_REFS || (attribute->property->flags & DJ_CARRIES))
        return false;
    for (int i = 0; i < attribute->value.count; i++)
        if (id_in_level(attribute->value.refs[i], merge))
            return false;
    return attribute->value.count > 0;
}

static bool has_what_it_needs(Merge *merge, const DjPart *model)
{
    for (int i = 0; i < model->n_attributes; i++)
        if (loses_all(merge, &model->attributes[i]))
            return false;
    return has_its_particles(merge, model);
}

/* ---- Adding ---- */

/* A part that the instance has deleted stays so, unless it has since been put on other particles.
 */
static bool is_wanted(Merge *merge, const DjPart *model)
{
    const DjPart *old = dj_level_get(merge->before, dj_level_find(merge->before, model->id));

    return !id_in_level(model->id, merge) &&
           (merge->resets || !old || !dj_parts_have_same_ends(old, model));
}

/* A prefab that holds this instance is followed afresh each time it is read, and its own instances
 * know the part by this id. So that must not depend on what else is added. */
static char *choose_id(Merge *merge, const DjPart *model)
{
    g_autofree char *stem = g_strdup(merge->instance->key);
    g_autofree char *id = g_strconcat(
        g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-'), ".", model->id, NULL);
    DJ_AUTOFREE char *fresh =
        dj_level_id_is_taken(merge->level, id) || g_hash_table_contains(merge->standing, id)
            ? dj_level_fresh_id(merge->level, id)
            : NULL;

    return g_strdup(fresh ?: id);
}

static void withdraw(Merge *merge, GArray *models, const char *model_id)
{
    g_autoptr(GArray) users = dj_level_users(merge->change->after, model_id);

    g_hash_table_remove(merge->ids, model_id);
    g_array_append_vals(models, users->data, users->len);
}

/* Gives the slots, in `after`, of the wanted parts that can be added. They may need each other, so
 * all are assumed at first, and those that lack something are withdrawn in turn. */
static GArray *choose_new_parts(Merge *merge)
{
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GHashTable) assumed = g_hash_table_new(NULL, NULL);

    dj_level_foreach(merge->after, slot) {
        const DjPart *model = dj_level_get(merge->after, slot);

        if (is_wanted(merge, model)) {
            g_hash_table_insert(merge->ids, g_strdup(model->id), g_strconcat(model->id, "/", NULL));
            g_hash_table_add(assumed, GINT_TO_POINTER(slot));
            g_array_append_val(chosen, slot);
        }
    }

    g_autoptr(GArray) doubtful = g_array_copy(chosen);
    for (guint i = 0; i < doubtful->len; i++) {
        int slot = g_array_index(doubtful, int, i);
        const DjPart *model = dj_level_get(merge->after, slot);

        if (g_hash_table_contains(assumed, GINT_TO_POINTER(slot)) &&
            !has_what_it_needs(merge, model)) {
            g_hash_table_remove(assumed, GINT_TO_POINTER(slot));
            withdraw(merge, doubtful, model->id);
        }
    }
    return chosen;
}

/* Each is in the group and the layer of the instance's first part. */
static void add_new_parts(Merge *merge)
{
    const DjPart *first = dj_level_get(merge->level, *(int *)merge->instance->slots->data);
    g_autoptr(GArray) chosen = choose_new_parts(merge);
    int first_slot = merge->level->n_slots;

    for (guint i = 0; i < chosen->len; i++) {
        const DjPart *model = dj_level_get(merge->after, g_array_index(chosen, int, i));
        if (!g_hash_table_remove(merge->ids, model->id))
            continue;

        g_autofree char *id = choose_id(merge, model);
        g_autoptr(GArray) users = dj_level_users(merge->change->after, model->id);
        DjPart *part = dj_part_copy(model);

        dj_part_set_id(part, id);
        dj_part_set_text(part, "group", dj_part_text(first, "group"));
        dj_part_set_text(part, "layer", dj_part_text(first, "layer"));
        dj_part_link(part, merge->instance->key, merge->placement, model->id);
        stand_for(merge, model->id, id);

        int slot = dj_level_add(merge->level, part);
        /* A new corner is not left lying about if an override keeps it out of its polygon. */
        if (dj_part_is_particle(model) && users->len > 0)
            g_hash_table_add(merge->lost, GINT_TO_POINTER(slot));
    }
    for (int slot = first_slot; slot < merge->level->n_slots; slot++)
        dj_level_put(merge->level, slot,
                     dj_part_relink(dj_level_get(merge->level, slot), id_in_level, merge));
}

/* ---- Updating ---- */

static void take_value(DjPart *part, const DjPart *from, const char *name)
{
    const DjAttribute *attribute = dj_part_attribute(from, name);

    if (attribute)
        dj_part_set(part, name, attribute->value);
    else if (dj_part_attribute(part, name))
        dj_part_unset(part, name);
}

/* The model as it is in the level, less the changes that this instance cannot take. */
static DjPart *offer(Merge *merge, const DjPart *model, const DjPart *base)
{
    const unsigned divided = DJ_LENGTH | DJ_STIFFNESS | DJ_DAMPING;
    bool is_split = !merge->resets && g_hash_table_contains(merge->split, model->id);
    DjPart *next = dj_part_relink(model, id_in_level, merge);

    if (!has_its_particles(merge, model))
        dj_part_set_on(next, (const char *const *)base->on, base->n_on);
    for (int i = 0; i < model->n_attributes; i++)
        if (loses_all(merge, &model->attributes[i]))
            take_value(next, base, model->attributes[i].property->name);
    for (int i = 0; is_split && i < model->n_properties; i++)
        if (model->properties[i].flags & divided)
            take_value(next, base, model->properties[i].name);
    return next;
}

static const char *if_standing(const char *id, void *merge)
{
    return g_hash_table_contains(((Merge *)merge)->standing, id) ? id : NULL;
}

static void lose_if_extra(const char *id, void *data)
{
    Merge *merge = data;
    int slot = dj_level_find(merge->level, id);
    const DjPart *part = dj_level_get(merge->level, slot);

    if (dj_part_is_particle(part) && !dj_part_model_id(part) && !if_standing(id, merge))
        g_hash_table_add(merge->lost, GINT_TO_POINTER(slot));
}

static void update_part(Merge *merge, int slot)
{
    const DjPart *own = dj_level_get(merge->level, slot);
    const DjPart *old = dj_prefab_change_model(merge->change, merge->before, own);
    const DjPart *new = dj_prefab_change_model(merge->change, merge->after, own);
    /* To reset a part is to take all that it has from the instance for the prefab's old values. */
    g_autoptr(DjPart) base = merge->resets ? dj_part_relink(own, if_standing, merge)
                             : old         ? dj_part_relink(old, id_in_level, merge)
                                           : NULL;
    bool is_spare_piece =
        merge->resets && old && !dj_text_equal(id_in_level(old->id, merge), own->id);
    g_autoptr(DjPart) updated = NULL;

    if (is_spare_piece)
        dj_part_foreach_link(own, lose_if_extra, merge);
    if (!old || !new || is_spare_piece) {
        if (merge->resets || (base && dj_parts_are_alike(own, base)))
            g_hash_table_add(merge->lost, GINT_TO_POINTER(slot));
        updated = dj_part_copy(own);
        dj_part_unset(updated, DJ_PREFAB_PART);
    } else {
        g_autoptr(DjPart) next = offer(merge, new, base);

        updated = dj_part_merge(own, base, next);
        dj_part_link(updated, merge->instance->key,
                     merge->resets ? merge->placement : dj_part_prefab_axes(own), new->id);
    }
    if (!dj_part_equal(updated, own))
        dj_level_put(merge->level, slot, g_steal_pointer(&updated));
}

/* ---- Removing ---- */

static bool is_lost(Merge *merge, const char *id)
{
    return g_hash_table_contains(merge->lost, GINT_TO_POINTER(dj_level_find(merge->level, id)));
}

/* The id of a part of the instance that stays, or NULL. */
static const char *find_heir(Merge *merge)
{
    dj_level_foreach(merge->after, slot) {
        const char *id = id_in_level(dj_level_get(merge->after, slot)->id, merge);

        if (id && !is_lost(merge, id))
            return id;
    }
    return NULL;
}

/* A copy whose patterns, and whose children's, name the heir in place of the lost parts. */
// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
static DjPart *naming_heir(Merge *merge, const DjPart *owner, const char *heir)
{
    const char *property = dj_pattern_property(owner);
    DjValue named = property ? dj_part_get(owner, property) : (DjValue){0};
    g_autofree const char **kept = g_new0(const char *, named.count + 1);
    DjPart *copy = dj_part_copy(owner);
    int count = 0;

    for (int i = 0; i < named.count; i++)
        if (!is_lost(merge, named.refs[i]))
            kept[count++] = named.refs[i];
    if (count < named.count && !g_strv_contains(kept, heir))
        kept[count++] = heir;
    if (property)
        dj_part_set(copy, property, (DjValue){.refs = kept, .count = count});
    for (int i = 0; i < owner->n_children; i++)
        dj_part_put_child(copy, i, naming_heir(merge, owner->children[i], heir));
    return copy;
}

/* A spawner or a players' tool that names parts of an instance means all of it, so it must not keep
 * alive those that the prefab has lost. */
static void renew_patterns(Merge *merge, const GList *lost)
{
    const char *heir = lost ? find_heir(merge) : NULL;

    for (; heir && lost; lost = lost->next) {
        g_autoptr(GArray) users = dj_level_users(
            merge->level, dj_level_get(merge->level, GPOINTER_TO_INT(lost->data))->id);

        for (guint i = 0; i < users->len; i++) {
            int slot = g_array_index(users, int, i);
            const DjPart *user = dj_level_get(merge->level, slot);

            /* The instance's own spawners follow the prefab. */
            if (dj_part_n_pattern_owners(user) > 0 && !(user->id && if_standing(user->id, merge)))
                dj_level_put(merge->level, slot, naming_heir(merge, user, heir));
        }
    }
}

static bool is_needed(Merge *merge, int slot)
{
    g_autoptr(GArray) users = dj_level_users(merge->level, dj_level_get(merge->level, slot)->id);

    for (guint i = 0; i < users->len; i++)
        if (!g_hash_table_contains(merge->lost, GINT_TO_POINTER(g_array_index(users, int, i))))
            return true;
    return false;
}

typedef struct {
    Merge *merge;
    DjInts kept; /* Their own needs are kept in turn. */
} Rescue;

static void keep(const char *id, void *data)
{
    Rescue *rescue = data;
    int slot = dj_level_find(rescue->merge->level, id);

    if (g_hash_table_remove(rescue->merge->lost, GINT_TO_POINTER(slot)))
        DJ_ARRAY_PUSH(rescue->kept) = slot;
}

static void remove_lost_parts(Merge *merge)
{
    g_autoptr(GList) slots = g_hash_table_get_keys(merge->lost);
    Rescue rescue = {merge};

    if (slots)
        dj_level_index_users(merge->level);
    renew_patterns(merge, slots);
    for (GList *slot = slots; slot; slot = slot->next)
        if (is_needed(merge, GPOINTER_TO_INT(slot->data)))
            keep(dj_level_get(merge->level, GPOINTER_TO_INT(slot->data))->id, &rescue);
    for (int i = 0; i < rescue.kept.count; i++)
        dj_part_foreach_link(dj_level_get(merge->level, rescue.kept.items[i]), keep, &rescue);
    free(rescue.kept.items);
    for (GList *slot = slots; slot; slot = slot->next)
        if (g_hash_table_contains(merge->lost, slot->data))
            dj_level_put(merge->level, GPOINTER_TO_INT(slot->data), NULL);
}

static void merge_instance(DjLevel *level, const DjInstance *instance, const DjPrefabChange *change,
                           bool resets)
{
    g_autoptr(GHashTable) ids = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) standing = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) split = g_hash_table_new(dj_text_hash, g_str_equal);
    g_autoptr(GHashTable) lost = g_hash_table_new(NULL, NULL);
    Merge merge = {level,          instance,    change, resets, .ids = ids, .standing = standing,
                   .split = split, .lost = lost};

    place_prefab(&merge);
    find_welds(&merge);
    add_new_parts(&merge);
    EACH_MEMBER(slot, &merge)
    update_part(&merge, *slot);
    remove_lost_parts(&merge);
    dj_level_free(merge.before);
    dj_level_free(merge.after);
}

void dj_instance_follow(DjLevel *level, const DjInstance *instance, const DjPrefabChange *change)
{
    merge_instance(level, instance, change, false);
}

void dj_instance_reset(DjLevel *level, const DjInstance *instance, const DjPrefabChange *change)
{
    merge_instance(level, instance, change, true);
}
