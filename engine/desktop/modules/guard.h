/* Keeps a plugin that crashes or hangs from taking the program with it. The callback is abandoned,
 * and its module is stopped: no more of it is called, and runs and exports that need it fail. */
#pragma once

#include "modules/modules.h"
#include "world/calls.h"

/* Each is called on the thread of the callback. */
typedef struct {
    /* The module's `fault` says what happened, and where. */
    void (*stopped)(const DjModule *module, void *data);
    /* A callback has used the engine wrongly. `what` is the function that it called or, for misuse,
     * the runtime's message. If this is NULL, misuse is logged and the rest is put up with. */
    void (*mistaken)(const DjCall *call, DjMistake mistake, const char *what, void *data);
    void *data;
} DjGuard;

/* Call it before the registry is shared. It takes over the process's signals for crashes, and
 * SIGURG. A callback of a module that is not bundled hangs once it has computed for 2 s, or waited
 * five times as long. DEJEWELED_PLUGIN_PATIENCE gives another time, or 0 for none. */
DJ_PRIVATE void dj_registry_guard(DjRegistry *registry, const DjGuard *guard);
/* Tells the guard that this thread's callbacks are getting on. */
void dj_guard_note_progress(void);
/* Fails, with the fault, if any module has been stopped. */
bool dj_registry_is_sound(const DjRegistry *registry, GError **error);

/* Names the callback that this thread is in, with its part; NULL outside any. Free it. */
DJ_PRIVATE char *dj_name_current_call(void);
