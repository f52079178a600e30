/* The loaded modules, and what they add. Once loaded, a registry never changes and any thread may
 * read it. It must outlive every level and part made with it. */
#pragma once

#include <dejeweled/plugin.h>
#include <glib.h>

DJ_BEGIN_DECLS

/* Loads the modules in the install folder, the user's data folder and DEJEWELED_PLUGIN_PATH.
 * One that cannot be loaded is skipped. */
DJ_API DjRegistry *dj_registry_new(void);
DJ_API void dj_registry_free(DjRegistry *registry);

/* Lists end with NULL and belong to the registry. The first type is the particle. */
DJ_API const DjPartType *const *dj_registry_types(const DjRegistry *registry);
DJ_API const DjStamp *const *dj_registry_stamps(const DjRegistry *registry);

/* Each gives NULL if there is none of that name. */
DJ_API const DjPartType *dj_registry_find_type(const DjRegistry *registry, const char *name);
DJ_API const DjStamp *dj_registry_find_stamp(const DjRegistry *registry, const char *name);

/* A label or help from any module's tables, in the user's language. NULL gives "". */
DJ_API const char *dj_registry_translate(const DjRegistry *registry, const char *text)
    __attribute__((format_arg(2)));

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRegistry, dj_registry_free)

DJ_END_DECLS
