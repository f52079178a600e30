#include "cues.h"

static const DjFormat *const formats[] = {&layer_format, &cue_json_format, NULL};

DJ_PLUGIN(.label = N_("Cues"), .formats = formats);
