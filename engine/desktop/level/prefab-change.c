#include "level/prefab-change.h"

#include "game/transform.h"
#include "parts/level-struct.h"

/* The part with this id, if it is of the same type as `part`. */
static const DjPart *counterpart(const DjLevel *level, const DjPart *part, const char *id)
{
    const DjPart *other = dj_level_get(level, dj_level_find(level, id));

    return other && g_str_equal(other->type_name, part->type_name) ? other : NULL;
}

static const char *rename_or_keep(const char *id, void *renamed)
{
    return (renamed ? g_hash_table_lookup(renamed, id) : NULL) ?: id;
}

static char *describe_place(const DjPart *part, GHashTable *renamed)
{
    GString *text = g_string_new(part->type_name);
    DJ_AUTOFREE DjPositions positions = dj_part_positions(part);

    for (int i = 0; i < part->n_on; i++)
        g_string_append_printf(text, " %s", rename_or_keep(part->on[i], renamed));
    DJ_ARRAY_EACH(position, positions)
        g_string_append_printf(text, " %a %a", position->at.x, position->at.y);
    return g_string_free(text, FALSE);
}

/* Whether a particle that has moved has lost all that used it. The editor reuses ids. */
static bool is_replaced(const DjLevel *before, const DjLevel *after, const DjPart *old,
                        const DjPart *namesake)
{
    if (!dj_part_is_particle(old) ||
        dj_vec_distance(dj_part_vector(old, "at"), dj_part_vector(namesake, "at")) == 0)
        return false;

    g_autoptr(GArray) had = dj_level_users(before, old->id);
    g_autoptr(GArray) has = dj_level_users(after, old->id);
    g_autoptr(GHashTable) ids = g_hash_table_new(dj_text_hash, g_str_equal);

    for (guint i = 0; i < had->len; i++)
        g_hash_table_add(ids, dj_level_get(before, g_array_index(had, int, i))->id);
    for (guint i = 0; i < has->len; i++) {
        const DjPart *user = dj_level_get(after, g_array_index(has, int, i));
        if (user->id && g_hash_table_contains(ids, user->id) && counterpart(before, user, user->id))
            return false;
    }
    return had->len > 0;
}

/* The new particle that has taken this one's place in a part that was on it, or NULL. */
static const char *find_successor(const DjLevel *before, const DjLevel *after, const DjPart *old)
{
    g_autoptr(GArray) users = dj_level_users(before, old->id);

    for (guint i = 0; i < users->len; i++) {
        const DjPart *was = dj_level_get(before, g_array_index(users, int, i));
        const DjPart *is = counterpart(after, was, was->id);

        for (int k = 0; is && is->n_on == was->n_on && k < is->n_on; k++)
            if (g_str_equal(was->on[k], old->id) && dj_level_find(before, is->on[k]) < 0)
                return is->on[k];
    }
    return NULL;
}

static void find_renames(const DjLevel *before, const DjLevel *after, bool of_particles,
                         GHashTable *renamed)
{
    g_autoptr(GHashTable) new_ids = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) matched = g_hash_table_new(dj_text_hash, g_str_equal);

    dj_level_foreach(after, slot) {
        const DjPart *part = dj_level_get(after, slot);
        if (dj_part_is_particle(part) == of_particles && !counterpart(before, part, part->id))
            g_hash_table_insert(new_ids, describe_place(part, NULL), part->id);
    }
    dj_level_foreach(before, slot) {
        const DjPart *part = dj_level_get(before, slot);
        const DjPart *namesake = counterpart(after, part, part->id);
        if (dj_part_is_particle(part) != of_particles ||
            (namesake && !is_replaced(before, after, part, namesake)))
            continue;

        g_autofree char *place = describe_place(part, renamed);
        const char *id = g_hash_table_lookup(new_ids, place) ?: find_successor(before, after, part);
        /* No id has a slash, so a part that has gone cannot pass for one that has taken its id. */
        g_hash_table_insert(renamed, g_strdup(part->id),
                            id && g_hash_table_add(matched, (char *)id)
                                ? g_strdup(id)
                                : g_strconcat(part->id, "/", NULL));
    }
}

DjPrefabChange dj_prefab_change_between(const DjLevel *before, const DjLevel *after)
{
    g_autoptr(DjLevel) indexed = dj_level_copy(before);
    DjPrefabChange change = {dj_level_new(before->registry), dj_level_copy(after),
                             g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, g_free)};

    dj_level_index_users(indexed);
    dj_level_index_users(change.before);
    dj_level_index_users(change.after);
    find_renames(indexed, change.after, true, change.renamed);
    find_renames(indexed, change.after, false, change.renamed);
    dj_level_set_folder(change.before, dj_level_folder(before));
    dj_level_foreach(before, slot) {
        const DjPart *old = dj_level_get(before, slot);
        DjPart *part = dj_part_relink(old, rename_or_keep, change.renamed);

        dj_part_set_id(part, rename_or_keep(old->id, change.renamed));
        dj_level_put(change.before, change.before->n_slots, part);
    }
    return change;
}

void dj_prefab_change_clear(DjPrefabChange *change)
{
    g_clear_pointer(&change->before, dj_level_free);
    g_clear_pointer(&change->after, dj_level_free);
    g_clear_pointer(&change->renamed, g_hash_table_unref);
}

const DjPart *dj_prefab_change_model(const DjPrefabChange *change, const DjLevel *version,
                                     const DjPart *part)
{
    return counterpart(version, part, rename_or_keep(dj_part_model_id(part), change->renamed));
}
