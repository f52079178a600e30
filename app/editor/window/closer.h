/* Closes a workspace's tabs and its window, and first asks about whatever is unsaved. */
#pragma once

#include "editor/window/workspace.h"

typedef struct DjCloser DjCloser;

DjCloser *dj_closer_new(DjWorkspace *workspace);
void dj_closer_free(DjCloser *self);
/* Destroys the window, at once or after some questions, unless the user cancels. */
void dj_closer_close_window(DjCloser *self);
