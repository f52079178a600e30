/* The variations on a level's solution that the verifier runs. */
#include "proof/pose.h"
#include "proof/verify.h"
#include "world/world-struct.h"

#define NUDGE 0.01 /* Metres. */

/* Evenly over a disc. */
static DjVec random_nudge(uint64_t *random)
{
    double reach = NUDGE * sqrt(dj_random_next(random));

    return dj_vec_turn(dj_vec(reach, 0), 2 * DJ_PI * dj_random_next(random));
}

/* A body moves as one, and so keeps its shape. */
static void nudge(DjLevel *build, int first_slot, uint64_t seed)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(DjMove));
    g_autofree DjVec *of_body = g_new0(DjVec, dj_level_n_slots(build));

    for (int slot = first_slot; slot < dj_level_n_slots(build); slot++) {
        const DjPart *part = dj_level_get(build, slot);
        int body = dj_level_body_member(build, slot).body;
        if (!dj_part_is_particle(part))
            continue;
        if (!body || (of_body[body].x == 0 && of_body[body].y == 0))
            of_body[body] = random_nudge(&seed);
        DjMove move = {slot, dj_vec_add(dj_part_vector(part, "at"), of_body[body])};
        g_array_append_val(moves, move);
    }
    dj_level_repose(build, (const DjMove *)moves->data, (int)moves->len);
}

bool dj_solution_can_be_nudged(const DjPart *solution)
{
    for (int i = 0; i < dj_part_n_children(solution); i++)
        if (dj_part_is_particle(dj_part_child(solution, i)))
            return true;
    return false;
}

DjLevel *dj_trial_prepare(const DjLevel *level, const DjTrial *trial, DjInputLog *input,
                          GError **error)
{
    if (trial->kind == DJ_TRIAL_ALONE) {
        *input = (DjInputLog){0};
        return dj_level_copy(level);
    }

    DjFault fault;
    DjLevel *build = dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), &fault);
    if (!build) {
        dj_fail_with(error, dj_level_name(level), &fault);
        return NULL;
    }
    *input = dj_level_solution_input(level);
    if (trial->kind == DJ_TRIAL_NUDGED)
        nudge(build, dj_level_n_slots(level), trial->seed);
    else if (trial->kind == DJ_TRIAL_WITHOUT)
        dj_build_remove(build, dj_level_n_slots(level), dj_level_find(build, trial->part));
    return build;
}
