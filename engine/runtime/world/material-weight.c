#include "world/material-weight.h"

#include "parts/materials.h"
#include "world/calls.h"

double dj_actor_material_length(DjActor part)
{
    const DjPartType *type = dj_actor_type(part);
    double length = 0;

    for (int i = 1; i < dj_actor_n_particles(part); i++)
        length += dj_vec_distance(dj_actor_drawn(part, i - 1), dj_actor_drawn(part, i));
    /* A type with a price knows which of its spans count, as a pulley does. */
    if (type->cost)
        DJ_CALL(part, "cost", length = type->cost(part));
    for (int i = 0; i < type->n_properties; i++)
        if (type->properties[i].as_drawn && (type->properties[i].flags & DJ_LENGTH))
            length = dj_max(length, dj_actor_number(part, type->properties[i].name));
    return length;
}

double *dj_level_material_loads(const DjLevel *level, const DjPart *only)
{
    DjStage stage = dj_stage_for_level(level);
    double *loads = DJ_NEW(double, dj_level_n_slots(level));

    dj_level_foreach(level, slot) {
        DjActor part = {&stage, slot};
        const DjPart *material = dj_part_material(level, dj_actor_part(part));
        if (!material || (only && material != only) || !dj_type_has_length(dj_actor_type(part)))
            continue;

        double mass = dj_part_number(material, "weight") *
                      dj_max(dj_actor_material_length(part), DJ_LEAST_LENGTH);
        for (int i = 0, count = dj_actor_n_particles(part); i < count; i++)
            loads[dj_actor_particle(part, i).slot] += mass / count;
    }
    return loads;
}

bool dj_is_material_end(const DjPart *particle, double load)
{
    return load > 0 && dj_part_material_name(particle);
}
