/* The kit's part types, and what they ask of each other. */
#pragma once

#include <dejeweled/memory.h>
#include <dejeweled/plugin.h>
#include <string.h>

#define SPARK_COLOR DJ_BLUE

/* The kit's tools make particles that stay put, and that nothing bumps into. */
#define PEG_PRESETS "fixed=true;solid=false"

#define RADIUS_PROPERTY(metres) \
    { \
        .name = "radius", .kind = DJ_NUMBER, .label = N_("Radius"), \
        .help = DJ_HELP("From its middle to its edge."), .unit = "m", \
        .fallback = {.number = (metres)}, .min = 0.001, .max = 1000, .flags = DJ_LENGTH \
    }

extern const DjPartType emitter_type, optic_type, red_portal_type, blue_portal_type, field_type,
    cue_track_type, cue_type;

static inline bool has_choice(DjActor actor, const char *property, const char *choice)
{
    return strcmp(dj_actor_text(actor, property), choice) == 0;
}

/* Tells a portal of either colour that a spark has gone in. */
void portal_swallow(DjActor portal);
