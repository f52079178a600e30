#include "parts/prefab-link.h"

#include "parts/part-struct.h"
#include "parts/values.h"

/* The link's second slash, or NULL. */
static const char *end_of_key(const DjPart *part)
{
    const char *first =
        part && part->is_part ? strchr(dj_part_text(part, DJ_PREFAB_PART), '/') : NULL;

    return first ? strchr(first + 1, '/') : NULL;
}

const char *dj_part_model_id(const DjPart *part)
{
    const char *end = end_of_key(part);

    return end ? strrchr(end, '/') + 1 : NULL;
}

char *dj_part_instance_key(const DjPart *part)
{
    const char *end = end_of_key(part);
    const char *link = end ? dj_part_text(part, DJ_PREFAB_PART) : NULL;

    return end ? dj_text_copy_some(link, end - link) : NULL;
}

DjTransform dj_part_prefab_axes(const DjPart *part)
{
    const char *start = end_of_key(part), *end = start ? strchr(start + 1, '/') : NULL;
    DJ_AUTOFREE char *text = end ? dj_text_copy_some(start + 1, end - start - 1) : NULL;
    DjTransform axes = dj_translation(dj_vec(0, 0));
    DjFault fault;
    DjValue value;

    if (!text || !dj_value_parse(&(DjProperty){DJ_PREFAB_PART, DJ_POINTS}, text, &value, &fault))
        return axes;
    if (value.count == 2 && isnormal(dj_vec_cross(value.points[0], value.points[1])))
        axes = (DjTransform){value.points[0], value.points[1]};
    dj_value_clear(DJ_POINTS, &value);
    return axes;
}

/* So that turning back gives the axes that there were. */
static DjVec tidy_axis(DjVec axis)
{
    return dj_vec(round(axis.x * 1e12) / 1e12 + 0.0, round(axis.y * 1e12) / 1e12 + 0.0);
}

void dj_part_link(DjPart *part, const char *key, DjTransform axes, const char *model_id)
{
    const DjVec points[] = {tidy_axis(axes.x_axis), tidy_axis(axes.y_axis)};
    bool is_plain =
        dj_vec_distance(points[0], dj_vec(1, 0)) + dj_vec_distance(points[1], dj_vec(0, 1)) < 1e-10;
    DJ_AUTOFREE char *text = dj_value_format(DJ_POINTS, (DjValue){.points = points, .count = 2});
    DJ_AUTOFREE char *link = is_plain ? dj_text_printf("%s/%s", key, model_id)
                                      : dj_text_printf("%s/%s/%s", key, text, model_id);

    dj_part_set_text(part, DJ_PREFAB_PART, link);
}

void dj_part_map_prefab_axes(DjPart *part, const DjTransform *map)
{
    DJ_AUTOFREE char *key = dj_part_instance_key(part);

    if (key)
        dj_part_link(part, key, dj_transform_then(dj_part_prefab_axes(part), *map),
                     dj_part_model_id(part));
}
