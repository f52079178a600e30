/* Regions of the plane, which may have holes and several pieces, and the polygons that a body of
 * that shape needs. For desktop programs and formats. Coordinates are rounded to a micrometre.
 *
 * A region belongs to one thread at a time. The caller frees what it is given. */
#pragma once

#include <dejeweled/level.h>
#include <dejeweled/physics.h>

DJ_BEGIN_DECLS

typedef struct DjRegion DjRegion;

/* A closed outline of at least three corners, whose first is not repeated. */
typedef struct DjRing {
    const DjVec *corners;
    int count;
} DjRing;

typedef enum DjFillRule { DJ_FILL_NONZERO, DJ_FILL_EVEN_ODD } DjFillRule;

/* What the rings enclose. They may cross, though not many thousands of times. */
DJ_API DjRegion *dj_region_new(const DjRing *rings, int count, DjFillRule rule, GError **error);
/* The union of simple shapes, each an anticlockwise ring followed by the clockwise rings of its
 * holes. They may overlap. The time is about n log n in their corners and crossings, which the
 * caller must bound. */
DJ_API DjRegion *dj_region_new_union(const DjRing *rings, int count, GError **error);
DJ_API void dj_region_free(DjRegion *region);
/* Whether the rings that it was made from crossed or touched. */
DJ_API bool dj_region_was_tangled(const DjRegion *region);
DJ_API double dj_region_area(const DjRegion *region);
DJ_API bool dj_region_unite(DjRegion *region, const DjRegion *other, GError **error);
DJ_API bool dj_region_subtract(DjRegion *region, const DjRegion *other, GError **error);
/* Its edge, as rings in the order that dj_region_new_union() takes, with no corner along a straight
 * side. Each is a GArray of DjVec. */
DJ_API GPtrArray *dj_region_outlines(const DjRegion *region);

/* The points of a polygon that a plate can have, by their indices among those of its piece. It
 * shares at least two with the polygons before it, which welds them into one body. */
typedef struct DjRegionPolygon {
    int corners[DJ_MAX_CORNERS];
    int n_corners;
    int carried[2];
    int n_carried;
    double area;
} DjRegionPolygon;

/* A connected part of a region. It is one polygon, unless it has holes or too many corners. */
typedef struct DjRegionPiece {
    GArray *points;   /* DjVec */
    GArray *polygons; /* DjRegionPolygon */
    bool has_holes;
} DjRegionPiece;

/* An array of DjRegionPiece, the largest first. Slivers of under a millimetre may be lost. With
 * `as_one`, all are welded into a single piece. */
DJ_API GArray *dj_region_cut(const DjRegion *region, bool as_one, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRegion, dj_region_free)

DJ_END_DECLS
