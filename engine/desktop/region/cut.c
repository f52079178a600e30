/* Cuts a region into polygons with no holes and few enough corners. Each cut is a straight line
 * along an axis: through a hole, which opens it, or else between two halves of the corners. */
#include <dejeweled/polygon.h>

#include "region/region-private.h"

/* Metres between a corner and the edges that it is not on: twice what a plate needs. */
#define CLEARANCE 2e-5
/* A polygon this small may be left out if even the coarsest grid does not mend it. */
#define SLIVER_AREA 1e-5
#define DEEPEST 64

typedef struct {
    GEOSContextHandle_t geos;
    double grid;
    bool drops_slivers;
    DjRegionPiece *piece;
    GHashTable *indices; /* Of the piece's points, by their bytes. */
} Cutter;

static int index_of(Cutter *cutter, DjVec at)
{
    GBytes *key = g_bytes_new(&at, sizeof at);
    int index = GPOINTER_TO_INT(g_hash_table_lookup(cutter->indices, key)) - 1;

    if (index < 0)
        index = (int)g_array_append_val(cutter->piece->points, at)->len - 1;
    g_hash_table_insert(cutter->indices, key, GINT_TO_POINTER(index + 1));
    return index;
}

/* Gives the polygon the nearest of the first `n_earlier` points, until it shares two. */
static void weld_to_earlier(const GArray *points, int n_earlier, const Points *ring,
                            DjRegionPolygon *polygon)
{
    int n_shared = 0, shared = -1;

    for (int i = 0; i < polygon->n_corners; i++)
        if (polygon->corners[i] < n_earlier) {
            shared = polygon->corners[i];
            n_shared++;
        }
    for (; n_earlier > 0 && n_shared < 2; n_shared++) {
        double least = INFINITY;
        int nearest = 0;

        for (int i = 0; i < n_earlier; i++) {
            double distance =
                dj_polygon_distance(ring->items, ring->count, g_array_index(points, DjVec, i));
            if (i != shared && distance < least) {
                least = distance;
                nearest = i;
            }
        }
        shared = polygon->carried[polygon->n_carried++] = nearest;
    }
}

static bool add_polygon(Cutter *cutter, const Points *ring)
{
    DjRegionPolygon polygon = {.n_corners = ring->count,
                               .area = fabs(dj_polygon_area(ring->items, ring->count))};
    int n_earlier = (int)cutter->piece->points->len;

    if (ring->count < 3)
        return true;
    if (dj_polygon_crosses_itself(ring->items, ring->count, CLEARANCE))
        return cutter->drops_slivers && polygon.area < SLIVER_AREA;
    for (int i = 0; i < ring->count; i++)
        polygon.corners[i] = index_of(cutter, ring->items[i]);
    weld_to_earlier(cutter->piece->points, n_earlier, ring, &polygon);
    g_array_append_val(cutter->piece->polygons, polygon);
    return true;
}

static double coordinate(DjVec at, int axis)
{
    return axis ? at.y : at.x;
}

static int compare_numbers(const void *a, const void *b, void *unused)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static DjBox box_of(const Points *ring)
{
    DjBox box = dj_box_empty();

    DJ_ARRAY_EACH(at, *ring)
        box = dj_box_include(box, *at);
    return box;
}

/* Midway across the widest gap between corners, so that the cut makes no tiny edge. It lies within
 * the hole, if that has points, and otherwise among the middle fifth of the corners. */
static double place_cut(const Points *shell, const Points *hole, int axis)
{
    DJ_AUTOFREE DJ_ARRAY(double) places = {0};
    DjBox box = box_of(hole);
    double widest = 0, best = NAN;

    DJ_ARRAY_EACH(at, *shell)
        DJ_ARRAY_PUSH(places) = coordinate(*at, axis);
    DJ_ARRAY_EACH(at, *hole)
        DJ_ARRAY_PUSH(places) = coordinate(*at, axis);
    DJ_ARRAY_SORT(places, compare_numbers, NULL);
    for (int i = 1; i < places.count; i++) {
        double low = places.items[i - 1], high = places.items[i];
        bool is_allowed =
            hole->count > 0 ? low >= coordinate(box.min, axis) && high <= coordinate(box.max, axis)
                            : 5 * i >= 2 * places.count && 5 * i <= 3 * places.count;
        if (is_allowed && high - low > widest) {
            widest = high - low;
            best = (low + high) / 2;
        }
    }
    return best;
}

static int count_edges_cut(const Points *ring, int axis, double place)
{
    int count = 0;

    for (int i = 0; i < ring->count; i++)
        count += (coordinate(ring->items[i], axis) < place) !=
                 (coordinate(ring->items[(i + 1) % ring->count], axis) < place);
    return isnan(place) ? INT32_MAX : count;
}

/* The two sides of the cut that crosses fewest edges, or else of the shorter one. */
static void find_halves(const Points *shell, const Points *hole, DjBox halves[2])
{
    DjBox box = box_of(shell);
    DjVec place = {place_cut(shell, hole, 0), place_cut(shell, hole, 1)};
    int upright = count_edges_cut(shell, 0, place.x), level = count_edges_cut(shell, 1, place.y);

    halves[0] = halves[1] = dj_box_grow(box, 1);
    if (upright != level ? upright < level : dj_box_size(box).x >= dj_box_size(box).y)
        halves[0].max.x = halves[1].min.x = place.x;
    else
        halves[0].max.y = halves[1].min.y = place.y;
}

static bool cut_all(Cutter *cutter, const GEOSGeometry *shape, int depth);

// NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it.

static bool cut_polygon(Cutter *cutter, const GEOSGeometry *polygon, int depth)
{
    GEOSContextHandle_t geos = cutter->geos;
    int n_holes = GEOSGetNumInteriorRings_r(geos, polygon);
    DJ_AUTOFREE Points shell = dj_region_points_of(geos, GEOSGetExteriorRing_r(geos, polygon));
    DJ_AUTOFREE Points hole =
        n_holes > 0 ? dj_region_points_of(geos, GEOSGetInteriorRingN_r(geos, polygon, n_holes / 2))
                    : (Points){0};
    DjBox halves[2];
    bool is_done = depth < DEEPEST + n_holes;

    cutter->piece->has_holes |= n_holes > 0;
    if (n_holes == 0)
        dj_region_straighten(&shell);
    if (n_holes == 0 && shell.count <= DJ_MAX_CORNERS)
        return add_polygon(cutter, &shell);
    find_halves(&shell, &hole, halves);
    for (int i = 0; is_done && i < 2; i++) {
        GEOSGeometry *side = GEOSGeom_createRectangle_r(geos, halves[i].min.x, halves[i].min.y,
                                                        halves[i].max.x, halves[i].max.y);
        GEOSGeometry *half =
            side ? GEOSIntersectionPrec_r(geos, polygon, side, cutter->grid) : NULL;

        is_done = half && cut_all(cutter, half, depth + 1);
        GEOSGeom_destroy_r(geos, half);
        GEOSGeom_destroy_r(geos, side);
    }
    return is_done;
}

static bool has_area(GEOSContextHandle_t geos, const GEOSGeometry *shape)
{
    return GEOSGeomTypeId_r(geos, shape) == GEOS_POLYGON && GEOSisEmpty_r(geos, shape) == 0;
}

static bool cut_all(Cutter *cutter, const GEOSGeometry *shape, int depth)
{
    for (int i = 0; i < GEOSGetNumGeometries_r(cutter->geos, shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(cutter->geos, shape, i);
        if (has_area(cutter->geos, part) && !cut_polygon(cutter, part, depth))
            return false;
    }
    return true;
}

// NOLINTEND(misc-no-recursion)

static void piece_clear(void *data)
{
    DjRegionPiece *piece = data;

    g_array_unref(piece->points);
    g_array_unref(piece->polygons);
}

/* Rounding to a coarser grid closes the hairline gaps and slivers that a plate may not have. */
static bool add_piece(GEOSContextHandle_t geos, const GEOSGeometry *shape, GArray *pieces)
{
    static const double grids[] = {REGION_GRID, 1e-4, 1e-3};
    bool is_done = false;

    for (int i = 0; !is_done && i < DJ_COUNT(grids); i++) {
        DjRegionPiece piece = {g_array_new(FALSE, FALSE, sizeof(DjVec)),
                               g_array_new(FALSE, FALSE, sizeof(DjRegionPolygon))};
        g_autoptr(GHashTable) indices =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
        Cutter cutter = {geos, grids[i], i + 1 == DJ_COUNT(grids), &piece, indices};
        GEOSGeometry *rounded = GEOSGeom_setPrecision_r(geos, shape, grids[i], 0);

        is_done = rounded && cut_all(&cutter, rounded, 0);
        GEOSGeom_destroy_r(geos, rounded);
        if (is_done && piece.polygons->len > 0)
            g_array_append_val(pieces, piece);
        else
            piece_clear(&piece);
    }
    return is_done;
}

static double area_of(const DjRegionPiece *piece)
{
    double area = 0;

    for (guint i = 0; i < piece->polygons->len; i++)
        area += g_array_index(piece->polygons, DjRegionPolygon, i).area;
    return area;
}

static int compare_pieces(const void *a, const void *b)
{
    return (area_of(a) < area_of(b)) - (area_of(a) > area_of(b));
}

GArray *dj_region_cut(const DjRegion *region, bool as_one, GError **error)
{
    GEOSContextHandle_t geos = region->geos;
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(DjRegionPiece));
    int count = as_one ? 1 : GEOSGetNumGeometries_r(geos, region->shape);

    g_array_set_clear_func(pieces, piece_clear);
    for (int i = 0; i < count; i++) {
        const GEOSGeometry *shape =
            as_one ? region->shape : GEOSGetGeometryN_r(geos, region->shape, i);
        if (!add_piece(geos, shape, pieces)) {
            dj_region_fail(error);
            return NULL;
        }
    }
    g_array_sort(pieces, compare_pieces);
    return g_steal_pointer(&pieces);
}
