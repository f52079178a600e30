/* Lists each module, what it adds and why any failed to load, with a switch to turn it off. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

/* An AdwPreferencesPage. The switches edit DJ_SWITCHED_OFF_KEY, which is read at the next start. */
GtkWidget *dj_plugins_page_new(const DjRegistry *registry, GSettings *settings);
