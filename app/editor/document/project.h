/* An open .djproject. Each change is written to the file at once, and can be undone; it stays
 * unsaved only if writing fails. Changes that another program makes to the file are taken up.
 * No change alters the identity of the pack or of a level: see identity.h.
 *
 * Signals:
 *   "changed"
 *   "message" (char *text)  why the file could not be written or read again
 */
#pragma once

#include "level/pack-private.h"

#define DJ_TYPE_PROJECT (dj_project_get_type())
G_DECLARE_FINAL_TYPE(DjProject, dj_project, DJ, PROJECT, GObject)

/* Writes an empty project there. */
DjProject *dj_project_create(const char *path, GError **error);
DjProject *dj_project_open(const char *path, GError **error);

const char *dj_project_path(DjProject *self);
/* The pack's title, or else the file's name. */
const char *dj_project_title(DjProject *self);
/* The settings, whose children are the entries: see pack.h. It lasts until the next change. */
const DjPart *dj_project_manifest(DjProject *self);
int dj_project_n_levels(DjProject *self);
/* Absolute. */
char *dj_project_level_path(DjProject *self, int index);
/* The index of the level in this file, or -1. */
int dj_project_find_level(DjProject *self, const char *path);

/* Takes `manifest`. */
void dj_project_set_manifest(DjProject *self, DjPart *manifest);
/* Appends those that are not listed yet, and returns how many. `paths` ends with NULL. */
int dj_project_add_levels(DjProject *self, const char *const *paths);
/* The level's file stays. */
void dj_project_remove_level(DjProject *self, int index);
void dj_project_move_level(DjProject *self, int from, int to);
/* Renames a level's file within its folder, replacing none. If `from` has gone, `to` is where it
 * went. This is not a step to undo: the earlier steps follow the file too. */
bool dj_project_rename_level(DjProject *self, const char *from, const char *to, GError **error);
bool dj_project_can_undo(DjProject *self);
void dj_project_undo(DjProject *self);

bool dj_project_is_unsaved(DjProject *self);
/* Writes the project to `path` and goes on there; NULL is its own file. */
bool dj_project_write(DjProject *self, const char *path, GError **error);
