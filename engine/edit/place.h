/* What tools and stamps make. */
#pragma once

#include "edit/select.h"

/* A particle with the tool's presets for particles. The tool may be NULL. */
DJ_PRIVATE DjPart *dj_tool_new_particle(const DjRegistry *registry, const DjTool *tool, DjVec at);
/* A part with the tool's presets, on the particles in these slots, not yet in the level. */
DJ_PRIVATE DjPart *dj_tool_new_part(const DjLevel *level, const DjPartType *type,
                                    const DjTool *tool, const int *particles, int count);
/* Sets what a tool's `presets`, which may be NULL, say. */
DJ_PRIVATE void dj_tool_apply_presets(DjPart *part, const char *presets);

/* The stamp's parts around the origin, in a group named after it unless it made its own. */
DJ_PRIVATE DjLevel *dj_stamp_make(const DjRegistry *registry, const DjStamp *stamp,
                                  const DjPart *options);
