#include "level/origin.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "level/files.h"
#include "level/host.h"

static GPtrArray *share(GPtrArray *list)
{
    return list ? g_ptr_array_ref(list) : NULL;
}

DjLevelOrigin dj_origin_copy(const DjLevelOrigin *origin)
{
    return (DjLevelOrigin){g_strdup(origin->file), share(origin->merged), share(origin->sources),
                           share(origin->homes)};
}

void dj_origin_clear(DjLevelOrigin *origin)
{
    g_clear_pointer(&origin->file, g_free);
    g_clear_pointer(&origin->merged, g_ptr_array_unref);
    g_clear_pointer(&origin->sources, g_ptr_array_unref);
    g_clear_pointer(&origin->homes, g_ptr_array_unref);
}

void dj_paths_extend(GPtrArray **list, GPtrArray *more)
{
    g_autoptr(GPtrArray) old = *list;

    if (!old || !more) {
        *list = share(old ? old : more);
        return;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(dj_text_hash, g_str_equal);
    *list = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < old->len + more->len; i++) {
        char *path = i < old->len ? old->pdata[i] : more->pdata[i - old->len];
        if (g_hash_table_add(seen, path))
            g_ptr_array_add(*list, g_strdup(path));
    }
}

/* Takes `path`. */
static void add_path(GPtrArray **list, char *path)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(one, path);
    dj_paths_extend(list, one);
}

void dj_origin_add_prefab(DjLevelOrigin *origin, const DjLevelOrigin *prefab)
{
    if (prefab->file)
        add_path(&origin->sources, g_strdup(prefab->file));
    dj_paths_extend(&origin->sources, prefab->sources);
}

void dj_origin_merge(DjLevelOrigin *origin, const DjLevelOrigin *other)
{
    if (other->file)
        add_path(&origin->merged, g_strdup(other->file));
    dj_paths_extend(&origin->merged, other->merged);
    dj_paths_extend(&origin->sources, other->sources);
    dj_paths_extend(&origin->homes, other->homes);
}

void dj_level_set_home(DjLevel *level, const char *file, const char *project)
{
    DjLevelOrigin *origin = &level->host->origin;

    if (!file)
        return;
    g_free(origin->file);
    origin->file = dj_real_path(file);
    g_clear_pointer(&origin->homes, g_ptr_array_unref);

    g_autofree char *folder = g_path_get_dirname(project ? project : origin->file);
    add_path(&origin->homes, dj_real_path(folder));
}

void dj_level_take_origin(DjLevel *level, const DjLevel *imported)
{
    DjLevelOrigin origin = dj_origin_copy(&imported->host->origin);

    dj_origin_clear(&level->host->origin);
    level->host->origin = origin;
}

typedef struct {
    GStatBuf target;
    const DjLevel *level;
    GHashTable *lists; /* Those already searched: a project's levels all share one. */
    char *found;
} Search;

static void try_path(Search *search, const char *path)
{
    GStatBuf status;

    if (path && !search->found && g_stat(path, &status) == 0 &&
        status.st_dev == search->target.st_dev && status.st_ino == search->target.st_ino)
        search->found = g_filename_display_name(path);
}

static void try_list(Search *search, GPtrArray *paths)
{
    if (paths && g_hash_table_add(search->lists, paths))
        for (guint i = 0; i < paths->len; i++)
            try_path(search, paths->pdata[i]);
}

static void try_asset(const DjAttribute *asset, void *data)
{
    Search *search = data;
    g_autofree char *path = g_canonicalize_filename(asset->value.text, search->level->host->folder);

    try_path(search, path);
}

bool dj_levels_spare_inputs(const DjLevel *const *levels, int count, const char *path,
                            bool is_saving, GError **error)
{
    g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL);
    Search search = {.lists = lists};

    if (g_stat(path, &search.target) != 0)
        return true;
    for (int i = 0; i < count && !search.found; i++) {
        search.level = levels[i];
        try_path(&search, levels[i]->host->origin.file);
        if (search.found && is_saving) {
            g_free(search.found);
            return true;
        }
        try_list(&search, levels[i]->host->origin.merged);
        try_list(&search, levels[i]->host->origin.sources);
        if (!levels[i]->host->packed)
            dj_level_foreach_asset(levels[i], try_asset, &search);
    }

    g_autofree char *found = search.found;
    return !found || dj_fail_at(error, path, 0,
                                _("writing this would replace “%s”, which is one of its own "
                                  "inputs; choose another name"),
                                found);
}
