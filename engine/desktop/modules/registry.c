/* Fills a registry from the modules in the plugin folders. */
#include "parts/registry.h"

#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>

#include "modules/modules.h"
#include "parts/vet.h"

#define MODULE_SUFFIX ".so"
#define START_SIZE (1 << 20) /* Bytes of a file by which a format knows it. */

/* Modules are never unloaded, since the text in their tables is borrowed everywhere. */
typedef struct DjModules {
    GPtrArray *all;     /* DjModule */
    GPtrArray *formats; /* Ends with NULL. */
} DjModules;

static void module_free(void *data)
{
    DjModule *module = data;

    g_free(module->name);
    g_free(module->path);
    g_free(module->failure);
    g_free(module);
}

static void modules_free(DjModules *modules)
{
    g_ptr_array_unref(modules->all);
    g_ptr_array_unref(modules->formats);
    g_free(modules);
}

static const DjFormat *find_format(const DjFormat *const *formats, const char *name)
{
    for (; *formats; formats++)
        if (g_ascii_strcasecmp((*formats)->name, name) == 0)
            return *formats;
    return NULL;
}

/* `formats` is the rest of its plugin's list. */
static bool vet_format(const DjRegistry *registry, const DjFormat *const *formats, DjFault *fault)
{
    const DjFormat *format = *formats;

    if (!dj_name_vet(format->name, fault))
        return false;
    for (const DjFormat *const *later = formats + 1; *later; later++)
        if (!dj_name_vet((*later)->name, fault))
            return false;
    if (dj_registry_find_format(registry, format->name) || find_format(formats + 1, format->name))
        return dj_fail(fault, DJ_ERROR_INVALID, _("the name “%s” is already taken"), format->name);
    return dj_properties_vet(format->properties, format->n_properties, false, fault) &&
           ((format->extensions && (format->read || format->write)) ||
            dj_fail(fault, DJ_ERROR_INVALID,
                    _("the format “%s” needs extensions, and must read or write"), format->name));
}

static bool add_plugin(DjRegistry *registry, const DjPlugin *plugin, DjFault *fault)
{
    if (!dj_plugin_vet_abi(plugin, fault))
        return false;
    for (int i = 0; plugin->formats && plugin->formats[i]; i++)
        if (!vet_format(registry, &plugin->formats[i], fault))
            return false;
    if (!dj_registry_add(registry, plugin, fault))
        return false;
    for (int i = 0; plugin->formats && plugin->formats[i]; i++)
        g_ptr_array_add(registry->modules->formats, (void *)plugin->formats[i]);
    if (plugin->text_domain)
        bind_textdomain_codeset(plugin->text_domain, "UTF-8");
    return true;
}

static void open_module(DjRegistry *registry, DjModule *module)
{
    g_autoptr(GError) error = NULL;
    GModule *code = g_module_open_full(module->path, G_MODULE_BIND_LOCAL, &error);
    void *symbol = NULL;
    DjFault fault;

    if (!code) {
        module->failure = g_strdup(error->message);
        return;
    }
    g_module_make_resident(code);
    if (!g_module_symbol(code, "dj_plugin", &symbol) || !symbol)
        module->failure = g_strdup(_("it has no symbol “dj_plugin”; define it with DJ_PLUGIN()"));
    else if (!add_plugin(registry, symbol, &fault))
        module->failure = g_strdup(fault.message);
    else
        module->plugin = symbol;
}

static const DjModule *add_module(DjRegistry *registry, const char *path,
                                  const char *const *switched_off)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    for (int i = 0; i < dj_registry_n_modules(registry); i++)
        if (g_str_equal(dj_registry_module(registry, i)->path, absolute))
            return dj_registry_module(registry, i);

    DjModule *module = g_new0(DjModule, 1);
    module->path = g_steal_pointer(&absolute);
    module->name = g_filename_display_basename(path);
    if (g_str_has_suffix(module->name, MODULE_SUFFIX))
        module->name[strlen(module->name) - strlen(MODULE_SUFFIX)] = '\0';
    module->switched_off = switched_off && g_strv_contains(switched_off, module->name);
    if (!module->switched_off)
        open_module(registry, module);
    g_ptr_array_add(registry->modules->all, module);
    return module;
}

const DjModule *dj_registry_load(DjRegistry *registry, const char *path)
{
    return add_module(registry, path, NULL);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorted, so that a clash of names has the same winner on every system. */
static void load_folder(DjRegistry *registry, const char *folder, bool with_subfolders,
                        const char *const *switched_off)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(paths, g_strdup(folder));
    for (guint i = 0; i < (with_subfolders ? paths->len : 1); i++) {
        g_autoptr(GDir) listing = g_dir_open(paths->pdata[i], 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            g_ptr_array_add(paths, g_build_filename(paths->pdata[i], name, NULL));
    }
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++)
        if (g_str_has_suffix(paths->pdata[i], MODULE_SUFFIX))
            add_module(registry, paths->pdata[i], switched_off);
}

void dj_registry_load_usual(DjRegistry *registry, const char *const *switched_off)
{
    g_autofree char *bundled = dj_install_folder(DJ_FOLDER_PLUGINS);
    g_autofree char *users = dj_user_plugin_folder();
    const char *variable = g_getenv("DEJEWELED_PLUGIN_PATH");
    g_auto(GStrv) added = g_strsplit(variable ? variable : "", G_SEARCHPATH_SEPARATOR_S, -1);

    load_folder(registry, bundled, true, switched_off);
    load_folder(registry, users, false, switched_off);
    /* In other search paths an empty item means the current folder. Here it must not. */
    for (int i = 0; added[i]; i++)
        if (added[i][0])
            load_folder(registry, added[i], false, switched_off);
}

DjRegistry *dj_registry_new_full(const char *const *folders, const char *const *switched_off)
{
    DjRegistry *registry = dj_registry_new_empty();

    registry->modules = g_new(DjModules, 1);
    registry->modules->all = g_ptr_array_new_with_free_func(module_free);
    registry->modules->formats = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    registry->free_modules = modules_free;

    if (!folders)
        dj_registry_load_usual(registry, switched_off);
    for (int i = 0; folders && folders[i]; i++)
        load_folder(registry, folders[i], false, switched_off);
    return registry;
}

DjRegistry *dj_registry_new(void)
{
    return dj_registry_new_full(NULL, NULL);
}

int dj_registry_n_modules(const DjRegistry *registry)
{
    return (int)registry->modules->all->len;
}

const DjModule *dj_registry_module(const DjRegistry *registry, int index)
{
    return registry->modules->all->pdata[index];
}

const DjFormat *const *dj_registry_formats(const DjRegistry *registry)
{
    return (const DjFormat *const *)registry->modules->formats->pdata;
}

const DjFormat *dj_registry_find_format(const DjRegistry *registry, const char *name)
{
    return find_format(dj_registry_formats(registry), name);
}

bool dj_path_has_extension(const char *path, const char *extensions)
{
    g_autofree char *name = g_ascii_strdown(path, -1);

    for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
        if (dj_words_contain(extensions, dot + 1))
            return true;
    return false;
}

/* Empty unless it is a regular file that can be read. */
static GBytes *read_start(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_file_read(file, NULL, NULL) : NULL;
    GBytes *start =
        stream ? g_input_stream_read_bytes(G_INPUT_STREAM(stream), START_SIZE, NULL, NULL) : NULL;

    return start ? start : g_bytes_new(NULL, 0);
}

static bool takes_file(const DjFormat *format, const char *path, bool writing)
{
    if (!(writing ? format->write != NULL : format->read != NULL) ||
        !dj_path_has_extension(path, format->extensions))
        return false;
    if (!format->recognises || writing)
        return !format->recognises;

    g_autoptr(GBytes) start = read_start(path);
    return format->recognises(start);
}

const DjFormat *dj_registry_format_for_path(const DjRegistry *registry, const char *path,
                                            bool writing)
{
    for (const DjFormat *const *format = dj_registry_formats(registry); *format; format++)
        if (takes_file(*format, path, writing))
            return *format;
    return NULL;
}
