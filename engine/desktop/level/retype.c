#include "level/retype.h"

#include <glib/gi18n-lib.h>

#include "parts/level-struct.h"
#include "parts/materials.h"

static const DjPartType *new_type_of(const DjPart *part, const DjRegistry *registry)
{
    return part->is_part ? dj_registry_find_type(registry, part->type_name) : part->type;
}

static bool has_what_is_required(const DjPart *part, DjFault *fault)
{
    for (int i = 0; i < part->n_properties; i++)
        if ((part->properties[i].flags & DJ_REQUIRED) &&
            !dj_part_is_set(part, part->properties[i].name))
            return dj_fail(fault, DJ_ERROR_INVALID, _("the attribute “%s” is missing"),
                           part->properties[i].name);
    return !part->type ||
           (part->n_on >= part->type->min_particles && part->n_on <= part->type->max_particles) ||
           dj_fail(fault, DJ_ERROR_INVALID, _("its type takes another number of particles"));
}

static bool copy_value(DjPart *copy, const DjPart *part, const char *name, DjFault *fault)
{
    g_autofree char *text = dj_part_format(part, name);

    return dj_part_read(copy, name, text, fault);
}

/* NULL if `type` refuses it. A NULL type takes anything. */
static DjPart *copy_as(const DjPart *part, const DjPartType *type, DjFault *fault)
{
    g_autoptr(DjPart) copy = dj_part_alloc(type, part->type_name, true);

    copy->line = part->line;
    copy->comments = dj_text_copy(part->comments);
    copy->closing_comments = dj_text_copy(part->closing_comments);
    dj_part_set_id(copy, part->id);
    dj_part_set_on(copy, (const char *const *)part->on, part->n_on);
    for (int i = 0; i < part->n_children; i++)
        dj_part_put_child(copy, -1, dj_part_ref(part->children[i]));
    /* A default is kept only on a part that has a material, so that is set ahead of its turn. */
    if (dj_part_attribute(part, DJ_MATERIAL) && !copy_value(copy, part, DJ_MATERIAL, fault))
        return NULL;
    for (int i = 0; i < part->n_attributes; i++) {
        const char *name = part->attributes[i].property->name;

        if (g_str_equal(name, DJ_MATERIAL))
            dj_part_unset(copy, name);
        if (!copy_value(copy, part, name, fault))
            return NULL;
    }
    return has_what_is_required(copy, fault) ? g_steal_pointer(&copy) : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
DjPart *dj_part_retype(const DjPart *part, const DjRegistry *registry)
{
    DjPart *changed = NULL;

    if (!part)
        return NULL;
    if (new_type_of(part, registry) != part->type)
        changed = copy_as(part, new_type_of(part, registry), NULL) ?: copy_as(part, NULL, NULL);
    for (int i = 0; i < part->n_children; i++) {
        g_autoptr(DjPart) child = dj_part_retype(part->children[i], registry);

        if (child == part->children[i])
            continue;
        changed = changed ?: dj_part_copy(part);
        dj_part_put_child(changed, i, g_steal_pointer(&child));
    }
    return changed ?: dj_part_ref(part);
}

void dj_level_retype(DjLevel *level, const DjRegistry *registry)
{
    level->registry = registry;
    for (int slot = 0; slot < level->n_slots; slot++) {
        g_autoptr(DjPart) part = dj_part_retype(dj_level_get(level, slot), registry);

        if (part != dj_level_get(level, slot))
            dj_level_put(level, slot, g_steal_pointer(&part));
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static const DjPartType *find_misfit(const DjPart *part, const DjRegistry *registry, GError **error)
{
    const DjPartType *type = new_type_of(part, registry), *misfit = NULL;

    if (type && type != part->type) {
        DjFault fault;
        g_autoptr(DjPart) copy = copy_as(part, type, &fault);

        if (!copy) {
            dj_fail_at(error, part->id ?: part->type_name, 0, "%s", fault.message);
            return type;
        }
    }
    for (int i = 0; !misfit && i < part->n_children; i++)
        misfit = find_misfit(part->children[i], registry, error);
    return misfit;
}

const DjPartType *dj_level_find_misfit(const DjLevel *level, const DjRegistry *registry,
                                       GError **error)
{
    const DjPartType *misfit = NULL;

    for (int slot = 0; !misfit && slot < level->n_slots; slot++)
        if (dj_level_get(level, slot))
            misfit = find_misfit(dj_level_get(level, slot), registry, error);
    return misfit;
}
