/* The look, which parts and materials declare alike. It is in the order of DjCoreProperty. */
#pragma once

#include <dejeweled/plugin.h>

// clang-format off
#define DJ_LOOK_PROPERTIES \
    {"fill-color", DJ_COLOR, N_("Fill"), DJ_HELP("The colour of its inside, or of a line."), \
     .absent = N_("Usual")}, \
    {"outline-color", DJ_COLOR, N_("Outline"), \
     DJ_HELP("The colour of its edge, or of a casing round a line."), .absent = N_("Usual")}, \
    {"outline-width", DJ_NUMBER, N_("Outline width"), DJ_HELP("0 leaves the outline out."), "m", \
     .fallback.number = INFINITY, .max = 100, .absent = N_("Usual")}, \
    {"opacity", DJ_NUMBER, N_("Opacity"), DJ_HELP("0 hides it from players, though it still acts."), \
     .fallback.number = 1, .max = 1}, \
    {"draw-order", DJ_INTEGER, N_("Draw order"), \
     DJ_HELP("Higher is in front, and lower is behind. 0 is the usual."), .min = -1000, \
     .max = 1000}, \
    {"texture-file", DJ_ASSET, N_("Texture"), DJ_HELP("A picture that repeats all over it."), \
     .extensions = "png jpg jpeg"}, \
    {"texture-size", DJ_NUMBER, N_("Texture size"), DJ_HELP("The width of each repeat."), "m", \
     .fallback.number = 1, .min = 0.01, .max = 1000}
// clang-format on
