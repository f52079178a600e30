#include "common/paths.h"

#include <gio/gio.h>

#include "modules/modules.h"

static char *sort_key(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);

    return g_utf8_collate_key_for_filename(name, -1);
}

static int compare_paths(const void *a, const void *b)
{
    g_autofree char *key_a = sort_key(*(char *const *)a);
    g_autofree char *key_b = sort_key(*(char *const *)b);

    return strcmp(key_a, key_b);
}

GStrv dj_list_folder(const char *folder, const char *extensions)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new();

    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (!extensions || dj_path_has_extension(name, extensions))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

char *dj_path_display_stem(const char *path)
{
    char *name = g_filename_display_basename(path);

    if (dj_path_has_extension(name, "gz") && strlen(name) > strlen(".gz"))
        name[strlen(name) - strlen(".gz")] = '\0';

    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

char *dj_path_display_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const char *home = g_get_home_dir();
    size_t length = strlen(home);

    if (!g_str_has_prefix(folder, home) || (folder[length] && folder[length] != G_DIR_SEPARATOR))
        return g_filename_display_name(folder);
    g_autofree char *rest = g_filename_display_name(folder + length);
    return g_strconcat("~", rest, NULL);
}

bool dj_paths_are_same(const char *a, const char *b)
{
    g_autofree char *real_a = realpath(a, NULL);
    g_autofree char *real_b = realpath(b, NULL);

    return g_str_equal(real_a ? real_a : a, real_b ? real_b : b);
}

char *dj_path_from(const char *folder, const char *path)
{
    g_autoptr(GFile) base = folder ? g_file_new_for_path(folder) : NULL;
    g_autoptr(GFile) file = g_file_new_for_path(path);

    return (base ? g_file_get_relative_path(base, file) : NULL) ?: g_strdup(path);
}
