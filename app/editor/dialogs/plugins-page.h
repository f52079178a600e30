/* Lists each module, what it adds and why any failed to load, with a switch to turn it off. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

/* An AdwPreferencesPage. The switches edit `key`, a list of module names ("as") to give to
 * dj_registry_new_full() at the next start. */
GtkWidget *dj_plugins_page_new(const DjRegistry *registry, GSettings *settings, const char *key);
