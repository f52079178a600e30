#include "editor/canvas/snap.h"

#include "edit/edit.h"
#include "editor/canvas/marks.h"
#include "play/rules.h"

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
    return board->pointer.keys & GDK_CONTROL_MASK;
}

static double finest_step(const DjBoard *board)
{
    return pow(10, floor(log10(dj_board_pixel(board))));
}

static double snap_step(const DjBoard *board)
{
    return board->snap_to_grid && !is_free(board) ? dj_grid_step(&board->camera)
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
    GArray *slots = dj_part_index_query(dj_picture_index(board->picture), near, 0);
    guint kept = 0;

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        if (!(ignored && dj_slots_contain(ignored, slot)) &&
            !dj_level_layer_flag(board->level, dj_level_get(board->level, slot), "hidden"))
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
        const DjPart *part = dj_level_get(board->level, slot);
        if (!dj_part_is_particle(part))
            continue;
        double distance = dj_vec_distance(at, dj_part_vector(part, "at"));
        if (distance <= fmax(reach, by_disc ? dj_part_number(part, "radius") : 0) &&
            distance <= least && dj_board_may_build_on(board, slot)) {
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
    DjStage stage = dj_stage_for_level(board->level);

    return isinf(dj_box_size(dj_actor_reach((DjActor){&stage, slot}, dj_board_pixel(board))).x);
}

/* Infinite unless the part is a line that may be built on and `at` lies within reach of it. */
static double distance_to_line(DjBoard *board, int slot, DjVec at, const GArray *ignored)
{
    const DjLevel *level = board->level;
    const DjPart *part = dj_level_get(level, slot);

    if (dj_part_n_on(part) != 2 || slot < board->first_slot)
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
    DjVec a = dj_end_at(board->level, line, 0), b = dj_end_at(board->level, line, 1);
    double fraction = dj_line_fraction(a, b, at);
    double pixels = dj_vec_distance(a, b) * board->camera.scale;
    bool by_fractions = !is_free(board) && !dj_is_immobile(board->level, line);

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
    DjSpot spot = {dj_snap_to_grid(board, at), -1, -1};
    double least = INFINITY;

    for (guint i = 0; i < slots->len; i++) {
        double distance = distance_to_line(board, g_array_index(slots, int, i), at, ignored);
        if (distance < least) {
            least = distance;
            spot.line = g_array_index(slots, int, i);
        }
    }
    if (spot.line >= 0)
        spot.at = point_along(board, dj_level_get(board->level, spot.line), at);
    return spot;
}

static DjSpot snap_clear_of_particles(DjBoard *board, DjVec at, DjSnapRequest request)
{
    if (request.from && (board->pointer.keys & GDK_SHIFT_MASK))
        return (DjSpot){snap_to_angle(board, *request.from, at), -1, -1};
    if (request.no_lines || is_free(board))
        return (DjSpot){dj_snap_to_grid(board, at), -1, -1};

    DjSpot spot = dj_snap_to_line(board, at, request.ignored);
    if (spot.line >= 0)
        return spot;
    /* The grid may itself have led on to a line. */
    DjSpot on_line = dj_snap_to_line(board, spot.at, request.ignored);
    return dj_vec_distance(on_line.at, spot.at) <= SAME_POINT ? on_line : spot;
}

/* A player who points inside a build zone stays inside it, wherever the grid's dots lie. */
static DjSpot snap_within_rules(DjBoard *board, DjVec at, DjSnapRequest request)
{
    DjSpot spot = snap_clear_of_particles(board, at, request);

    if (!board->first_slot || dj_rules_may_build_at(board->level, spot.at) ||
        !dj_rules_may_build_at(board->level, at))
        return spot;

    DjVec rounded = dj_snap_to_pixel(board, at);
    return (DjSpot){dj_rules_may_build_at(board->level, rounded) ? rounded : at, -1, -1};
}

DjSpot dj_snap(DjBoard *board, DjVec at, DjSnapRequest request)
{
    if (request.no_particles || is_free(board))
        return snap_within_rules(board, at, request);

    double reach = PARTICLE_PIXELS * dj_board_pixel(board);
    int particle = nearest_particle(board, at, request.ignored, reach, true);
    if (particle < 0) {
        DjSpot spot = snap_within_rules(board, at, request);
        particle = dj_find_particle_at(board, spot.at, request.ignored);
        if (particle < 0)
            return spot;
    }
    return (DjSpot){dj_particle_at(board->level, particle), particle, -1};
}

void dj_draw_spot(DjBoard *board, cairo_t *cr, DjSpot spot)
{
    DjVec at = dj_camera_to_pixels(&board->camera, spot.at);

    if (spot.particle >= 0) {
        double radius = dj_part_number(dj_level_get(board->level, spot.particle), "radius");
        dj_mark_ring(cr, at, fmax(radius * board->camera.scale, 5) + 5, DJ_GREEN);
    } else if (spot.line >= 0) {
        dj_board_draw_halo(board, cr, &spot.line, 1);
        dj_mark_cross(cr, at, 9, DJ_GREEN);
    }
}
