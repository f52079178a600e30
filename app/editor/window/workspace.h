/* All of the window below its header bar: the start page, or the tabs between a palette and a side
 * panel, or a play-test. It owns the tabs, and hands the palette and the panel to the one in front.
 *
 * Signals:
 *   "changed"                       the mode, a tab, its level or the project may be different
 *   "front-changed"                 another tab is in front, or none
 *   "close-requested" (DjTab *tab)  to be answered with dj_workspace_finish_closing()
 */
#pragma once

#include "editor/canvas/palette.h"
#include "editor/window/side-panel.h"
#include "editor/window/tab.h"

#define DJ_TYPE_WORKSPACE (dj_workspace_get_type())
G_DECLARE_FINAL_TYPE(DjWorkspace, dj_workspace, DJ, WORKSPACE, AdwBin)

typedef enum { DJ_MODE_START, DJ_MODE_LOADING, DJ_MODE_EDIT, DJ_MODE_PLAY_TEST } DjWorkspaceMode;

DjWorkspace *dj_workspace_new(const DjRegistry *registry, GSettings *settings);
const DjRegistry *dj_workspace_registry(DjWorkspace *self);
/* Every tab keeps its level, history, selection and view. */
void dj_workspace_set_registry(DjWorkspace *self, const DjRegistry *registry);
GSettings *dj_workspace_settings(DjWorkspace *self);
DjPalette *dj_workspace_palette(DjWorkspace *self);
DjSidePanel *dj_workspace_side_panel(DjWorkspace *self);
/* NULL if none is open. */
DjProject *dj_workspace_project(DjWorkspace *self);
/* Where a chooser of files to read should start, or NULL. */
char *dj_workspace_folder(DjWorkspace *self);

DjWorkspaceMode dj_workspace_mode(DjWorkspace *self);
/* With no tab, DJ_MODE_EDIT gives an empty page while files load, and otherwise the start page. */
void dj_workspace_set_mode(DjWorkspace *self, DjWorkspaceMode mode);
/* NULL outside DJ_MODE_PLAY_TEST. */
GtkWidget *dj_workspace_play_test(DjWorkspace *self);
/* Counts a background read in or out, with 1 or -1. */
void dj_workspace_count_loading(DjWorkspace *self, int change);
bool dj_workspace_is_loading(DjWorkspace *self);
/* Moves the focus to the page on show. */
void dj_workspace_focus_page(DjWorkspace *self);
/* Shows plain text in a toast, which it owns. */
AdwToast *dj_workspace_tell(DjWorkspace *self, const char *text);
/* With 0 seconds it stays until it is dismissed or replaced. */
AdwToast *dj_workspace_tell_for(DjWorkspace *self, const char *text, guint seconds);
/* Applies what is typed but not yet entered. Call it before saving, exporting or closing. */
void dj_workspace_apply_typing(DjWorkspace *self);

/* Puts a new tab in front. Takes `recovery`, which may be NULL. */
DjTab *dj_workspace_add_tab(DjWorkspace *self, DjLevelFile *file, DjRecovery *recovery);
void dj_workspace_show_tab(DjWorkspace *self, DjTab *tab);
/* Shows the tab that is `step` places further on, wrapping round. */
void dj_workspace_step_tab(DjWorkspace *self, int step);
/* Each gives NULL if there is no such tab. The selected one is in front only in DJ_MODE_EDIT. */
DjTab *dj_workspace_front(DjWorkspace *self);
DjTab *dj_workspace_selected_tab(DjWorkspace *self);
DjTab *dj_workspace_nth_tab(DjWorkspace *self, int index);
DjTab *dj_workspace_find_tab(DjWorkspace *self, const char *path);

/* Emits "close-requested". */
void dj_workspace_close_tab(DjWorkspace *self, DjTab *tab);
void dj_workspace_finish_closing(DjWorkspace *self, DjTab *tab, bool confirmed);
/* Before the window goes: discards every tab's recovery copy, and emits nothing more. */
void dj_workspace_shut_down(DjWorkspace *self);
