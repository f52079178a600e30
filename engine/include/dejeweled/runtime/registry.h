/* The part types and stamps that a program knows. Free of GLib; <dejeweled/registry.h> adds the
 * loading of modules.
 *
 * Once filled, a registry never changes and any thread may read it. It must outlive every level
 * and part made with it. */
#pragma once

#include <dejeweled/fault.h>
#include <dejeweled/plugin.h>

DJ_BEGIN_DECLS

/* It knows only the particle. */
DJ_API DjRegistry *dj_registry_new_empty(void);
/* Adds a plugin that is linked into the program: see DJ_PLUGIN(). One with a malformed table, or
 * a name that is taken, is refused as a whole. */
DJ_API bool dj_registry_add(DjRegistry *registry, const DjPlugin *plugin, DjFault *fault);
DJ_API void dj_registry_free(DjRegistry *registry);

/* Lists end with NULL and belong to the registry. The first type is the particle. */
DJ_API const DjPartType *const *dj_registry_types(const DjRegistry *registry);
DJ_API const DjStamp *const *dj_registry_stamps(const DjRegistry *registry);
DJ_API const DjPlugin *const *dj_registry_plugins(const DjRegistry *registry);

/* Each gives NULL if there is none of that name. */
DJ_API const DjPartType *dj_registry_find_type(const DjRegistry *registry, const char *name);
DJ_API const DjStamp *dj_registry_find_stamp(const DjRegistry *registry, const char *name);
/* `type`, which may be NULL, gets the type that declares the tool. */
DJ_API const DjTool *dj_registry_find_tool(const DjRegistry *registry, const char *name,
                                           const DjPartType **type);

/* A label or help from any plugin's tables, in the user's language. NULL gives "". */
DJ_API const char *dj_registry_translate(const DjRegistry *registry, const char *text)
    __attribute__((format_arg(2)));

DJ_END_DECLS
