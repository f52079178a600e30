/* Undo and redo. A history watches one level; every change to that level must come between a
 * begin and a commit or cancel. A step holds only the slots that it changed. */
#pragma once

#include "level/level-private.h"

typedef struct DjHistory DjHistory;

/* The history becomes the level's observer, and passes each change on to `observer`. */
DJ_PRIVATE DjHistory *dj_history_new(DjLevel *level, DjLevelObserver observer, void *data);
DJ_PRIVATE void dj_history_free(DjHistory *history);

/* Successive steps with the same `merge_key`, which may be NULL, become one. */
DJ_PRIVATE void dj_history_begin(DjHistory *history, const char *label, const char *merge_key);
DJ_PRIVATE bool dj_history_is_open(const DjHistory *history);
/* Takes back the open step's changes and keeps it open, so that a drag can start afresh. */
DJ_PRIVATE void dj_history_rewind(DjHistory *history);
/* A step that ends where it began disappears. */
DJ_PRIVATE void dj_history_commit(DjHistory *history);
DJ_PRIVATE void dj_history_cancel(DjHistory *history);

/* NULL if there is nothing to undo or redo. */
DJ_PRIVATE const char *dj_history_undo_label(const DjHistory *history);
DJ_PRIVATE const char *dj_history_redo_label(const DjHistory *history);
DJ_PRIVATE void dj_history_undo(DjHistory *history);
DJ_PRIVATE void dj_history_redo(DjHistory *history);

/* Names the present state: undoing back to it gives the same number. Later steps do not merge
 * into a marked one. */
DJ_PRIVATE guint dj_history_mark(DjHistory *history);
DJ_PRIVATE guint dj_history_state(const DjHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjHistory, dj_history_free)
