/* Declarations for the options of stamps. */
#pragma once

#include <dejeweled/plugin.h>

#define SIZE_OPTION(name_, label_, help_, metres) \
    { \
        .name = (name_), .kind = DJ_NUMBER, .label = (label_), .help = (help_), .unit = "m", \
        .fallback = {.number = (metres)}, .min = 0.1, .max = 1000 \
    }

#define COUNT_OPTION(name_, label_, help_, count, least, most) \
    { \
        .name = (name_), .kind = DJ_INTEGER, .label = (label_), .help = (help_), \
        .fallback = {.number = (count)}, .min = (least), .max = (most) \
    }

#define WIDTH_OPTION(metres) \
    SIZE_OPTION("width", N_("Width"), DJ_HELP("From side to side."), metres)
#define HEIGHT_OPTION(metres) \
    SIZE_OPTION("height", N_("Height"), DJ_HELP("From top to bottom."), metres)

#define MASS_OPTION(kilograms) \
    { \
        .name = "mass", .kind = DJ_NUMBER, .label = N_("Mass"), \
        .help = DJ_HELP("Of the whole thing."), .unit = "kg", .fallback = {.number = (kilograms)}, \
        .min = 0.1, .max = 1e6 \
    }

/* Keeps a stamp's sums from filling the level file with long decimals. */
static inline DjVec to_tenth_millimetre(DjVec at)
{
    return dj_vec(round(at.x * 1e4) / 1e4 + 0.0, round(at.y * 1e4) / 1e4 + 0.0);
}
