/* Keeps a recovery copy of a level for as long as it has unsaved changes. The copy is written off
 * the main thread, and nothing runs while nothing changes. */
#pragma once

#include "editor/document/recovery.h"

#define DJ_TYPE_AUTOSAVE (dj_autosave_get_type())
G_DECLARE_FINAL_TYPE(DjAutosave, dj_autosave, DJ, AUTOSAVE, GObject)

/* Takes `recovery`, the copy that the level was recovered from, or NULL. `interval` is the seconds
 * from an edit to its copy. A failure is told through the document. */
DjAutosave *dj_autosave_new(DjLevelFile *file, DjRecovery *recovery, double interval);
/* The user has closed the level, so its copy goes. Without this call the copy stays. */
void dj_autosave_discard(DjAutosave *self);
