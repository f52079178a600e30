/* Keeps the program's plugins current. A registry never changes, so it makes a new one whenever a
 * module is rebuilt, or has to be set aside. It and its registries are never freed: parts of the
 * old types may be in use anywhere. */
#pragma once

#include "modules/modules.h"

typedef struct DjPluginLoader DjPluginLoader;

/* Each is called on the main thread. */
typedef struct {
    /* As dj_level_find_misfit(), for all that is open. That type's module is then set aside. */
    const DjPartType *(*find_misfit)(const DjRegistry *registry, void *data, GError **error);
    /* The loader's registry is a new one. */
    void (*replaced)(const DjRegistry *old, void *data);
} DjPluginLoaderFuncs;

/* Loads the first registry before it returns. `switched_off` lists module names. */
DjPluginLoader *dj_plugin_loader_new(const char *const *switched_off,
                                     const DjPluginLoaderFuncs *funcs, void *data);
const DjRegistry *dj_plugin_loader_registry(const DjPluginLoader *self);
/* Gives the module at `path`, which was set aside, another chance. */
void dj_plugin_loader_forgive(DjPluginLoader *self, const char *path);

/* One line on what `registry` has that `old`, which may be NULL, had not; or NULL. */
char *dj_plugin_news(const DjRegistry *old, const DjRegistry *registry, bool *is_bad);
