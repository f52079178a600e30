/* Edits a project: the pack's settings and its levels. It has its own dialogs for making and
 * opening one.
 *
 * Signals:
 *   "project-changed"          another project is open, or none, or the open one has changed
 *   "open-level" (char *path)
 *   "level-renamed" (GStrv)    its old path and its new one
 *   "export"                   show the Export dialog for the project
 *   "message" (char *text)     something to tell the user in passing
 */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"
#include "editor/document/project.h"
#include "editor/pack/previews.h"

#define DJ_TYPE_PACK_PANEL (dj_pack_panel_get_type())
G_DECLARE_FINAL_TYPE(DjPackPanel, dj_pack_panel, DJ, PACK_PANEL, AdwBin)

GtkWidget *dj_pack_panel_new(const DjRegistry *registry);
void dj_pack_panel_set_registry(DjPackPanel *self, const DjRegistry *registry);
/* Its buttons name these actions with the prefix "panel". */
void dj_pack_panel_add_actions(DjPackPanel *self, GActionMap *actions);
/* Opens a .djproject. Fails if it cannot be read, or if the open one cannot be saved. */
bool dj_pack_panel_open(DjPackPanel *self, const char *path, GError **error);
/* NULL if none is open. Before the window closes, ask it dj_project_is_unsaved(). */
DjProject *dj_pack_panel_project(DjPackPanel *self);

/* The file of the tab in front, or NULL: it is marked in the list, or can be added to it. */
void dj_pack_panel_set_current(DjPackPanel *self, const char *path);
/* That tab's level has been edited, so its picture and its verdict are out of date. */
void dj_pack_panel_current_edited(DjPackPanel *self);
/* Thumbnails and verifying prefer a level as it stands in a tab to its file. */
void dj_pack_panel_set_open_levels(DjPackPanel *self, DjOpenLevelFunc find, void *data);
