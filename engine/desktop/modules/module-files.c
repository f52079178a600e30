#include "modules/module-files.h"

#define MODULE_SUFFIX ".so"

char *dj_module_name(const char *path)
{
    char *name = g_filename_display_basename(path);

    if (g_str_has_suffix(name, MODULE_SUFFIX))
        name[strlen(name) - strlen(MODULE_SUFFIX)] = '\0';
    return name;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *find_modules(const char *folder, bool with_subfolders)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *modules = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(paths, g_canonicalize_filename(folder, NULL));
    for (guint i = 0; i < (with_subfolders ? paths->len : 1); i++) {
        /* Meson keeps a target's objects in a folder whose name ends so. */
        g_autoptr(GDir) listing = i > 0 && g_str_has_suffix(paths->pdata[i], ".p")
                                      ? NULL
                                      : g_dir_open(paths->pdata[i], 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            g_ptr_array_add(paths, g_build_filename(paths->pdata[i], name, NULL));
    }
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++)
        if (g_str_has_suffix(paths->pdata[i], MODULE_SUFFIX))
            g_ptr_array_add(modules, g_steal_pointer(&paths->pdata[i]));
    return modules;
}

GPtrArray *dj_find_modules_in(const char *folder)
{
    return find_modules(folder, false);
}

/* Those in the install folder that are bundled, or those that are not. */
static GPtrArray *find_installed(bool are_bundled)
{
    g_autofree char *folder = dj_install_folder(DJ_FOLDER_PLUGINS);
    g_autofree char *list = g_build_filename(folder, "bundled.txt", NULL);
    g_autofree char *text = NULL;
    GPtrArray *paths = find_modules(folder, true);

    g_file_get_contents(list, &text, NULL, NULL);
    g_auto(GStrv) names = g_strsplit(text ?: "", "\n", -1);
    for (guint i = paths->len; i-- > 0;) {
        g_autofree char *name = dj_module_name(paths->pdata[i]);

        if (g_strv_contains((const char *const *)names, name) != are_bundled)
            g_ptr_array_remove_index(paths, i);
    }
    return paths;
}

GPtrArray *dj_find_bundled_modules(void)
{
    return find_installed(true);
}

GStrv dj_plugin_folders(void)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    g_autofree char *users = dj_user_plugin_folder();
    g_autofree char *installed = dj_install_folder(DJ_FOLDER_PLUGINS);
    g_auto(GStrv) added =
        g_strsplit(g_getenv("DEJEWELED_PLUGIN_PATH") ?: "", G_SEARCHPATH_SEPARATOR_S, -1);

    /* In other search paths an empty item means the current folder. Here it must not. */
    for (char **folder = added; *folder; folder++)
        if (**folder)
            g_strv_builder_add(folders, *folder);
    g_strv_builder_add_many(folders, users, installed, NULL);
    return g_strv_builder_end(folders);
}

GPtrArray *dj_find_added_modules(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) folders = dj_plugin_folders();

    for (char **folder = folders; *folder; folder++)
        g_ptr_array_extend_and_steal(paths, folder[1] ? dj_find_modules_in(*folder)
                                                      : find_installed(false));
    return paths;
}
