#include "machines.h"

static const DjPartType *const types[] = {
    &trigger_type, &timer_type, &build_zone_type, &goal_type, &no_go_type, &protect_type, NULL,
};

static const DjStamp *const stamps[] = {
    &wheel_stamp, &crate_stamp, &chain_stamp, &truss_stamp, &net_stamp, NULL,
};

DJ_PLUGIN(.label = N_("Machines"), .types = types, .stamps = stamps);
