#include <dejeweled/trig.h>

#include "edit/edit.h"
#include "play/stage.h"

static double tidy(double number)
{
    double rounded = round(number * 1e9) / 1e9;
    return isfinite(rounded) ? rounded + 0.0 : number; /* Adding 0 turns -0 into 0. */
}

DjVec dj_vec_tidy(DjVec v)
{
    return dj_vec(tidy(v.x), tidy(v.y));
}

DjTransform dj_rotation_about(DjVec pivot, double degrees)
{
    DjVec x_axis = dj_vec(dj_cos(degrees * DJ_DEGREE), dj_sin(degrees * DJ_DEGREE));

    if (fmod(degrees, 90) == 0)
        x_axis = dj_vec(round(x_axis.x), round(x_axis.y));
    return dj_transform_about(pivot, x_axis, dj_vec_left(x_axis));
}

static bool only_moves(const DjTransform *map)
{
    return map->x_axis.x == 1 && map->x_axis.y == 0 && map->y_axis.x == 0 && map->y_axis.y == 1;
}

/* By how much the map stretches a length. One that could be read off a part's two ends follows
 * those; any other follows the square root of the area. */
static double stretch(DjActor actor, const DjProperty *property, const DjTransform *map)
{
    double factor = sqrt(fabs(dj_vec_cross(map->x_axis, map->y_axis)));

    if (property->as_drawn && dj_part_n_on(dj_actor_part(actor)) == 2) {
        DjVec along = dj_vec_unit(dj_vec_sub(dj_actor_drawn(actor, 1), dj_actor_drawn(actor, 0)));
        factor = dj_vec_length(dj_transform_vector(map, along));
    }
    return tidy(factor);
}

static double within_range(const DjProperty *property, double number, double otherwise)
{
    if (property->min == 0 && property->max == 0)
        return number;
    if (number <= property->min && (property->flags & DJ_ABOVE_MIN))
        return otherwise;
    return CLAMP(number, property->min, property->max);
}

static double map_number(DjActor actor, const DjProperty *property, const DjTransform *map,
                         double number)
{
    double mapped = number;

    if ((property->flags & DJ_LENGTH) && stretch(actor, property, map) != 1)
        mapped = tidy(mapped * stretch(actor, property, map));
    if ((property->flags & DJ_HANDED) && dj_transform_mirrors(map))
        mapped = 0 - mapped;
    if (property->flags & DJ_HEADING) {
        DjVec heading = dj_transform_vector(map, dj_rotation_about(dj_vec(0, 0), mapped).x_axis);
        mapped = tidy(dj_atan2(heading.y, heading.x) / DJ_DEGREE);
        if (mapped < property->min)
            mapped += 360;
    }
    return within_range(property, mapped, number);
}

static DjVec map_vector(const DjProperty *property, const DjTransform *map, DjVec v)
{
    if (property->flags & DJ_POSITION)
        return dj_vec_tidy(dj_transform_point(map, v));
    if (!(property->flags & DJ_DIRECTION) || only_moves(map))
        return v;
    DjVec turned = dj_vec_unit(dj_transform_vector(map, v));
    return dj_vec_tidy(dj_vec_scale(turned, dj_vec_length(v)));
}

/* A value that is left out to mean "as drawn" or "none" must stay left out. */
static bool has_value(const DjPart *part, const DjProperty *property)
{
    return dj_part_is_set(part, property->name) || (property->flags & DJ_REQUIRED) ||
           !(property->as_drawn || property->absent || !dj_part_id(part));
}

static void map_property(DjActor actor, const DjProperty *property, const DjTransform *map,
                         DjPart *moved)
{
    DjValue value = dj_part_get(moved, property->name);
    g_autofree DjVec *points = NULL;

    if (property->kind == DJ_NUMBER && !only_moves(map)) {
        value.number = map_number(actor, property, map, value.number);
    } else if (property->kind == DJ_VECTOR) {
        value.vector = map_vector(property, map, value.vector);
    } else if (property->kind == DJ_POINTS) {
        points = g_new(DjVec, value.count);
        for (int i = 0; i < value.count; i++)
            points[i] = map_vector(property, map, value.points[i]);
        value.points = points;
    } else {
        return;
    }
    dj_part_set(moved, property->name, value);
}

static DjPart *map_part(DjActor actor, const DjTransform *map)
{
    const unsigned follows = DJ_POSITION | DJ_DIRECTION | DJ_LENGTH | DJ_HANDED | DJ_HEADING;
    DjPart *moved = dj_part_copy(dj_actor_part(actor));
    const DjPartType *type = dj_part_type(moved);
    int count;
    const DjProperty *properties = dj_part_properties(moved, &count);

    for (int i = 0; i < count; i++)
        if ((properties[i].flags & follows) && has_value(moved, &properties[i]))
            map_property(actor, &properties[i], map, moved);
    if (type && type->transform)
        type->transform(actor, map, moved);
    return moved;
}

void dj_edit_transform_only(DjLevel *level, const int *slots, int count, const DjTransform *map)
{
    DjStage stage = dj_stage_for_level(level);
    g_autofree DjPart **moved = g_new(DjPart *, count);

    /* Each part must see its particles where they were, so nothing is put until all are made. */
    for (int i = 0; i < count; i++)
        moved[i] = map_part((DjActor){&stage, slots[i]}, map);
    for (int i = 0; i < count; i++) {
        if (dj_part_equal(moved[i], dj_level_get(level, slots[i])))
            dj_part_unref(moved[i]);
        else
            dj_level_put(level, slots[i], moved[i]);
    }
}

GArray *dj_part_positions(const DjPart *part)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(DjPosition));
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (const DjProperty *property = properties; property < properties + count; property++) {
        if (!(property->flags & DJ_POSITION) || !has_value(part, property))
            continue;
        DjValue value = dj_part_get(part, property->name);
        bool is_list = property->kind == DJ_POINTS;
        for (int i = 0; i < (is_list ? value.count : 1); i++) {
            DjPosition position = {property, i, is_list ? value.points[i] : value.vector};
            g_array_append_val(positions, position);
        }
    }
    return positions;
}

void dj_part_set_position(DjPart *part, const DjPosition *position)
{
    const char *name = position->property->name;

    if (position->property->kind == DJ_VECTOR) {
        dj_part_set_vector(part, name, position->at);
        return;
    }
    DjValue value = dj_part_get(part, name);
    g_autofree DjVec *points = g_memdup2(value.points, value.count * sizeof(DjVec));
    points[position->index] = position->at;
    value.points = points;
    dj_part_set(part, name, value);
}

DjBox dj_edit_extent(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) moving = dj_select_with_particles(level, slots, count);
    DjBox extent = dj_box_empty();

    for (guint i = 0; i < moving->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(moving, int, i));
        g_autoptr(GArray) positions = dj_part_positions(part);
        for (guint p = 0; p < positions->len; p++)
            extent = dj_box_include(extent, g_array_index(positions, DjPosition, p).at);
    }
    return extent;
}
