#include "editor/panels/records.h"

#include <glib/gi18n-lib.h>

#include "level/level-private.h"
#include "modules/error.h"
#include "parts/values.h"

const DjKind dj_own_kinds[] = {DJ_NUMBER, DJ_INTEGER, DJ_FLAG, DJ_TEXT, DJ_COLOR, DJ_VECTOR};

static int index_of(const DjPart *part, const char *element, const char *name)
{
    return part ? dj_part_find_child(part, element, name) : -1;
}

const DjPart *dj_record_find(const DjPart *part, const char *element, const char *name)
{
    int index = index_of(part, element, name);

    return index >= 0 ? dj_part_child(part, index) : NULL;
}

GPtrArray *dj_record_names(const DjPart *part, const char *element)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (int i = 0; i < dj_part_n_children(part); i++)
        if (g_str_equal(dj_part_type_name(dj_part_child(part, i)), element))
            g_ptr_array_add(names, (void *)dj_part_text(dj_part_child(part, i), "name"));
    return names;
}

/* Takes `record`. */
static void put_record(DjLevel *level, int slot, int index, DjPart *record)
{
    DjPart *part = dj_part_copy(dj_level_get(level, slot));

    dj_part_put_child(part, index, record);
    dj_level_put(level, slot, part);
}

void dj_record_add(DjLevel *level, int slot, const char *element, const char *name)
{
    DjPart *record = dj_record_new(element);

    dj_part_set_text(record, "name", name);
    put_record(level, slot, -1, record);
}

void dj_record_remove(DjLevel *level, int slot, const char *element, const char *name)
{
    int index = index_of(dj_level_get(level, slot), element, name);

    if (index >= 0)
        put_record(level, slot, index, NULL);
}

bool dj_record_set(DjLevel *level, int slot, const char *element, const char *name,
                   const char *attribute, const char *text, GError **error)
{
    const DjPart *part = dj_level_get(level, slot);
    int index = index_of(part, element, name);

    if (index < 0)
        return true;
    g_autoptr(DjPart) record = dj_part_copy(dj_part_child(part, index));
    if (!text)
        dj_part_unset(record, attribute);
    else if (!dj_part_parse(record, attribute, text, error))
        return false;
    put_record(level, slot, index, g_steal_pointer(&record));
    return true;
}

/* ---- Designers' own properties ---- */

static const DjPart *own_record(const DjLevel *level, int slot, const char *name)
{
    return dj_record_find(dj_level_get(level, slot), DJ_OWN_PROPERTY, name);
}

static DjKind own_kind(const DjPart *record)
{
    for (int i = 0; i < DJ_COUNT(dj_own_kinds); i++)
        if (g_str_equal(dj_kind_name(dj_own_kinds[i]), dj_part_text(record, "type")))
            return dj_own_kinds[i];
    return DJ_TEXT;
}

/* How many of the parts have a property of this name, and how many of those with this kind. */
static int count_owners(const DjLevel *level, const int *slots, int count, const char *name,
                        DjKind kind, int *alike)
{
    int owners = 0;

    *alike = 0;
    for (int i = 0; i < count; i++) {
        const DjPart *record = own_record(level, slots[i], name);
        owners += record != NULL;
        *alike += record && own_kind(record) == kind;
    }
    return owners;
}

GArray *dj_own_properties(const DjLevel *level, const int *slots, int count)
{
    GArray *properties = g_array_new(FALSE, FALSE, sizeof(DjProperty));
    g_autoptr(GPtrArray) names = dj_record_names(dj_level_get(level, slots[0]), DJ_OWN_PROPERTY);

    for (guint i = 0; i < names->len; i++) {
        DjProperty property = {.name = g_intern_string(names->pdata[i])};
        int alike = 0;

        property.kind = own_kind(own_record(level, slots[0], property.name));
        count_owners(level, slots, count, property.name, property.kind, &alike);
        if (alike == count)
            g_array_append_val(properties, property);
    }
    return properties;
}

static DjValue zero_of(DjKind kind)
{
    return kind == DJ_TEXT    ? (DjValue){.text = ""}
           : kind == DJ_COLOR ? (DjValue){.color = 0x000000ff}
                              : (DjValue){.vector = {0, 0}};
}

static DjValue own_value(const DjLevel *level, int slot, const DjProperty *property)
{
    const DjPart *record = own_record(level, slot, property->name);
    DjValue value;

    if (record && dj_value_parse(property, dj_part_text(record, "value"), &value, NULL))
        return value;
    return dj_value_copy(property->kind, zero_of(property->kind));
}

DjCommonValue dj_own_property_value(const DjLevel *level, const int *slots, int count,
                                    const DjProperty *property)
{
    DjCommonValue common = {.value = own_value(level, slots[0], property), .set = true};

    for (int i = 1; i < count && !common.mixed; i++) {
        DjCommonValue other = {.value = own_value(level, slots[i], property)};

        dj_common_value_merge(&common, other, property);
        dj_value_clear(property->kind, &other.value);
    }
    return common;
}

void dj_own_property_set(DjLevel *level, const int *slots, int count, const DjProperty *property,
                         const DjValue *value)
{
    for (int i = 0; i < count; i++) {
        DjValue next = value ? *value : zero_of(property->kind);

        if (property->kind == DJ_VECTOR)
            next.vector = dj_fill_axes(next.vector, own_value(level, slots[i], property).vector);
        g_autofree char *text = dj_value_format(property->kind, next);
        dj_record_set(level, slots[i], DJ_OWN_PROPERTY, property->name, "value", text, NULL);
    }
}

bool dj_own_property_add(DjLevel *level, const int *slots, int count, const char *name, DjKind kind,
                         GError **error)
{
    int alike = 0;
    int owners = count_owners(level, slots, count, name, kind, &alike);

    if (!*name)
        return dj_refuse(error, _("A property needs a name."));
    if (owners == count || owners > alike)
        return dj_refuse(error, _("There is already a property named “%s”."), name);
    for (int i = 0; i < count; i++) {
        if (!dj_level_get(level, slots[i]) || own_record(level, slots[i], name))
            continue;
        dj_record_add(level, slots[i], DJ_OWN_PROPERTY, name);
        dj_record_set(level, slots[i], DJ_OWN_PROPERTY, name, "type", dj_kind_name(kind), NULL);
        dj_own_property_set(level, &slots[i], 1, &(DjProperty){.name = name, .kind = kind}, NULL);
    }
    return true;
}
