#include "parts/ends.h"

#include "parts/bodies.h"
#include "parts/part-struct.h"

bool dj_is_immobile(const DjLevel *level, const DjPart *part)
{
    for (int end = 0; end < dj_part_n_on(part); end++)
        if (!dj_part_flag(dj_level_get(level, dj_end_slot(level, part, end)), "fixed") &&
            !dj_level_body_member(level, dj_end_slot(level, part, end)).is_fixed)
            return false;
    return true;
}

bool dj_part_is_on(const DjPart *part, const char *id)
{
    for (int i = 0; i < dj_part_n_on(part); i++)
        if (dj_text_equal(dj_part_on(part, i), id))
            return true;
    return false;
}

bool dj_part_attaches(const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);

    for (int i = 0; type && i < type->n_tools; i++)
        if (type->tools[i].gesture == DJ_GESTURE_ATTACH)
            return dj_part_n_on(part) == 3;
    return false;
}

const char *dj_host_property(const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);

    for (int i = 0; type && i < type->n_tools; i++)
        if (type->tools[i].host)
            return type->tools[i].host;
    return dj_rides_property(part);
}

/* `name` may be NULL. */
static int first_named_slot(const DjLevel *level, const DjPart *part, const char *name)
{
    DjValue named = name ? dj_part_get(part, name) : (DjValue){0};

    return named.count > 0 ? dj_level_find(level, named.refs[0]) : -1;
}

int dj_host_slot(const DjLevel *level, const DjPart *part)
{
    return first_named_slot(level, part, dj_host_property(part));
}

const char *dj_rides_property(const DjPart *part)
{
    for (int i = 0; i < part->n_attributes; i++)
        if (part->attributes[i].property->flags & DJ_RIDES &&
            part->attributes[i].property->kind == DJ_REFS)
            return part->attributes[i].property->name;
    return NULL;
}

int dj_ridden_slot(const DjLevel *level, const DjPart *part)
{
    return first_named_slot(level, part, dj_rides_property(part));
}

bool dj_part_repeats(const DjPart *part, const DjPart *other)
{
    DJ_AUTO(DjPart) copy = dj_part_copy(part);

    dj_part_set_id(copy, dj_part_id(other));
    if (dj_part_equal(copy, other))
        return true;
    if (dj_part_n_on(part) != 2 || dj_part_is_plate(part))
        return false;
    dj_part_set_on(copy, DJ_ON(dj_part_on(part, 1), dj_part_on(part, 0)), 2);
    return dj_part_equal(copy, other);
}
