/* The machines kit: stamps, and the parts that turn a contraption into a puzzle. */
#pragma once

#include <dejeweled/memory.h>
#include <dejeweled/plugin.h>
#include <dejeweled/runtime/level.h>

extern const DjPartType build_zone_type, goal_type, no_go_type, protect_type, timer_type,
    trigger_type;
extern const DjStamp chain_stamp, crate_stamp, net_stamp, truss_stamp, wheel_stamp;

/* Warns if a goal's subjects could not all lie in its area at once. */
void check_fit(DjActor self);
