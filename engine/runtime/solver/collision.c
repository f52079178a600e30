#include "solver/collision.h"

#include "solver/impacts.h"
#include "solver/narrow-phase.h"
#include "solver/surfaces.h"

/* A pair needs a time of impact if it moves by this share of its sizes in a substep. */
#define FAST_SHARE 0.25F

/* A row whose gradient's square is below this pushes on a fixed end. */
#define IMMOVABLE 1e-4

static Collision collide_point(const DjSolver *solver, const Contact *contact, bool ahead)
{
    const Shape *other = shape_at(solver, contact->shapes[1]);
    const ContactBlock *block = block_of(solver, contact);
    DjVec first = position_now(solver, other->nodes[0]);
    DjVec first_move = widen(solver->motions[other->nodes[0]].move);
    Sweep sweep = {
        dj_vec_sub(position_now(solver, contact->shapes[0]), first),
        dj_vec_sub(position_now(solver, other->nodes[1]), first),
        dj_vec_sub(widen(solver->motions[contact->shapes[0]].move), first_move),
        dj_vec_sub(widen(solver->motions[other->nodes[1]].move), first_move),
        block->rest_distance[lane_of(contact)],
        contact->kind == CONTACT_SEGMENTS ? ((const SegmentBlock *)block)->side[lane_of(contact)]
                                          : 0,
    };
    DjVec far_move = dj_vec_sub(sweep.point_move, sweep.edge_move);
    double skin = sweep.rest_distance * SWEEP_SKIN;
    double time = ahead;
    Nearest nearest = ahead && !other->endless &&
                              greater(dj_vec_dot(sweep.point_move, sweep.point_move),
                                      dj_vec_dot(far_move, far_move)) > skin * skin
                          ? dj_sweep(&sweep, &time)
                          : dj_nearest(dj_vec_add_scaled(sweep.point, sweep.point_move, time),
                                       dj_vec_add_scaled(sweep.edge, sweep.edge_move, time),
                                       sweep.side, other->endless);
    DjVec foot =
        dj_vec_add_scaled(dj_vec_add_scaled(first, first_move, time),
                          dj_vec_add_scaled(sweep.edge, sweep.edge_move, time), nearest.fraction);

    return (Collision){nearest.normal,
                       1,
                       {dj_vec_add_scaled(foot, nearest.normal, other->radius)},
                       {nearest.distance},
                       nearest.distance,
                       time};
}

static float fast_move(const Shape *const *shapes)
{
    return FAST_SHARE * dj_maxf(shapes[0]->size + shapes[1]->size, LEAST_DISTANCE);
}

static void anchor_manifold(const DjSolver *solver, ManifoldBlock *block, int lane)
{
    DjVecF ends[2];

    for (int i = 0; i < 2; i++) {
        Motion motion = solver->motions[node_in(block->contact.address[i][lane])];
        DjVecF turning = solver->motions[node_in(block->turning.address[i][lane])].move;

        ends[i] = dj_vecf_add(motion.offset, motion.move);
        block->anchor_angles[i][lane] = turning.y + turning.x;
    }
    set_lane_vector(&block->contact.anchor, lane, dj_vecf_sub(ends[0], ends[1]));
}

static void swap_floats(float (*pair)[LANES], int lane)
{
    float first = pair[0][lane];

    pair[0][lane] = pair[1][lane];
    pair[1][lane] = first;
}

/* The points change places too, since the tangent is reversed and the ends run against it. */
static void swap_sides(ManifoldBlock *block, int lane)
{
    swap_floats(block->anchor_angles, lane);
    swap_floats(block->spring_spin_changes, lane);
    if (!block->is_round[lane])
        swap_floats(block->springs, lane);
    set_lane_vector(&block->contact.anchor, lane,
                    dj_vecf_scale(lane_vector(&block->contact.anchor, lane), -1));
    set_lane_vector(&block->spring_impulse, lane,
                    dj_vecf_scale(lane_vector(&block->spring_impulse, lane), -1));
}

/* A fixed shape has no node in the lane, and is measured from the reference edge's corner. */
static void write_edges(DjSolver *solver, const Contact *contact, const Shape *const *shapes,
                        const EdgePair *pair, double time)
{
    ManifoldBlock *block = (ManifoldBlock *)block_of(solver, contact);
    int lane = lane_of(contact);
    MotionAddress was[] = {block->contact.address[0][lane], block->contact.address[1][lane]};
    Placement at[2];
    DjVec starts[2];

    for (int i = 0; i < 2; i++) {
        const Shape *shape = shapes[i ? pair->reference : 1 - pair->reference];
        int node = shape->nodes[0];
        bool moves = !is_static(solver, shape);

        at[i] = moves ? dj_placement_at(solver, node, time) : (Placement){pair->corner, {1, 0}};
        starts[i] = moves ? solver->positions[node] : pair->corner;
        block->contact.address[i][lane] = moves ? address_of(node) : empty_address(solver);
        block->contact.inv_mass[i][lane] = solver->nodes[node].inv_mass;
        block->turning.address[i][lane] = address_of(turning_of(solver, node));
        block->turning.inv_inertia[i][lane] = inv_inertia_of(solver, node);
    }
    set_lane_vector(&block->contact.span, lane, narrow(dj_vec_sub(starts[0], starts[1])));
    set_lane_vector(&block->corner, lane,
                    narrow(unrotated(dj_vec_sub(pair->corner, at[1].origin), at[1].rotation)));
    set_lane_vector(&block->tangent, lane, narrow(unrotated(pair->tangent, at[1].rotation)));
    for (int i = 0; i < 2; i++) {
        DjVec end = unrotated(dj_vec_sub(pair->ends[i], pair->corner), pair->tangent);

        set_lane_vector(&block->ends[i], lane,
                        narrow(unrotated(dj_vec_sub(pair->ends[i], at[0].origin), at[0].rotation)));
        set_lane_vector(&block->chosen_at[i], lane, dj_vecf((float)end.x, (float)-end.y));
    }
    block->length[lane] = (float)pair->length;
    block->radius[lane] = (float)shapes[pair->reference]->radius;
    block->is_round[lane] = pair->is_round && pair->length >= 0 ? -1 : 0;
    block->leeway[lane] = (float)pair->leeway;
    block->squared_fast_move[lane] = fast_move(shapes) * fast_move(shapes);
    if (was[0] == was[1]) {
        anchor_manifold(solver, block, lane);
    } else if (was[0] != block->contact.address[0][lane]) {
        swap_sides(block, lane);
    }
}

Collision dj_contact_collide(DjSolver *solver, int index, bool ahead)
{
    const Contact *contact = &solver->contacts.items[index];

    if (contact->kind != CONTACT_MANIFOLDS)
        return collide_point(solver, contact, ahead);

    const Shape *shapes[] = {shape_at(solver, contact->shapes[0]),
                             shape_at(solver, contact->shapes[1])};
    ManifoldBlock *block = (ManifoldBlock *)block_of(solver, contact);
    double rest_distance = block->contact.rest_distance[lane_of(contact)];
    Collision collision = {.time = ahead};

    if (ahead && dj_shapes_relative_move(solver, shapes) > fast_move(shapes))
        collision.time = dj_shapes_time_of_impact(solver, shapes, rest_distance);

    EdgePair pair = dj_shapes_edges(solver, shapes, collision.time, rest_distance);

    collision.count =
        dj_edges_clip(&pair, collision.points, collision.distances, &collision.normal);
    collision.distance =
        collision.count ? lesser(collision.distances[0], collision.distances[collision.count - 1])
                        : pair.distance;
    for (int i = 0; i < 2; i++)
        collision.points[i] = dj_vec_add_scaled(collision.points[i], collision.normal,
                                                shapes[pair.reference]->radius);
    if (pair.reference == 0)
        collision.normal = dj_vec_scale(collision.normal, -1);
    if (ahead && is_scalar(contact))
        block->leeway[lane_of(contact)] = (float)(pair.distance - rest_distance);
    else if (ahead)
        write_edges(solver, contact, shapes, &pair, collision.time);
    return collision;
}

static void add_shape(const DjSolver *solver, Rows *rows, const Shape *shape, DjVec point,
                      double time, DjVec gradient)
{
    if (is_static(solver, shape))
        return;
    if (shape->nodes[0] == shape->nodes[1]) {
        DjVec centre = dj_vec_add_scaled(position_now(solver, shape->nodes[0]),
                                         widen(solver->motions[shape->nodes[0]].move), time);

        dj_rows_add_at_arm(solver, rows, shape->nodes[0],
                           shape->kind == SHAPE_HULL ? dj_vec_sub(point, centre) : dj_vec(0, 0),
                           gradient);
        return;
    }

    DjVec ends[2];

    for (int end = 0; end < 2; end++)
        ends[end] = dj_vec_add_scaled(site_now(solver, shape->ends[end]),
                                      site_move(solver, shape->ends[end]), time);

    double foot = dj_line_fraction(ends[0], ends[1], point);
    double fraction = shape->endless ? foot : clamped(foot, 0, 1);

    dj_rows_add_at_site(solver, rows, shape->ends[0], dj_vec_scale(gradient, 1 - fraction));
    dj_rows_add_at_site(solver, rows, shape->ends[1], dj_vec_scale(gradient, fraction));
}

/* Its value is how far the first shape moves along `direction`, from the second. */
static Equation *push_row(const DjSolver *solver, const Contact *contact, Rows *rows, DjVec point,
                          double time, DjVec direction)
{
    dj_rows_push(rows);
    add_shape(solver, rows, shape_at(solver, contact->shapes[0]), point, time, direction);
    add_shape(solver, rows, shape_at(solver, contact->shapes[1]), point, time,
              dj_vec_scale(direction, -1));
    return last_row(rows);
}

int dj_contact_rows(const DjSolver *solver, const Contact *contact, const Collision *collision,
                    Rows *rows)
{
    const ContactBlock *block = block_of(solver, contact);
    int lane = lane_of(contact);
    int count = 0;

    for (int i = 0; i < collision->count; i++) {
        Equation *row = push_row(solver, contact, rows, collision->points[i], collision->time,
                                 dj_vec_scale(collision->normal, -1));

        row->low = 0;
        row->bias = block->rest_distance[lane] - collision->distances[i] -
                    collision->time * dj_row_change(solver, solver->motions, rows, row);
        if (dj_row_steepness(solver, rows, row) > IMMOVABLE)
            count++;
        else
            rows->rows.count--;
    }
    if (count == 0)
        return 0;

    Equation *row =
        push_row(solver, contact, rows,
                 dj_vec_lerp(collision->points[0], collision->points[collision->count - 1], 0.5),
                 collision->time, dj_vec_left(collision->normal));

    row->bias = is_scalar(contact) ? block->anchor.x[lane] : 0;
    if (is_running(solver, contact))
        row->bias += dj_contact_belt(solver, contact, collision->normal);
    row->n_normals = count;
    row->friction = block->friction[lane];
    row->normal_impulse = block->normal_impulse[lane];
    row->friction_impulse = block->friction_impulse[lane];
    return count;
}

static void anchor_point(const DjSolver *solver, const Contact *contact, ContactBlock *block,
                         int lane)
{
    DjVecF ends[3];
    const SegmentBlock *segments = (const SegmentBlock *)block;

    for (int i = 0; i < 3; i++) {
        Motion motion = solver->motions[contact_node(solver, contact, i + 1)];

        ends[i] = dj_vecf_add(motion.offset, motion.move);
    }
    set_lane_vector(&block->anchor, lane,
                    dj_vecf_sub(ends[0], dj_vecf_lerp(ends[1], ends[2],
                                                      contact->kind == CONTACT_SEGMENTS
                                                          ? segments->fraction[lane]
                                                          : 0)));
}

/* A scalar contact keeps its slip from the anchor in `anchor.x`. */
static void grip(DjSolver *solver, int index, const Rows *rows, const Equation *friction)
{
    Rows *kept = &solver->general_rows;

    DJ_ARRAY_PUSH(solver->grips) =
        (Grip){index, kept->rows.count, dj_row_change(solver, solver->motions, rows, friction)};
    dj_rows_push(kept)->n_terms = friction->n_terms;
    EACH_TERM(term, rows, friction)
        DJ_ARRAY_PUSH(kept->terms) = *term;
}

void dj_contact_record(DjSolver *solver, int index, const Rows *rows, int first_row, int count)
{
    const Contact *contact = &solver->contacts.items[index];
    const Equation *row = &rows->rows.items[first_row];
    ContactBlock *block = block_of(solver, contact);
    int lane = lane_of(contact);

    for (int i = 0; i < count; i++)
        block->normal_impulse[lane] += (float)row[i].impulse;
    block->friction_impulse[lane] += (float)row[count].impulse;
    if (is_scalar(contact)) {
        block->anchor.x[lane] = 0;
        grip(solver, index, rows, &row[count]);
    } else if (contact->kind == CONTACT_MANIFOLDS) {
        anchor_manifold(solver, (ManifoldBlock *)block, lane);
    } else {
        anchor_point(solver, contact, block, lane);
    }
}

void dj_contacts_finish_grips(DjSolver *solver)
{
    DJ_ARRAY_EACH(grip, solver->grips) {
        const Contact *contact = &solver->contacts.items[grip->contact];

        /* One that has since been removed has no load, and nor has any that took its place. */
        if (contact->shapes[0] >= 0 && is_scalar(contact) && normal_impulse_of(solver, contact) > 0)
            block_of(solver, contact)->anchor.x[lane_of(contact)] =
                (float)(dj_row_change(solver, solver->motions, &solver->general_rows,
                                      &solver->general_rows.rows.items[grip->row]) -
                        grip->change);
    }
    solver->grips.count = 0;
}

void dj_contacts_ease(DjSolver *solver)
{
    float step = (float)(EASING_SPEED * solver->substep);
    int kept = 0;

    DJ_ARRAY_EACH(index, solver->easing) {
        Contact *contact = &solver->contacts.items[*index];
        float *rest_distance = &block_of(solver, contact)->rest_distance[lane_of(contact)];
        float full = full_distance(solver, contact);

        if (!is_sleeping(contact)) {
            float distance = (float)dj_contact_collide(solver, *index, false).distance;

            if (*rest_distance < distance + EASING_LAG * step)
                *rest_distance = dj_minf(full, dj_maxf(*rest_distance + step, distance));
            if (is_scalar(contact))
                ((ManifoldBlock *)block_of(solver, contact))->leeway[lane_of(contact)] = 0;
        }
        contact->is_easing = *rest_distance < full;
        if (contact->is_easing)
            solver->easing.items[kept++] = *index;
        else
            dj_impacts_set_alarm(solver, contact);
    }
    solver->easing.count = kept;
}
