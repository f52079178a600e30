#include "common/common-value.h"

#include "parts/materials.h"
#include "parts/values.h"
#include "world/stage.h"

DjCommonValue dj_common_value_of(const DjPart *part, const DjProperty *property)
{
    return (DjCommonValue){.value = dj_part_get(part, property->name),
                           .set = dj_part_is_set(part, property->name)};
}

static DjCommonValue value_in_slot(const DjLevel *level, int slot, const DjProperty *property)
{
    const DjPart *part = dj_level_get(level, slot), *material = dj_part_material(level, part);
    DjCommonValue own = dj_common_value_of(part, property);

    own.inherited = dj_material_gives(material, part, property->name);
    if (own.inherited && !own.set) {
        own.value = dj_part_get(material, property->name);
    } else if (property->as_drawn && !own.set) {
        DjStage stage = dj_stage_for_level(level);
        own.value.number = dj_actor_number((DjActor){&stage, slot}, property->name);
    }
    return own;
}

/* Lengths as drawn that differ only by rounding count as the same. */
static bool is_same(const DjProperty *property, DjValue a, DjValue b)
{
    return dj_value_equal(property->kind, a, b) ||
           (property->as_drawn && fabs(a.number - b.number) < 1e-9);
}

void dj_common_value_merge(DjCommonValue *common, DjCommonValue other, const DjProperty *property)
{
    DjVec *vector = &common->value.vector;

    common->set |= other.set;
    common->inherited |= other.inherited;
    if (property->kind != DJ_VECTOR) {
        common->mixed |= !is_same(property, common->value, other.value);
        return;
    }
    vector->x = vector->x == other.value.vector.x ? vector->x : NAN;
    vector->y = vector->y == other.value.vector.y ? vector->y : NAN;
    common->mixed = isnan(vector->x) && isnan(vector->y);
}

DjCommonValue dj_common_value(const DjLevel *level, const int *slots, int count,
                              const DjProperty *property)
{
    DjCommonValue common = value_in_slot(level, slots[0], property);

    for (int i = 1; i < count && !(common.mixed && common.set); i++)
        dj_common_value_merge(&common, value_in_slot(level, slots[i], property), property);
    return common;
}

DjVec dj_fill_axes(DjVec wanted, DjVec own)
{
    return (DjVec){isnan(wanted.x) ? own.x : wanted.x, isnan(wanted.y) ? own.y : wanted.y};
}

void dj_common_value_put(DjPart *part, const DjProperty *property, const DjValue *value)
{
    if (!value) {
        dj_part_unset(part, property->name);
    } else if (property->kind == DJ_VECTOR) {
        DjVec own = dj_part_vector(part, property->name);
        dj_part_set_vector(part, property->name, dj_fill_axes(value->vector, own));
    } else {
        dj_part_set(part, property->name, *value);
    }
}

void dj_common_value_set(DjLevel *level, const int *slots, int count, const DjProperty *property,
                         const DjValue *value)
{
    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        if (!part)
            continue;

        g_autoptr(DjPart) changed = dj_part_copy(part);
        dj_common_value_put(changed, property, value);
        if (!dj_part_equal(part, changed))
            dj_level_put(level, slots[i], g_steal_pointer(&changed));
    }
}

static bool declares_alike(const DjPart *part, const DjProperty *property)
{
    const DjProperty *own = dj_part_find_property(part, property->name);

    return own && own->kind == property->kind && g_strcmp0(own->unit, property->unit) == 0 &&
           own->min == property->min && own->max == property->max &&
           own->choices == property->choices;
}

static bool is_among(const DjProperty *property, const DjProperty *properties, int count)
{
    for (int i = 0; i < count; i++)
        if (g_str_equal(properties[i].name, property->name))
            return true;
    return false;
}

static bool all_declare(const DjPart *const *parts, int count, const DjProperty *property,
                        bool by_type)
{
    for (int i = 1; i < count; i++) {
        bool as_before = by_type && dj_part_type(parts[i]) == dj_part_type(parts[i - 1]);
        if (!as_before && !declares_alike(parts[i], property))
            return false;
    }
    return true;
}

GPtrArray *dj_common_properties(const DjPart *const *parts, int count)
{
    GPtrArray *common = g_ptr_array_new();
    int n_declared = 0, n_core = 0;
    const DjProperty *declared = dj_part_properties(parts[0], &n_declared);
    const DjProperty *core = dj_core_properties(&n_core);

    for (int i = 0; i < n_declared; i++)
        if (all_declare(parts, count, &declared[i], true))
            g_ptr_array_add(common, (void *)&declared[i]);
    for (int i = 0; i < dj_part_n_set(parts[0]); i++) {
        const DjProperty *kept = dj_part_nth_set(parts[0], i);
        if (!is_among(kept, declared, n_declared) && !is_among(kept, core, n_core) &&
            all_declare(parts, count, kept, false))
            g_ptr_array_add(common, (void *)kept);
    }
    return common;
}
