/* Replays the shared code or link on the clipboard in a play-test. A code from the open project
 * opens its own level. Any other is tried on the selected tab. */
#pragma once

#include "editor/window/workspace.h"

void dj_watch_shared_build(DjWorkspace *workspace);
