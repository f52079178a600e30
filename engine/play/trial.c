/* The variations on a level's solution that the verifier runs. */
#include "level/level-private.h"
#include "play/pose.h"
#include "play/verify.h"
#include "play/world-private.h"

#define NUDGE 0.01 /* Metres. */

/* Evenly over a disc. */
static DjVec random_nudge(uint64_t *random)
{
    double reach = NUDGE * sqrt(dj_random_next(random));

    return dj_vec_turn(dj_vec(reach, 0), 2 * DJ_PI * dj_random_next(random));
}

static void nudge(DjLevel *build, int first_slot, uint64_t seed)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(DjMove));

    for (int slot = first_slot; slot < dj_level_n_slots(build); slot++) {
        const DjPart *part = dj_level_get(build, slot);
        if (dj_part_is_particle(part)) {
            DjMove move = {slot, dj_vec_add(dj_part_vector(part, "at"), random_nudge(&seed))};
            g_array_append_val(moves, move);
        }
    }
    dj_level_repose(build, (const DjMove *)moves->data, (int)moves->len);
}

static const char *if_present(const char *id, void *level)
{
    return dj_level_find(level, id) >= 0 ? id : NULL;
}

/* With it go the parts that are on it, and all references to any of those. */
static void leave_out(DjLevel *build, int first_slot, const char *id)
{
    if (dj_level_find(build, id) >= first_slot)
        dj_level_put(build, dj_level_find(build, id), NULL);
    for (int slot = first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        g_autofree char *fault = dj_level_placement_fault(build, dj_level_get(build, slot));
        if (fault)
            dj_level_put(build, slot, NULL);
    }
    for (int slot = first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;)
        dj_level_put(build, slot, dj_part_relink(dj_level_get(build, slot), if_present, build));
}

DjLevel *dj_trial_prepare(const DjLevel *level, const DjTrial *trial, GArray **input,
                          GError **error)
{
    if (trial->kind == DJ_TRIAL_ALONE) {
        *input = g_array_new(FALSE, FALSE, sizeof(DjInput));
        return dj_level_copy(level);
    }

    DjLevel *build = dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), error);
    if (!build)
        return NULL;
    *input = dj_level_solution_input(level);
    if (trial->kind == DJ_TRIAL_NUDGED)
        nudge(build, dj_level_n_slots(level), trial->seed);
    else if (trial->kind == DJ_TRIAL_WITHOUT)
        leave_out(build, dj_level_n_slots(level), trial->part);
    return build;
}
