#include "game/place.h"

#include "game/transform.h"
#include "parts/materials.h"
#include "world/calls.h"

const DjPart *dj_end_material(DjTypedTool with)
{
    return dj_type_has_length(with.type) ? with.material : NULL;
}

double dj_tool_longest(DjTypedTool with)
{
    return dj_end_material(with) ? dj_part_number(with.material, "longest") : INFINITY;
}

void dj_tool_apply_presets(DjPart *part, const char *presets)
{
    DjFault fault;

    if (!dj_part_apply_presets(part, presets, &fault))
        dj_misuse("A tool's presets “%s” are wrong: %s", presets, fault.message);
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
    DJ_AUTOFREE DjPositions positions = dj_part_positions(part);

    for (int i = 0; i < positions.count; i++) {
        const DjProperty *property = positions.items[i].property;
        if ((property->flags & DJ_REQUIRED) && !dj_part_is_set(part, property->name))
            dj_part_set_vector(part, property->name, dj_vec(i, i));
    }
}

DjPart *dj_tool_new_part(const DjLevel *level, const DjPartType *type, const DjTool *tool,
                         const int *particles, int count)
{
    DjPart *part = dj_part_new(dj_level_registry(level), type->name);
    DJ_AUTOFREE const char **ids = DJ_NEW(const char *, count);

    for (int i = 0; i < count; i++)
        ids[i] = dj_part_id(dj_level_get(level, particles[i]));
    dj_part_set_on(part, ids, count);
    dj_tool_apply_presets(part, tool->presets);
    fill_required_positions(part);
    return part;
}

DjPart *dj_typed_tool_new_part(const DjLevel *level, DjTypedTool with, const int *particles,
                               int count)
{
    DjPart *part = dj_tool_new_part(level, with.type, with.tool, particles, count);

    dj_part_make_of(part, with.material);
    return part;
}

DjLevel *dj_stamp_make(const DjRegistry *registry, const DjStamp *stamp, const DjPart *options)
{
    DjLevel *parts = dj_level_new(registry);

    DJ_CALL_TABLE(registry, stamp, "make", stamp->make(parts, options));
    dj_level_foreach(parts, slot) {
        if (dj_part_is_set(dj_level_get(parts, slot), "group"))
            continue;
        DjPart *member = dj_part_copy(dj_level_get(parts, slot));
        dj_part_set_text(member, "group", stamp->name);
        dj_level_put(parts, slot, member);
    }
    return parts;
}

bool dj_type_takes(const DjPartType *type, int n_particles)
{
    return type->min_particles <= n_particles && n_particles <= type->max_particles;
}

bool dj_type_holds_an_angle(const DjPartType *type)
{
    return type && dj_text_equal(type->force_unit, "N·m") && dj_type_takes(type, 3);
}

DjMethod dj_tool_method(const DjPartType *type, const DjTool *tool)
{
    DjGesture gesture = tool->gesture;

    if (type->max_particles == 0)
        return gesture == DJ_GESTURE_BOX || gesture == DJ_GESTURE_DRAG ? DJ_BY_BOX : DJ_BY_CLICK;
    if ((gesture == DJ_GESTURE_CLICK || gesture == DJ_GESTURE_FILE) && dj_type_takes(type, 1))
        return DJ_BY_CLICK;
    if ((gesture == DJ_GESTURE_BOX && dj_type_takes(type, 0)) ||
        (gesture == DJ_GESTURE_CIRCLE && dj_type_takes(type, 2)) ||
        (gesture == DJ_GESTURE_RECTANGLE && dj_type_takes(type, 4)))
        return DJ_BY_BOX;
    if (gesture == DJ_GESTURE_ATTACH && dj_type_takes(type, 3))
        return DJ_BY_ATTACHING;
    if (gesture == DJ_GESTURE_STROKE && type->max_particles >= 2)
        return DJ_BY_STROKE;
    return DJ_BY_POINTS;
}

bool dj_tool_chains(const DjPartType *type, const DjTool *tool)
{
    return tool->gesture == DJ_GESTURE_CHAIN && dj_type_takes(type, 2);
}

int dj_tool_least_points(const DjPartType *type, const DjTool *tool)
{
    return dj_tool_chains(type, tool) || tool->gesture == DJ_GESTURE_WHEELS
               ? 2
               : DJ_MAX(type->min_particles, 1);
}

int dj_tool_most_points(const DjPartType *type, const DjTool *tool)
{
    if (dj_tool_chains(type, tool))
        return DJ_ANY_NUMBER;
    if (tool->gesture == DJ_GESTURE_WHEELS)
        return 2;
    if (tool->gesture == DJ_GESTURE_DRAG || tool->gesture == DJ_GESTURE_AIM)
        return DJ_CLAMP(2, type->min_particles, type->max_particles);
    return type->max_particles;
}

const DjProperty *dj_tool_asset(const DjPartType *type, const DjTool *tool)
{
    for (int i = 0; tool->gesture == DJ_GESTURE_FILE && i < type->n_properties; i++)
        if (type->properties[i].kind == DJ_ASSET)
            return &type->properties[i];
    return NULL;
}

int dj_compare_tool_orders(int first, int second)
{
    int ranks[] = {first ? first : INT32_MAX - 1, second ? second : INT32_MAX - 1};

    return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}
