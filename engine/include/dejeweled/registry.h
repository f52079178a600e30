/* A registry of the modules that are installed on the desktop. */
#pragma once

#include <dejeweled/runtime/registry.h>
#include <glib.h>

DJ_BEGIN_DECLS

/* Loads the modules in the install folder, the user's data folder and DEJEWELED_PLUGIN_PATH.
 * One that cannot be loaded is skipped. */
DJ_API DjRegistry *dj_registry_new(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRegistry, dj_registry_free)

DJ_END_DECLS
