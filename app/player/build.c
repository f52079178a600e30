#include "player/build.h"

#include <glib/gi18n-lib.h>

#include "play/timeline.h"

char *dj_solution_to_text(const DjRegistry *registry, const DjPart *solution)
{
    g_autoptr(DjLevel) carrier = dj_level_new(registry);

    dj_level_put(carrier, DJ_SLOT_SOLUTION, dj_part_ref(solution));

    g_autoptr(GBytes) xml = dj_level_to_xml(carrier);
    return g_strndup(g_bytes_get_data(xml, NULL), g_bytes_get_size(xml));
}

DjPart *dj_solution_from_text(const DjRegistry *registry, const char *text, const char *name,
                              GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    char *whole = g_str_has_prefix(trimmed, "<solution")
                      ? g_strconcat("<level version=\"1\">", trimmed, "</level>", NULL)
                      : g_steal_pointer(&trimmed);
    g_autoptr(GBytes) xml = g_bytes_new_take(whole, strlen(whole));
    g_autoptr(DjLevel) carrier = dj_level_parse(registry, xml, name, error);

    return carrier ? dj_part_ref(dj_level_get(carrier, DJ_SLOT_SOLUTION)) : NULL;
}

bool dj_rules_allow_building(const DjLevel *level)
{
    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);

    for (int i = 0; i < dj_part_n_children(rules); i++)
        if (g_str_equal(dj_part_type_name(dj_part_child(rules, i)), "allow"))
            return true;
    return false;
}

static DjLevel *without_tools(const DjLevel *build, const char *const *tools)
{
    DjLevel *copy = dj_level_copy(build);
    DjPart *rules = dj_part_copy(dj_level_get(build, DJ_SLOT_RULES));

    for (; tools && *tools; tools++) {
        int index;
        while ((index = dj_part_find_child(rules, "allow", *tools)) >= 0)
            dj_part_put_child(rules, index, NULL);
    }
    dj_level_put(copy, DJ_SLOT_RULES, rules);
    return copy;
}

GPtrArray *dj_build_faults(const DjLevel *build, int first_slot, const char *const *locked,
                           const GArray *input, double *cost)
{
    g_autoptr(DjLevel) earned = without_tools(build, locked);
    g_autoptr(GPtrArray) problems = dj_build_check(earned, first_slot, cost);
    GPtrArray *faults = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < problems->len; i++)
        g_ptr_array_add(faults, g_strdup(((const DjProblem *)problems->pdata[i])->message));
    if (dj_level_has_goal(build) && !dj_input_log_is_fair(input))
        g_ptr_array_add(faults, g_strdup(_("The recorded input is not what a player can do.")));
    return faults;
}
