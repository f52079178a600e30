/* Gathers all the checks, and holds those that look at one part at a time. */
#include "proof/check.h"
#include "game/copies.h"
#include "game/rules.h"
#include "level/prefab.h"
#include "parts/ends.h"
#include "parts/patterns.h"
#include "parts/values.h"
#include "world/world-def.h"

static void check_own_property(DjActor owner, const DjPart *own)
{
    for (DjKind kind = DJ_NUMBER; kind <= DJ_VECTOR; kind++) {
        if (kind == DJ_CHOICE || !g_str_equal(dj_kind_name(kind), dj_part_text(own, "type")))
            continue;
        DjProperty declared = {dj_part_text(own, "name"), kind};
        DjFault fault;
        DjValue value;
        if (dj_value_parse(&declared, dj_part_text(own, "value"), &value, &fault))
            dj_value_clear(kind, &value);
        else
            dj_actor_warn(owner, "%s", fault.message);
        return;
    }
    dj_actor_warn(owner,
                  N_("the property “%s” is of type “%s”, which is none of number, integer, flag, "
                     "text, color and vector"),
                  dj_part_text(own, "name"), dj_part_text(own, "type"));
}

/* A type that has a check of its own judges its own pictures. */
static bool needs_picture_check(const DjPart *part, const DjProperty *property)
{
    return property->extensions && dj_words_contain(property->extensions, "png") &&
           (!dj_part_type(part)->check || g_str_equal(property->name, "texture-file"));
}

static void check_host(DjActor owner, const DjPart *rider)
{
    DjActor host = dj_actor_in_slot(owner, dj_ridden_slot(owner.stage->level, rider));

    if (dj_actor_exists(host) && dj_actor_n_particles(host) == 0)
        dj_actor_warn(owner, N_("it rides on “%s”, which is on no particle and so cannot move"),
                      dj_part_id(dj_actor_part(host)));
}

static void check_attribute(DjActor owner, const DjPart *part, const DjProperty *property)
{
    const char *name = property->name;

    if (dj_part_type(part) && !dj_part_declaration(part, name) && !g_str_has_prefix(name, "xml"))
        dj_actor_warn(owner, N_("<%s> has no attribute “%s”"), dj_part_type_name(part), name);
    if (property->kind == DJ_ASSET && dj_part_text(part, name)[0]) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) asset =
            dj_level_read_asset(owner.stage->level, dj_part_text(part, name), &error);
        if (!asset || (needs_picture_check(part, property) &&
                       !dj_level_picture_size(owner.stage->level, dj_part_text(part, name),
                                              &(DjVec){0}, &error)))
            dj_actor_warn(owner, "%s", error->message);
    }
    if (property->flags & DJ_RIDES)
        check_host(owner, part);
}

/* What a file may hold and still be read, but which is probably a slip. */
// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
static void check_spelling(DjActor owner, const DjPart *part)
{
    if (!dj_part_type(part) && dj_part_id(part))
        dj_actor_warn(owner, N_("no plugin provides the type “%s”"), dj_part_type_name(part));
    else if (!dj_part_type(part))
        dj_actor_warn(owner, N_("it holds <%s>, which means nothing here"),
                      dj_part_type_name(part));
    else if (g_str_equal(dj_part_type_name(part), "property"))
        check_own_property(owner, part);

    for (int i = 0; i < dj_part_n_set(part); i++)
        check_attribute(owner, part, dj_part_nth_set(part, i));
    for (int i = 0; dj_part_type(part) && i < dj_part_n_children(part); i++)
        if (!dj_part_is_prefab_record(dj_part_child(part, i)))
            check_spelling(owner, dj_part_child(part, i));
}

static void check_settings_link(const char *id, void *data)
{
    const DjActor *settings = data;

    if (dj_level_find(settings->stage->level, id) < 0)
        dj_actor_warn(*settings, N_("it refers to “%s”, which is not in the level"), id);
}

static void check_corners(DjActor view, const char *first, const char *second)
{
    if (dj_part_is_set(dj_actor_part(view), first) != dj_part_is_set(dj_actor_part(view), second))
        dj_actor_warn(view, N_("“%s” and “%s” only count together"), first, second);
}

/* A particle or a body's centre of mass that is outside is lost in the first step. Only a world
 * that has been `built` knows the second. */
static void check_bounds(DjStage *stage, DjWorld *built)
{
    const DjPart *view = dj_level_get(stage->level, DJ_SLOT_VIEW);

    if (!dj_part_is_set(view, "bounds-from") || !dj_part_is_set(view, "bounds-to"))
        return;

    DjBox bounds = dj_box(dj_part_vector(view, "bounds-from"), dj_part_vector(view, "bounds-to"));
    dj_level_foreach(stage->level, slot) {
        DjActor actor = dj_world_actor(built, slot);
        int body = dj_actor_body(actor).slot;
        if ((body < 0 ? dj_part_is_particle(dj_actor_part(actor)) : body == slot) &&
            !dj_actor_is_fixed(actor) && !dj_actor_is_pattern(actor) &&
            !dj_box_contains(bounds, dj_actor_centre(actor)))
            dj_actor_warn((DjActor){stage, slot}, N_("it starts outside the level's bounds"));
    }
}

static void check_settings(DjStage *stage)
{
    for (int slot = DJ_SLOT_VIEW; slot <= DJ_SLOT_RULES; slot++)
        dj_part_foreach_link(dj_level_get(stage->level, slot), check_settings_link,
                             &(DjActor){stage, slot});
    check_corners((DjActor){stage, DJ_SLOT_VIEW}, "from", "to");
    check_corners((DjActor){stage, DJ_SLOT_VIEW}, "bounds-from", "bounds-to");
    dj_check_rules(stage);
}

/* Two parts with one signature do the same job. A line is the same from either end. */
static char *signature_of(const DjPart *part)
{
    GString *signature = g_string_new(dj_part_type_name(part));
    int count = dj_part_n_on(part);
    bool reverse = count == 2 && !dj_part_is_plate(part) &&
                   strcmp(dj_part_on(part, 0), dj_part_on(part, 1)) > 0;
    int n_properties;
    const DjProperty *properties = dj_part_properties(part, &n_properties);

    for (int i = 0; i < count; i++)
        g_string_append_printf(signature, " %s", dj_part_on(part, reverse ? 1 - i : i));
    for (int i = 0; i < n_properties; i++)
        if (dj_part_is_set(part, properties[i].name)) {
            g_autofree char *value = dj_part_format(part, properties[i].name);
            g_string_append_printf(signature, "\n%d=%s", i, value);
        }
    return g_string_free(signature, FALSE);
}

/* A part that something refers to has a job of its own, whatever its signature. */
static void check_duplicates(DjStage *stage)
{
    DJ_AUTOFREE DjTable named = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);

    for (int slot = 0; slot < dj_level_n_slots(stage->level); slot++)
        if (dj_level_get(stage->level, slot))
            dj_part_collect_links(dj_level_get(stage->level, slot), &named);
    dj_level_foreach(stage->level, slot) {
        const DjPart *part = dj_level_get(stage->level, slot);
        if (!dj_part_type(part) || dj_part_is_particle(part) ||
            dj_table_find(&named, dj_part_id(part)))
            continue;
        g_autofree char *signature = signature_of(part);
        int first = GPOINTER_TO_INT(g_hash_table_lookup(seen, signature));
        if (first)
            dj_actor_report((DjActor){stage, slot}, false, first, N_("it duplicates “%s”"),
                            dj_part_id(dj_level_get(stage->level, first)));
        else
            g_hash_table_insert(seen, g_steal_pointer(&signature), GINT_TO_POINTER(slot));
    }
}

static bool is_area(const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);

    return type && type->max_particles == 0 && type->n_tools > 0 &&
           type->tools[0].gesture == DJ_GESTURE_BOX;
}

/* Spawning moves only particles. A player's copy is moved whole, areas and all. */
static void check_spawned_areas(DjStage *stage)
{
    DJ_AUTOFREE bool *is_for_players = dj_rules_find_unplaced(stage->level);

    dj_level_foreach(stage->level, slot)
        if (dj_level_is_pattern(stage->level, slot) && !is_for_players[slot] &&
            is_area(dj_level_get(stage->level, slot)))
            dj_actor_warn((DjActor){stage, slot},
                          N_("an area stays where it is drawn, even when it is spawned"));
}

static void check_physics(DjStage *stage)
{
    g_autoptr(DjWorld) world = dj_world_alloc(stage->level);
    DJ_AUTO(DjWorldDef) world_def = dj_world_def_new(world);

    check_bounds(stage, world);
    dj_check_overlaps(stage, world_def);
    dj_check_lengths(stage, world_def);
}

static void check_prefabs(DjStage *stage)
{
    g_autoptr(GError) error = NULL;
    int slot;

    if (!dj_level_check_prefabs(stage->level, &slot, &error))
        dj_actor_report((DjActor){stage, slot}, true, -1, "%s", error->message);
}

static int compare_problems(const void *a, const void *b)
{
    const DjProblem *first = *(DjProblem *const *)a;
    const DjProblem *second = *(DjProblem *const *)b;

    return second->is_error - first->is_error ?: first->slot - second->slot;
}

static void problem_free(void *problem)
{
    g_free(((DjProblem *)problem)->message);
    g_free(problem);
}

GPtrArray *dj_level_check(const DjLevel *level)
{
    DJ_AUTO(DjProblems) problems = dj_problems_new();
    DjStage stage = {.level = level, .problems = problems};
    GPtrArray *found = g_ptr_array_new_with_free_func(problem_free);

    for (int slot = 0; slot < dj_level_n_slots(level); slot++)
        if (dj_level_get(level, slot))
            check_spelling((DjActor){&stage, slot}, dj_level_get(level, slot));
    check_settings(&stage);
    dj_check_parts(&stage);
    check_duplicates(&stage);
    check_spawned_areas(&stage);
    if (!dj_problems_first_error(stage.problems))
        check_physics(&stage);
    check_prefabs(&stage);
    DJ_ARRAY_EACH(problem, *problems) {
        g_ptr_array_add(found, g_memdup2(problem, sizeof *problem));
        problem->message = NULL;
    }
    g_ptr_array_sort(found, compare_problems);
    return found;
}
