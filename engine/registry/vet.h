#pragma once

#include <dejeweled/registry.h>

/* Why a module's tables cannot join the registry, or NULL if they can. */
char *dj_plugin_vet(const DjPlugin *plugin, const DjRegistry *registry);
