#include "solver/bounding-circles.h"

#include "solver/islands.h"

/* A node's usual margin is MARGIN times the size of its largest shape, and at least LEAST_MARGIN
 * metres. It doubles when a circle is soon left, and halves when one is hardly used, between these
 * powers of two. So a pile at rest lists little but what touches. */
#define MARGIN 0.35F
#define LEAST_MARGIN 0.005F
enum { LEAST_LEVEL = -3, GREATEST_LEVEL = 1 };

/* A node that will travel more than this many margins before the horizon gets a moving circle. */
#define STILL_TRAVEL 1.5F

void dj_circles_prepare(DjSolver *solver)
{
    DJ_ARRAY_EACH(shape, solver->shapes) {
        for (int end = 0; end < 2 && !shape->replaced; end++) {
            Node *node = &solver->nodes[shape->nodes[end]];

            node->margin = dj_maxf(node->margin, dj_maxf(shape->size * MARGIN, LEAST_MARGIN));
            if (!is_body(solver, shape->nodes[end]))
                continue;

            Body *body = &solver->bodies.items[shape->nodes[end] - solver->n_plain];
            float arm = shape->kind == SHAPE_LINK
                            ? (float)dj_vec_length(drawn_arm(solver, shape->ends[end]))
                            : 0;

            body->core_reach = dj_maxf(body->core_reach, dj_maxf(shape->core_reach, arm));
            body->swell = dj_maxf(body->swell, dj_maxf(shape->swell, 2 * arm));
        }
    }
    for (int i = 0; i < count_motions(solver); i++)
        solver->circles[i / LANES].radius[i % LANES] = INFINITY;
}

static bool can_be_touched(const DjSolver *solver, int node)
{
    EACH_LISTED(shape, solver->shapes_at, node) {
        if (is_solid(solver, *shape))
            return true;
    }
    return false;
}

static float margin_of(const DjSolver *solver, int node)
{
    return solver->nodes[node].margin *
           (float)(1 << (solver->node_states[node].margin_level - LEAST_LEVEL)) /
           (1 << -LEAST_LEVEL);
}

static void change_level(NodeState *state, int change)
{
    state->margin_level =
        (int8_t)DJ_MAX(LEAST_LEVEL, DJ_MIN(state->margin_level + change, GREATEST_LEVEL));
}

static void fit_angle(DjSolver *solver, int node, float margin)
{
    const Body *body = &solver->bodies.items[node - solver->n_plain];
    int index = turning_of(solver, node);
    DjVecF turning = solver->motions[index].move;
    float allowance = margin / dj_maxf(body->core_reach, 1e-9F);
    float ahead = dj_minf(fabsf(turning.x) * (float)horizon(solver) / 2,
                          dj_maxf(allowance, 2 * fabsf(turning.x)));

    solver->circles[index / LANES].centre.x[index % LANES] =
        turning.y + copysignf(ahead, turning.x);
    solver->circles[index / LANES].radius[index % LANES] =
        body->swell <= margin ? INFINITY : ahead + allowance;
}

void dj_circle_fit(DjSolver *solver, int node, float room)
{
    CircleBlock *circle = &solver->circles[node / LANES];
    NodeState *state = &solver->node_states[node];
    Motion motion = solver->motions[node];
    bool is_loose = is_fixed(solver, node) || !can_be_touched(solver, node);

    if (solver->run.frame - state->fitted_in < HORIZON_FRAMES && !state->is_stale &&
        solver->in_substep)
        change_level(state, 1);

    float margin = is_loose ? INFINITY : margin_of(solver, node) + room;
    float half = (float)(HORIZON_FRAMES * solver->def.substeps) / 2;
    float travel = dj_vecf_length(motion.move) * half;

    state->is_drifting = 2 * travel > STILL_TRAVEL * margin;
    state->is_stale = false;
    state->fitted_in = solver->run.frame;
    set_lane_vector(&circle->drift, node % LANES, state->is_drifting ? motion.move : dj_vecf(0, 0));
    set_lane_vector(
        &circle->centre, node % LANES,
        dj_vecf_add(
            motion.offset,
            dj_vecf_scale(motion.move, state->is_drifting ? (float)-solver->substeps_done : half)));
    circle->radius[node % LANES] = margin + (state->is_drifting ? 0 : travel);
    if (is_body(solver, node))
        fit_angle(solver, node, margin);
}

void dj_circles_review(DjSolver *solver)
{
    bool expires = solver->run.frame % HORIZON_FRAMES == 0;
    bool shrinks = solver->run.frame % CENSUS_FRAMES == 0;

    for (int i = 0; i < solver->n_nodes; i++) {
        NodeState *state = &solver->node_states[i];
        const CircleBlock *circle = &solver->circles[i / LANES];

        if (state->is_drifting && expires) {
            change_level(state, -(3 * dj_vecf_length(lane_vector(&circle->centre, i % LANES)) <
                                  circle->radius[i % LANES]));
        } else if (shrinks && state->margin_level > LEAST_LEVEL && is_moving(solver, i) &&
                   solver->run.frame - state->fitted_in >= CENSUS_FRAMES &&
                   isfinite(circle->radius[i % LANES])) {
            change_level(state, -2);
        } else if (!state->is_stale) {
            continue;
        }
        DJ_ARRAY_PUSH(solver->renewing) = i;
    }
}

bool dj_circle_holds(const DjSolver *solver, int node)
{
    const CircleBlock *circle = &solver->circles[node / LANES];
    Motion motion = solver->motions[node];
    DjVecF centre = dj_vecf_add(lane_vector(&circle->centre, node % LANES),
                                dj_vecf_scale(lane_vector(&circle->drift, node % LANES),
                                              (float)(solver->substeps_done + 1)));
    int index = turning_of(solver, node);
    DjVecF turning = solver->motions[index].move;

    return dj_vecf_length(dj_vecf_add(dj_vecf_sub(motion.offset, centre), motion.move)) <=
               circle->radius[node % LANES] &&
           fabsf(turning.y + turning.x - solver->circles[index / LANES].centre.x[index % LANES]) <=
               solver->circles[index / LANES].radius[index % LANES];
}

/* How far turning can take a point that is `reach` from the node, but at most `swell`. */
static double turning_room(const DjSolver *solver, int node, double reach, double swell)
{
    int index = turning_of(solver, node);
    const CircleBlock *circle = &solver->circles[index / LANES];
    double angle = circle->radius[index % LANES] +
                   fabsf(solver->motions[index].move.y - circle->centre.x[index % LANES]);

    return is_body(solver, node) ? lesser(lesser(angle, 2) * reach, swell) : 0;
}

/* Around a capsule's end, or a hull's node. */
static Envelope end_envelope(const DjSolver *solver, const Shape *shape, int end)
{
    Envelope envelope = node_envelope(solver, shape->nodes[end]);

    if (shape->kind == SHAPE_HULL) {
        envelope.radius += turning_room(solver, shape->nodes[0], shape->core_reach, shape->swell);
    } else if (shape->ends[end] >= solver->n_nodes) {
        DjVec arm = arm_now(solver, shape->ends[end]);

        envelope.centre = dj_vec_add(envelope.centre, arm);
        envelope.radius += turning_room(solver, shape->nodes[end], dj_vec_length(arm), INFINITY);
    }
    return envelope;
}

Envelope dj_shape_envelope(const DjSolver *solver, const Shape *shape)
{
    Envelope ends[2];
    int count = shape->nodes[0] == shape->nodes[1] ? 1 : 2;

    for (int end = 0; end < count; end++) {
        ends[end] = end_envelope(solver, shape, end);
        ends[end].radius += dj_vec_distance(
            ends[end].centre,
            site_now(solver, shape->kind == SHAPE_HULL ? shape->nodes[0] : shape->ends[end]));
    }
    if (count == 2) {
        ends[0].radius = greater(ends[0].radius, ends[1].radius) +
                         dj_vec_distance(ends[0].drift, ends[1].drift) / 2 * horizon(solver);
        ends[0].drift = dj_vec_lerp(ends[0].drift, ends[1].drift, 0.5);
    }
    return ends[0];
}

static DjBox swept_box(const DjSolver *solver, DjBox core, Envelope envelope)
{
    DjVec travel = dj_vec_scale(envelope.drift, horizon(solver));
    DjBox path =
        dj_box_grow(dj_box(envelope.centre, dj_vec_add(envelope.centre, travel)), envelope.radius);

    return (DjBox){dj_vec_add(path.min, core.min), dj_vec_add(path.max, core.max)};
}

Box dj_shape_box(const DjSolver *solver, int index)
{
    const Shape *shape = shape_at(solver, index);
    int widest = shape->kind == SHAPE_DISC ? widest_shape_at(solver, index, -1) : index;
    DjVec rotation = rotation_now(solver, shape->nodes[0]);
    DjBox core = shape->kind == SHAPE_HULL ? dj_box_empty() : (DjBox){0};

    if (widest < 0 || !is_solid(solver, widest) || (shape->endless && widest == index))
        return EMPTY_BOX;
    for (int i = 0; i < shape->n_corners; i++)
        core = dj_box_include(core,
                              rotated(solver->corners.items[shape->first_corner + i].at, rotation));

    DjBox box = swept_box(solver, core, end_envelope(solver, shape, 0));

    if (shape->nodes[1] != shape->nodes[0])
        box = dj_box_union(box, swept_box(solver, core, end_envelope(solver, shape, 1)));
    /* The last term covers the rounding of the corners to floats. */
    box = dj_box_grow(
        box, shape_at(solver, widest)->radius + LEAST_DISTANCE +
                 (fabs(box.min.x) + fabs(box.min.y) + fabs(box.max.x) + fabs(box.max.y)) * 1e-7);
    return (Box){(float)box.min.x, (float)box.max.x, (float)box.min.y, (float)box.max.y};
}
