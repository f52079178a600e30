/* Getting and setting a part's properties. */
#include "base/i18n.h"
#include "parts/core.h"
#include "parts/materials.h"
#include "parts/part-struct.h"
#include "parts/values.h"

#define ANY_KIND (~0U)
#define KIND(kind) (1U << (kind))
#define NUMBERS (KIND(DJ_NUMBER) | KIND(DJ_INTEGER))
#define TEXTS (KIND(DJ_TEXT) | KIND(DJ_CHOICE) | KIND(DJ_ASSET))

/* Most names differ in their first letter, and painting asks for very many. */
static inline bool is_named(const DjProperty *property, const char *name)
{
    return property->name[0] == name[0] && strcmp(property->name, name) == 0;
}

/* The description of an attribute that nothing declares. Copies of its part share it. */
typedef struct {
    DjProperty property;
    DjRefCount references;
    char name[];
} Undeclared;

static DjProperty *describe_undeclared(const char *name)
{
    size_t size = strlen(name) + 1;
    Undeclared *description = dj_alloc(sizeof *description + size, 1);

    memcpy(description->name, name, size);
    description->references = 1;
    description->property =
        (DjProperty){description->name, dj_kind_by_name_ending(name), description->name};
    return &description->property;
}

DjAttribute dj_attribute_copy(const DjAttribute *attribute)
{
    DjAttribute copy = *attribute;

    copy.value = dj_value_copy(attribute->property->kind, attribute->value);
    if (attribute->undeclared)
        dj_ref_count_add(&((const Undeclared *)attribute->property)->references, 1);
    return copy;
}

void dj_attribute_clear(DjAttribute *attribute)
{
    dj_value_clear(attribute->property->kind, &attribute->value);
    if (attribute->undeclared &&
        dj_ref_count_drop(&((Undeclared *)attribute->property)->references))
        free((void *)attribute->property);
}

const DjAttribute *dj_part_attribute(const DjPart *part, const char *name)
{
    for (int i = 0; i < part->n_attributes; i++)
        if (is_named(part->attributes[i].property, name))
            return &part->attributes[i];
    return NULL;
}

const DjProperty *dj_part_properties(const DjPart *part, int *count)
{
    /* Callers add the count to it, which C does not allow with NULL. */
    static const DjProperty none;

    *count = part->n_properties;
    return part->properties ? part->properties : &none;
}

const DjProperty *dj_part_declaration(const DjPart *part, const char *name)
{
    for (int i = 0; i < part->n_properties; i++)
        if (is_named(&part->properties[i], name))
            return &part->properties[i];

    int n_core = 0;
    const DjProperty *core = part->is_part ? dj_core_properties(&n_core) : NULL;
    /* A missing type may have its own "opacity", so a placeholder keeps any look as text. */
    for (int i = part->type ? 0 : DJ_CORE_MATERIAL; i < n_core; i++)
        if (is_named(&core[i], name))
            return &core[i];
    return NULL;
}

const DjProperty *dj_part_find_property(const DjPart *part, const char *name)
{
    const DjAttribute *attribute = dj_part_attribute(part, name);

    return attribute ? attribute->property : dj_part_declaration(part, name);
}

int dj_part_n_set(const DjPart *part)
{
    return part->n_attributes;
}

const DjProperty *dj_part_nth_set(const DjPart *part, int index)
{
    DJ_REQUIRE(index >= 0 && index < part->n_attributes, NULL);
    return part->attributes[index].property;
}

bool dj_part_is_set(const DjPart *part, const char *name)
{
    return dj_part_attribute(part, name) != NULL;
}

static bool is_of_kind(const DjPart *part, const char *name, const DjProperty *property,
                       unsigned kinds)
{
    if (property && (kinds & KIND(property->kind)))
        return true;
    dj_misuse("<%s> has no property \"%s\" of the kind asked for", part->type_name, name);
    return false;
}

static DjValue get(const DjPart *part, const char *name, unsigned kinds)
{
    const DjAttribute *attribute = dj_part_attribute(part, name);
    const DjProperty *property = attribute ? attribute->property : dj_part_declaration(part, name);

    if (!is_of_kind(part, name, property, kinds))
        return (DjValue){0};
    return attribute ? attribute->value : dj_property_default(property);
}

DjValue dj_part_get(const DjPart *part, const char *name)
{
    return get(part, name, ANY_KIND);
}

double dj_part_number(const DjPart *part, const char *name)
{
    return get(part, name, NUMBERS).number;
}

bool dj_part_flag(const DjPart *part, const char *name)
{
    return get(part, name, KIND(DJ_FLAG)).flag;
}

const char *dj_part_text(const DjPart *part, const char *name)
{
    const char *text = get(part, name, TEXTS).text;

    return text ? text : "";
}

DjVec dj_part_vector(const DjPart *part, const char *name)
{
    return get(part, name, KIND(DJ_VECTOR)).vector;
}

DjColor dj_part_color(const DjPart *part, const char *name)
{
    return get(part, name, KIND(DJ_COLOR)).color;
}

bool dj_part_has_tag(const DjPart *part, const char *tag)
{
    return part->is_part && dj_words_contain(dj_part_text(part, "tags"), tag);
}

void dj_part_unset(DjPart *part, const char *name)
{
    DjAttribute *attribute = (DjAttribute *)dj_part_attribute(part, name);

    if (!attribute)
        return;
    dj_attribute_clear(attribute);
    part->n_attributes--;
    memmove(attribute, attribute + 1,
            (part->attributes + part->n_attributes - attribute) * sizeof *attribute);
}

/* Whether leaving the value out would say the same. */
static bool goes_without_saying(const DjPart *part, const DjAttribute *attribute)
{
    const DjProperty *property = attribute->property;

    if (attribute->undeclared || property->as_drawn || (property->flags & DJ_REQUIRED))
        return false;
    if (property->absent)
        return (KIND(property->kind) & NUMBERS) && isinf(attribute->value.number);
    return dj_value_equal(property->kind, attribute->value, dj_property_default(property)) &&
           !dj_part_keeps_default(part, property->name);
}

DjAttribute dj_attribute_new(const DjPart *part, const char *name)
{
    const DjProperty *declared = dj_part_declaration(part, name);

    return (DjAttribute){declared ? declared : describe_undeclared(name), .undeclared = !declared};
}

/* Takes `attribute`. */
static void store(DjPart *part, DjAttribute attribute)
{
    DjAttribute *old = (DjAttribute *)dj_part_attribute(part, attribute.property->name);

    if (goes_without_saying(part, &attribute)) {
        dj_part_unset(part, attribute.property->name);
        dj_attribute_clear(&attribute);
    } else if (old) {
        dj_attribute_clear(old);
        *old = attribute;
    } else {
        part->attributes = dj_realloc(part->attributes, part->n_attributes + 1, sizeof attribute);
        part->attributes[part->n_attributes++] = attribute;
    }
}

static void set(DjPart *part, const char *name, DjValue value, unsigned kinds)
{
    DjAttribute attribute = dj_attribute_new(part, name);

    if (!is_of_kind(part, name, attribute.property, kinds)) {
        dj_attribute_clear(&attribute);
        return;
    }
    attribute.value = dj_value_copy(attribute.property->kind, value);
    store(part, attribute);
}

void dj_part_set(DjPart *part, const char *name, DjValue value)
{
    set(part, name, value, ANY_KIND);
}

void dj_part_set_number(DjPart *part, const char *name, double number)
{
    set(part, name, (DjValue){.number = number + 0.0}, NUMBERS);
}

void dj_part_set_flag(DjPart *part, const char *name, bool flag)
{
    set(part, name, (DjValue){.flag = flag}, KIND(DJ_FLAG));
}

void dj_part_set_text(DjPart *part, const char *name, const char *text)
{
    set(part, name, (DjValue){.text = text}, TEXTS);
}

/* Adding zero turns -0, which is saved as 0, into 0, so that a level runs the same once saved. */
void dj_part_set_vector(DjPart *part, const char *name, DjVec vector)
{
    set(part, name, (DjValue){.vector = {vector.x + 0.0, vector.y + 0.0}}, KIND(DJ_VECTOR));
}

void dj_part_set_color(DjPart *part, const char *name, DjColor color)
{
    set(part, name, (DjValue){.color = color}, KIND(DJ_COLOR));
}

bool dj_part_read(DjPart *part, const char *name, const char *text, DjFault *fault)
{
    DjAttribute attribute = dj_attribute_new(part, name);

    if (!dj_value_parse(attribute.property, text, &attribute.value, fault)) {
        dj_attribute_clear(&attribute);
        return false;
    }
    store(part, attribute);
    return true;
}

char *dj_part_format(const DjPart *part, const char *name)
{
    const DjProperty *property = dj_part_find_property(part, name);

    if (!is_of_kind(part, name, property, ANY_KIND))
        return dj_text_copy("");
    return dj_value_format(property->kind, dj_part_get(part, name));
}

/* `setting` is "name=value", and is cut up. */
static bool apply_preset(DjPart *part, char *setting, DjFault *fault)
{
    char *name = setting + strspn(setting, DJ_SPACES), *equals = strchr(name, '=');

    for (char *end = name + strlen(name); end > name && strchr(DJ_SPACES, end[-1]);)
        *--end = '\0';
    if (!name[0])
        return true;
    if (!equals)
        return dj_fail(fault, DJ_ERROR_INVALID, "%s: %s", name, _("expected name=value"));
    *equals = '\0';
    if (!part->is_part || !dj_text_equal(name, "id"))
        return dj_part_read(part, name, equals + 1, fault);
    dj_part_set_id(part, equals + 1);
    return true;
}

bool dj_part_apply_presets(DjPart *part, const char *presets, DjFault *fault)
{
    while (presets && *presets) {
        size_t length = strcspn(presets, ";");
        DJ_AUTOFREE char *setting = dj_text_copy_some(presets, length);

        if (!apply_preset(part, setting, fault))
            return false;
        presets += length + (presets[length] == ';');
    }
    return true;
}
