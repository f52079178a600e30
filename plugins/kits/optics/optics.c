#include "optics.h"

static const DjPartType *const types[] = {
    &emitter_type, &optic_type,     &red_portal_type, &blue_portal_type,
    &field_type,   &cue_track_type, &cue_type,        NULL,
};

DJ_PLUGIN(.label = N_("Optics"), .types = types);
