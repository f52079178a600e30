#include "parts/bodies.h"

#include "parts/level-struct.h"
#include "parts/patterns.h"
#include "solver/welding.h"

typedef struct DjBodies {
    DjRefCount references;
    int n_slots;
    DjBodyMember members[];
} DjBodies;

bool dj_part_is_plate(const DjPart *part)
{
    return part && part->type && (part->type->flags & (DJ_IS_POLYGON | DJ_IS_DISC));
}

const char *dj_carries_property(const DjPart *part)
{
    for (int i = 0; dj_part_is_plate(part) && i < part->n_properties; i++)
        if (part->properties[i].flags & DJ_CARRIES)
            return part->properties[i].name;
    return NULL;
}

static DjValue carried_by(const DjPart *part)
{
    const char *name = dj_carries_property(part);

    return name ? dj_part_get(part, name) : (DjValue){0};
}

int dj_part_n_points(const DjPart *part)
{
    return part->n_on + carried_by(part).count;
}

const char *dj_part_point(const DjPart *part, int index)
{
    if (index < part->n_on)
        return part->on[index];

    DjValue carried = carried_by(part);
    return index - part->n_on < carried.count ? carried.refs[index - part->n_on] : NULL;
}

/* Particles are known here by their slots. A level that is half edited may name some that are not
 * there. */
static void weld(const DjLevel *level, DjBodyMember *members)
{
    DJ_AUTOFREE DjPlatePoints *plates = DJ_NEW(DjPlatePoints, level->n_plates);
    DJ_AUTOFREE int *bodies = DJ_NEW(int, level->n_plates);
    DJ_AUTOFREE bool *fixed = DJ_NEW(bool, level->n_slots);
    DJ_AUTOFREE DjInts slots = {0};
    DJ_AUTOFREE DjInts points = {0};

    DJ_ARRAY_RESERVE(points, 1);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_part_is_plate(part))
            continue;
        for (int i = 0, count = dj_part_n_points(part); i < count; i++) {
            int point = dj_level_find(level, dj_part_point(part, i));
            if (!dj_part_is_particle(dj_level_get(level, point)))
                continue;
            fixed[point] = dj_part_flag(dj_level_get(level, point), "fixed");
            DJ_ARRAY_PUSH(points) = point;
            plates[slots.count].count++;
        }
        DJ_ARRAY_PUSH(slots) = slot;
    }
    for (int i = 0, first = 0; i < slots.count; first += plates[i++].count)
        plates[i].particles = &points.items[first];
    int crowded = dj_weld_plates(plates, slots.count, fixed, level->n_slots, bodies);

    for (int i = 0; i < slots.count; i++) {
        DjBodyMember plate = {slots.items[bodies[i]], slots.items[i], true};
        const int *first = plates[i].particles, *end = first + plates[i].count;

        for (const int *point = first; point < end; point++)
            plate.is_fixed &= fixed[*point];
        for (const int *point = first; point < end; point++) {
            DjBodyMember *member = &members[*point];
            if (!member->body)
                *member = (DjBodyMember){plate.body, plate.plate, fixed[*point]};
            member->is_joint |= !plate.is_fixed && (member->is_fixed || member->body != plate.body);
        }
        members[plate.plate] = plate;
    }
    if (crowded >= 0)
        members[crowded].is_crowded = true;
}

static DjBodies *find_bodies(const DjLevel *level)
{
    DjBodies *bodies = dj_alloc(1, sizeof *bodies + level->n_slots * sizeof(DjBodyMember));

    bodies->references = 1;
    bodies->n_slots = level->n_slots;
    weld(level, bodies->members);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (part->type && (dj_part_is_plate(part) || (part->type->flags & DJ_HIDES_PARTICLES)))
            continue;
        for (int i = 0; i < part->n_on; i++) {
            int end = dj_level_find(level, part->on[i]);
            if (end >= 0 && bodies->members[end].body)
                bodies->members[end].is_joint = true;
        }
    }
    if (level->n_pattern_owners > 0)
        dj_level_find_patterns(level, bodies->members);
    return bodies;
}

bool dj_level_has_plates(const DjLevel *level)
{
    return level->n_plates > 0;
}

DjBodyMember dj_level_body_member(const DjLevel *level, int slot)
{
    if (level->n_plates + level->n_pattern_owners == 0)
        return (DjBodyMember){0};

    DjBodies *bodies = level->bodies;
    if (!bodies) {
        DjBodies *found = find_bodies(level);
        /* If another thread was quicker, this takes its answer. */
        if (atomic_compare_exchange_strong(&((DjLevel *)level)->bodies, &bodies, found))
            bodies = found;
        else
            free(found);
    }
    return slot >= 0 && slot < bodies->n_slots ? bodies->members[slot] : (DjBodyMember){0};
}

DjBodies *dj_level_share_bodies(const DjLevel *level)
{
    DjBodies *bodies = level->bodies;

    if (bodies)
        dj_ref_count_add(&bodies->references, 1);
    return bodies;
}

void dj_level_forget_bodies(DjLevel *level)
{
    DjBodies *bodies = level->bodies;

    if (!bodies)
        return;
    level->bodies = NULL;
    if (dj_ref_count_drop(&bodies->references))
        free(bodies);
}

void dj_level_update_bodies(DjLevel *level, const DjPart *before, const DjPart *after)
{
    level->n_plates += dj_part_is_plate(after) - dj_part_is_plate(before);
    level->n_pattern_owners += dj_part_n_pattern_owners(after) - dj_part_n_pattern_owners(before);
    if (level->bodies &&
        !(dj_part_is_particle(before) && dj_part_is_particle(after) &&
          dj_text_equal(before->id, after->id) &&
          dj_text_equal(dj_part_text(before, "group"), dj_part_text(after, "group")) &&
          dj_part_flag(before, "fixed") == dj_part_flag(after, "fixed")))
        dj_level_forget_bodies(level);
}
