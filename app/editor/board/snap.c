#include "editor/board/snap.h"

#include "common/marks.h"
#include "edit/edit.h"
#include "game/plates.h"

#define LEAST_GRID_PIXELS 16
#define PARTICLE_PIXELS 10
#define SAME_POINT 1e-6 /* m */

double dj_grid_step(const DjCamera *camera)
{
    double least = LEAST_GRID_PIXELS / camera->scale;
    double decade = pow(10, floor(log10(least)));

    return decade * (least <= decade         ? 1
                     : least <= 2.5 * decade ? 2.5
                     : least <= 5 * decade   ? 5
                                             : 10);
}

static bool is_free(const DjBoard *board)
{
    return dj_board_pointer(board)->keys & GDK_CONTROL_MASK;
}

static double finest_step(const DjBoard *board)
{
    return pow(10, floor(log10(dj_board_pixel(board))));
}

static double snap_step(const DjBoard *board)
{
    return dj_board_snaps_to_grid(board) && !is_free(board) ? dj_grid_step(dj_board_camera(board))
                                                            : finest_step(board);
}

static DjVec round_to(DjVec at, double step)
{
    return dj_vec_tidy(dj_vec(round(at.x / step) * step, round(at.y / step) * step));
}

DjVec dj_snap_to_pixel(const DjBoard *board, DjVec at)
{
    return round_to(at, finest_step(board));
}

DjVec dj_snap_within_pixel(const DjBoard *board, DjVec at)
{
    return round_to(at, finest_step(board) / 10);
}

DjVec dj_snap_to_grid(const DjBoard *board, DjVec at)
{
    return round_to(at, snap_step(board));
}

static DjVec snap_to_angle(const DjBoard *board, DjVec from, DjVec at)
{
    DjVec along = dj_vec_sub(at, from);
    double degrees = round(atan2(along.y, along.x) / DJ_DEGREE / DJ_ANGLE_STEP) * DJ_ANGLE_STEP;
    DjVec heading = dj_rotation_about(from, degrees).x_axis;
    double length = round(dj_vec_dot(along, heading) / snap_step(board)) * snap_step(board);

    return dj_vec_tidy(dj_vec_add_scaled(from, heading, length));
}

/* Parts on locked layers are among them: they cannot be changed, but can be built on. */
static GArray *find_candidates(DjBoard *board, DjVec at, const GArray *ignored)
{
    DjBox near = dj_box_grow(dj_box(at, at), PARTICLE_PIXELS * dj_board_pixel(board));
    GArray *slots = dj_part_index_query(dj_picture_index(dj_board_picture(board)), near, 0);
    guint kept = 0;

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        if (!(ignored && dj_slots_contain(ignored, slot)) &&
            !dj_level_layer_flag(dj_board_level(board), dj_level_get(dj_board_level(board), slot),
                                 "hidden"))
            g_array_index(slots, int, kept++) = slot;
    }
    return g_array_set_size(slots, kept);
}

/* With `by_disc`, anywhere in a large particle is near enough. */
static int nearest_particle(DjBoard *board, DjVec at, const GArray *ignored, double reach,
                            bool by_disc)
{
    g_autoptr(GArray) slots = find_candidates(board, at, ignored);
    double least = INFINITY;
    int nearest = -1;

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        const DjPart *part = dj_level_get(dj_board_level(board), slot);
        if (!dj_part_is_particle(part))
            continue;
        double distance = dj_vec_distance(at, dj_part_vector(part, "at"));
        bool has_disc = by_disc && !dj_level_body_member(dj_board_level(board), slot).body;
        if (distance <= fmax(reach, has_disc ? dj_part_number(part, "radius") : 0) &&
            distance <= least) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}

int dj_find_particle_at(DjBoard *board, DjVec at, const GArray *ignored)
{
    return nearest_particle(board, at, ignored, SAME_POINT, false);
}

static bool is_endless(DjBoard *board, int slot)
{
    DjStage stage = dj_stage_for_level(dj_board_level(board));

    return isinf(dj_box_size(dj_actor_reach((DjActor){&stage, slot}, dj_board_pixel(board))).x);
}

/* Infinite unless the part is a line that may be built on and `at` lies within reach of it. */
static double distance_to_line(DjBoard *board, int slot, DjVec at, const GArray *ignored)
{
    const DjLevel *level = dj_board_level(board);
    const DjPart *part = dj_level_get(level, slot);

    if (!dj_part_is_line(part))
        return INFINITY;
    for (int end = 0; ignored && end < 2; end++)
        if (dj_slots_contain(ignored, dj_end_slot(level, part, end)))
            return INFINITY;

    DjVec a = dj_end_at(level, part, 0), b = dj_end_at(level, part, 1);
    double fraction = dj_line_fraction(a, b, at);
    double distance = dj_vec_distance(at, dj_vec_lerp(a, b, fraction));
    bool is_near = distance <= DJ_REACH * dj_board_pixel(board) &&
                   ((fraction > 0 && fraction < 1) || is_endless(board, slot));
    return is_near ? distance : INFINITY;
}

/* A simple fraction of the way along, if one is near; else opposite a dot of the grid. */
static DjVec point_along(DjBoard *board, const DjPart *line, DjVec at)
{
    static const double fractions[] = {1.0 / 2, 1.0 / 3, 2.0 / 3, 1.0 / 4, 3.0 / 4};
    DjVec a = dj_end_at(dj_board_level(board), line, 0),
          b = dj_end_at(dj_board_level(board), line, 1);
    double fraction = dj_line_fraction(a, b, at);
    double pixels = dj_vec_distance(a, b) * dj_board_camera(board)->scale;
    bool by_fractions = !is_free(board) && !dj_is_immobile(dj_board_level(board), line);

    for (int i = 0; by_fractions && i < DJ_COUNT(fractions); i++)
        if (fabs(fraction - fractions[i]) * pixels <= DJ_REACH)
            return dj_vec_tidy(dj_vec_lerp(a, b, fractions[i]));

    double rounded = dj_line_fraction(a, b, dj_snap_to_grid(board, at));
    bool left_the_line = fraction > 0 && fraction < 1 && (rounded <= 0 || rounded >= 1);
    return dj_vec_tidy(dj_vec_lerp(a, b, left_the_line ? fraction : rounded));
}

DjSpot dj_snap_to_line(DjBoard *board, DjVec at, const GArray *ignored)
{
    g_autoptr(GArray) slots = find_candidates(board, at, ignored);
    DjSpot spot = dj_bare_spot(dj_snap_to_grid(board, at));
    double least = INFINITY;

    for (guint i = 0; i < slots->len; i++) {
        double distance = distance_to_line(board, g_array_index(slots, int, i), at, ignored);
        if (distance < least) {
            least = distance;
            spot.line = g_array_index(slots, int, i);
        }
    }
    if (spot.line >= 0)
        spot.at = point_along(board, dj_level_get(dj_board_level(board), spot.line), at);
    return spot;
}

/* Those near the point, topmost first, but for any whose outline is being moved. */
static GArray *find_plates(DjBoard *board, DjVec at, const GArray *ignored)
{
    const DjLevel *level = dj_board_level(board);
    g_autoptr(GArray) near = find_candidates(board, at, ignored);
    GArray *plates = dj_slots_new(NULL, 0);

    dj_slots_sort(near);
    for (guint i = near->len; i-- > 0;) {
        const DjPart *part = dj_level_get(level, g_array_index(near, int, i));
        bool is_wanted = dj_part_is_plate(part);

        for (int end = 0; is_wanted && ignored && end < dj_part_n_on(part); end++)
            is_wanted = !dj_slots_contain(ignored, dj_end_slot(level, part, end));
        if (is_wanted)
            g_array_append_val(plates, g_array_index(near, int, i));
    }
    return plates;
}

int dj_find_plate_at(DjBoard *board, DjVec at, const GArray *ignored)
{
    g_autoptr(GArray) plates = find_plates(board, at, ignored);

    for (guint i = 0; i < plates->len; i++) {
        int slot = g_array_index(plates, int, i);
        if (dj_is_selectable(dj_board_level(board), slot) &&
            dj_plate_covers(dj_board_level(board), slot, at))
            return slot;
    }
    return -1;
}

/* Its centroid or the middle of an edge, if one is near; else the point of its outline that is
 * opposite a dot of the grid. False if the outline is not near either. */
static bool snap_to_plate(DjBoard *board, int plate, DjVec *at)
{
    const DjLevel *level = dj_board_level(board);
    DjPlateOutline outline = dj_plate_outline(level, plate);
    double reach = DJ_REACH * dj_board_pixel(board);

    for (int i = -1; outline.count > 1 && i < outline.count; i++) {
        DjVec middle =
            i < 0 ? dj_polygon_centroid(outline.corners, outline.count)
                  : dj_vec_lerp(outline.corners[i], outline.corners[(i + 1) % outline.count], 0.5);
        if (dj_vec_distance(middle, *at) <= reach) {
            *at = dj_vec_tidy(middle);
            return true;
        }
    }
    if (fabs(dj_plate_distance(level, plate, *at)) > reach)
        return false;

    DjVec foot = dj_plate_nearest(level, plate, *at);
    DjVec by_grid = dj_plate_nearest(level, plate, dj_snap_to_grid(board, foot));
    *at = dj_vec_tidy(dj_vec_distance(by_grid, foot) <= snap_step(board) ? by_grid : foot);
    return true;
}

static bool stays_in_plates(DjBoard *board, const GArray *plates, DjVec from, DjVec to)
{
    for (guint i = 0; i < plates->len; i++)
        if (dj_plate_covers(dj_board_level(board), g_array_index(plates, int, i), from) &&
            !dj_plate_covers(dj_board_level(board), g_array_index(plates, int, i), to))
            return false;
    return true;
}

/* No snap leads out of a plate that the pointer is in, so that a thin one can be aimed at. */
static DjVec snap_among_plates(DjBoard *board, DjVec at, const GArray *ignored)
{
    g_autoptr(GArray) plates = find_plates(board, at, ignored);

    for (guint i = 0; i < plates->len; i++) {
        DjVec snapped = at;
        if (snap_to_plate(board, g_array_index(plates, int, i), &snapped) &&
            stays_in_plates(board, plates, at, snapped))
            return snapped;
    }
    return stays_in_plates(board, plates, at, dj_snap_to_grid(board, at))
               ? dj_snap_to_grid(board, at)
               : dj_snap_to_pixel(board, at);
}

static DjSpot snap_clear_of_particles(DjBoard *board, DjVec at, DjSnapRequest request)
{
    if (request.from && (dj_board_pointer(board)->keys & GDK_SHIFT_MASK))
        return dj_bare_spot(snap_to_angle(board, *request.from, at));
    if (is_free(board))
        return dj_bare_spot(dj_snap_to_grid(board, at));

    DjSpot spot = request.no_lines ? dj_bare_spot(at) : dj_snap_to_line(board, at, request.ignored);
    if (spot.line >= 0)
        return spot;
    spot.at = request.no_plates ? dj_snap_to_grid(board, at)
                                : snap_among_plates(board, at, request.ignored);
    if (request.no_lines)
        return spot;
    /* The grid may itself have led on to a line. */
    DjSpot on_line = dj_snap_to_line(board, spot.at, request.ignored);
    return dj_vec_distance(on_line.at, spot.at) <= SAME_POINT ? on_line : spot;
}

DjSpot dj_snap(DjBoard *board, DjVec at, DjSnapRequest request)
{
    bool to_particles = !request.no_particles && !is_free(board);
    double reach = PARTICLE_PIXELS * dj_board_pixel(board);
    int particle = to_particles ? nearest_particle(board, at, request.ignored, reach, true) : -1;

    if (particle >= 0)
        return dj_particle_spot(dj_board_level(board), particle);

    DjSpot spot = snap_clear_of_particles(board, at, request);
    particle = to_particles ? dj_find_particle_at(board, spot.at, request.ignored) : -1;
    if (particle >= 0)
        return dj_particle_spot(dj_board_level(board), particle);
    if (spot.line < 0 && !request.no_plates)
        spot.plate = dj_find_plate_at(board, spot.at, request.ignored);
    return spot;
}

void dj_draw_spot(DjBoard *board, cairo_t *cr, DjSpot spot)
{
    DjVec at = dj_camera_to_pixels(dj_board_camera(board), spot.at);

    if (spot.particle >= 0) {
        double radius =
            dj_part_number(dj_level_get(dj_board_level(board), spot.particle), "radius");
        dj_mark_ring(cr, at, fmax(radius * dj_board_camera(board)->scale, 5) + 5, DJ_GREEN);
    } else if (spot.line >= 0 || spot.plate >= 0) {
        dj_board_draw_halo(board, cr, spot.line >= 0 ? &spot.line : &spot.plate, 1);
        dj_mark_cross(cr, at, 9, DJ_GREEN);
    }
}
