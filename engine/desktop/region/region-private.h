/* The inside of a region, which is a geometry of GEOS's. */
#pragma once

#define GEOS_USE_ONLY_R_API
#include <dejeweled/memory.h>
#include <dejeweled/region.h>
#include <geos_c.h>

/* Metres. GEOS's overlays are robust when they round to a grid. */
#define REGION_GRID 1e-6

struct DjRegion {
    GEOSContextHandle_t geos;
    GEOSGeometry *shape;
    bool was_tangled;
};

/* Says that the shape cannot be worked out. Returns false. */
bool dj_region_fail(GError **error);

typedef DJ_ARRAY(DjVec) Points;

/* The corners of a ring, rounded to the grid. */
Points dj_region_points_of(GEOSContextHandle_t geos, const GEOSGeometry *ring);
/* Drops the corners along straight sides, which an overlay leaves wherever two outlines met. */
void dj_region_straighten(Points *ring);
