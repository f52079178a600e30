/* Finds the mistakes in a plugin's tables that would otherwise surface in somebody's level. */
#pragma once

#include "parts/parts.h"

/* Each fails with the first mistake. */

/* Whether this engine can read the plugin's tables at all. */
bool dj_plugin_vet_abi(const DjPlugin *plugin, DjFault *fault);
/* That, and its part types and stamps. Formats are the desktop's. */
bool dj_plugin_vet(const DjPlugin *plugin, const DjRegistry *registry, DjFault *fault);
/* Whether a type, tool, format or property may be called this. */
DJ_PRIVATE bool dj_name_vet(const char *name, DjFault *fault);
/* `of_part` is false for the options of a stamp or a format. */
bool dj_properties_vet(const DjProperty *properties, int count, bool of_part, DjFault *fault);
