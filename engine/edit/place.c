#include "edit/place.h"

#include <dejeweled/registry.h>

#include "edit/edit.h"
#include "edit/organise.h"

void dj_tool_apply_presets(DjPart *part, const char *presets)
{
    g_autoptr(GError) error = NULL;

    if (presets && !dj_part_apply_presets(part, presets, &error))
        g_warning("A tool's presets “%s” are wrong: %s", presets, error->message);
}

DjPart *dj_tool_new_particle(const DjRegistry *registry, const DjTool *tool, DjVec at)
{
    DjPart *particle = dj_part_new(registry, "particle");

    dj_part_set_vector(particle, "at", dj_vec_tidy(at));
    dj_tool_apply_presets(particle, tool ? tool->particle_presets : NULL);
    return particle;
}

/* So that an area which is placed by a click is a metre square. */
static void fill_required_positions(DjPart *part)
{
    g_autoptr(GArray) positions = dj_part_positions(part);

    for (guint i = 0; i < positions->len; i++) {
        const DjProperty *property = g_array_index(positions, DjPosition, i).property;
        if ((property->flags & DJ_REQUIRED) && !dj_part_is_set(part, property->name))
            dj_part_set_vector(part, property->name, dj_vec(i, i));
    }
}

DjPart *dj_tool_new_part(const DjLevel *level, const DjPartType *type, const DjTool *tool,
                         const int *particles, int count)
{
    DjPart *part = dj_part_new(dj_level_registry(level), type->name);
    g_autofree const char **ids = g_new(const char *, count);

    for (int i = 0; i < count; i++)
        ids[i] = dj_part_id(dj_level_get(level, particles[i]));
    dj_part_set_on(part, ids, count);
    dj_tool_apply_presets(part, tool->presets);
    fill_required_positions(part);
    return part;
}

DjLevel *dj_stamp_make(const DjRegistry *registry, const DjStamp *stamp, const DjPart *options)
{
    DjLevel *parts = dj_level_new(registry);

    stamp->make(parts, options);
    g_autoptr(GArray) loose = dj_select_members(parts, DJ_GROUP, "");
    dj_collection_assign(parts, DJ_GROUP, stamp->name, DJ_SLOTS(loose));
    return parts;
}
