/* A running surface, as walls and polygons may have. */
#pragma once

#include "pens.h"

#include <dejeweled/plugin.h>

#define SURFACE_SPEED_PROPERTY(help_, flags_, needs_) \
    { \
        .name = "speed", .kind = DJ_NUMBER, .label = N_("Surface speed"), .help = (help_), \
        .unit = "m/s", .min = -1000, .max = 1000, .flags = DJ_DRIVABLE | (flags_), \
        .needs = (needs_) \
    }

/* The `drive` of a part with that property. */
void drive_surface(DjActor self);
/* Arrowheads along a -> b, which point and move as a surface of this speed does. */
void paint_running(DjPainter *painter, DjVec a, DjVec b, double speed, double time);
