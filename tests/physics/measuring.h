/* Shared by the tests of the physics. */
#pragma once

#include "support.h"

#define G 9.81

#define WEIGHTLESS "<physics gravity='0 0'/>"
#define FLOOR \
    "<particle id='west' at='-100 0' fixed='true'/><particle id='east' at='100 0' fixed='true'/>" \
    "<wall id='floor' on='west east'/>"

static inline void run_frame(DjWorld *world)
{
    test_run(world, DJ_FRAME_TIME);
}

typedef struct {
    double mass, kinetic, potential, angular_momentum;
    DjVec momentum;
} Totals;

/* Over the particles that are not fixed, about the origin. */
static inline Totals totals_of(DjWorld *world)
{
    Totals totals = {0};

    for (DjActor each = dj_actor_first(dj_world_actor(world, 0), "particle"); dj_actor_exists(each);
         each = dj_actor_next(each, "particle")) {
        double mass = dj_actor_flag(each, "fixed") ? 0 : dj_actor_number(each, "mass");
        DjVec at = dj_actor_position(each, 0);
        DjVec velocity = dj_actor_velocity(each, 0);

        totals.mass += mass;
        totals.kinetic += mass * dj_vec_dot(velocity, velocity) / 2;
        totals.potential += mass * G * at.y;
        totals.angular_momentum += mass * dj_vec_cross(at, velocity);
        totals.momentum = dj_vec_add_scaled(totals.momentum, velocity, mass);
    }
    return totals;
}

#define assert_within(value, expected, share) \
    assert_near(value, expected, fabs((double)(expected)) * (share))
