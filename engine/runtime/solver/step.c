/* One frame. */
#include <dejeweled/trig.h>

#include "solver/bounding-circles.h"
#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/direct-solve.h"
#include "solver/impacts.h"
#include "solver/islands.h"
#include "solver/loops.h"
#include "solver/losses.h"
#include "solver/mouse-joint.h"
#include "solver/pushes.h"
#include "solver/surfaces.h"

/* A smaller loss to drag in a substep would be rounded away, so it is taken once a frame. */
#define LEAST_DRAG 1e-5

static void solve_batch(DjSolver *solver, const Batch *batch, Pass pass)
{
    if (batch->kind == BATCH_ROWS)
        solver->loops->solve_rows(solver, batch, pass);
    else if (batch->kind == BATCH_HINGES)
        solver->loops->solve_hinges(solver, batch, pass);
    else if (batch->kind == BATCH_GENERAL)
        dj_solve_general(solver, batch, pass);
    else
        solver->loops->solve_links(solver, batch, pass);
}

static void solve_constraints(DjSolver *solver)
{
    const Batch *batches = solver->batches.items;
    int direct = solver->category_starts[CATEGORY_DIRECT];
    int one_way = solver->category_starts[CATEGORY_ONE_WAY];
    int symmetric = solver->category_starts[CATEGORY_SYMMETRIC];

    for (int i = 0; i < direct; i++)
        solve_batch(solver, &batches[i], PASS_FIRST);
    if (direct < one_way)
        solver->loops->solve_systems(solver, batches + direct, batches + one_way);
    for (int i = one_way; i < symmetric; i++)
        solve_batch(solver, &batches[i], PASS_FIRST);
    for (int i = solver->batches.count - 1; i >= symmetric; i--)
        solve_batch(solver, &batches[i], PASS_FIRST);
    for (int i = symmetric; i < solver->batches.count; i++) {
        if (batches[i].colour > 0)
            solve_batch(solver, &batches[i], PASS_BACK);
    }
}

static void solve_contacts(DjSolver *solver)
{
    for (int i = 0; i < N_COLOURINGS; i++) {
        for (uint64_t colours = solver->colours_in_use[i]; colours; colours &= colours - 1)
            solver->loops->solve_contacts[i % N_CONTACT_KINDS](
                solver, &solver->groups[i * N_CONTACT_COLOURS + __builtin_ctzll(colours)]);
    }
}

static void warm_start(DjSolver *solver)
{
    for (int i = CONTACT_MANIFOLDS; i < N_COLOURINGS; i += N_CONTACT_KINDS) {
        for (uint64_t colours = solver->colours_in_use[i]; colours; colours &= colours - 1)
            solver->loops->warm_start(
                solver, &solver->groups[i * N_CONTACT_COLOURS + __builtin_ctzll(colours)]);
    }
}

/* 1 - exp(-drag), to second order, and below 1 however strong the drag. */
static float drag_loss(const DjSolver *solver)
{
    bool faint = solver->def.drag * solver->substep < LEAST_DRAG;
    double drag = solver->def.drag * (!faint                       ? solver->substep
                                      : solver->substeps_done == 0 ? DJ_FRAME_TIME
                                                                   : 0);

    return (float)(1 - 1 / (1 + drag + drag * drag / 2));
}

/* Ends one substep, unless this is the first, and applies the forces that begin the next. */
static bool begin_substep(DjSolver *solver)
{
    bool falls_later = solver->damped.count > 0;

    solver->now++;
    solver->poses_valid = 0;
    rows_empty(&solver->general_rows);
    if (!solver->loops->integrate(solver, solver->substeps_done > 0, drag_loss(solver),
                                  !falls_later))
        return false;
    DJ_ARRAY_EACH(index, solver->ramps)
        dj_constraint_load(solver, *index);
    for (int i = 0; solver->damped.count > 0 && i < solver->batches.count; i++) {
        if (solver->batches.items[i].has_dampers)
            solve_batch(solver, &solver->batches.items[i], PASS_DAMPING);
    }
    if (falls_later)
        solver->loops->fall(solver);
    dj_pushes_apply(solver);
    return true;
}

static bool run_substeps(DjSolver *solver)
{
    for (; solver->substeps_done < solver->def.substeps; solver->substeps_done++) {
        if (solver->run.failed || !begin_substep(solver))
            return false;
        dj_contacts_ease(solver);
        dj_belts_run(solver);
        if (solver->run.mouse_site >= 0)
            dj_mouse_joint_solve(solver);
        warm_start(solver);
        solve_constraints(solver);
        solve_contacts(solver);
        dj_one_way_review(solver);
        dj_impacts_resolve(solver);
        dj_ramps_slip(solver);
        if (solver->lists_stale)
            dj_contacts_list(solver);
        dj_touches_gather(solver);
    }
    return solver->loops->integrate(solver, true, 0, false) && !solver->run.failed;
}

/* Returns the angle that it has turned. */
static float commit_turning(DjSolver *solver, int node)
{
    int index = turning_of(solver, node);
    int body = node - solver->n_plain;
    Motion *turning = &solver->motions[index];
    double angle = turning->move.y;
    DjVec rotation = solver->body_states[body].rotation;

    /* The series is exact in a double for such a small angle, and far quicker. */
    rotation = fabs(angle) < 1e-2 ? rotated(rotation, rotation_by_spin(angle))
                                  : dj_vec_turn(rotation, angle);
    solver->body_states[body] = (BodyState){rotation};
    solver->circles[index / LANES].centre.x[index % LANES] -= turning->move.y;
    set_lane_vector(&solver->rotations[body / LANES], body % LANES,
                    turning->offset = narrow(rotation));
    turning->move.y = 0;
    return (float)angle;
}

/* Moves the offsets into the positions. */
static void commit_motion(DjSolver *solver)
{
    for (int i = 0; i < N_COLOURINGS; i++) {
        for (uint64_t colours = solver->colours_in_use[i]; colours; colours &= colours - 1) {
            ContactGroup *group = &solver->groups[i * N_CONTACT_COLOURS + __builtin_ctzll(colours)];

            solver->loops->rebase_contacts(solver, group, i % N_CONTACT_KINDS);
            dj_contacts_partition(solver, group, i % N_CONTACT_KINDS);
        }
    }
    for (int i = 0; i < solver->n_nodes; i++) {
        CircleBlock *circle = &solver->circles[i / LANES];
        DjVecF travel = solver->motions[i].offset;

        if (!is_moving(solver, i))
            continue;

        DjVecF drift =
            dj_vecf_scale(lane_vector(&circle->drift, i % LANES), (float)solver->def.substeps);
        float rim_travel = is_body(solver, i) ? commit_turning(solver, i) * reach_of(solver, i) : 0;

        solver->positions[i] = position_now(solver, i);
        solver->motions[i].offset = dj_vecf(0, 0);
        set_lane_vector(
            &circle->centre, i % LANES,
            dj_vecf_add(lane_vector(&circle->centre, i % LANES), dj_vecf_sub(drift, travel)));
        if (solver->def.sleep)
            dj_islands_track(solver, i, (Travel){{travel.x, travel.y, rim_travel}});
    }
}

static void begin_frame(DjSolver *solver)
{
    solver->events.count = solver->touches.count = 0;
    if (solver->run.mouse_site >= 0)
        dj_islands_wake(solver, node_of(solver, solver->run.mouse_site));
    dj_pushes_begin(solver);
    dj_circles_review(solver);
    dj_contacts_renew(solver, 0);
    solver->may_patch = solver->bodies.count > 0;
    for (int i = 0; !solver->may_patch && i < solver->n_nodes; i++)
        solver->may_patch = isfinite(solver->circles[i / LANES].radius[i % LANES]);
    if (solver->run.frame % CENSUS_FRAMES == 0 && solver->n_moving > 0 &&
        (solver->def.sleep || solver->may_patch))
        dj_islands_take_census(solver);
    if (solver->constraints_stale)
        dj_constraints_arrange(solver);
    dj_easing_advance(solver);
    if (solver->lists_stale)
        dj_contacts_list(solver);
}

bool dj_solver_step(DjSolver *solver)
{
    if (solver->run.failed)
        return false;
    begin_frame(solver);

    bool moves = solver->n_moving > 0;

    solver->in_substep = true;
    if (moves && !run_substeps(solver))
        dj_losses_report_non_finite(solver);
    solver->in_substep = false;
    solver->substeps_done = 0;
    if (solver->run.failed)
        return false;
    if (moves)
        commit_motion(solver);
    solver->run.frame++;
    dj_touches_finish(solver);
    dj_constraints_finish(solver);
    dj_ramps_finish(solver);
    if (!dj_box_is_empty(solver->def.bounds))
        dj_losses_check_bounds(solver);
    return true;
}
