/* Between regions and the rings of their edges. */
#include <dejeweled/polygon.h>

#include "region/region-private.h"

Points dj_region_points_of(GEOSContextHandle_t geos, const GEOSGeometry *ring)
{
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos, ring);
    Points points = {0};
    unsigned count = 0;

    GEOSCoordSeq_getSize_r(geos, sequence, &count);
    for (unsigned i = 0; i + 1 < count; i++) {
        DjVec at;
        GEOSCoordSeq_getXY_r(geos, sequence, i, &at.x, &at.y);
        DJ_ARRAY_PUSH(points) =
            dj_vec(round(at.x * 1e6) / 1e6 + 0.0, round(at.y * 1e6) / 1e6 + 0.0);
    }
    return points;
}

void dj_region_straighten(Points *ring)
{
    DjVec *at = ring->items;
    int kept = 0;

    for (int i = 0; i < ring->count; i++) {
        DjVec before = at[kept > 0 ? kept - 1 : ring->count - 1], after = at[(i + 1) % ring->count];
        if (dj_vec_distance(dj_segment_nearest(before, after, at[i]), at[i]) > 1.5 * REGION_GRID)
            at[kept++] = at[i];
    }
    ring->count = kept;
}

static GEOSGeometry *ring_of(GEOSContextHandle_t geos, const DjRing *ring)
{
    GEOSCoordSequence *points = GEOSCoordSeq_create_r(geos, ring->count + 1, 2);

    for (int i = 0; i <= ring->count; i++) {
        DjVec at = ring->corners[i % ring->count];
        GEOSCoordSeq_setXY_r(geos, points, i, round(at.x / REGION_GRID) * REGION_GRID,
                             round(at.y / REGION_GRID) * REGION_GRID);
    }
    return GEOSGeom_createLinearRing_r(geos, points);
}

DjRegion *dj_region_new_union(const DjRing *rings, int count, GError **error)
{
    for (int i = 0; i < count; i++)
        g_return_val_if_fail(rings[i].count >= 3, NULL);

    g_autoptr(DjRegion) region = g_new0(DjRegion, 1);
    GEOSContextHandle_t geos = region->geos = GEOS_init_r();
    g_autoptr(GPtrArray) shapes = g_ptr_array_new();
    g_autoptr(GPtrArray) holes = g_ptr_array_new();

    for (int i = 0; i < count;) {
        GEOSGeometry *shell = ring_of(geos, &rings[i++]);
        g_ptr_array_set_size(holes, 0);
        for (; i < count && dj_polygon_area(rings[i].corners, rings[i].count) < 0; i++)
            g_ptr_array_add(holes, ring_of(geos, &rings[i]));
        g_ptr_array_add(shapes, GEOSGeom_createPolygon_r(geos, shell, (GEOSGeometry **)holes->pdata,
                                                         holes->len));
    }

    GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION,
                                                    (GEOSGeometry **)shapes->pdata, shapes->len);
    region->shape = GEOSUnaryUnion_r(geos, all);
    GEOSGeom_destroy_r(geos, all);
    return region->shape || dj_region_fail(error) ? g_steal_pointer(&region) : NULL;
}

/* False if nothing is left of it. */
static bool add_outline(GPtrArray *outlines, GEOSContextHandle_t geos, const GEOSGeometry *ring,
                        bool is_hole)
{
    DJ_AUTOFREE Points points = dj_region_points_of(geos, ring);

    dj_region_straighten(&points);
    double area = points.count < 3 ? 0 : dj_polygon_area(points.items, points.count);
    if (area == 0)
        return false;

    GArray *corners = g_array_sized_new(FALSE, FALSE, sizeof(DjVec), points.count);
    for (int i = 0; i < points.count; i++)
        g_array_append_val(corners, points.items[(area < 0) == is_hole ? i : points.count - 1 - i]);
    g_ptr_array_add(outlines, corners);
    return true;
}

GPtrArray *dj_region_outlines(const DjRegion *region)
{
    GEOSContextHandle_t geos = region->geos;
    GPtrArray *outlines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (int i = 0; i < GEOSGetNumGeometries_r(geos, region->shape); i++) {
        const GEOSGeometry *piece = GEOSGetGeometryN_r(geos, region->shape, i);
        if (GEOSGeomTypeId_r(geos, piece) != GEOS_POLYGON || GEOSisEmpty_r(geos, piece) != 0 ||
            !add_outline(outlines, geos, GEOSGetExteriorRing_r(geos, piece), false))
            continue;
        for (int k = 0; k < GEOSGetNumInteriorRings_r(geos, piece); k++)
            add_outline(outlines, geos, GEOSGetInteriorRingN_r(geos, piece, k), true);
    }
    return outlines;
}
