#include "parts/registry.h"

#include "parts/builtin.h"
#include "parts/vet.h"

/* The count leaves out the NULL that ends the list. */
#define APPEND(list, item) \
    (DJ_ARRAY_PUSH(list) = (item), DJ_ARRAY_PUSH(list) = NULL, (list).count--)

static void add_type(DjRegistry *registry, const DjPartType *type)
{
    APPEND(registry->types, type);
    dj_table_claim(&registry->types_by_name, type->name)->pointer = type;
}

DjRegistry *dj_registry_new_empty(void)
{
    DjRegistry *registry = DJ_NEW(DjRegistry, 1);

    DJ_ARRAY_RESERVE(registry->plugins, 1);
    DJ_ARRAY_RESERVE(registry->stamps, 1);
    add_type(registry, &dj_particle_type);
    return registry;
}

void dj_registry_free(DjRegistry *registry)
{
    if (!registry)
        return;
    if (registry->free_modules)
        registry->free_modules(registry->modules);
    free(registry->plugins.items);
    free(registry->types.items);
    free(registry->stamps.items);
    free(registry->types_by_name.cells);
    free(registry);
}

static bool has_types(const DjRegistry *registry, const char *names)
{
    char **needed = dj_words_split(names);
    bool has_all = true;

    for (int i = 0; needed[i]; i++)
        has_all = has_all && dj_registry_find_type(registry, needed[i]);
    dj_words_free(needed);
    return has_all;
}

/* A later plugin may bring the type that an earlier one's stamp needs. */
static void list_stamps(DjRegistry *registry)
{
    registry->stamps.count = 0;
    DJ_ARRAY_EACH(plugin, registry->plugins)
        for (const DjStamp *const *stamp = (*plugin)->stamps; stamp && *stamp; stamp++)
            if (has_types(registry, (*stamp)->needs))
                APPEND(registry->stamps, *stamp);
}

bool dj_registry_add(DjRegistry *registry, const DjPlugin *plugin, DjFault *fault)
{
    if (!dj_plugin_vet(plugin, registry, fault))
        return false;
    APPEND(registry->plugins, plugin);
    for (int i = 0; plugin->types && plugin->types[i]; i++)
        add_type(registry, plugin->types[i]);
    list_stamps(registry);
    return true;
}

const DjPlugin *const *dj_registry_plugins(const DjRegistry *registry)
{
    return registry->plugins.items;
}

const DjPartType *const *dj_registry_types(const DjRegistry *registry)
{
    return registry->types.items;
}

const DjStamp *const *dj_registry_stamps(const DjRegistry *registry)
{
    return registry->stamps.items;
}

const DjPartType *dj_registry_find_type(const DjRegistry *registry, const char *name)
{
    return dj_table_pointer(&registry->types_by_name, name);
}

const DjStamp *dj_registry_find_stamp(const DjRegistry *registry, const char *name)
{
    DJ_ARRAY_EACH(stamp, registry->stamps)
        if (dj_text_equal((*stamp)->name, name))
            return *stamp;
    return NULL;
}

const DjTool *dj_registry_find_tool(const DjRegistry *registry, const char *name,
                                    const DjPartType **type)
{
    DJ_ARRAY_EACH(each, registry->types)
        for (int i = 0; i < (*each)->n_tools; i++)
            if (dj_text_equal((*each)->tools[i].name, name)) {
                if (type)
                    *type = *each;
                return &(*each)->tools[i];
            }
    return NULL;
}

/* A table's text does not say which plugin it is from, so each catalogue is asked in turn. */
const char *dj_registry_translate(const DjRegistry *registry, const char *text)
{
    if (!text || !text[0])
        return "";
    DJ_ARRAY_EACH(plugin, registry->plugins) {
        const char *domain = (*plugin)->text_domain;
        const char *translated = domain ? dj_translate(domain, text) : text;

        if (translated != text)
            return translated;
    }
    return dj_translate(NULL, text);
}
