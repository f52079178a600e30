/* Judges how far a player's part reaches. */
#include "game/judge.h"

#define SLACK 1e-3 /* Metres. */

enum { N_RIM_SAMPLES = 32 };

static bool lies_in_zones(const DjZones *zones, const DjPart *part, const DjProperty *property)
{
    DjValue value = dj_part_get(part, property->name);

    if (property->kind == DJ_VECTOR)
        return dj_zones_contain(zones, value.vector);
    for (int i = 0; i < value.count; i++)
        if (!dj_zones_contain(zones, value.points[i]))
            return false;
    return true;
}

void dj_judge_extent(DjActor actor, const DjZones *zones)
{
    const DjPart *part = dj_actor_part(actor);
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    bool is_inside = true;

    dj_actor_outline(actor, corners, &radius);
    for (int i = 0; i < count; i++)
        is_inside &=
            !(properties[i].flags & DJ_POSITION) || lies_in_zones(zones, part, &properties[i]);
    /* A polygon's corners are judged as particles, but a disc reaches far beyond its two. */
    for (int i = 0; radius > SLACK && i < N_RIM_SAMPLES; i++)
        is_inside &= dj_zones_contain(
            zones, dj_vec_add(corners[0], dj_vec_turn(dj_vec(radius - SLACK, 0),
                                                      2 * DJ_PI * i / N_RIM_SAMPLES)));
    if (!is_inside)
        dj_actor_error(actor, N_("it is outside the build zones"));
}

/* An arm to a point beyond the outline would be a beam of any length, for nothing. */
void dj_judge_carried(DjActor actor, int first)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int n_corners = dj_actor_outline(actor, corners, &radius);

    for (int i = first; n_corners > 0 && i < dj_actor_n_points(actor); i++) {
        DjActor point = dj_actor_point(actor, i);
        if (dj_actor_exists(point) &&
            dj_polygon_distance(corners, n_corners, dj_actor_drawn(point, 0)) > radius + SLACK)
            dj_actor_error(actor, N_("“%s” lies outside it, and so may not be carried"),
                           dj_part_id(dj_actor_part(point)));
    }
}
