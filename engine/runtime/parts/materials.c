#include "parts/materials.h"

#include "parts/builtin.h"
#include "parts/part-struct.h"

/* What a material says of itself, and gives to no part. */
#define OWN_VALUES "name tool weight longest"

static bool is_types_own(const DjPart *part, const DjProperty *property)
{
    for (int i = 0; i < part->n_properties; i++)
        if (&part->properties[i] == property)
            return true;
    return false;
}

const DjPart *dj_level_material(const DjLevel *level, const char *name)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);

    return dj_part_child(root, dj_part_find_child(root, DJ_MATERIAL, name));
}

/* A plugin's type may have a `material` of its own, which means something else. */
const char *dj_part_material_name(const DjPart *part)
{
    const DjAttribute *named = part && part->is_part ? dj_part_attribute(part, DJ_MATERIAL) : NULL;

    return named && !named->undeclared && !is_types_own(part, named->property) ? named->value.text
                                                                               : NULL;
}

const DjPart *dj_part_material(const DjLevel *level, const DjPart *part)
{
    const char *name = dj_part_material_name(part);

    return name ? dj_level_material(level, name) : NULL;
}

/* `offered` is one of a material's properties. */
static bool may_take(const DjPart *part, const DjProperty *offered)
{
    const DjProperty *own = dj_part_declaration(part, offered->name);

    return own && own->kind == offered->kind && !dj_words_contain(OWN_VALUES, own->name) &&
           !(dj_part_is_particle(part) && is_types_own(part, own));
}

bool dj_material_gives(const DjPart *material, const DjPart *part, const char *name)
{
    const DjAttribute *offered = material ? dj_part_attribute(material, name) : NULL;

    return offered && !offered->undeclared && may_take(part, offered->property);
}

const DjPart *dj_value_holder(const DjLevel *level, const DjPart *part, const char *name)
{
    const DjPart *material = dj_part_material(level, part);

    return dj_material_gives(material, part, name) && !dj_part_is_set(part, name) ? material : part;
}

bool dj_part_keeps_default(const DjPart *part, const char *name)
{
    if (!dj_part_material_name(part))
        return false;

    const DjPartType *type = dj_record_type(DJ_MATERIAL);
    for (int i = 0; i < type->n_properties; i++)
        if (dj_text_equal(type->properties[i].name, name))
            return may_take(part, &type->properties[i]);
    return dj_part_is_particle(part) && dj_text_equal(name, "mass");
}

void dj_part_make_of(DjPart *part, const DjPart *material)
{
    if (!material)
        return;
    for (int i = 0; i < material->n_attributes; i++)
        if (dj_material_gives(material, part, material->attributes[i].property->name))
            dj_part_unset(part, material->attributes[i].property->name);
    dj_part_set_text(part, DJ_MATERIAL, dj_part_text(material, "name"));
}

bool dj_type_has_length(const DjPartType *type)
{
    return type && type->max_particles >= 2 && !(type->flags & (DJ_IS_POLYGON | DJ_IS_DISC));
}
