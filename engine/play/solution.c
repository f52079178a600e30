/* Between a build with its input, and the <solution> that stores them. */
#include <glib/gi18n-lib.h>

#include "level/level-private.h"
#include "play/rules.h"
#include "play/stage.h"

DjPart *dj_solution_new(const DjLevel *build, int first_slot, const DjInput *input, int n_inputs)
{
    DjPart *solution = dj_record_new("solution");
    bool drops_moves = dj_level_needs_no_moves(build);

    for (int slot = dj_level_next(build, first_slot - 1); slot >= 0;
         slot = dj_level_next(build, slot))
        dj_part_put_child(solution, -1, dj_part_ref(dj_level_get(build, slot)));
    for (int i = 0; i < n_inputs; i++) {
        if (drops_moves && g_str_equal(input[i].action, DJ_INPUT_MOVE))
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

static const char *renamed_or_same(const char *id, void *renamed)
{
    return g_hash_table_lookup(renamed, id) ?: id;
}

/* The designer may since have taken one of the solution's ids. Within the solution, an id means
 * its own part. */
static bool add_parts(DjLevel *build, const DjPart *solution, GError **error)
{
    g_autoptr(GHashTable) ids = g_hash_table_new_full(dj_text_hash, g_str_equal, NULL, g_free);
    int first = dj_level_n_slots(build);

    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *part = dj_part_child(solution, i);
        if (!dj_part_id(part))
            continue;
        int slot = dj_level_add(build, dj_part_ref(part));
        if (!g_hash_table_insert(ids, (char *)dj_part_id(part),
                                 g_strdup(dj_part_id(dj_level_get(build, slot)))))
            return dj_fail_at(error, dj_level_name(build), dj_part_line(part),
                              _("the solution uses the id “%s” twice"), dj_part_id(part));
    }
    for (int slot = first; slot < dj_level_n_slots(build); slot++)
        dj_level_put(build, slot, dj_part_relink(dj_level_get(build, slot), renamed_or_same, ids));
    return true;
}

DjLevel *dj_solution_build(const DjLevel *level, const DjPart *solution, GError **error)
{
    g_autoptr(DjLevel) build = dj_level_copy(level);

    if (!add_parts(build, solution, error))
        return NULL;
    for (int slot = dj_level_n_slots(level); slot < dj_level_n_slots(build); slot++) {
        const DjPart *part = dj_level_get(build, slot);
        g_autofree char *fault = dj_level_placement_fault(build, part);
        if (fault) {
            dj_fail_at(error, dj_level_name(level), dj_part_line(part),
                       _("%s, in the solution: %s"), dj_part_id(part), fault);
            return NULL;
        }
    }
    return g_steal_pointer(&build);
}

static void add_input(const DjInput *input, void *log)
{
    DjInput copy = *input;

    copy.action = g_intern_string(input->action);
    g_array_append_val(log, copy);
}

static int compare_frames(const void *a, const void *b)
{
    return ((const DjInput *)a)->frame - ((const DjInput *)b)->frame;
}

GArray *dj_solution_input(const DjPart *solution)
{
    GArray *log = g_array_new(FALSE, FALSE, sizeof(DjInput));

    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *record = dj_part_child(solution, i);
        if (g_str_equal(dj_part_type_name(record), "input"))
            add_input(&(DjInput){(int)dj_part_number(record, "frame"),
                                 dj_part_text(record, "action"), dj_part_vector(record, "at"),
                                 dj_part_number(record, "value")},
                      log);
    }
    g_array_sort(log, compare_frames);
    return log;
}

/* `solve` is shown a world at its first frame, so that it can read the state that was built. */
GArray *dj_level_solution_input(const DjLevel *level)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    GArray *log = dj_solution_input(solution);
    g_autoptr(DjWorld) world = NULL;

    if (dj_part_n_children(solution) > 0)
        return log;
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(level, slot));
        if (!type || !type->solve)
            continue;
        world = world ?: dj_world_new(level, NULL);
        if (!world)
            break;
        type->solve(dj_world_actor(world, slot), add_input, log);
    }
    g_array_sort(log, compare_frames);
    return log;
}

DjWorld *dj_world_new_with_input(const DjLevel *level, const GArray *input, GError **error)
{
    DjWorld *world = dj_world_new(level, error);

    for (guint i = 0; world && i < input->len; i++)
        dj_world_add_input(world, &g_array_index(input, DjInput, i));
    return world;
}

DjWorld *dj_world_new_solved(const DjLevel *level, GError **error)
{
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), error);
    g_autoptr(GArray) input = dj_level_solution_input(level);

    return build ? dj_world_new_with_input(build, input, error) : NULL;
}
