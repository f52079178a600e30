/* The sound kit. Its parts only name files and say when: whatever shows the level plays them, and
 * the run never depends on that. */
#pragma once

#include "../wiring.h"

#define SOUND_FILE_PROPERTY(help_, flags_) \
    { \
        .name = "sound-file", .kind = DJ_ASSET, .label = N_("Sound"), .help = (help_), \
        .flags = (flags_), .extensions = "ogg oga opus flac wav mp3" \
    }

extern const DjPartType music_type;
