#include "edit/wires.h"

#include <glib/gi18n-lib.h>

bool dj_type_has_output(const DjPartType *type)
{
    return type && (type->flags & DJ_HAS_OUTPUT);
}

static const char *nth_of_kind(const DjPartType *type, DjKind kind, int index)
{
    for (int i = 0; i < type->n_properties; i++)
        if (type->properties[i].kind == kind && index-- == 0)
            return type->properties[i].name;
    return NULL;
}

DjWireForm dj_wire_form(const DjPartType *type)
{
    for (int i = 0; type && !dj_type_has_output(type) && i < type->n_tools; i++) {
        if (type->tools[i].gesture != DJ_GESTURE_WIRE)
            continue;

        DjWireForm form = {nth_of_kind(type, DJ_REFS, 0), nth_of_kind(type, DJ_REFS, 1),
                           nth_of_kind(type, DJ_TEXT, 0)};
        if (form.targets && form.input)
            return form;
    }
    return (DjWireForm){0};
}

bool dj_type_is_wire(const DjPartType *type)
{
    return dj_wire_form(type).input != NULL;
}

GArray *dj_type_inputs(const DjPartType *type)
{
    GArray *inputs = g_array_new(TRUE, TRUE, sizeof(DjChoice));

    for (int i = 0; type && i < type->n_properties; i++)
        if (type->properties[i].flags & DJ_DRIVABLE)
            g_array_append_vals(
                inputs, &(DjChoice){type->properties[i].name, type->properties[i].label}, 1);
    if (type && type->start)
        g_array_append_vals(inputs, &(DjChoice){DJ_WIRE_START, N_("Start")}, 1);
    if (type && (type->max_particles > 0 || g_str_equal(type->name, "particle")))
        g_array_append_vals(inputs, &(DjChoice){DJ_WIRE_RELEASE, N_("Release")}, 1);
    return inputs;
}

static bool names(const DjPart *wire, const char *property, const DjPart *part)
{
    DjValue ids = dj_part_get(wire, property);

    return ids.count > 0 && g_strv_contains(ids.refs, dj_part_id(part));
}

static bool is_wired(const DjLevel *level, int source, int target, const char *input)
{
    g_autoptr(GArray) users = dj_select_users(level, source);

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        DjWireForm form = dj_wire_form(dj_part_type(user));

        if (form.input && g_str_equal(dj_part_text(user, form.input), input) &&
            names(user, form.source, dj_level_get(level, source)) &&
            names(user, form.targets, dj_level_get(level, target)))
            return true;
    }
    return false;
}

const char *dj_find_free_input(const DjLevel *level, int source, int target)
{
    g_autoptr(GArray) inputs = dj_type_inputs(dj_part_type(dj_level_get(level, target)));

    for (const DjChoice *input = (const DjChoice *)inputs->data; input->name; input++)
        if (source < 0 || !is_wired(level, source, target, input->name))
            return input->name;
    return NULL;
}

const char *dj_input_label(const DjLevel *level, int target, const char *input)
{
    const DjPart *part = dj_level_get(level, target);
    g_autoptr(GArray) inputs = dj_type_inputs(part ? dj_part_type(part) : NULL);

    for (const DjChoice *each = (const DjChoice *)inputs->data; each->name; each++)
        if (each->label && g_str_equal(each->name, input))
            return dj_registry_translate(dj_level_registry(level), each->label);
    return input;
}

static void set_end(DjPart *wire, const char *property, const DjPart *end)
{
    dj_part_set(wire, property, (DjValue){.refs = DJ_ON(dj_part_id(end)), .count = 1});
}

int dj_edit_wire(DjLevel *level, DjTypedTool with, int source, int target, const char *input)
{
    DjWireForm form = dj_wire_form(with.type);
    DjPart *wire = dj_tool_new_part(level, with.type, with.tool, NULL, 0);

    set_end(wire, form.source, dj_level_get(level, source));
    set_end(wire, form.targets, dj_level_get(level, target));
    dj_part_set_text(wire, form.input, input);
    return dj_level_add(level, wire);
}

static bool has_end_among(const DjLevel *level, const DjPart *wire, const char *property,
                          const GArray *slots)
{
    DjValue ids = dj_part_get(wire, property);

    for (int i = 0; i < ids.count; i++)
        if (dj_slots_contain(slots, dj_level_find(level, ids.refs[i])))
            return true;
    return false;
}

static bool has_ends_among(const DjLevel *level, const DjPart *wire, const GArray *slots,
                           DjWireEnds ends)
{
    DjWireForm form = dj_wire_form(dj_part_type(wire));

    if (!form.input)
        return false;

    bool has_source = has_end_among(level, wire, form.source, slots);
    bool has_target = has_end_among(level, wire, form.targets, slots);
    return ends == DJ_EITHER_END ? has_source || has_target
                                 : has_target && (has_source || ends == DJ_WIRE_TARGET);
}

/* A level may have no index of its parts' users, and then one pass over it is the quickest way. */
GArray *dj_select_wires(const DjLevel *level, const GArray *slots, DjWireEnds ends)
{
    GArray *wires = dj_slots_new(NULL, 0);

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_part_n_on(part) == 0 && !dj_part_is_particle(part) &&
            has_ends_among(level, part, slots, ends))
            g_array_append_val(wires, slot);
    }
    return wires;
}

void dj_slots_settle_wires(const DjLevel *level, GArray *slots)
{
    g_autoptr(GArray) wires = dj_select_wires(level, slots, DJ_BOTH_ENDS);
    guint kept = 0;

    for (guint i = 0; i < slots->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(slots, int, i));
        if (!part || !dj_type_is_wire(dj_part_type(part)))
            g_array_index(slots, int, kept++) = g_array_index(slots, int, i);
    }
    dj_slots_sort(g_array_append_vals(g_array_set_size(slots, kept), wires->data, wires->len));
}
