#include "edit/own-tools.h"

#include <glib/gi18n-lib.h>

#include "edit/clip.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/wires.h"
#include "game/copies.h"
#include "game/rules.h"
#include "modules/error.h"
#include "parts/patterns.h"
#include "shapes/measure.h"
#include "world/material-weight.h"

#define GAP 1.0 /* Metres between a level and a pattern that is put beside it. */

/* Takes `record`. With no record of this name it is added, and NULL removes. */
static void put_record(DjLevel *level, int slot, const char *element, const char *name,
                       DjPart *record)
{
    DjPart *parent = dj_part_copy(dj_level_get(level, slot));

    dj_part_put_child(parent, dj_part_find_child(parent, element, name), record);
    dj_level_put(level, slot, parent);
}

static DjPart *copy_with(const DjPart *part, const char *property, const char *text)
{
    DjPart *copy = dj_part_copy(part);

    dj_part_set_text(copy, property, text);
    return copy;
}

/* ---- Names ---- */

static bool is_taken(const DjLevel *level, const char *name)
{
    return dj_level_material(level, name) || dj_rules_allowance(level, name) ||
           dj_registry_find_tool(dj_level_registry(level), name, NULL) ||
           dj_registry_find_stamp(dj_level_registry(level), name);
}

static char *fresh_name(const DjLevel *level, const char *wanted)
{
    char *name = g_strdup(wanted);

    for (int number = 2; is_taken(level, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", wanted, number);
    }
    return name;
}

/* A copy of the part that goes by the new name, or NULL if it does not use the old one. */
static DjPart *renamed_use(const DjPart *part, const char *kind, const char *name,
                           const char *new_name)
{
    if (g_str_equal(kind, DJ_MATERIAL))
        return g_strcmp0(dj_part_material_name(part), name) == 0
                   ? copy_with(part, DJ_MATERIAL, new_name)
                   : NULL;

    DJ_AUTOFREE char *source = dj_part_id(part) ? dj_copy_source(part) : NULL;
    if (g_strcmp0(source, name) != 0)
        return NULL;

    g_autofree char *group =
        g_strconcat(new_name, dj_part_text(part, "group") + strlen(name), NULL);
    return copy_with(part, "group", group);
}

static void rename_uses(DjLevel *level, const char *kind, const char *name, const char *new_name)
{
    g_autoptr(DjPart) solution = dj_part_copy(dj_level_get(level, DJ_SLOT_SOLUTION));

    dj_level_foreach(level, slot) {
        DjPart *use = renamed_use(dj_level_get(level, slot), kind, name, new_name);
        if (use)
            dj_level_put(level, slot, use);
    }
    for (int i = 0; i < dj_part_n_children(solution); i++) {
        DjPart *use = renamed_use(dj_part_child(solution, i), kind, name, new_name);
        if (use)
            dj_part_put_child(solution, i, use);
    }
    if (!dj_part_equal(solution, dj_level_get(level, DJ_SLOT_SOLUTION)))
        dj_level_put(level, DJ_SLOT_SOLUTION, g_steal_pointer(&solution));
}

/* An empty new name takes it from the players. A pattern's <allow> is no material's. */
static void rename_allowance(DjLevel *level, const char *kind, const char *name,
                             const char *new_name)
{
    const DjPart *allow = dj_rules_allowance(level, name);

    if (!allow || (g_str_equal(kind, DJ_MATERIAL) && dj_pattern_property(allow)))
        return;
    put_record(level, DJ_SLOT_RULES, DJ_ALLOW, name,
               *new_name ? copy_with(allow, "name", new_name) : NULL);

    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);
    if (g_str_equal(dj_part_text(rules, "demo-tool"), name))
        dj_level_put(level, DJ_SLOT_RULES, copy_with(rules, "demo-tool", new_name));
}

bool dj_own_tool_rename(DjLevel *level, const char *kind, const char *name, const char *new_name,
                        GError **error)
{
    const DjPart *material = g_str_equal(kind, DJ_MATERIAL) ? dj_level_material(level, name) : NULL;

    if (g_str_equal(name, new_name))
        return true;
    if (!*new_name)
        return dj_refuse(error, "%s", _("The name cannot be empty."));
    if (is_taken(level, new_name))
        return dj_refuse(error, _("The name “%s” is taken."), new_name);
    if (material)
        put_record(level, DJ_SLOT_LEVEL, DJ_MATERIAL, name, copy_with(material, "name", new_name));
    rename_uses(level, kind, name, new_name);
    rename_allowance(level, kind, name, new_name);
    return true;
}

/* ---- Materials ---- */

char *dj_material_add(DjLevel *level, const DjPart *material, const DjPart *allow)
{
    char *name = fresh_name(level, dj_part_text(material, "name"));

    dj_material_put(level, copy_with(material, "name", name));
    put_record(level, DJ_SLOT_RULES, DJ_ALLOW, name, copy_with(allow, "name", name));
    return name;
}

void dj_material_put(DjLevel *level, DjPart *material)
{
    put_record(level, DJ_SLOT_LEVEL, DJ_MATERIAL, dj_part_text(material, "name"), material);
}

/* Setting a value again drops it if it is a default, which no longer overrides anything. */
static void write_values_down(DjPart *part, const DjPart *material)
{
    g_autoptr(DjPart) before = dj_part_copy(part);

    dj_part_unset(part, DJ_MATERIAL);
    for (int i = 0; i < dj_part_n_set(material); i++) {
        const char *name = dj_part_nth_set(material, i)->name;
        if (dj_material_gives(material, part, name))
            dj_part_set(part, name, dj_part_get(material, name));
    }
    for (int i = 0; i < dj_part_n_set(before); i++) {
        const char *name = dj_part_nth_set(before, i)->name;
        if (!g_str_equal(name, DJ_MATERIAL))
            dj_part_set(part, name, dj_part_get(before, name));
    }
}

/* `load` is what all materials put on the particle, and `share` what the one that goes does. */
static void write_weight_down(DjPart *particle, double share, double load)
{
    bool is_end = dj_is_material_end(particle, load);
    double own = is_end && !dj_part_is_set(particle, "mass") ? 0 : dj_part_number(particle, "mass");

    if (is_end)
        dj_part_set_flag(particle, "solid", false);
    if (!dj_part_flag(particle, "fixed"))
        dj_part_set_number(particle, "mass", dj_number_tidy(own + share));
}

static bool is_in_solution(const DjLevel *level, const char *name)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);

    for (int i = 0; i < dj_part_n_children(solution); i++)
        if (g_strcmp0(dj_part_material_name(dj_part_child(solution, i)), name) == 0)
            return true;
    return false;
}

bool dj_material_remove(DjLevel *level, const char *name, GError **error)
{
    const DjPart *material = dj_level_material(level, name);
    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(GArray) changed = dj_slots_new(NULL, 0);
    DJ_AUTOFREE double *shares = dj_level_material_loads(level, material);
    DJ_AUTOFREE double *loads = dj_level_material_loads(level, NULL);

    if (!material)
        return true;
    if (is_in_solution(level, name))
        return dj_refuse(error, _("The stored solution is built of “%s”. Store another first."),
                         name);
    dj_level_foreach(level, slot) {
        g_autoptr(DjPart) part = dj_part_copy(dj_level_get(level, slot));
        DjBodyMember point = dj_level_body_member(level, slot);

        if (shares[slot] > 0 && point.body && !dj_level_body_member(level, point.plate).is_fixed)
            return dj_refuse(error,
                             _("“%s” would lose the weight that “%s” puts on it. Give the parts "
                               "on it another material, or none."),
                             dj_part_id(dj_level_get(level, point.plate)), name);
        if (shares[slot] > 0 && !point.body)
            write_weight_down(part, shares[slot], loads[slot]);
        if (dj_part_material(level, part) == material)
            write_values_down(part, material);
        if (!dj_part_equal(part, dj_level_get(level, slot))) {
            g_array_append_val(changed, slot);
            dj_level_put(edited, slot, g_steal_pointer(&part));
        }
    }
    if (!dj_check_unlocked(level, DJ_SLOTS(changed), error))
        return false;
    rename_allowance(edited, DJ_MATERIAL, name, "");
    put_record(edited, DJ_SLOT_LEVEL, DJ_MATERIAL, name, NULL);
    dj_level_adopt(level, edited);
    return true;
}

/* ---- Patterns ---- */

static const char *name_for(const DjLevel *level, const GArray *members)
{
    for (guint i = 0; i < members->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(members, int, i));
        if (dj_part_is_set(part, "group"))
            return dj_part_text(part, "group");
    }
    /* Translators: the first name of some parts that players are given as a tool. */
    return _("Piece");
}

/* It names each member, so that the pattern outlasts the deletion of any. */
static DjPart *allow_new(const DjLevel *level, const GArray *members, const char *name)
{
    g_autofree const char **ids = g_new(const char *, members->len);
    DjPart *allow = dj_record_new(DJ_ALLOW);

    for (guint i = 0; i < members->len; i++)
        ids[i] = dj_part_id(dj_level_get(level, g_array_index(members, int, i)));
    dj_part_set_text(allow, "name", name);
    dj_part_set(allow, "pattern-ref", (DjValue){.refs = ids, .count = (int)members->len});
    return allow;
}

static char *give(DjLevel *level, const GArray *members, const char *wanted, GError **error)
{
    g_autofree char *name = fresh_name(level, wanted);
    g_autoptr(DjLevel) edited = dj_level_copy(level);

    put_record(edited, DJ_SLOT_RULES, DJ_ALLOW, name, allow_new(level, members, name));

    DJ_AUTOFREE DjInts pattern = dj_pattern_slots(edited, dj_rules_allowance(edited, name));
    DJ_ARRAY_EACH(slot, pattern)
        if (dj_part_is_particle(dj_level_get(level, *slot)) && !dj_slots_contain(members, *slot)) {
            dj_refuse(error,
                      _("“%s” is joined to these parts, or in their group. Select it too, or "
                        "set it apart."),
                      dj_part_id(dj_level_get(level, *slot)));
            return NULL;
        }
    dj_level_adopt(level, edited);
    return g_steal_pointer(&name);
}

/* Whether it is a key or the like, on no particles, that only these wires use. */
static bool is_own_key(const DjLevel *level, int slot, const GArray *wires)
{
    const DjPart *part = dj_level_get(level, slot);

    if (!part || !dj_part_type(part) || dj_part_type(part)->n_actions == 0 ||
        dj_part_n_on(part) > 0)
        return false;

    g_autoptr(GArray) users = dj_select_users(level, slot);
    for (guint i = 0; i < users->len; i++)
        if (!dj_slots_contain(wires, g_array_index(users, int, i)))
            return false;
    return true;
}

/* Each copy needs its own wires, and nobody thinks of selecting the keys that drive a cart. */
static void add_controls(const DjLevel *level, GArray *members)
{
    g_autoptr(GArray) wires = dj_select_wires(level, members, DJ_EITHER_END);

    for (guint i = 0; i < wires->len; i++) {
        const DjPart *wire = dj_level_get(level, g_array_index(wires, int, i));
        DjValue sources = dj_part_get(wire, dj_wire_form(dj_part_type(wire)).source);
        int source = sources.count > 0 ? dj_level_find(level, sources.refs[0]) : -1;

        if (is_own_key(level, source, wires))
            g_array_append_val(members, source);
    }
    g_array_append_vals(members, wires->data, wires->len);
    dj_slots_sort(members);
}

char *dj_rules_give_parts(DjLevel *level, const int *slots, int count, GError **error)
{
    g_autoptr(GArray) members = dj_select_copied(level, slots, count);

    add_controls(level, members);
    if (members->len > 0)
        return give(level, members, name_for(level, members), error);
    dj_refuse(error, "%s", _("Select the parts that players are to place."));
    return NULL;
}

char *dj_rules_give_clip(DjLevel *level, const DjLevel *clip, GError **error)
{
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);
    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(GArray) all = dj_slots_from(level, DJ_FIRST_SLOT);
    DjBox taken = dj_box_union(dj_edit_extent(level, DJ_SLOTS(all)),
                               dj_box(dj_part_vector(view, "from"), dj_part_vector(view, "to")));
    DjBox own = dj_level_bounds(clip, NULL, 0);
    DjVec offset = dj_box_is_empty(own)
                       ? dj_vec(0, 0)
                       : dj_vec(ceil(taken.max.x + GAP - own.min.x),
                                round(dj_box_centre(taken).y - dj_box_centre(own).y));
    g_autoptr(GArray) members = dj_slots_from(edited, dj_edit_paste(edited, clip, offset));
    char *name = give(edited, members, dj_level_title(clip), error);

    if (name)
        dj_level_adopt(level, edited);
    return name;
}
