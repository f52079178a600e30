/* Undo and redo. A history watches one level; every change to that level must come between a
 * begin and a commit or cancel. A step holds only the slots that it changed. */
#pragma once

#include "level/level-private.h"

typedef struct DjHistory DjHistory;

/* The history becomes the level's observer, and passes each change on to `observer`. */
DjHistory *dj_history_new(DjLevel *level, DjLevelObserver observer, void *data);
void dj_history_free(DjHistory *history);

/* Successive steps with the same `merge_key`, which may be NULL, become one. */
void dj_history_begin(DjHistory *history, const char *label, const char *merge_key);
bool dj_history_is_open(const DjHistory *history);
/* Takes back the open step's changes and keeps it open, so that a drag can start afresh. */
void dj_history_rewind(DjHistory *history);
/* A step that ends where it began disappears. */
void dj_history_commit(DjHistory *history);
void dj_history_cancel(DjHistory *history);

/* NULL if there is nothing to undo or redo. */
const char *dj_history_undo_label(const DjHistory *history);
const char *dj_history_redo_label(const DjHistory *history);
void dj_history_undo(DjHistory *history);
void dj_history_redo(DjHistory *history);

/* Names the present state: undoing back to it gives the same number. Later steps do not merge
 * into a marked one. */
guint dj_history_mark(DjHistory *history);
guint dj_history_state(const DjHistory *history);

/* Moves the level and every step to another registry, as level/retype.h says. This is no step. */
void dj_history_retype(DjHistory *history, const DjRegistry *registry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjHistory, dj_history_free)
