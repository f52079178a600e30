#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>

#include "registry/builtin.h"
#include "registry/modules.h"
#include "registry/values.h"
#include "registry/vet.h"

#define MODULE_SUFFIX ".so"

/* Modules are never unloaded, since the text in their tables is borrowed everywhere. */
struct DjRegistry {
    GPtrArray *modules;
    GPtrArray *types, *stamps, *formats; /* Each ends with NULL. */
    GPtrArray *all_stamps;               /* Also those that lack a type that they need. */
    GHashTable *types_by_name;
};

static void module_free(void *data)
{
    DjModule *module = data;

    g_free(module->name);
    g_free(module->path);
    g_free(module->failure);
    g_free(module);
}

static void add_type(DjRegistry *registry, const DjPartType *type)
{
    g_ptr_array_add(registry->types, (void *)type);
    g_hash_table_insert(registry->types_by_name, (void *)type->name, (void *)type);
}

static bool has_types(const DjRegistry *registry, const char *names)
{
    g_auto(GStrv) needed = dj_words_split(names);

    for (int i = 0; needed[i]; i++)
        if (!dj_registry_find_type(registry, needed[i]))
            return false;
    return true;
}

static void add_tables(DjRegistry *registry, const DjPlugin *plugin)
{
    if (plugin->text_domain)
        bind_textdomain_codeset(plugin->text_domain, "UTF-8");
    for (int i = 0; plugin->types && plugin->types[i]; i++)
        add_type(registry, plugin->types[i]);
    for (int i = 0; plugin->formats && plugin->formats[i]; i++)
        g_ptr_array_add(registry->formats, (void *)plugin->formats[i]);
    for (int i = 0; plugin->stamps && plugin->stamps[i]; i++)
        g_ptr_array_add(registry->all_stamps, (void *)plugin->stamps[i]);

    g_ptr_array_set_size(registry->stamps, 0);
    for (guint i = 0; i < registry->all_stamps->len; i++) {
        DjStamp *stamp = registry->all_stamps->pdata[i];
        if (has_types(registry, stamp->needs))
            g_ptr_array_add(registry->stamps, stamp);
    }
}

static void open_module(DjRegistry *registry, DjModule *module)
{
    g_autoptr(GError) error = NULL;
    GModule *code = g_module_open_full(module->path, G_MODULE_BIND_LOCAL, &error);
    void *symbol = NULL;

    if (!code) {
        module->failure = g_strdup(error->message);
        return;
    }
    g_module_make_resident(code);
    if (!g_module_symbol(code, "dj_plugin", &symbol) || !symbol)
        module->failure = g_strdup(_("it has no symbol “dj_plugin”; define it with DJ_PLUGIN()"));
    else
        module->failure = dj_plugin_vet(symbol, registry);
    if (!module->failure) {
        module->plugin = symbol;
        add_tables(registry, symbol);
    }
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
    g_ptr_array_add(registry->modules, module);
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
    DjRegistry *registry = g_new0(DjRegistry, 1);

    registry->modules = g_ptr_array_new_with_free_func(module_free);
    registry->types = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    registry->stamps = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    registry->formats = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    registry->all_stamps = g_ptr_array_new();
    registry->types_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    add_type(registry, &dj_particle_type);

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

void dj_registry_free(DjRegistry *registry)
{
    if (!registry)
        return;
    g_ptr_array_unref(registry->modules);
    g_ptr_array_unref(registry->types);
    g_ptr_array_unref(registry->stamps);
    g_ptr_array_unref(registry->formats);
    g_ptr_array_unref(registry->all_stamps);
    g_hash_table_unref(registry->types_by_name);
    g_free(registry);
}

int dj_registry_n_modules(const DjRegistry *registry)
{
    return (int)registry->modules->len;
}

const DjModule *dj_registry_module(const DjRegistry *registry, int index)
{
    return registry->modules->pdata[index];
}

const DjPartType *const *dj_registry_types(const DjRegistry *registry)
{
    return (const DjPartType *const *)registry->types->pdata;
}

const DjStamp *const *dj_registry_stamps(const DjRegistry *registry)
{
    return (const DjStamp *const *)registry->stamps->pdata;
}

const DjFormat *const *dj_registry_formats(const DjRegistry *registry)
{
    return (const DjFormat *const *)registry->formats->pdata;
}

const DjPartType *dj_registry_find_type(const DjRegistry *registry, const char *name)
{
    return g_hash_table_lookup(registry->types_by_name, name);
}

const DjStamp *dj_registry_find_stamp(const DjRegistry *registry, const char *name)
{
    for (const DjStamp *const *stamp = dj_registry_stamps(registry); *stamp; stamp++)
        if (g_str_equal((*stamp)->name, name))
            return *stamp;
    return NULL;
}

const DjFormat *dj_registry_find_format(const DjRegistry *registry, const char *name)
{
    for (const DjFormat *const *format = dj_registry_formats(registry); *format; format++)
        if (g_ascii_strcasecmp((*format)->name, name) == 0)
            return *format;
    return NULL;
}

const DjTool *dj_registry_find_tool(const DjRegistry *registry, const char *name,
                                    const DjPartType **type)
{
    for (const DjPartType *const *each = dj_registry_types(registry); *each; each++)
        for (int i = 0; i < (*each)->n_tools; i++)
            if (g_str_equal((*each)->tools[i].name, name)) {
                if (type)
                    *type = *each;
                return &(*each)->tools[i];
            }
    return NULL;
}

const DjFormat *dj_registry_format_for_path(const DjRegistry *registry, const char *path,
                                            bool writing)
{
    for (const DjFormat *const *format = dj_registry_formats(registry); *format; format++)
        if ((writing ? (*format)->write != NULL : (*format)->read != NULL) &&
            dj_path_has_extension(path, (*format)->extensions))
            return *format;
    return NULL;
}

/* A table's text does not say which module it is from, so each catalogue is asked in turn. */
const char *dj_registry_translate(const DjRegistry *registry, const char *text)
{
    if (!text || !text[0])
        return "";
    for (int i = 0; i < dj_registry_n_modules(registry); i++) {
        const DjPlugin *plugin = dj_registry_module(registry, i)->plugin;
        const char *translated =
            plugin && plugin->text_domain ? g_dgettext(plugin->text_domain, text) : text;
        if (translated != text)
            return translated;
    }
    return g_dgettext(GETTEXT_PACKAGE, text);
}
