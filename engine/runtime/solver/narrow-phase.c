#include "solver/narrow-phase.h"

/* Axes whose separations differ by less than this, in metres, are as good as each other. It is more
 * than a resting shape sinks by, so a seam is no obstacle. Small shapes get a share of their size.
 */
#define SLOP 5e-4
#define SLOP_SHARE 0.05
/* Edges are cut down to this many metres beyond the smaller shape, so that floats hold them. */
#define WINDOW 1.0

enum { MOST_ADVANCES = 24, FEW_CORNERS = 8 };

typedef struct {
    const Shape *shape;
    const Corner *corners;
    int count;
    Placement at;
    Corner own[2]; /* For a shape that is not a hull. */
} Outline;

typedef struct {
    int side, edge;
    int deepest; /* The other's corner. */
    double separation;
} Axis;

/* The best axis, and for shapes that touch, the candidates within the slop of it. */
typedef struct {
    Axis best, external;
    Axis near[FEW_CORNERS];
    int n_near;
} Axes;

Placement dj_placement_at(const DjSolver *solver, int node, double time)
{
    Placement at = {
        dj_vec_add_scaled(position_now(solver, node), widen(solver->motions[node].move), time),
        rotation_now(solver, node)};
    double angle = clamped(spin_of(solver, node), -FASTEST_SPIN, FASTEST_SPIN) * time;

    if (angle != 0)
        at.rotation = rotated(at.rotation, rotation_by_spin(angle));
    return at;
}

static DjVec site_at(const DjSolver *solver, int site, double time)
{
    Placement at = dj_placement_at(solver, node_of(solver, site), time);

    return site < solver->n_nodes
               ? at.origin
               : dj_vec_add(at.origin, rotated(drawn_arm(solver, site), at.rotation));
}

static void place_outline(const DjSolver *solver, const Shape *shape, double time, Outline *outline)
{
    outline->shape = shape;
    if (shape->kind == SHAPE_HULL) {
        outline->corners = solver->corners.items + shape->first_corner;
        outline->count = shape->n_corners;
        outline->at = dj_placement_at(solver, shape->nodes[0], time);
        return;
    }
    outline->corners = outline->own;
    outline->count = shape->kind == SHAPE_DISC ? 1 : 2;
    outline->at = (Placement){site_at(solver, shape->ends[0], time), {1, 0}};
    outline->own[0] = (Corner){{0, 0}, {0, -1}};
    if (outline->count == 2) {
        DjVec edge = dj_vec_sub(site_at(solver, shape->ends[1], time), outline->at.origin);

        outline->own[1] = (Corner){edge, dj_vec_left(dj_vec_unit(edge))};
        outline->own[0].normal = dj_vec_scale(outline->own[1].normal, -1);
    }
}

static int next_of(const Outline *outline, int corner)
{
    return corner + 1 < outline->count ? corner + 1 : 0;
}

static DjVec corner_of(const Outline *outline, int corner)
{
    return dj_vec_add(outline->at.origin,
                      rotated(outline->corners[corner].at, outline->at.rotation));
}

static DjVec normal_of(const Outline *outline, int edge)
{
    return rotated(outline->corners[edge].normal, outline->at.rotation);
}

/* The corner that lies least far along `direction`. As a convex shape's normals turn, so does the
 * answer, so among many corners the search goes on from the `last` one. */
static int lowest_corner(const Outline *outline, DjVec direction, int last, double *lowest)
{
    int best = DJ_MAX(last, 0);

    *lowest = dj_vec_dot(direction, outline->corners[best].at);
    for (int tried = 1, i = best; tried < outline->count; tried++) {
        double height = dj_vec_dot(direction, outline->corners[i = next_of(outline, i)].at);

        if (last >= 0 && height > *lowest)
            break;
        best = height <= *lowest ? i : best;
        *lowest = lesser(height, *lowest);
    }
    return best;
}

/* The same for a box, the commonest shape, with no branch to mispredict. */
static inline int lowest_of_four(const Corner *corners, DjVec direction, double *lowest)
{
    double a = dj_vec_dot(direction, corners[0].at), b = dj_vec_dot(direction, corners[1].at);
    double c = dj_vec_dot(direction, corners[2].at), d = dj_vec_dot(direction, corners[3].at);
    double early = lesser(b, a), late = lesser(d, c);
    int in_early = b <= a, in_late = 2 + (d <= c);

    *lowest = lesser(late, early);
    return in_early + (late <= early) * (in_late - in_early);
}

/* A negative `slop` asks only for the best axis. */
static void try_edges(const Outline *outlines, int side, double slop, Axes *axes)
{
    const Outline *own = &outlines[side];
    const Outline *other = &outlines[1 - side];
    DjVec rotation = unrotated(own->at.rotation, other->at.rotation);
    DjVec origin = unrotated(dj_vec_sub(own->at.origin, other->at.origin), other->at.rotation);
    bool climbs = other->count > FEW_CORNERS && own->count > 2;
    int deepest = -1;

    /* An endless wall has only its second edge. */
    for (int i = own->shape->endless; i < own->count && own->count > 1; i++) {
        const Corner *corner = &own->corners[i];
        DjVec normal = rotated(corner->normal, rotation);
        double lowest;

        deepest = other->count == 4 ? lowest_of_four(other->corners, normal, &lowest)
                                    : lowest_corner(other, normal, climbs ? deepest : -1, &lowest);

        Axis axis = {side, i, deepest,
                     lowest - dj_vec_dot(normal, origin) - dj_vec_dot(corner->normal, corner->at)};

        if (axis.separation > axes->best.separation)
            axes->best = axis;
        if (slop < 0 || corner->is_internal || axis.separation < axes->external.separation - slop)
            continue;
        if (axis.separation > axes->external.separation + slop)
            axes->n_near = 0;
        if (axis.separation > axes->external.separation)
            axes->external = axis;
        if (axes->n_near < FEW_CORNERS)
            axes->near[axes->n_near++] = axis;
    }
}

static double slop_of(const Shape *const *shapes)
{
    double slop = SLOP;

    for (int i = 0; i < 2; i++) {
        if (shapes[i]->n_corners > 2)
            slop = lesser(slop, SLOP_SHARE * shapes[i]->core_reach);
    }
    return slop;
}

/* `best.side` is -1 for two round shapes, which have no edges. */
static void find_axes(const DjSolver *solver, const Shape *const *shapes, double time, double slop,
                      Outline *outlines, Axes *axes)
{
    axes->best = axes->external = (Axis){-1, 0, 0, -INFINITY};
    axes->n_near = 0;
    for (int side = 0; side < 2; side++)
        place_outline(solver, shapes[side], time, &outlines[side]);
    for (int side = 0; side < 2; side++) {
        if (!shapes[1 - side]->endless)
            try_edges(outlines, side, slop, axes);
    }
}

static int facing_edge(const Outline *outline, int corner, DjVec normal)
{
    int before = (corner > 0 ? corner : outline->count) - 1;
    DjVec local = unrotated(normal, outline->at.rotation);

    return dj_vec_dot(outline->corners[before].normal, local) <
                   dj_vec_dot(outline->corners[corner].normal, local)
               ? before
               : corner;
}

/* Where corners are nearest, the line between them separates the cores better than any edge. */
static Separation separation_of(const Outline *outlines, Axis axis)
{
    const Outline *own = &outlines[axis.side < 0 ? 1 : axis.side];
    const Outline *other = &outlines[axis.side < 0 ? 0 : 1 - axis.side];
    Separation separation = {normal_of(own, axis.edge), axis.separation};

    if (axis.side < 0 || (axis.separation >= 0 && !own->shape->endless)) {
        DjVec point = corner_of(other, axis.deepest);
        DjVec apart =
            dj_vec_sub(point, dj_segment_nearest(corner_of(own, axis.edge),
                                                 corner_of(own, next_of(own, axis.edge)), point));
        DjVec normal = dj_vec_unit(apart);
        double near, far;

        lowest_corner(other, unrotated(normal, other->at.rotation), -1, &near);
        lowest_corner(own, unrotated(dj_vec_scale(normal, -1), own->at.rotation), -1, &far);

        double distance =
            near + far + dj_vec_dot(normal, dj_vec_sub(other->at.origin, own->at.origin));

        if (distance > separation.distance)
            separation = (Separation){normal, distance};
    }
    if (own == outlines)
        separation.normal = dj_vec_scale(separation.normal, -1);
    return separation;
}

Separation dj_shapes_separation(const DjSolver *solver, const Shape *const *shapes, double time)
{
    Outline outlines[2];
    Axes axes;

    find_axes(solver, shapes, time, -1, outlines, &axes);
    return separation_of(outlines, axes.best);
}

Separation dj_hulls_rough_separation(const DjSolver *solver, const Shape *const *shapes, int side)
{
    const Shape *own = shapes[side], *other = shapes[1 - side];
    const Corner *corners = solver->corners.items + own->first_corner;
    const Corner *facing = corners;
    DjVec rotation = rotation_now(solver, own->nodes[0]);
    DjVec apart =
        dj_vec_sub(position_now(solver, other->nodes[0]), position_now(solver, own->nodes[0]));
    DjVec local = unrotated(apart, rotation);
    double furthest = -INFINITY, lowest = INFINITY;

    for (const Corner *corner = corners; corner < corners + own->n_corners; corner++) {
        double height = dj_vec_dot(corner->normal, dj_vec_sub(local, corner->at));

        facing = height > furthest ? corner : facing;
        furthest = greater(height, furthest);
    }

    DjVec normal = rotated(facing->normal, rotation);
    DjVec inward = unrotated(normal, rotation_now(solver, other->nodes[0]));

    for (int i = 0; i < other->n_corners; i++)
        lowest =
            lesser(lowest, dj_vec_dot(inward, solver->corners.items[other->first_corner + i].at));
    return (Separation){dj_vec_scale(normal, side ? 1 : -1), furthest + lowest};
}

/* The move of a capsule's end, or of a hull's node; and what its turning can add. */
static DjVec end_move(const DjSolver *solver, const Shape *shape, int end)
{
    return site_move(solver, shape->kind == SHAPE_HULL ? shape->nodes[0] : shape->ends[end]);
}

static double turning_move(const DjSolver *solver, const Shape *shape)
{
    return fabsf(spin_of(solver, shape->nodes[0])) * shape->core_reach;
}

double dj_shapes_relative_move(const DjSolver *solver, const Shape *const *shapes)
{
    double squared = 0;

    for (int a = 0; a <= (shapes[0]->nodes[0] != shapes[0]->nodes[1]); a++) {
        for (int b = 0; b <= (shapes[1]->nodes[0] != shapes[1]->nodes[1]); b++) {
            DjVec move = dj_vec_sub(end_move(solver, shapes[0], a), end_move(solver, shapes[1], b));

            squared = greater(squared, dj_vec_dot(move, move));
        }
    }
    return sqrt(squared) + turning_move(solver, shapes[0]) + turning_move(solver, shapes[1]);
}

/* Conservative advancement, as in sweep.c. */
double dj_shapes_time_of_impact(const DjSolver *solver, const Shape *const *shapes,
                                double rest_distance)
{
    /* Cores with no inside must not meet, or there would be no telling which way to part them. */
    double skin = rest_distance > 0 ? rest_distance * SWEEP_SKIN : 2 * slop_of(shapes);
    double time = 0;

    for (int i = 0; i < MOST_ADVANCES; i++) {
        Separation separation = dj_shapes_separation(solver, shapes, time);
        double gap = separation.distance - rest_distance + skin;
        double closing = -INFINITY;

        for (int ends = 0; ends < 4; ends++)
            closing =
                greater(closing, dj_vec_dot(separation.normal,
                                            dj_vec_sub(end_move(solver, shapes[1], ends % 2),
                                                       end_move(solver, shapes[0], ends / 2))));
        closing += turning_move(solver, shapes[0]) + turning_move(solver, shapes[1]);
        if (gap < skin / 4)
            break;
        if (closing * (1 - time) <= gap)
            return 1;
        time += gap / closing;
    }
    return time;
}

static DjVec move_at(const DjSolver *solver, const Outline *outline, DjVec point)
{
    DjVec arm = dj_vec_sub(point, outline->at.origin);

    if (outline->shape->kind == SHAPE_HULL)
        return dj_vec_add_scaled(end_move(solver, outline->shape, 0), dj_vec_left(arm),
                                 spin_of(solver, outline->shape->nodes[0]));
    return dj_vec_lerp(
        end_move(solver, outline->shape, 0), end_move(solver, outline->shape, 1),
        clamped(dj_line_fraction(dj_vec(0, 0), outline->corners[outline->count - 1].at, arm), 0,
                1));
}

static double speed_along(const DjSolver *solver, const Outline *outlines, Axis axis, DjVec point)
{
    return fabs(dj_vec_dot(
        normal_of(&outlines[axis.side], axis.edge),
        dj_vec_sub(move_at(solver, &outlines[0], point), move_at(solver, &outlines[1], point))));
}

/* Where corner meets corner, either of two axes would do. The one that needs the least correction,
 * now and in the next few substeps, lets a box slide over a seam. */
static Axis choose_axis(const DjSolver *solver, const Outline *outlines, const Axes *axes,
                        double slop)
{
    enum { LOOK_AHEAD = 4 };
    Axis chosen = axes->external;
    DjVec normal =
        dj_vec_scale(normal_of(&outlines[chosen.side], chosen.edge), chosen.side ? -1 : 1);

    for (const Axis *axis = axes->near; axis < axes->near + axes->n_near; axis++) {
        if (axis->separation < axes->external.separation - slop ||
            dj_vec_dot(normal, normal_of(&outlines[axis->side], axis->edge)) *
                    (axis->side ? -1 : 1) >
                0.95)
            continue;

        DjVec point = corner_of(&outlines[1 - axis->side], axis->deepest);

        if (LOOK_AHEAD * (speed_along(solver, outlines, chosen, point) -
                          speed_along(solver, outlines, *axis, point)) >
            lesser(chosen.separation, 0) - lesser(axis->separation, 0))
            chosen = *axis;
    }
    return chosen;
}

/* Cuts the edge down to what lies within `range` of `centre` along it. Returns its length. */
static double trim_edge(DjVec *ends, DjVec tangent, DjVec centre, double range, bool endless)
{
    double length = dj_vec_dot(dj_vec_sub(ends[1], ends[0]), tangent);
    double foot = dj_vec_dot(dj_vec_sub(centre, ends[0]), tangent);
    double from = endless ? foot - range : clamped(foot - range, 0, length);
    double to = endless ? foot + range : clamped(foot + range, 0, length);

    ends[1] = dj_vec_add_scaled(ends[0], tangent, to);
    ends[0] = dj_vec_add_scaled(ends[0], tangent, from);
    return to - from;
}

static double along_of(const EdgePair *pair, DjVec point)
{
    return dj_vec_dot(dj_vec_sub(point, pair->corner), pair->tangent);
}

static double height_of(const EdgePair *pair, DjVec point)
{
    return dj_vec_cross(dj_vec_sub(point, pair->corner), pair->tangent);
}

int dj_edges_clip(const EdgePair *pair, DjVec *feet, double *distances, DjVec *normal)
{
    double along[] = {along_of(pair, pair->ends[0]), along_of(pair, pair->ends[1])};
    double heights[] = {height_of(pair, pair->ends[0]), height_of(pair, pair->ends[1])};
    double slope = (heights[0] - heights[1]) / greater(along[0] - along[1], 1e-9);

    *normal = dj_vec(pair->tangent.y, -pair->tangent.x);
    for (int i = 0; i < 2; i++) {
        double clipped = clamped(along[i], 0, pair->length);

        feet[i] = dj_vec_add_scaled(pair->corner, pair->tangent, clipped);
        distances[i] = heights[i] + (clipped - along[i]) * slope;
    }
    if (pair->length < 0)
        return 0;
    if (!pair->is_round)
        return along[0] >= 0 && along[1] <= pair->length ? 2 : 0;
    if (along[0] <= 0 || along[0] >= pair->length) {
        distances[0] = dj_vec_distance(pair->ends[0], feet[0]);
        *normal = dj_vec_unit(dj_vec_sub(pair->ends[0], feet[0]));
    }
    return 1;
}

/* An end that is nearer than any clipped point lies beyond a corner, and goes round it. */
static void round_if_nearer(EdgePair *pair, double slop)
{
    DjVec feet[2], normal;
    double distances[2];
    double nearest = dj_edges_clip(pair, feet, distances, &normal)
                         ? lesser(distances[0], distances[1]) - slop / 8
                         : INFINITY;
    DjVec far_corner = dj_vec_add_scaled(pair->corner, pair->tangent, pair->length);
    DjVec ends[] = {pair->ends[0], pair->ends[1]};

    for (int i = 0; i < 2; i++) {
        double distance =
            dj_vec_distance(ends[i], dj_segment_nearest(pair->corner, far_corner, ends[i]));

        if (distance < nearest) {
            nearest = distance;
            pair->is_round = true;
            pair->ends[0] = pair->ends[1] = ends[i];
        }
    }
}

/* `size` is the length of the shorter edge, where that matters. */
static double find_leeway(const EdgePair *pair, const Outline *outlines, double size, double gap,
                          double rest_distance)
{
    double first = along_of(pair, pair->ends[0]);
    double second = along_of(pair, pair->ends[1]);
    /* How far they can slide before they miss each other. */
    double span = lesser(first, pair->length - second);
    int most_corners = DJ_MAX(outlines[0].count, outlines[1].count);

    if (most_corners == 1)
        return INFINITY;
    if (outlines[1 - pair->reference].count == 1)
        return lesser(greater(greater(span, gap), 0) + SWEEP_SKIN * rest_distance / 2,
                      outlines[pair->reference].count > 2
                          ? WINDOW / 2
                          : lesser(WINDOW / 2, greater(pair->distance, 0) + rest_distance));
    return lesser(lesser(greater(pair->is_round ? SWEEP_SKIN * rest_distance : span, gap), WINDOW) /
                      1.5,
                  size / DJ_MAX(most_corners, 5));
}

EdgePair dj_shapes_edges(const DjSolver *solver, const Shape *const *shapes, double time,
                         double rest_distance)
{
    Outline outlines[2];
    Axes axes;
    double slop = slop_of(shapes);

    find_axes(solver, shapes, time, slop, outlines, &axes);

    bool has_point = outlines[0].count == 1 || outlines[1].count == 1;
    bool touches = axes.best.separation <= (has_point ? 0 : slop);
    /* A cut through a concave plate is no surface: the piece beyond it does the pushing. */
    bool is_hidden =
        axes.best.side >= 0 && touches &&
        (axes.external.side < 0 || (!has_point && axes.best.separation > -slop &&
                                    axes.external.separation < axes.best.separation - slop));
    Axis axis = axes.best.side < 0      ? (Axis){1}
                : !touches || is_hidden ? axes.best
                : has_point             ? axes.external
                                        : choose_axis(solver, outlines, &axes, slop);
    const Outline *own = &outlines[axis.side];
    const Outline *other = &outlines[1 - axis.side];
    DjVec normal = normal_of(own, axis.edge);
    int incident = facing_edge(other, axis.deepest, normal);
    DjVec edge[] = {corner_of(own, axis.edge), corner_of(own, next_of(own, axis.edge))};
    EdgePair pair = {
        axis.side, .tangent = dj_vec_left(normal),
        .ends = {corner_of(other, incident), corner_of(other, next_of(other, incident))},
        .is_round = other->count == 1, .distance = axis.separation};
    DjVec other_tangent = dj_vec_left(normal_of(other, incident));
    double lengths[] = {
        own->shape->endless ? INFINITY : dj_vec_dot(dj_vec_sub(edge[1], edge[0]), pair.tangent),
        dj_vec_dot(dj_vec_sub(pair.ends[1], pair.ends[0]), other_tangent)};
    double size = lesser(lengths[0], lengths[1]);
    const DjVec *shorter = lengths[0] < lengths[1] ? edge : pair.ends;
    DjVec centre = dj_vec_lerp(shorter[0], shorter[1], 0.5);

    pair.length = trim_edge(edge, pair.tangent, centre, size / 2 + WINDOW, own->shape->endless);
    pair.corner = edge[0];
    trim_edge(pair.ends, other_tangent, centre, size / 2 + WINDOW, false);
    if (has_point || (!touches && rest_distance > 0))
        pair.distance = separation_of(outlines, axes.best).distance;
    if (!has_point && !touches && rest_distance > 0)
        round_if_nearer(&pair, slop);
    pair.leeway = greater(
        find_leeway(&pair, outlines, size, pair.distance - rest_distance, rest_distance), slop / 4);
    if (is_hidden) {
        pair.length = -1;
        pair.leeway = slop;
    }
    return pair;
}
