#include "signals.h"

static const DjPartType *const types[] = {
    &wire_type,  &key_type,   &switch_type,  &sensor_type, &gate_type,
    &scale_type, &latch_type, &counter_type, &delay_type,  NULL,
};

DJ_PLUGIN(.label = N_("Signals"), .types = types);
