#include "region/region-private.h"

#include <dejeweled/polygon.h>
#include <glib/gi18n-lib.h>

/* Each crossing makes a face, and each face is tested against every edge. */
#define MOST_CROSSINGS 5000
#define MOST_EDGE_TESTS 4e8

bool dj_region_fail(GError **error)
{
    g_set_error_literal(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED,
                        _("The shape is too intricate to be made of polygons."));
    return false;
}

static DjVec corner_of(const DjRing *ring, int index)
{
    return ring->corners[index % ring->count];
}

static GEOSGeometry *lines_of(GEOSContextHandle_t geos, const DjRing *rings, int count)
{
    g_autofree GEOSGeometry **lines = g_new(GEOSGeometry *, (guint)count);

    for (int i = 0; i < count; i++) {
        GEOSCoordSequence *points = GEOSCoordSeq_create_r(geos, rings[i].count + 1, 2);
        for (int k = 0; k <= rings[i].count; k++)
            GEOSCoordSeq_setXY_r(geos, points, k, corner_of(&rings[i], k).x,
                                 corner_of(&rings[i], k).y);
        lines[i] = GEOSGeom_createLineString_r(geos, points);
    }
    return GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines, count);
}

static int count_crossings_of(const DjRing *first, const DjRing *second)
{
    int count = 0;

    for (int i = 0; i < first->count; i++)
        for (int k = first == second ? i + 1 : 0; k < second->count; k++)
            count += dj_segments_cross(first->corners[i], corner_of(first, i + 1),
                                       second->corners[k], corner_of(second, k + 1));
    return count;
}

static bool is_too_intricate(const DjRing *rings, int count, bool is_tangled)
{
    double n_edges = 0;
    int n_crossings = 0;

    for (int i = 0; i < count; i++)
        n_edges += rings[i].count;
    if (n_edges * (is_tangled ? n_edges : count) > MOST_EDGE_TESTS)
        return true;
    for (int i = 0; is_tangled && i < count && n_crossings <= MOST_CROSSINGS; i++)
        for (int k = i; k < count; k++)
            n_crossings += count_crossings_of(&rings[i], &rings[k]);
    return n_crossings > MOST_CROSSINGS;
}

/* How often the rings go anticlockwise round the point: the signed count of the edges that cross a
 * ray to its right. */
static int winding_number(const DjRing *rings, int count, DjVec point)
{
    int winding = 0;

    for (const DjRing *ring = rings; ring < rings + count; ring++)
        for (int i = 0; i < ring->count; i++) {
            DjVec a = ring->corners[i], b = corner_of(ring, i + 1);
            if ((a.y > point.y) != (b.y > point.y) &&
                (dj_vec_cross(dj_vec_sub(b, a), dj_vec_sub(point, a)) > 0) == (b.y > a.y))
                winding += b.y > a.y ? 1 : -1;
        }
    return winding;
}

static GEOSGeometry *unite_filled_faces(GEOSContextHandle_t geos, const GEOSGeometry *faces,
                                        const DjRing *rings, int count, DjFillRule rule)
{
    g_autoptr(GPtrArray) filled = g_ptr_array_new();

    for (int i = 0; i < GEOSGetNumGeometries_r(geos, faces); i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
        GEOSGeometry *inside = GEOSPointOnSurface_r(geos, face);
        DjVec at;

        if (inside && GEOSGeomGetX_r(geos, inside, &at.x) == 1 &&
            GEOSGeomGetY_r(geos, inside, &at.y) == 1) {
            int winding = winding_number(rings, count, at);
            if (rule == DJ_FILL_EVEN_ODD ? winding % 2 : winding)
                g_ptr_array_add(filled, GEOSGeom_clone_r(geos, face));
        }
        GEOSGeom_destroy_r(geos, inside);
    }

    GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION,
                                                    (GEOSGeometry **)filled->pdata, filled->len);
    GEOSGeometry *shape = GEOSUnaryUnionPrec_r(geos, all, REGION_GRID);
    GEOSGeom_destroy_r(geos, all);
    return shape;
}

/* The rings are divided where they cross, and the fill rule chooses among the faces between them.
 */
DjRegion *dj_region_new(const DjRing *rings, int count, DjFillRule rule, GError **error)
{
    for (int i = 0; i < count; i++)
        g_return_val_if_fail(rings[i].count >= 3, NULL);

    g_autoptr(DjRegion) region = g_new0(DjRegion, 1);
    GEOSContextHandle_t geos = region->geos = GEOS_init_r();
    GEOSGeometry *lines = lines_of(geos, rings, count);

    region->was_tangled = GEOSisSimple_r(geos, lines) != 1;
    GEOSGeometry *noded = is_too_intricate(rings, count, region->was_tangled)
                              ? NULL
                              : GEOSUnaryUnionPrec_r(geos, lines, REGION_GRID);
    GEOSGeometry *faces = noded ? GEOSPolygonize_r(geos, (const GEOSGeometry *[]){noded}, 1) : NULL;

    region->shape = faces ? unite_filled_faces(geos, faces, rings, count, rule) : NULL;
    GEOSGeom_destroy_r(geos, faces);
    GEOSGeom_destroy_r(geos, noded);
    GEOSGeom_destroy_r(geos, lines);
    return region->shape || dj_region_fail(error) ? g_steal_pointer(&region) : NULL;
}

void dj_region_free(DjRegion *region)
{
    if (!region)
        return;
    GEOSGeom_destroy_r(region->geos, region->shape);
    GEOS_finish_r(region->geos);
    g_free(region);
}

bool dj_region_was_tangled(const DjRegion *region)
{
    return region->was_tangled;
}

double dj_region_area(const DjRegion *region)
{
    double area = 0;

    GEOSArea_r(region->geos, region->shape, &area);
    return area;
}

static bool take_shape(DjRegion *region, GEOSGeometry *shape, GError **error)
{
    if (!shape)
        return dj_region_fail(error);
    GEOSGeom_destroy_r(region->geos, region->shape);
    region->shape = shape;
    return true;
}

bool dj_region_unite(DjRegion *region, const DjRegion *other, GError **error)
{
    return take_shape(
        region, GEOSUnionPrec_r(region->geos, region->shape, other->shape, REGION_GRID), error);
}

bool dj_region_subtract(DjRegion *region, const DjRegion *other, GError **error)
{
    return take_shape(region,
                      GEOSDifferencePrec_r(region->geos, region->shape, other->shape, REGION_GRID),
                      error);
}
