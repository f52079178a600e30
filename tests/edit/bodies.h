/* Shared by the tests of editing bodies. */
#pragma once

#include "edit/bodies.h"
#include "helpers.h"

/* A chassis 2 m by 0.5 m, with a driven wheel of radius 0.5 m on its lower edge. */
#define CAR \
    TEST_BOX("c", 0, 1, 2, 1.5, "carries-ref='axle'") \
    "<particle id='axle' at='0.5 1'/><particle id='rim' at='0.5 0.5'/>" \
    "<disc id='wheel' on='axle rim'/><motor id='drive' on='axle c1 rim' speed='-360'/>"

static inline double area_of(const DjLevel *level, int plate)
{
    DjPlateOutline outline = dj_plate_outline(level, plate);

    return fabs(dj_polygon_area(outline.corners, outline.count)) +
           DJ_PI * outline.radius * outline.radius;
}

typedef struct {
    int n_plates, n_bodies, n_scenery, n_loose_particles;
    double area;
} Census;

/* Also asserts that the level could be saved and run. */
static inline Census census_of(const DjLevel *level)
{
    g_autoptr(DjWorld) world = test_world_of(level);
    Census census = {0};

    assert_whole(level);
    dj_level_foreach(level, slot) {
        DjBodyMember member = dj_level_body_member(level, slot);
        if (dj_part_is_particle(dj_level_get(level, slot)))
            census.n_loose_particles += !member.body;
        if (!dj_part_is_plate(dj_level_get(level, slot)))
            continue;
        census.n_plates++;
        census.n_bodies += member.body == slot;
        census.n_scenery += member.is_fixed;
        census.area += area_of(level, slot);
    }
    return census;
}

static inline const char *carried_by(const DjLevel *level, const char *plate)
{
    char *ids = dj_part_format(test_part(level, plate), "carries-ref");

    g_test_queue_destroy(free, ids);
    return ids;
}
