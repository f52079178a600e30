#include "level/prefab.h"

#include <glib/gi18n-lib.h>

#include "level/files.h"
#include "level/host.h"
#include "level/instance-merge.h"
#include "parts/materials.h"

enum { MOST_DEPTH = 32 };

/* The prefabs that one level needs. Each is read once. */
typedef struct {
    GHashTable *prefabs; /* Real path -> DjLevel, or NULL while its own prefabs are being read. */
    int depth;
    double n_merged; /* Parts, over all instances. A few small files could ask for any number. */
} Library;

static void prefab_free(void *level)
{
    if (level)
        dj_level_free(level);
}

static Library library_new(const char *own_file)
{
    Library library = {g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, prefab_free)};

    if (own_file)
        g_hash_table_insert(library.prefabs, dj_real_path(own_file), NULL);
    return library;
}

static void library_clear(Library *library)
{
    g_hash_table_unref(library->prefabs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Library, library_clear)

/* ---- The copy in a <prefab> ---- */

static DjPart *record_of(const DjLevel *prefab, const char *name, const char *source)
{
    DjPart *record = dj_record_new(DJ_PREFAB);

    dj_part_set_text(record, "name", name);
    dj_part_set_text(record, DJ_PREFAB_SOURCE, source);
    dj_level_foreach(prefab, slot)
        dj_part_put_child(record, -1, dj_part_ref(dj_level_get(prefab, slot)));
    return record;
}

/* NULL if the copy has been spoiled by hand. */
static DjLevel *level_of(const DjLevel *level, const DjPart *record)
{
    g_autoptr(DjLevel) prefab = dj_level_new(level->registry);

    dj_level_set_folder(prefab, dj_level_folder(level));
    for (int i = 0; i < record->n_children; i++)
        if (record->children[i]->is_part)
            dj_level_add(prefab, dj_part_ref(record->children[i]));
    dj_level_foreach(prefab, slot)
        if (!dj_level_check_on(prefab, dj_level_get(prefab, slot), NULL))
            return NULL;
    return dj_level_n_parts(prefab) > 0 ? g_steal_pointer(&prefab) : NULL;
}

/* Prefab's name -> array of DjInstance. */
static GHashTable *sort_by_prefab(const GPtrArray *instances)
{
    GHashTable *sorted =
        g_hash_table_new_full(dj_text_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < instances->len; i++) {
        DjInstance *instance = instances->pdata[i];

        if (!g_hash_table_contains(sorted, instance->prefab))
            g_hash_table_insert(sorted, instance->prefab, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(sorted, instance->prefab), instance);
    }
    return sorted;
}

void dj_instances_revert(DjLevel *level, const GPtrArray *instances)
{
    g_autoptr(GHashTable) records = dj_level_prefab_records(level);
    g_autoptr(GHashTable) sorted = sort_by_prefab(instances);
    g_autoptr(DjLevel) edited = dj_level_copy(level);

    for (guint i = 0; i < instances->len; i++) {
        const char *name = ((DjInstance *)instances->pdata[i])->prefab;
        const GPtrArray *own = g_hash_table_lookup(sorted, name);
        const DjPart *record = g_hash_table_lookup(records, name);
        g_autoptr(DjLevel) prefab =
            record && own->pdata[0] == instances->pdata[i] ? level_of(level, record) : NULL;
        if (!prefab)
            continue;

        g_auto(DjPrefabChange) change = dj_prefab_change_between(prefab, prefab);
        for (guint k = 0; k < own->len; k++)
            dj_instance_reset(edited, own->pdata[k], &change);
    }
    dj_level_adopt(level, edited);
}

/* ---- Reading and following ---- */

/* Gives `root` the materials of the prefab's parts, unless it has others by their names. */
static void take_materials(DjPart *root, const DjLevel *prefab)
{
    dj_level_foreach(prefab, slot) {
        const DjPart *material = dj_part_material(prefab, dj_level_get(prefab, slot));

        if (material && dj_part_find_child(root, DJ_MATERIAL, dj_part_text(material, "name")) < 0)
            dj_part_put_child(root, -1, dj_part_ref(material));
    }
}

/* Leaves only what instances take from it. */
static void flatten(DjLevel *prefab)
{
    DjPart *root = dj_record_new("level");

    take_materials(root, prefab);
    dj_level_put(prefab, DJ_SLOT_LEVEL, root);
    dj_level_foreach(prefab, slot) {
        DjPart *part = dj_part_copy(dj_level_get(prefab, slot));

        dj_part_unset(part, "group");
        dj_part_unset(part, "layer");
        dj_part_unset(part, DJ_PREFAB_PART);
        g_clear_pointer(&part->comments, free);
        part->line = 0;
        dj_level_put(prefab, slot, part);
    }
    for (int slot = DJ_SLOT_PHYSICS; slot <= DJ_SLOT_SOLUTION; slot++)
        dj_level_put(prefab, slot, dj_record_new(dj_level_get(prefab, slot)->type_name));
}

bool dj_prefab_is_within_reach(const DjLevel *level, const char *path, GError **error)
{
    g_autofree char *real = dj_real_path(path);
    g_autofree char *above = g_strdup(level->host->origin.file ?: "");

    for (char *end; (end = strrchr(above, '/'));) {
        *end = '\0';
        g_autofree char *folder = g_strconcat(above, "/" DJ_PREFAB_FOLDER, NULL);
        if (dj_path_is_within(real, folder))
            return true;
    }
    return dj_fail_at(error, real, 0,
                      _("it is not in a folder called “%s” beside the level or above it"),
                      DJ_PREFAB_FOLDER);
}

int dj_level_leave_prefabs(DjLevel *level, const char *file)
{
    g_autoptr(GPtrArray) instances = dj_level_instances(level);
    g_autoptr(GHashTable) sorted = sort_by_prefab(instances);
    g_autoptr(GList) prefabs = g_hash_table_get_values(sorted);
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_autoptr(DjLevel) moved = dj_level_copy(level);

    dj_level_set_home(moved, file, NULL);
    for (GList *prefab = prefabs; prefab; prefab = prefab->next) {
        GPtrArray *own = prefab->data;
        g_autofree char *path = dj_instance_path(level, own->pdata[0]);

        if (path && dj_prefab_is_within_reach(level, path, NULL) &&
            !dj_prefab_is_within_reach(moved, path, NULL))
            g_ptr_array_extend(left, own, NULL, NULL);
    }
    if (left->len > 0)
        dj_instances_unlink(level, left);
    return (int)left->len;
}

// NOLINTBEGIN(misc-no-recursion): prefabs nest at most MOST_DEPTH deep.

static bool follow_all(DjLevel *level, Library *library, int *slot, GError **error);

static const DjLevel *read_prefab(const DjRegistry *registry, const char *path, Library *library,
                                  GError **error)
{
    g_autofree char *real = dj_real_path(path);
    void *known;

    if (g_hash_table_lookup_extended(library->prefabs, real, NULL, &known)) {
        if (!known)
            dj_fail_at(error, path, 0, _("this prefab contains itself"));
        return known;
    }
    if (library->depth == MOST_DEPTH) {
        dj_fail_at(error, path, 0, _("prefabs are nested more than %d deep"), MOST_DEPTH);
        return NULL;
    }

    g_autoptr(DjLevel) prefab = dj_level_load_as_stored(registry, path, error);
    if (!prefab)
        return NULL;
    if (dj_level_n_parts(prefab) == 0) {
        dj_fail_at(error, path, 0, _("this prefab has no parts"));
        return NULL;
    }
    g_hash_table_insert(library->prefabs, g_strdup(real), NULL);
    library->depth++;
    bool is_whole = follow_all(prefab, library, NULL, error);
    library->depth--;
    g_hash_table_remove(library->prefabs, real);
    if (!is_whole)
        return NULL;
    flatten(prefab);
    g_hash_table_insert(library->prefabs, g_steal_pointer(&real), prefab);
    return g_steal_pointer(&prefab);
}

/* `instances` are all those of this child of `root`, which is replaced if the file has changed. */
static bool follow_record(DjLevel *level, DjPart *root, int index, const GPtrArray *instances,
                          Library *library, GError **error)
{
    DjPart **record = &root->children[index];
    const char *source = dj_part_text(*record, DJ_PREFAB_SOURCE);
    g_autofree char *path = g_canonicalize_filename(source, dj_level_folder(level));
    const DjLevel *read = dj_prefab_is_within_reach(level, path, error)
                              ? read_prefab(level->registry, path, library, error)
                              : NULL;

    if (!read)
        return false;
    dj_origin_add_prefab(&level->host->origin, &read->host->origin);

    g_autoptr(DjLevel) after = dj_level_rebase(read, dj_level_folder(level));
    g_autoptr(DjPart) renewed = record_of(after, dj_part_text(*record, "name"), source);
    if (dj_part_equal(renewed, *record))
        return true;

    double n_parts = (double)instances->len * MAX(renewed->n_children, (*record)->n_children);
    double n_added = (double)instances->len * renewed->n_children;
    for (guint i = 0; i < instances->len; i++)
        n_added -= ((DjInstance *)instances->pdata[i])->slots->len;
    library->n_merged += n_parts;
    if (library->n_merged > 2.0 * DJ_MAX_PARTS || dj_level_n_parts(level) + n_added > DJ_MAX_PARTS)
        return dj_fail_at(error, path, 0, _("its instances would have more than %d parts"),
                          DJ_MAX_PARTS);

    g_autoptr(DjLevel) before = level_of(level, *record);
    g_auto(DjPrefabChange) change = dj_prefab_change_between(before ?: after, after);
    for (guint i = 0; i < instances->len; i++)
        dj_instance_follow(level, instances->pdata[i], &change);
    renewed->comments = dj_text_copy((*record)->comments);
    dj_part_unref(*record);
    *record = g_steal_pointer(&renewed);
    take_materials(root, after);
    return true;
}

/* Takes `cause`, and keeps only the first fault. */
static void blame(const DjInstance *instance, GError *cause, int *slot, GError **fault)
{
    if (*fault) {
        g_error_free(cause);
        return;
    }
    g_propagate_prefixed_error(fault, cause, _("the prefab “%s” cannot be followed: "),
                               instance->prefab);
    if (slot)
        *slot = g_array_index(instance->slots, int, 0);
}

static bool follow_all(DjLevel *level, Library *library, int *slot, GError **error)
{
    g_autoptr(GPtrArray) instances = dj_level_instances(level);

    if (instances->len == 0)
        return true;

    g_autoptr(GHashTable) waiting = sort_by_prefab(instances);
    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(DjPart) root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));
    GError *fault = NULL;

    for (int i = 0; i < root->n_children && !(fault && library->depth > 0); i++) {
        GPtrArray *own = dj_part_is_prefab_record(root->children[i])
                             ? g_hash_table_lookup(waiting, dj_part_text(root->children[i], "name"))
                             : NULL;
        GError *cause = NULL;

        if (own && !follow_record(edited, root, i, own, library, &cause))
            blame(own->pdata[0], cause, slot, &fault);
        if (own)
            g_hash_table_remove(waiting, dj_part_text(root->children[i], "name"));
    }
    for (guint i = 0; !fault && i < instances->len; i++)
        if (g_hash_table_contains(waiting, ((DjInstance *)instances->pdata[i])->prefab))
            blame(instances->pdata[i],
                  g_error_new_literal(DJ_ERROR, DJ_ERROR_INVALID,
                                      _("the level has no <prefab> of that name")),
                  slot, &fault);
    if (!dj_part_equal(root, dj_level_get(level, DJ_SLOT_LEVEL)))
        dj_level_put(edited, DJ_SLOT_LEVEL, g_steal_pointer(&root));
    dj_level_adopt(level, edited);
    dj_level_take_origin(level, edited);
    if (!fault)
        return true;
    g_propagate_error(error, fault);
    return false;
}

// NOLINTEND(misc-no-recursion)

/* The paths in an exported pack do not lead to this computer's files. */
bool dj_level_follow_prefabs(DjLevel *level, int *slot, GError **error)
{
    g_auto(Library) library = library_new(level->host->origin.file);

    return level->host->packed || follow_all(level, &library, slot, error);
}

bool dj_level_check_prefabs(const DjLevel *level, int *slot, GError **error)
{
    g_autoptr(DjLevel) copy = dj_level_copy(level);

    return dj_level_follow_prefabs(copy, slot, error);
}

DjLevel *dj_prefab_open(const DjRegistry *registry, const char *path, const char *within,
                        GError **error)
{
    g_auto(Library) library = library_new(within);
    const DjLevel *prefab = read_prefab(registry, path, &library, error);

    if (!prefab)
        return NULL;

    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *source = dj_relative_path(dj_level_folder(prefab), absolute);
    g_autofree char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';

    g_autofree char *key = g_strconcat(name, "/1", NULL);
    DjLevel *clip = dj_level_new(registry);
    DjPart *root = dj_record_new("level");

    dj_level_set_folder(clip, dj_level_folder(prefab));
    dj_part_set_text(root, "title", name);
    dj_part_put_child(root, -1, record_of(prefab, name, source));
    take_materials(root, prefab);
    dj_level_put(clip, DJ_SLOT_LEVEL, root);
    dj_level_foreach(prefab, slot) {
        DjPart *part = dj_part_copy(dj_level_get(prefab, slot));

        dj_part_set_text(part, "group", name);
        dj_part_link(part, key, dj_translation(dj_vec(0, 0)), part->id);
        dj_level_add(clip, part);
    }
    return clip;
}
