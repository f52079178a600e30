/* The points at which a freehand line gets its particles. */
#pragma once

#include "game/place.h"

typedef DJ_ARRAY(DjVec) DjPoints;

DJ_PRIVATE double dj_points_length(const DjPoints *path);
/* Up to `count` points along the path, which is 2 or more, with both its ends. */
DJ_PRIVATE DjPoints dj_points_space_evenly(const DjPoints *path, int count);
/* Only those of a path's points without which it would stray by more than `tolerance`. */
DJ_PRIVATE DjPoints dj_points_simplify(const DjVec *path, int count, double tolerance);
/* Whether the tool's stroke is a run of parts on two particles each, and not one part. */
bool dj_stroke_makes_links(const DjPartType *type, const DjTool *tool);
/* A chain or an outline keeps only the corners that the path needs, within `tolerance`. A stroke
 * has its points about `spacing` apart. The path must have a point. */
DJ_PRIVATE DjPoints dj_stroke_choose_points(const DjPartType *type, const DjTool *tool,
                                            const DjPoints *path, double spacing, double tolerance);
