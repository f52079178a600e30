/* Opens files in a workspace, off the main thread: levels, projects, exported packs and every
 * format that a plugin reads. It tells the user of those that fail. */
#pragma once

#include "editor/window/workspace.h"

typedef struct DjOpener DjOpener;

DjOpener *dj_opener_new(DjWorkspace *workspace);
void dj_opener_free(DjOpener *self);

/* Asks which files. */
void dj_opener_choose(DjOpener *self);
/* `files` holds GFile. */
void dj_opener_open_files(DjOpener *self, GPtrArray *files);
void dj_opener_open_path(DjOpener *self, const char *path);
/* Opens a level that has no file until it is saved, such as an example. */
void dj_opener_open_copy(DjOpener *self, const char *path);
/* Takes files that are dropped on the widget that it is added to. */
GtkEventController *dj_opener_drop_target_new(DjOpener *self);
