/* Opens projects in a workspace's Pack page. */
#pragma once

#include "editor/window/workspace.h"

/* Tells the user of a failure. Returns the path of the project's first level, or NULL. */
char *dj_open_project(DjWorkspace *workspace, const char *path);
/* Opens the project beside this level that lists it, if there is one and no other is open. */
void dj_open_project_of_level(DjWorkspace *workspace, const char *level_path);
