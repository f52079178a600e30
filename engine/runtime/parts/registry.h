/* The inside of a registry. */
#pragma once

#include "parts/parts.h"

struct DjRegistry {
    /* A NULL follows the last item of each. */
    DJ_ARRAY(const DjPlugin *) plugins;
    DJ_ARRAY(const DjPartType *) types;
    DJ_ARRAY(const DjStamp *) stamps; /* Without those that lack a type that they need. */
    DjTable types_by_name;
    /* What the desktop library knows of the files that the plugins came from. */
    struct DjModules *modules;
    void (*free_modules)(struct DjModules *modules);
};
