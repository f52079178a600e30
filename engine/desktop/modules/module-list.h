/* What the desktop library keeps with a registry, for the files of this folder. */
#pragma once

#include <stdatomic.h>

#include "modules/guard.h"
#include "parts/registry.h"

/* Modules are never unloaded, since the text in their tables is borrowed everywhere. */
typedef struct DjModules {
    GPtrArray *all;     /* DjModule */
    GPtrArray *formats; /* Ends with NULL. */
    bool has_added;     /* Whether any is loaded that is not bundled. */
    DjGuard guard;
    double patience; /* Seconds; 0 is endless. */
    atomic_bool has_stopped_any;
} DjModules;

/* This thread's innermost call into a plugin, or NULL. */
DjCall *dj_current_call(void);

/* These may be called by a signal handler. */

const DjRegistry *dj_call_registry(const DjCall *call);
/* NULL for a run of kernels, which may be anybody's. */
DjModule *dj_call_module(const DjCall *call);
/* Writes "“step” of the part “w1” (acme.winch)". Translating is not safe in a handler. */
void dj_call_write_name(const DjCall *call, const DjModule *module, bool translates, char *text,
                        size_t size);
/* False if the mistake is not a plugin's, or nobody listens for those. */
bool dj_report_mistake(DjMistake mistake, const char *what);
