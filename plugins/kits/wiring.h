/* What the kits of signals and sound share: parts that only designers see. */
#pragma once

#include "area.h"

#define WIRE_COLOR 0x8a55f0ffU
#define LIVE_WIRE_COLOR 0xf07c00ffU

/* Players never get such a part's tools, so a game leaves them out. */
#define WIRING_TOOLS(array) \
    .tools = DJ_FOR_DESIGNERS(array), .n_tools = DJ_GAME_ONLY ? 0 : DJ_COUNT(array)

/* A property that is nothing but a place for wires to end. */
#define INPUT_PROPERTY(name_, kind_, label_, help_) \
    { \
        .name = (name_), .kind = (kind_), .label = (label_), .help = (help_), \
        .flags = DJ_DRIVABLE | DJ_HIDDEN \
    }
