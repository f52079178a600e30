/* Opens the selected tab's level, as it is now, in the user's web browser. */
#pragma once

#include "editor/window/workspace.h"

void dj_preview_in_browser(DjWorkspace *workspace);
