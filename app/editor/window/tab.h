/* One open level: its canvas, live pane, transport and hint line, and any news of its file. */
#pragma once

#include <adwaita.h>

#include "editor/canvas/canvas.h"
#include "editor/document/project.h"
#include "editor/document/recovery.h"
#include "editor/live/live.h"
#include "editor/search/finder.h"

#define DJ_TYPE_TAB (dj_tab_get_type())
G_DECLARE_FINAL_TYPE(DjTab, dj_tab, DJ, TAB, AdwBin)

/* Takes `recovery`, the copy that the level was recovered from, or NULL. */
DjTab *dj_tab_new(DjLevelFile *file, DjRecovery *recovery, GSettings *settings);
DjLevelFile *dj_tab_file(DjTab *self);
DjDocument *dj_tab_document(DjTab *self);
DjCanvas *dj_tab_canvas(DjTab *self);
DjLive *dj_tab_live(DjTab *self);
DjFinder *dj_tab_finder(DjTab *self);

/* A tab in the background simulates nothing. */
void dj_tab_enter_front(DjTab *self);
void dj_tab_leave_front(DjTab *self);
/* A level under the folder of `project`, which may be NULL, shares the project's prefabs. */
void dj_tab_set_project(DjTab *self, DjProject *project);
/* Cancels any drag that is changing the level. */
void dj_tab_end_drag(DjTab *self);
/* Where a chooser for this level's files should start, or NULL. */
char *dj_tab_folder(DjTab *self);

typedef void (*DjSavedFunc)(DjTab *self, bool saved, void *data);
/* Each asks the user what it must, and tells them of a failure. `done` may be NULL. */
void dj_tab_save(DjTab *self, DjSavedFunc done, void *data);
void dj_tab_save_as(DjTab *self, DjSavedFunc done, void *data);
/* The user has closed it: whatever is unsaved is not wanted. */
void dj_tab_discard(DjTab *self);
