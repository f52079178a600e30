/* Importing: into the level in front as one undoable edit, or as a new level. Each import's state
 * belongs to its dialog. */
#pragma once

#include "editor/window/workspace.h"

/* Asks for the files first. */
void dj_import_files(DjWorkspace *workspace);
/* `paths` ends with NULL. Some format must be able to read. */
void dj_import_paths(DjWorkspace *workspace, const char *const *paths);
