/* What a module that is not bundled goes through before the editor loads it. It is copied, so that
 * a build may overwrite the original, and each new version is tried in a child process. The copy's
 * folder, in the user's cache, remembers how that went and whether it has since crashed or hung. */
#pragma once

#include "modules/modules.h"

/* As a DjAdmitFunc, on any thread. With `forgives`, a fault that is on record is struck out, and
 * the module need only load. */
char *dj_quarantine_admit(DjModule *module, bool forgives);
