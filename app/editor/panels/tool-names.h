/* The tools and stamps that rules and packs may name. */
#pragma once

#include <dejeweled/registry.h>

/* In the registry's order, without the tools that ask for a file, which a player is never offered.
 * The names last as long as the registry does. */
GPtrArray *dj_tool_names(const DjRegistry *registry);
/* Translated; the name itself if its plugin is missing. */
const char *dj_tool_label(const DjRegistry *registry, const char *name);
