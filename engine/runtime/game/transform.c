#include "game/transform.h"

#include <dejeweled/trig.h>

#include "parts/materials.h"
#include "parts/prefab-link.h"
#include "world/calls.h"
#include "world/stage.h"

double dj_number_tidy(double number)
{
    double rounded = round(number * 1e9) / 1e9;
    return isfinite(rounded) ? rounded + 0.0 : number; /* Adding 0 turns -0 into 0. */
}

DjVec dj_vec_tidy(DjVec v)
{
    return dj_vec(dj_number_tidy(v.x), dj_number_tidy(v.y));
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
    return dj_number_tidy(factor);
}

static double within_range(const DjProperty *property, double number, double otherwise)
{
    if (property->min == 0 && property->max == 0)
        return number;
    if (number <= property->min && (property->flags & DJ_ABOVE_MIN))
        return otherwise;
    return DJ_CLAMP(number, property->min, property->max);
}

static double map_number(DjActor actor, const DjProperty *property, const DjTransform *map,
                         double number)
{
    double mapped = number;

    if ((property->flags & DJ_LENGTH) && stretch(actor, property, map) != 1)
        mapped = dj_number_tidy(mapped * stretch(actor, property, map));
    if ((property->flags & DJ_HANDED) && dj_transform_mirrors(map))
        mapped = 0 - mapped;
    if (property->flags & DJ_HEADING) {
        DjVec heading = dj_transform_vector(map, dj_rotation_about(dj_vec(0, 0), mapped).x_axis);
        mapped = dj_number_tidy(dj_atan2(heading.y, heading.x) / DJ_DEGREE);
        if (mapped < property->min)
            mapped += 360;
    }
    return within_range(property, mapped, number);
}

static DjVec map_direction(const DjTransform *map, DjVec v)
{
    DjVec turned = dj_vec_unit(dj_transform_vector(map, v));
    return dj_vec_tidy(dj_vec_scale(turned, dj_vec_length(v)));
}

/* What a map does to a number and to a direction. A move does nothing to either. */
typedef struct {
    double (*number)(DjActor actor, const DjProperty *property, const DjTransform *map,
                     double number);
    DjVec (*direction)(const DjTransform *map, DjVec v);
} Reshaping;

static DjVec map_vector(const DjProperty *property, const DjTransform *map,
                        const Reshaping *reshaping, DjVec v)
{
    if (property->flags & DJ_POSITION)
        return dj_vec_tidy(dj_transform_point(map, v));
    return reshaping && (property->flags & DJ_DIRECTION) ? reshaping->direction(map, v) : v;
}

/* A value that is left out to mean "as drawn" or "none" must stay left out. */
static bool has_value(const DjPart *part, const DjProperty *property)
{
    return dj_part_is_set(part, property->name) || (property->flags & DJ_REQUIRED) ||
           !(property->as_drawn || property->absent || !dj_part_id(part));
}

static void map_property(DjActor actor, const DjProperty *property, const DjTransform *map,
                         const Reshaping *reshaping, DjPart *moved)
{
    DjValue value = dj_part_get(moved, property->name);
    DJ_AUTOFREE DjVec *points = NULL;

    if (property->kind == DJ_NUMBER && reshaping) {
        double number = value.number;

        /* On a part of a material, even a default would be stored, and override the material. */
        value.number = reshaping->number(actor, property, map, number);
        if (value.number == number ||
            dj_value_holder(dj_actor_level(actor), moved, property->name) != moved)
            return;
    } else if (property->kind == DJ_VECTOR) {
        value.vector = map_vector(property, map, reshaping, value.vector);
    } else if (property->kind == DJ_POINTS) {
        points = DJ_NEW(DjVec, value.count);
        for (int i = 0; i < value.count; i++)
            points[i] = map_vector(property, map, reshaping, value.points[i]);
        value.points = points;
    } else {
        return;
    }
    dj_part_set(moved, property->name, value);
}

static DjPart *map_part(DjActor actor, const DjTransform *map, const Reshaping *reshaping)
{
    const unsigned follows = DJ_POSITION | DJ_DIRECTION | DJ_LENGTH | DJ_HANDED | DJ_HEADING;
    DjPart *moved = dj_part_copy(dj_actor_part(actor));
    const DjPartType *type = dj_part_type(moved);
    int count;
    const DjProperty *properties = dj_part_properties(moved, &count);

    for (int i = 0; i < count; i++)
        if ((properties[i].flags & follows) && has_value(moved, &properties[i]))
            map_property(actor, &properties[i], map, reshaping, moved);
    if (type && type->transform)
        DJ_CALL(actor, "transform", type->transform(actor, map, moved));
    if (!DJ_GAME_ONLY && reshaping)
        dj_part_map_prefab_axes(moved, map);
    return moved;
}

static bool keeps_shape(const DjTransform *map)
{
    return fabs(dj_vec_dot(map->x_axis, map->y_axis)) < 1e-9 &&
           fabs(dj_vec_length(map->x_axis) - dj_vec_length(map->y_axis)) < 1e-9;
}

/* An uneven stretch has no one factor for a length that runs through several particles, such as a
 * pulley's. A typed length then keeps its ratio to the drawn one. */
static void follow_drawn_lengths(DjLevel *level, const DjLevel *before, int slot)
{
    DjStage old_stage = dj_stage_for_level(before), stage = dj_stage_for_level(level);
    const DjPart *old = dj_level_get(before, slot);

    for (int i = 0; dj_part_n_on(old) > 2 && i < dj_part_n_set(old); i++) {
        const DjProperty *property = dj_part_nth_set(old, i);
        if (!property->as_drawn || !(property->flags & DJ_LENGTH))
            continue;
        double typed = dj_part_number(old, property->name);
        double ratio = dj_actor_as_drawn((DjActor){&stage, slot}, property) /
                       dj_actor_as_drawn((DjActor){&old_stage, slot}, property);
        if (!isfinite(ratio))
            continue;
        DjPart *part = dj_part_copy(dj_level_get(level, slot));
        dj_part_set_number(part, property->name,
                           within_range(property, dj_number_tidy(typed * ratio), typed));
        dj_level_put(level, slot, part);
    }
}

static void map_parts(DjLevel *level, const int *slots, int count, const DjTransform *map,
                      const Reshaping *reshaping)
{
    DjStage stage = dj_stage_for_level(level);
    DJ_AUTOFREE DjPart **moved = DJ_NEW(DjPart *, count);

    /* Each part must see its particles where they were, so nothing is put until all are made. */
    for (int i = 0; i < count; i++)
        moved[i] = map_part((DjActor){&stage, slots[i]}, map, reshaping);
    for (int i = 0; i < count; i++) {
        if (dj_part_equal(moved[i], dj_level_get(level, slots[i])))
            dj_part_unref(moved[i]);
        else
            dj_level_put(level, slots[i], moved[i]);
    }
}

void dj_edit_move_only(DjLevel *level, const int *slots, int count, DjVec shift)
{
    DjTransform map = dj_translation(shift);

    map_parts(level, slots, count, &map, NULL);
}

void dj_edit_transform_only(DjLevel *level, const int *slots, int count, const DjTransform *map)
{
    static const Reshaping reshaping = {map_number, map_direction};
    DJ_AUTO(DjLevel) before = keeps_shape(map) ? NULL : dj_level_copy(level);

    map_parts(level, slots, count, map, only_moves(map) ? NULL : &reshaping);
    for (int i = 0; before && i < count; i++)
        follow_drawn_lengths(level, before, slots[i]);
}

DjPositions dj_part_positions(const DjPart *part)
{
    DjPositions positions = {0};
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (const DjProperty *property = properties; property < properties + count; property++) {
        if (!(property->flags & DJ_POSITION) || !has_value(part, property))
            continue;
        DjValue value = dj_part_get(part, property->name);
        bool is_list = property->kind == DJ_POINTS;
        for (int i = 0; i < (is_list ? value.count : 1); i++) {
            DjPosition position = {property, i, is_list ? value.points[i] : value.vector};
            DJ_ARRAY_PUSH(positions) = position;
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
    DJ_AUTOFREE DjVec *points = dj_duplicate(value.points, value.count * sizeof(DjVec));
    points[position->index] = position->at;
    value.points = points;
    dj_part_set(part, name, value);
}
