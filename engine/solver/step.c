/* One frame. */
#include "solver/braces.h"
#include "solver/constraints.h"
#include "solver/contacts.h"
#include "solver/islands.h"
#include "solver/machine.h"
#include "solver/path.h"

/* A violent substep may always have the first, and any may have the second if it can pay. */
enum { FREE_PASSES = 32, MOST_PASSES = 256 };

/* Extra passes after a mere impact are paid for with work, in blocks, that calm substeps save up.
 * So they add little to any frame. A world that could afford only a few does without. */
enum { WORK_SAVED = 30, MOST_EXTRA_WORK = 12000, LARGEST_PASS = 1000 };

/* A smaller loss to drag in a substep would be rounded away, so it is taken once a frame. */
#define LEAST_DRAG 1e-5

/* The hand is a critically damped spring of this rate, in rad/s, that gives what it holds at most
 * this acceleration, in m/s^2. */
#define HAND_RATE 60.0
#define HAND_ACCELERATION 300.0

static void pull_by_hand(DjSolver *solver)
{
    int particle = solver->run.hand;
    double h = solver->substep;
    double ratio = solver->run.hand_mass * solver->weights[particle];
    double spring = ratio * (HAND_RATE * h) * (HAND_RATE * h);
    double implicit = spring + ratio * 2 * HAND_RATE * h;
    double limit = ratio * HAND_ACCELERATION * h * h;
    DjVec move = widen(solver->motions[particle].move);
    DjVec gap = dj_vec_sub(solver->run.hand_target, position_now(solver, particle));
    DjVec pull = dj_vec_scale(dj_vec_add_scaled(dj_vec_scale(gap, spring), move, -implicit),
                              1 / (1 + implicit));

    if (dj_vec_length(pull) > limit)
        pull = dj_vec_scale(dj_vec_unit(pull), limit);
    solver->motions[particle].move = narrow(dj_vec_add(move, pull));
}

static Upset solve_batch(DjSolver *solver, const Batch *batch, Pass pass)
{
    if (is_braking(pass) && !batch->brakes)
        return UPSET_NONE;
    if (batch->kind == BATCH_RODS || batch->kind == BATCH_LINKS)
        return solver->path->solve_links(solver, batch, pass);
    solver->path->solve_rows(solver, batch, pass);
    return UPSET_NONE;
}

static Upset sweep_tier(DjSolver *solver, Tier tier, Pass pass)
{
    const Batch *batches = solver->constraint_batches.items;
    int first = solver->tier_starts[tier];
    int end = solver->tier_starts[tier + 1];
    Upset upset = UPSET_NONE;

    for (int i = first; i < end; i++)
        upset |= solve_batch(solver, &batches[i], pass);
    if (is_braking(pass))
        return upset;
    /* The last batch of rigid constraints has just been satisfied. */
    for (int i = end - 1 - (tier == TIER_FIRM); solver->swept_back[tier] && i >= first; i--)
        upset |= solve_batch(solver, &batches[i], pass);
    return upset;
}

static void solve_machines(DjSolver *solver, Pass pass)
{
    int solved = -1;

    for (int i = solver->tier_starts[TIER_MACHINES]; i < solver->tier_starts[TIER_FIRM]; i++) {
        const Batch *batch = &solver->constraint_batches.items[i];

        if (batch->machine != solved)
            solver->path->solve_machine(solver, &solver->machines.items[batch->machine], batch,
                                        pass);
        solved = batch->machine;
    }
}

static Upset solve_once(DjSolver *solver, Pass pass, bool check_braces)
{
    if (pass == PASS_FIRST)
        sweep_tier(solver, TIER_SOFT, pass);
    if (pass == PASS_FIRST && solver->any_stiff_brakes)
        sweep_tier(solver, TIER_SOFT, PASS_STIFF_BRAKE);
    solve_machines(solver, pass);

    Upset upset = sweep_tier(solver, TIER_FIRM, pass);

    if (check_braces && dj_braces_restore(solver))
        upset = UPSET_VIOLENT;
    if (solver->contact_batches.count > 0)
        upset |= solver->path->solve_contacts(solver, pass);
    return upset;
}

static void refresh(DjSolver *solver)
{
    if (solver->run.contacts_stale)
        dj_contacts_find(solver);
    if (solver->constraints_stale)
        dj_constraints_arrange(solver);
}

/* Brings the blocks up to date. `progress` is how much of the frame has gone when this substep
 * ends. */
static void refresh_for_substep(DjSolver *solver, double progress)
{
    refresh(solver);
    ARRAY_EACH(index, solver->ramps)
        dj_constraint_load(solver, *index, progress);
    solver->posed = 0;
}

static bool earns_another_pass(DjSolver *solver, Upset upset, int passes)
{
    int work = solver->constraint_work + solver->disc_blocks.count + solver->segment_blocks.count;
    RunState *run = &solver->run;
    bool affordable = work <= LARGEST_PASS && run->extra_work < MOST_EXTRA_WORK;

    if (upset == UPSET_NONE && passes == 1 && run->extra_work > 0)
        run->extra_work -= WORK_SAVED;
    run->mid_impact = (upset != UPSET_NONE || passes > 1) && affordable;
    if (upset == UPSET_VIOLENT && passes < FREE_PASSES)
        return true;
    if (upset == UPSET_NONE || !affordable || passes >= MOST_PASSES)
        return false;
    run->extra_work += work;
    return true;
}

static void solve_substep(DjSolver *solver, double progress)
{
    Upset upset = UPSET_NONE;

    refresh_for_substep(solver, progress);
    dj_contacts_ease(solver);
    if (solver->run.hand >= 0)
        pull_by_hand(solver);
    for (int passes = 1; !solver->run.failed; passes++) {
        upset =
            solve_once(solver, passes == 1 ? PASS_FIRST : PASS_REPEAT, passes > 1 || progress == 1);
        Leashes leashes = solver->any_solid ? solver->path->check_leashes(solver) : LEASHES_SLACK;

        solver->run.contacts_stale = leashes != LEASHES_SLACK;
        if (leashes == LEASHES_BROKEN ? passes >= MOST_PASSES
                                      : !earns_another_pass(solver, upset, passes))
            break;
        /* A particle was flung out of its leash, perhaps at something that is not listed. */
        if (leashes == LEASHES_BROKEN)
            refresh_for_substep(solver, progress);
    }
    if (upset == UPSET_VIOLENT)
        dj_contacts_backstop(solver);
    dj_touches_gather(solver);
}

static double wildness(const DjSolver *solver, int particle)
{
    double speed = dj_vec_length(widen(solver->motions[particle].move));

    return is_fixed(solver, particle) ? -1 : isfinite(speed) ? speed : INFINITY;
}

static void report_non_finite(DjSolver *solver)
{
    int wildest = 0;

    for (int i = 1; i < solver->n_particles; i++) {
        if (wildness(solver, i) > wildness(solver, wildest))
            wildest = i;
    }
    fail_run(solver, DJ_SOLVER_NON_FINITE, wildest);
}

/* Ends one substep, unless this is the first, and applies the forces that begin the next. */
static bool begin_substep(DjSolver *solver, bool first)
{
    bool faint = solver->def.drag * solver->substep < LEAST_DRAG;
    double drag_time = !faint ? solver->substep : first ? DJ_FRAME_TIME : 0;

    if (!solver->path->integrate(solver, !first, drag_time, !solver->any_brakes))
        return false;
    if (!solver->any_brakes)
        return true;
    if (solver->constraints_stale)
        dj_constraints_arrange(solver);
    solver->posed = 0;
    sweep_tier(solver, TIER_SOFT, PASS_BRAKE);
    solver->path->fall(solver);
    return true;
}

static bool run_substeps(DjSolver *solver)
{
    int substeps = solver->def.substeps;

    for (int done = 1; done <= substeps; done++) {
        if (!begin_substep(solver, done == 1) || solver->run.failed)
            return false;
        solve_substep(solver, (double)done / substeps);
    }
    return solver->path->integrate(solver, true, 0, false) && !solver->run.failed;
}

/* Moves the offsets into the positions. */
static void commit_motion(DjSolver *solver)
{
    dj_contacts_shift_anchors(solver);
    for (int i = 0; i < solver->n_particles; i++) {
        DjKernelVectors *centres = &solver->leashes[i / LANES].centre;
        DjVecF travel = solver->motions[i].offset;

        if (!is_moving(solver, i))
            continue;
        solver->positions[i] = position_now(solver, i);
        solver->motions[i].offset = dj_vecf(0, 0);
        set_lane_vector(centres, i % LANES, dj_vecf_sub(lane_vector(centres, i % LANES), travel));
        if (solver->def.sleep)
            dj_islands_track(solver, i, travel);
    }
}

static void lose_strays(DjSolver *solver)
{
    int n_events = solver->events.count;

    for (int i = 0; i < solver->n_particles; i++) {
        if (!is_moving(solver, i) || dj_box_contains(solver->def.bounds, solver->positions[i]))
            continue;
        solver->particles[i].lost = true;
        solver->motions[i].move = dj_vecf(0, 0);
        for (int worn = solver->worn.starts[i]; worn < solver->worn.starts[i + 1]; worn++)
            solver->solid[solver->worn.items[worn]] = false;
        ARRAY_PUSH(solver->events) = (DjSolverEvent){DJ_SOLVER_LOST, i};
    }
    if (solver->events.count > n_events) {
        dj_islands_weigh(solver);
        solver->run.contacts_stale = true;
    }
}

bool dj_solver_step(DjSolver *solver)
{
    if (solver->run.failed)
        return false;
    solver->events.count = solver->touches.count = 0;
    solver->run.frame++;
    if (solver->run.hand >= 0)
        dj_islands_wake(solver, solver->run.hand);
    if (solver->n_moving == 0) {
        refresh(solver);
    } else if (run_substeps(solver)) {
        commit_motion(solver);
    } else {
        report_non_finite(solver);
        return false;
    }
    dj_touches_finish(solver);
    dj_constraints_finish(solver);
    dj_ramps_finish(solver);
    dj_constraints_rebase(solver);
    dj_contacts_rebase(solver);
    if (!dj_box_is_empty(solver->def.bounds))
        lose_strays(solver);
    if (solver->def.sleep)
        dj_islands_settle(solver);
    return true;
}
