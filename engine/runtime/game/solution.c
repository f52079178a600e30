/* Between a build with its input, and the <solution> that stores them. */

#include "base/i18n.h"
#include "game/rules.h"
#include "world/calls.h"

DjPart *dj_solution_new(const DjLevel *build, int first_slot, const DjInput *input, int n_inputs)
{
    DjPart *solution = dj_record_new("solution");
    bool drops_moves = dj_level_needs_no_moves(build);

    for (int slot = dj_level_next(build, first_slot - 1); slot >= 0;
         slot = dj_level_next(build, slot))
        dj_part_put_child(solution, -1, dj_part_ref(dj_level_get(build, slot)));
    for (int i = 0; i < n_inputs; i++) {
        if (drops_moves && dj_text_equal(input[i].action, DJ_INPUT_MOVE))
            continue;
        DjPart *record = dj_record_new("input");
        dj_part_set_number(record, "frame", input[i].frame);
        dj_part_set_text(record, "action", input[i].action);
        dj_part_set_vector(record, "at", input[i].at);
        dj_part_set_number(record, "value", input[i].value);
        dj_part_put_child(solution, -1, record);
    }
    return solution;
}

/* The designer may since have taken one of the solution's ids. Within the solution, an id means
 * its own part. */
static bool add_parts(DjLevel *build, const DjPart *solution, DjFault *fault)
{
    /* Ids are settled on a copy first, which keeps them alive. */
    DJ_AUTO(DjLevel) named = dj_level_copy(build);
    DJ_AUTOFREE DjTable ids = {0};

    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *part = dj_part_child(solution, i);
        if (!dj_part_id(part))
            continue;
        DjTableCell *id = dj_table_claim(&ids, dj_part_id(part));
        if (id->pointer) {
            dj_fail(fault, DJ_ERROR_INVALID, _("the solution uses the id “%s” twice"), id->key);
            return dj_fault_set_line(fault, dj_part_line(part));
        }
        id->pointer = dj_part_id(dj_level_get(named, dj_level_add(named, dj_part_ref(part))));
    }
    for (int slot = dj_level_n_slots(build); slot < dj_level_n_slots(named); slot++)
        dj_level_put(build, slot,
                     dj_part_relink(dj_level_get(named, slot), dj_rename_by_table, &ids));
    return true;
}

DjLevel *dj_solution_build(const DjLevel *level, const DjPart *solution, DjFault *fault)
{
    DJ_AUTO(DjLevel) build = dj_level_copy(level);

    if (!add_parts(build, solution, fault))
        return NULL;
    for (int slot = dj_level_n_slots(level); slot < dj_level_n_slots(build); slot++) {
        const DjPart *part = dj_level_get(build, slot);
        DjFault cause;
        if (!dj_level_check_on(build, part, &cause)) {
            dj_fail(fault, cause.code, _("%s, in the solution: %s"), dj_part_id(part),
                    cause.message);
            dj_fault_set_line(fault, dj_part_line(part));
            return NULL;
        }
    }
    return DJ_STEAL(build);
}

typedef struct {
    const DjRegistry *registry;
    DjInputLog log;
} Recording;

static void add_input(const DjInput *input, void *data)
{
    Recording *recording = data;
    DjInput copy = *input;

    copy.action = dj_action_name(recording->registry, input->action);
    DJ_ARRAY_PUSH(recording->log) = copy;
}

static int compare_frames(const void *a, const void *b, void *unused)
{
    return dj_compare_ints(&((const DjInput *)a)->frame, &((const DjInput *)b)->frame, NULL);
}

DjInputLog dj_solution_input(const DjRegistry *registry, const DjPart *solution)
{
    Recording recording = {registry};

    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *record = dj_part_child(solution, i);
        if (dj_text_equal(dj_part_type_name(record), "input"))
            add_input(&(DjInput){(int)dj_part_number(record, "frame"),
                                 dj_part_text(record, "action"), dj_part_vector(record, "at"),
                                 dj_part_number(record, "value")},
                      &recording);
    }
    DJ_ARRAY_SORT(recording.log, compare_frames, NULL);
    return recording.log;
}

bool dj_solution_is_fair(const DjLevel *level, const DjPart *solution, DjFault *fault)
{
    DJ_AUTOFREE DjInputLog input = dj_solution_input(dj_level_registry(level), solution);

    return dj_input_log_is_fair(&input) || !dj_level_has_goal(level) ||
           dj_fail(fault, DJ_ERROR_INVALID, _("The recorded input is not what a player can do."));
}

/* `solve` is shown a world at its first frame, so that it can read the state that was built. */
DjInputLog dj_level_solution_input(const DjLevel *level)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    Recording recording = {dj_level_registry(level)};
    DJ_AUTO(DjWorld) world = NULL;

    if (dj_part_n_children(solution) > 0)
        return dj_solution_input(recording.registry, solution);
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(level, slot));
        if (!type || !type->solve)
            continue;
        world = world ?: dj_world_create(level, NULL);
        if (!world)
            break;
        DJ_CALL(dj_world_actor(world, slot), "solve",
                type->solve(dj_world_actor(world, slot), add_input, &recording));
    }
    DJ_ARRAY_SORT(recording.log, compare_frames, NULL);
    return recording.log;
}

DjWorld *dj_world_create_solved(const DjLevel *level, DjFault *fault)
{
    DJ_AUTO(DjLevel) build = dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), fault);
    DJ_AUTOFREE DjInputLog input = dj_level_solution_input(level);

    return build ? dj_world_create_with_input(build, &input, fault) : NULL;
}
