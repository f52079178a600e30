#include "plates.h"

#include <dejeweled/polygon.h>
#include <glib/gi18n-lib.h>

/* The share of its radius by which a circle may be out. Four Bézier curves are out by 0.03%. */
#define ROUNDNESS 1e-3
#define FINEST 1e-5 /* m */

static double round_finely(double metres)
{
    return import_round(round(metres / FINEST) * FINEST);
}

/* Of the circle through three corners that are spread round the ring. */
static DjVec circumcentre(const DjRing *ring)
{
    DjVec a = ring->corners[0];
    DjVec b = dj_vec_sub(ring->corners[ring->count / 3], a);
    DjVec c = dj_vec_sub(ring->corners[2 * ring->count / 3], a);
    DjVec sum = dj_vec_sub(dj_vec_scale(b, dj_vec_dot(c, c)), dj_vec_scale(c, dj_vec_dot(b, b)));

    return dj_vec_add_scaled(a, dj_vec_left(sum), 0.5 / dj_vec_cross(b, c));
}

/* A ring of curves alone, whose points all lie on one circle and go round it once. */
static bool find_circle(const DjRing *ring, double tolerance, Plates *plates)
{
    DjVec centre = circumcentre(ring);
    double radius = dj_vec_distance(centre, ring->corners[0]);

    for (int i = 0; i < ring->count; i++) {
        DjVec at = ring->corners[i];
        DjVec middle = dj_vec_lerp(at, ring->corners[(i + 1) % ring->count], 0.5);
        double slack = ROUNDNESS * radius + FINEST;

        if (!(fabs(dj_vec_distance(at, centre) - radius) <= slack &&
              radius - dj_vec_distance(middle, centre) <= tolerance + slack))
            return false;
    }
    if (radius < 10 * FINEST ||
        fabs(dj_polygon_area(ring->corners, ring->count)) > 1.01 * DJ_PI * radius * radius)
        return false;
    plates->centre = dj_vec(round_finely(centre.x), round_finely(centre.y));
    plates->radius = round_finely(radius);
    return true;
}

static void note_pieces(const GArray *pieces, PlateNotes *notes)
{
    bool has_holes = false, is_divided = false;

    for (guint i = 0; i < pieces->len; i++) {
        const DjRegionPiece *piece = &g_array_index(pieces, DjRegionPiece, i);
        has_holes |= piece->has_holes;
        is_divided |= !piece->has_holes && piece->polygons->len > 1;
    }
    notes->n_holed += has_holes;
    notes->n_divided += is_divided;
}

Plates plates_plan(const Outlines *outlines, guint first_run, guint end_run, DjFillRule rule,
                   PlateNotes *notes)
{
    g_autoptr(GArray) rings = g_array_new(FALSE, FALSE, sizeof(DjRing));
    Plates plates = {0};
    bool has_lines = false;

    for (guint i = first_run; i < end_run; i++) {
        const Run *run = &g_array_index(outlines->runs, Run, i);
        DjRing ring = {&g_array_index(outlines->points, DjVec, run->first), (int)run->count};
        if (run->closed) {
            g_array_append_val(rings, ring);
            has_lines |= run->has_lines;
        }
    }
    if (rings->len == 0 || (rings->len == 1 && !has_lines &&
                            find_circle((DjRing *)rings->data, outlines->tolerance, &plates)))
        return plates;

    g_autoptr(DjRegion) region = dj_region_new((DjRing *)rings->data, (int)rings->len, rule, NULL);
    g_autoptr(GArray) pieces = region ? dj_region_cut(region, false, NULL) : NULL;
    if (!pieces) {
        notes->n_intricate++;
    } else if (pieces->len == 0) {
        notes->n_flat++;
    } else {
        notes->n_tangled += dj_region_was_tangled(region);
        note_pieces(pieces, notes);
        plates.pieces = g_steal_pointer(&pieces);
    }
    return plates;
}

void plates_clear(Plates *self)
{
    g_clear_pointer(&self->pieces, g_array_unref);
}

guint plates_count(const Plates *self, bool with_particles)
{
    guint count = self->radius > 0 ? 1 + 2 * with_particles : 0;

    for (guint i = 0; self->pieces && i < self->pieces->len; i++) {
        const DjRegionPiece *piece = &g_array_index(self->pieces, DjRegionPiece, i);
        count += piece->polygons->len + with_particles * piece->points->len;
    }
    return count;
}

static DjPart *new_plate(const DjLevel *level, const char *type_name, const DjPart *wall)
{
    static const char *const kept[] = {"name",     "group",  "layer",  "tags",
                                       "friction", "bounce", "opacity"};
    DjPart *plate = dj_part_new(dj_level_registry(level), type_name);

    for (int i = 0; i < DJ_COUNT(kept); i++)
        if (dj_part_is_set(wall, kept[i]))
            dj_part_set(plate, kept[i], dj_part_get(wall, kept[i]));
    for (int i = 0; i < dj_part_n_children(wall); i++) {
        const DjPart *property = dj_part_child(wall, i);
        const char *name = dj_part_text(property, "name");
        if (!g_strv_contains(DJ_ON("density", "mass"), name) ||
            !dj_part_parse(plate, name, dj_part_text(property, "value"), NULL))
            dj_part_put_child(plate, -1, dj_part_ref(property));
    }
    return plate;
}

static const char *add_point(DjLevel *level, const DjPart *wall, DjVec at, bool fixed)
{
    DjPart *particle = dj_part_new(dj_level_registry(level), "particle");

    dj_part_set_vector(particle, "at", import_round_point(at));
    dj_part_set_flag(particle, "fixed", fixed);
    dj_part_set_text(particle, "group", dj_part_text(wall, "group"));
    dj_part_set_text(particle, "layer", dj_part_text(wall, "layer"));
    return import_add(level, particle);
}

/* A mass that is set is shared out by area. */
static void add_piece(const DjRegionPiece *piece, DjLevel *level, const DjPart *wall, bool fixed,
                      double total_area)
{
    g_autofree const char **ids = g_new(const char *, piece->points->len);

    for (guint i = 0; i < piece->points->len; i++)
        ids[i] = add_point(level, wall, g_array_index(piece->points, DjVec, i), fixed);
    for (guint i = 0; i < piece->polygons->len; i++) {
        const DjRegionPolygon *polygon = &g_array_index(piece->polygons, DjRegionPolygon, i);
        DjPart *plate = new_plate(level, "polygon", wall);
        const char *corners[DJ_MAX_CORNERS], *carried[DJ_COUNT(polygon->carried)];

        for (int k = 0; k < polygon->n_corners; k++)
            corners[k] = ids[polygon->corners[k]];
        for (int k = 0; k < polygon->n_carried; k++)
            carried[k] = ids[polygon->carried[k]];
        dj_part_set_on(plate, corners, polygon->n_corners);
        dj_part_set(plate, "carries-ref", (DjValue){.refs = carried, .count = polygon->n_carried});
        if (dj_part_is_set(plate, "mass"))
            dj_part_set_number(plate, "mass",
                               dj_part_number(plate, "mass") * (polygon->area / total_area));
        dj_level_add(level, plate);
    }
}

const char *plates_add(const Plates *self, DjLevel *level, const DjPart *wall, bool fixed)
{
    int first_slot = dj_level_n_slots(level);
    double area = 0;

    if (self->radius > 0) {
        DjPart *disc = new_plate(level, "disc", wall);
        const char *centre = add_point(level, wall, self->centre, fixed);
        const char *rim =
            add_point(level, wall, dj_vec_add(self->centre, dj_vec(self->radius, 0)), fixed);

        dj_part_set_on(disc, DJ_ON(centre, rim), 2);
        dj_level_add(level, disc);
    }
    for (guint i = 0; self->pieces && i < self->pieces->len; i++) {
        const GArray *polygons = g_array_index(self->pieces, DjRegionPiece, i).polygons;
        for (guint k = 0; k < polygons->len; k++)
            area += g_array_index(polygons, DjRegionPolygon, k).area;
    }
    for (guint i = 0; self->pieces && i < self->pieces->len; i++)
        add_piece(&g_array_index(self->pieces, DjRegionPiece, i), level, wall, fixed, area);
    for (int slot = first_slot; slot < dj_level_n_slots(level); slot++)
        if (!dj_part_is_particle(dj_level_get(level, slot)))
            return dj_part_id(dj_level_get(level, slot));
    return NULL;
}

void plates_report(const PlateNotes *notes, DjJob *job)
{
    if (notes->n_tangled > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d shape crosses itself; each separate area of it became a body.",
                              "%d shapes cross themselves; each separate area became a body.",
                              notes->n_tangled),
                    notes->n_tangled);
    if (notes->n_holed > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d shape has holes, and became polygons that are welded together.",
                              "%d shapes have holes, and became polygons that are welded together.",
                              notes->n_holed),
                    notes->n_holed);
    if (notes->n_divided > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d shape has over %d corners, and became welded polygons.",
                              "%d shapes have over %d corners, and became welded polygons.",
                              notes->n_divided),
                    notes->n_divided, DJ_MAX_CORNERS);
    if (notes->n_flat > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d closed shape has no area, and became walls.",
                              "%d closed shapes have no area, and became walls.", notes->n_flat),
                    notes->n_flat);
    if (notes->n_intricate > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d shape is too intricate to be a body, and became walls.",
                              "%d shapes are too intricate to be bodies, and became walls.",
                              notes->n_intricate),
                    notes->n_intricate);
}
