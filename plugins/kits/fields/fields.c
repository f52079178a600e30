#include "fields.h"

static const DjPartType *const types[] = {
    &water_type,    &fan_type,     &magnet_type, &bomb_type,
    &thruster_type, &spawner_type, &sink_type,   NULL,
};

DJ_PLUGIN(.label = N_("Fields"), .types = types);
