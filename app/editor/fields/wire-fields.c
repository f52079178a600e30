#include "editor/fields/wire-fields.h"

typedef struct {
    const DjProperty *declared;
    const DjPartType *target;
    DjProperty shown;
    GArray *inputs;
} List;

struct DjInputLists {
    GPtrArray *lists;
};

static void list_free(void *data)
{
    g_array_unref(((List *)data)->inputs);
    g_free(data);
}

DjInputLists *dj_input_lists_new(void)
{
    DjInputLists *self = g_new(DjInputLists, 1);

    self->lists = g_ptr_array_new_with_free_func(list_free);
    return self;
}

void dj_input_lists_free(DjInputLists *self)
{
    g_ptr_array_unref(self->lists);
    g_free(self);
}

static const List *list_for(DjInputLists *self, const DjProperty *declared,
                            const DjPartType *target)
{
    for (guint i = 0; i < self->lists->len; i++) {
        const List *known = self->lists->pdata[i];
        if (known->declared == declared && known->target == target)
            return known;
    }

    List *list = g_new(List, 1);
    *list = (List){declared, target, *declared, dj_type_inputs(target)};
    list->shown.kind = DJ_CHOICE;
    list->shown.choices = (const DjChoice *)list->inputs->data;
    g_ptr_array_add(self->lists, list);
    return list;
}

static bool offers(const List *list, const char *input)
{
    for (const DjChoice *choice = list->shown.choices; choice->name; choice++)
        if (g_str_equal(choice->name, input))
            return true;
    return false;
}

/* An input that the target lacks stays text, so that the mistake can be seen. */
const DjProperty *dj_input_lists_choose(DjInputLists *self, const DjLevel *level,
                                        const GPtrArray *parts, const DjProperty *property)
{
    const List *list = NULL;

    for (guint i = 0; i < parts->len; i++) {
        DjWireForm form = dj_wire_form(dj_part_type(parts->pdata[i]));
        if (g_strcmp0(form.input, property->name) != 0)
            return property;

        DjValue ids = dj_part_get(parts->pdata[i], form.targets);
        for (int k = 0; k < ids.count; k++) {
            const DjPart *target = dj_level_get(level, dj_level_find(level, ids.refs[k]));
            const DjPartType *type = target ? dj_part_type(target) : NULL;

            list = list ?: list_for(self, property, type);
            if (list->target != type || !offers(list, dj_part_text(parts->pdata[i], form.input)))
                return property;
        }
    }
    return list ? &list->shown : property;
}

bool dj_has_needed_wire(const DjLevel *level, const GPtrArray *parts, const DjProperty *property)
{
    if (!(property->flags & DJ_NEEDS_WIRE))
        return true;

    g_autoptr(GArray) slots = dj_slots_new(NULL, 0);
    for (guint i = 0; i < parts->len; i++) {
        if (dj_part_is_set(parts->pdata[i], property->name))
            return true;
        g_array_append_vals(slots, &(int){dj_level_find(level, dj_part_id(parts->pdata[i]))}, 1);
    }
    dj_slots_sort(slots);

    g_autoptr(GArray) wires = dj_select_wires(level, slots, DJ_WIRE_TARGET);
    return wires->len > 0;
}
