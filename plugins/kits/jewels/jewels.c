#include "jewels.h"

static const DjPartType *const types[] = {
    &ragdoll_type, &limb_type, &jewel_type, &blade_type, &collector_type, NULL,
};

static const DjStamp *const stamps[] = {&ragdoll_stamp, &collector_stamp, NULL};

DJ_PLUGIN(.label = N_("Jewels"), .types = types, .stamps = stamps);
