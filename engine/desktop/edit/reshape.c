#include "edit/reshape.h"

#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/organise.h"

#define SAME_CORNER 2e-6 /* m */

/* v(p) = velocity + spin × (p - centre) */
typedef struct {
    DjVec centre, velocity;
    double spin;
} Motion;

typedef struct {
    DjLevel *level;
    const DjPart *pattern;
    const GArray *sources;
    GArray *loose; /* The sources' particles that no polygon is on yet. */
    GArray *made;  /* The polygons. */
    Motion motion;
    bool is_scenery;
} Reshaper;

static const DjPart *nth_part(const DjLevel *level, const GArray *slots, guint index)
{
    return dj_level_get(level, g_array_index(slots, int, index));
}

/* By least squares. */
static Motion fit_motion(const DjLevel *level, const GArray *points)
{
    Motion motion = {0};
    double spread = 0;

    for (guint i = 0; i < points->len; i++) {
        const DjPart *point = nth_part(level, points, i);
        motion.centre =
            dj_vec_add_scaled(motion.centre, dj_part_vector(point, "at"), 1.0 / points->len);
        motion.velocity = dj_vec_add_scaled(motion.velocity, dj_part_vector(point, "velocity"),
                                            1.0 / points->len);
    }
    for (guint i = 0; i < points->len; i++) {
        const DjPart *point = nth_part(level, points, i);
        DjVec arm = dj_vec_sub(dj_part_vector(point, "at"), motion.centre);
        motion.spin += dj_vec_cross(arm, dj_part_vector(point, "velocity"));
        spread += dj_vec_dot(arm, arm);
    }
    motion.spin = spread > 0 ? motion.spin / spread : 0;
    return motion;
}

/* So that each piece starts as its part of the whole would have. */
static void set_start(const Reshaper *self, int particle, bool is_corner)
{
    DjPart *point = dj_part_copy(dj_level_get(self->level, particle));
    DjVec arm = dj_vec_sub(dj_part_vector(point, "at"), self->motion.centre);

    dj_part_set_vector(
        point, "velocity",
        dj_vec_tidy(dj_vec_add_scaled(self->motion.velocity, dj_vec_left(arm), self->motion.spin)));
    if (is_corner && self->is_scenery)
        dj_part_set_flag(point, "fixed", true);
    dj_level_put(self->level, particle, point);
}

/* How many sources have it as a point, or -1 if another part uses it too. */
static int count_sole_owners(const Reshaper *self, const DjLevel *before, int particle)
{
    g_autoptr(GArray) users = dj_select_users(before, particle);

    for (guint i = 0; i < users->len; i++)
        if (!dj_slots_contain(self->sources, g_array_index(users, int, i)))
            return -1;
    return (int)users->len;
}

static int claim_corner(Reshaper *self, DjVec at)
{
    for (guint i = 0; i < self->loose->len; i++) {
        int slot = g_array_index(self->loose, int, i);
        if (dj_vec_distance(dj_particle_at(self->level, slot), at) <= SAME_CORNER) {
            g_array_remove_index(self->loose, i);
            return slot;
        }
    }

    DjPart *corner = dj_tool_new_particle(dj_level_registry(self->level), NULL, at);
    dj_part_set_text(corner, "group", dj_part_text(self->pattern, "group"));
    dj_part_set_text(corner, "layer", dj_part_text(self->pattern, "layer"));
    return dj_level_add(self->level, corner);
}

static void add_polygon(Reshaper *self, const DjRegionPolygon *polygon, const int *particles,
                        double total_area)
{
    DjLevel *level = self->level;
    DjPart *part = dj_part_copy(self->pattern);
    const char *ids[DJ_MAX_CORNERS];
    int slot = g_array_index(self->sources, int, 0);

    for (int i = 0; i < polygon->n_corners; i++)
        ids[i] = dj_part_id(dj_level_get(level, particles[polygon->corners[i]]));
    dj_part_set_on(part, ids, polygon->n_corners);
    if (dj_part_is_set(part, "mass"))
        dj_part_set_number(
            part, "mass",
            fmax(dj_number_tidy(dj_part_number(part, "mass") * polygon->area / total_area), 1e-9));
    if (self->made->len == 0)
        dj_level_put(level, slot, part);
    else
        slot = dj_level_add(level, part);
    for (int i = 0; i < polygon->n_carried; i++)
        dj_plate_attach(level, slot, particles[polygon->carried[i]]);
    g_array_append_val(self->made, slot);
}

/* The polygons of one piece are grouped, so that a click takes them all. */
static void add_piece(Reshaper *self, const DjRegionPiece *piece, double total_area)
{
    g_autofree int *particles = g_new(int, piece->points->len);
    guint first = self->made->len;

    for (guint i = 0; i < piece->points->len; i++) {
        particles[i] = claim_corner(self, g_array_index(piece->points, DjVec, i));
        set_start(self, particles[i], true);
    }
    for (guint i = 0; i < piece->polygons->len; i++)
        add_polygon(self, &g_array_index(piece->polygons, DjRegionPolygon, i), particles,
                    total_area);
    if (piece->polygons->len > 1 && !dj_part_is_set(self->pattern, "group")) {
        g_autofree char *name =
            dj_collection_fresh_name(self->level, DJ_GROUP, dj_part_id(self->pattern));
        dj_collection_assign(self->level, DJ_GROUP, name, &g_array_index(self->made, int, first),
                             (int)piece->polygons->len);
    }
}

static int nearest_polygon(const Reshaper *self, DjVec at)
{
    double least = INFINITY;
    int nearest = -1;

    for (guint i = 0; i < self->made->len; i++) {
        double distance = dj_plate_distance(self->level, g_array_index(self->made, int, i), at);
        if (distance < least) {
            least = distance;
            nearest = g_array_index(self->made, int, i);
        }
    }
    return nearest;
}

/* Whether it only shaped or joined the sources. A nail does more. */
static bool is_needless(const Reshaper *self, const DjLevel *before, int particle)
{
    const DjPart *point = dj_level_get(before, particle);
    int n_owners = count_sole_owners(self, before, particle);

    if (n_owners < 0 || !dj_is_plain_point(point) || dj_find_lock(before, particle) >= 0 ||
        (dj_part_flag(point, "fixed") && !self->is_scenery))
        return false;
    for (guint i = 0; i < self->sources->len; i++)
        if (dj_part_is_on(nth_part(before, self->sources, i), dj_part_id(point)))
            return true;
    return n_owners > 1;
}

static void settle_loose_points(const Reshaper *self, const DjLevel *before)
{
    for (guint i = 0; i < self->loose->len; i++) {
        int point = g_array_index(self->loose, int, i);
        if (is_needless(self, before, point)) {
            dj_level_put(self->level, point, NULL);
            continue;
        }
        dj_plate_attach(self->level, nearest_polygon(self, dj_particle_at(self->level, point)),
                        point);
        set_start(self, point, false);
    }
}

/* What sat in a source sits in the nearest polygon. The view follows only one part. */
static void share_references(const Reshaper *self)
{
    DjLevel *level = self->level;
    int first = g_array_index(self->made, int, 0);
    g_autofree char *id = g_strdup(dj_part_id(dj_level_get(level, first)));
    g_autoptr(GArray) users = dj_select_users(level, first);

    for (guint i = 0; i < users->len; i++) {
        int slot = g_array_index(users, int, i);
        dj_edit_drop_repeated_refs(level, slot);
        for (guint k = 1; k < self->made->len && slot != DJ_SLOT_VIEW; k++)
            dj_level_put(level, slot,
                         dj_part_referring_also(dj_level_get(level, slot), id,
                                                dj_part_id(nth_part(level, self->made, k))));

        const DjPart *user = dj_level_get(level, slot);
        if (dj_host_slot(level, user) != first || dj_part_n_on(user) == 0)
            continue;
        const DjPart *host = dj_level_get(level, nearest_polygon(self, dj_end_at(level, user, 0)));
        DjPart *moved = dj_part_copy(user);
        dj_part_set(moved, dj_host_property(user),
                    (DjValue){.refs = DJ_ON(dj_part_id(host)), .count = 1});
        dj_level_put(level, slot, moved);
    }
}

static double sum_areas(const GArray *pieces)
{
    double area = 0;

    for (guint i = 0; i < pieces->len; i++) {
        const GArray *polygons = g_array_index(pieces, DjRegionPiece, i).polygons;
        for (guint k = 0; k < polygons->len; k++)
            area += g_array_index(polygons, DjRegionPolygon, k).area;
    }
    return area;
}

void dj_edit_reshape(DjLevel *level, const GArray *sources, const DjPart *pattern,
                     const GArray *pieces, GArray *results)
{
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autoptr(GArray) whole = dj_select_with_points(level, DJ_SLOTS(sources));
    g_autoptr(GArray) points = dj_select_particles(level, DJ_SLOTS(whole));
    g_autoptr(GArray) made = dj_slots_new(NULL, 0);
    Reshaper self = {level, pattern, sources, points, made, fit_motion(level, points)};
    double area = sum_areas(pieces);

    if (pieces->len == 0)
        return;
    dj_level_index_users(before);
    for (guint i = 0; i < sources->len; i++)
        self.is_scenery |= dj_level_body_member(level, g_array_index(sources, int, i)).is_fixed;
    for (guint i = 1; i < sources->len; i++) {
        dj_edit_redirect(level, g_array_index(sources, int, i), dj_part_id(pattern));
        dj_level_put(level, g_array_index(sources, int, i), NULL);
    }
    for (guint i = 0; i < pieces->len; i++)
        add_piece(&self, &g_array_index(pieces, DjRegionPiece, i), area);
    settle_loose_points(&self, before);
    share_references(&self);
    g_array_append_vals(results, made->data, made->len);
}
