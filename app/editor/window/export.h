/* Exporting the selected tab's level, or the whole project, as the tabs now have it. Each export's
 * state belongs to its dialog. */
#pragma once

#include "editor/window/workspace.h"

void dj_export_levels(DjWorkspace *workspace, bool whole_pack);
