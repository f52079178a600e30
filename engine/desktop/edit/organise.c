#include "edit/organise.h"

#include <glib/gi18n-lib.h>

#include "modules/error.h"

static const DjPart *find_declaration(const DjLevel *level, const char *kind, const char *name)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    int index = dj_part_find_child(root, kind, name);

    return index < 0 ? NULL : dj_part_child(root, index);
}

/* Takes `declaration`, which stands in for the one called `name`, if any. NULL removes that. */
static void declare(DjLevel *level, const char *kind, const char *name, DjPart *declaration)
{
    DjPart *root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));

    dj_part_put_child(root, dj_part_find_child(root, kind, name), declaration);
    dj_level_put(level, DJ_SLOT_LEVEL, root);
}

static void note_name(GHashTable *seen, GStrvBuilder *names, const char *name)
{
    if (*name && g_hash_table_add(seen, (char *)name))
        g_strv_builder_add(names, name);
}

char **dj_collection_names(const DjLevel *level, const char *kind)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    g_autoptr(GHashTable) seen = g_hash_table_new(dj_text_hash, g_str_equal);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (int i = 0; i < dj_part_n_children(root); i++)
        if (g_str_equal(dj_part_type_name(dj_part_child(root, i)), kind))
            note_name(seen, names, dj_part_text(dj_part_child(root, i), "name"));
    dj_level_foreach(level, slot)
        note_name(seen, names, dj_part_text(dj_level_get(level, slot), kind));
    return g_strv_builder_end(names);
}

char *dj_collection_fresh_name(const DjLevel *level, const char *kind, const char *wanted)
{
    g_auto(GStrv) taken = dj_collection_names(level, kind);
    char *name = g_strdup(wanted);

    for (int number = 2; g_strv_contains((const char *const *)taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", wanted, number);
    }
    return name;
}

void dj_collection_add(DjLevel *level, const char *kind, const char *name)
{
    if (find_declaration(level, kind, name))
        return;
    DjPart *declaration = dj_record_new(kind);
    dj_part_set_text(declaration, "name", name);
    declare(level, kind, name, declaration);
}

void dj_collection_assign(DjLevel *level, const char *kind, const char *name, const int *slots,
                          int count)
{
    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        if (slots[i] < DJ_FIRST_SLOT || g_str_equal(dj_part_text(part, kind), name))
            continue;
        DjPart *copy = dj_part_copy(part);
        dj_part_set_text(copy, kind, name);
        dj_level_put(level, slots[i], copy);
    }
}

/* An empty new name dissolves it. */
static void rename_collection(DjLevel *level, const char *kind, const char *name,
                              const char *new_name)
{
    g_autoptr(GArray) members = dj_select_members(level, kind, name);
    const DjPart *declaration = find_declaration(level, kind, name);

    if (declaration) {
        DjPart *renamed = *new_name ? dj_part_copy(declaration) : NULL;
        if (renamed)
            dj_part_set_text(renamed, "name", new_name);
        declare(level, kind, name, renamed);
    }
    dj_collection_assign(level, kind, new_name, DJ_SLOTS(members));
}

bool dj_collection_rename(DjLevel *level, const char *kind, const char *name, const char *new_name,
                          GError **error)
{
    g_auto(GStrv) taken = dj_collection_names(level, kind);

    if (g_str_equal(name, new_name))
        return true;
    if (!*new_name)
        return dj_refuse(error, _("The name cannot be empty."));
    if (g_strv_contains((const char *const *)taken, new_name))
        return dj_refuse(error, _("The name “%s” is taken."), new_name);
    rename_collection(level, kind, name, new_name);
    return true;
}

void dj_collection_remove(DjLevel *level, const char *kind, const char *name)
{
    rename_collection(level, kind, name, "");
}

bool dj_layer_get_flag(const DjLevel *level, const char *name, const char *flag)
{
    const DjPart *declaration = find_declaration(level, DJ_LAYER, name);

    return declaration && dj_part_flag(declaration, flag);
}

void dj_layer_set_flag(DjLevel *level, const char *name, const char *flag, bool value)
{
    dj_collection_add(level, DJ_LAYER, name);
    DjPart *declaration = dj_part_copy(find_declaration(level, DJ_LAYER, name));
    dj_part_set_flag(declaration, flag, value);
    declare(level, DJ_LAYER, name, declaration);
}

void dj_edit_group(DjLevel *level, const int *slots, int count, const char *wanted)
{
    g_autoptr(GArray) members = dj_select_with_particles(level, slots, count);
    g_autofree char *name = dj_collection_fresh_name(level, DJ_GROUP, wanted);

    dj_collection_assign(level, DJ_GROUP, name, DJ_SLOTS(members));
}

void dj_edit_ungroup(DjLevel *level, const int *slots, int count)
{
    for (int i = 0; i < count; i++) {
        if (slots[i] < DJ_FIRST_SLOT)
            continue;
        g_autofree char *name = g_strdup(dj_part_text(dj_level_get(level, slots[i]), DJ_GROUP));
        const DjPart *declaration = *name ? find_declaration(level, DJ_GROUP, name) : NULL;
        if (declaration && dj_part_n_children(declaration) > 0) {
            g_autoptr(GArray) members = dj_select_members(level, DJ_GROUP, name);
            dj_collection_assign(level, DJ_GROUP, "", DJ_SLOTS(members));
        } else if (*name) {
            dj_collection_remove(level, DJ_GROUP, name);
        }
    }
}
