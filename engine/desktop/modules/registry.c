/* Fills a registry from the modules in the plugin folders. */
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <link.h>

#include "modules/module-files.h"
#include "modules/module-list.h"
#include "parts/vet.h"

#define START_SIZE (1 << 20) /* Bytes of a file by which a format knows it. */

typedef struct {
    const char *const *switched_off;
    DjAdmitFunc admit;
    void *data;
} Policy;

static void module_free(void *data)
{
    DjModule *module = data;

    g_free(module->name);
    g_free(module->path);
    g_free(module->failure);
    g_free(module->fault);
    g_free(module->note);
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

/* Finds the span of the loaded object that holds the module's plugin. */
static int measure_object(struct dl_phdr_info *object, size_t size, void *data)
{
    DjModule *module = data;
    uintptr_t start = UINTPTR_MAX, end = 0;

    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++)
        if (part->p_type == PT_LOAD) {
            start = MIN(start, object->dlpi_addr + part->p_vaddr);
            end = MAX(end, object->dlpi_addr + part->p_vaddr + part->p_memsz);
        }
    if ((uintptr_t)module->plugin < start || (uintptr_t)module->plugin >= end)
        return 0;
    module->start = start;
    module->end = end;
    return 1;
}

static void open_module(DjRegistry *registry, DjModule *module, const char *file)
{
    g_autoptr(GError) error = NULL;
    GModule *code = g_module_open_full(file, G_MODULE_BIND_LOCAL, &error);
    void *symbol = NULL;
    DjFault fault;

    if (!code) {
        module->failure = g_strdup(error->message);
        return;
    }
    g_module_make_resident(code);
    if (!g_module_symbol(code, "dj_plugin", &symbol) || !symbol) {
        module->failure = g_strdup(_("it has no symbol “dj_plugin”; define it with DJ_PLUGIN()"));
    } else if (!add_plugin(registry, symbol, &fault)) {
        module->failure = g_strdup(fault.message);
    } else {
        module->plugin = symbol;
        dl_iterate_phdr(measure_object, module);
        registry->modules->has_added |= !module->is_bundled;
    }
}

/* The build that an author is working on hides an installed copy, even if it does not load. */
static const char *find_namesake(const DjRegistry *registry, const DjModule *module)
{
    for (int i = 0; !module->is_bundled && i < dj_registry_n_modules(registry); i++) {
        const DjModule *other = dj_registry_module(registry, i);

        if (!other->is_bundled && g_str_equal(other->name, module->name))
            return other->path;
    }
    return NULL;
}

static const DjModule *add_module(DjRegistry *registry, const char *path, bool is_bundled,
                                  const Policy *policy)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    for (int i = 0; i < dj_registry_n_modules(registry); i++)
        if (g_str_equal(dj_registry_module(registry, i)->path, absolute))
            return dj_registry_module(registry, i);

    DjModule *module = g_new0(DjModule, 1);
    module->path = g_steal_pointer(&absolute);
    module->name = dj_module_name(path);
    module->is_bundled = is_bundled;
    module->hidden_by = find_namesake(registry, module);
    module->switched_off =
        policy->switched_off && g_strv_contains(policy->switched_off, module->name);
    if (!module->switched_off && !module->hidden_by) {
        g_autofree char *file =
            policy->admit ? policy->admit(module, policy->data) : g_strdup(module->path);
        if (file)
            open_module(registry, module, file);
    }
    g_ptr_array_add(registry->modules->all, module);
    return module;
}

/* Takes `paths`. */
static void add_modules(DjRegistry *registry, GPtrArray *paths, bool are_bundled,
                        const Policy *policy)
{
    for (guint i = 0; i < paths->len; i++)
        add_module(registry, paths->pdata[i], are_bundled, policy);
    g_ptr_array_unref(paths);
}

const DjModule *dj_registry_load(DjRegistry *registry, const char *path)
{
    g_autoptr(GPtrArray) bundled = dj_find_bundled_modules();
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return add_module(registry, path,
                      g_ptr_array_find_with_equal_func(bundled, absolute, g_str_equal, NULL),
                      &(Policy){0});
}

void dj_registry_load_bundled(DjRegistry *registry)
{
    add_modules(registry, dj_find_bundled_modules(), true, &(Policy){0});
}

void dj_registry_load_usual(DjRegistry *registry, const char *const *switched_off,
                            DjAdmitFunc admit, void *data)
{
    const Policy policy = {switched_off, admit, data};

    add_modules(registry, dj_find_bundled_modules(), true, &policy);
    add_modules(registry, dj_find_added_modules(), false, &policy);
}

DjRegistry *dj_registry_new_full(const char *const *folders, const char *const *switched_off)
{
    DjRegistry *registry = dj_registry_new_empty();

    registry->modules = g_new0(DjModules, 1);
    registry->modules->all = g_ptr_array_new_with_free_func(module_free);
    registry->modules->formats = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    registry->free_modules = modules_free;

    if (!folders)
        dj_registry_load_usual(registry, switched_off, NULL, NULL);
    for (int i = 0; folders && folders[i]; i++)
        add_modules(registry, dj_find_modules_in(folders[i]), false, &(Policy){switched_off});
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

static bool takes_file(const DjRegistry *registry, const DjFormat *format, const char *path,
                       bool writing)
{
    if (!(writing ? format->write != NULL : format->read != NULL) ||
        !dj_path_has_extension(path, format->extensions))
        return false;
    if (!format->recognises || writing)
        return !format->recognises;

    g_autoptr(GBytes) start = read_start(path);
    bool takes = false;
    DJ_CALL_TABLE(registry, format, "recognises", takes = format->recognises(start));
    return takes;
}

const DjFormat *dj_registry_format_for_path(const DjRegistry *registry, const char *path,
                                            bool writing)
{
    for (const DjFormat *const *format = dj_registry_formats(registry); *format; format++)
        if (takes_file(registry, *format, path, writing))
            return *format;
    return NULL;
}
