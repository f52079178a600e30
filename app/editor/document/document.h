/* One open level: its history and its selection. Everything in the editor that shows or changes
 * the level does so through its document, on the main thread.
 *
 * Signals:
 *   "slot-changed" (int slot)  after each single change, while the level may be half edited
 *   "changed"                  once the level is whole again: after a commit, a cancel, an undo,
 *                              a redo, or dj_document_show_progress()
 *   "settled"                  after "changed", when no edit is left open
 *   "selection-changed"
 *   "picking-started"
 *   "build-changed"            see dj_document_build()
 *   "interrupt"                an open edit must end now; whoever began it cancels it
 *   "message" (char *text)     something to tell the user in passing
 */
#pragma once

#include <gio/gio.h>

#include "level/history.h"

#define DJ_TYPE_DOCUMENT (dj_document_get_type())
G_DECLARE_FINAL_TYPE(DjDocument, dj_document, DJ, DOCUMENT, GObject)

/* Takes the level. */
DjDocument *dj_document_new(DjLevel *level);
const DjLevel *dj_document_level(DjDocument *self);
const DjRegistry *dj_document_registry(DjDocument *self);
/* Gives each part, in the history too, its type in this registry. This is no edit. */
void dj_document_set_registry(DjDocument *self, const DjRegistry *registry);
DjHistory *dj_document_history(DjDocument *self);
/* Records the file that the level is now stored in. This is no edit, but it emits "changed", since
 * it decides which prefabs are in reach. */
void dj_document_set_file(DjDocument *self, const char *path);

/* Where the level's prefabs are, and its own file, which none of them may hold. Either may be NULL.
 */
void dj_document_set_prefab_folder(DjDocument *self, const char *folder, const char *own_file);
/* The paths of the files there, for g_strfreev(). */
char **dj_document_list_prefabs(DjDocument *self);
/* See dj_prefab_open(). */
DjLevel *dj_document_open_prefab(DjDocument *self, const char *path, GError **error);

/* Opens an undoable edit, interrupting any that is open, and gives the level to change.
 * Successive edits with the same `merge_key`, which may be NULL, become one step. */
DjLevel *dj_document_begin(DjDocument *self, const char *label, const char *merge_key);
/* For a drag: takes back the open edit's changes, to make them afresh. */
DjLevel *dj_document_rewind(DjDocument *self);
void dj_document_show_progress(DjDocument *self);
void dj_document_commit(DjDocument *self);
void dj_document_cancel(DjDocument *self);
bool dj_document_is_editing(DjDocument *self);

/* During a drag, each of these only ends the drag. */
void dj_document_undo(DjDocument *self);
void dj_document_redo(DjDocument *self);

/* Slots in rising order, valid until the selection changes. A deleted part leaves it. */
const int *dj_document_selection(DjDocument *self, int *count);
int dj_document_n_selected(DjDocument *self);
bool dj_document_is_selected(DjDocument *self, int slot);
void dj_document_select(DjDocument *self, const int *slots, int count);

/* `slots` is NULL if picking was cancelled, or ended with the parts that it began with. */
typedef void (*DjPickedFunc)(const GArray *slots, void *data);

/* Picking borrows the selection, for the user to choose parts, such as those that a property refers
 * to. It begins with `slots` selected, and its end restores the selection from before. Picking that
 * is under way is accepted first. Undo and redo cancel it. `hint`, a constant, says what to pick.
 */
void dj_document_start_picking(DjDocument *self, const char *hint, const int *slots, int count,
                               DjPickedFunc picked, void *data);
void dj_document_end_picking(DjDocument *self, bool accept);
bool dj_document_is_picking(DjDocument *self);
const char *dj_document_picking_hint(DjDocument *self);

/* The <solution> of the last play-test if it was not stored in the level, or NULL. */
const DjPart *dj_document_build(DjDocument *self);
/* Takes `build`, which may be NULL. This is no edit of the level. */
void dj_document_set_build(DjDocument *self, DjPart *build);

void dj_document_tell(DjDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
