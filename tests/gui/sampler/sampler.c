/* A part type with a property of each kind, for the inspector's tests. */
#include <dejeweled/plugin.h>

static const DjChoice shapes[] = {{"round", "Round"}, {"square", "Square"}, {NULL}};

static const DjProperty properties[] = {
    {"weight", DJ_NUMBER, "Weight", "How <heavy> it is.", "kg", .max = 10},
    {"teeth", DJ_INTEGER, "Teeth", .min = 3, .max = 99, .fallback.number = 8},
    {"shiny", DJ_FLAG, "Shiny"},
    {"motto", DJ_TEXT, "Motto"},
    {"shape", DJ_CHOICE, "Shape", .choices = shapes},
    {"tint", DJ_COLOR, "Tint", .fallback.color = 0x1c8cf0ff},
    {"offset", DJ_VECTOR, "Offset", .unit = "m"},
    {"path", DJ_POINTS, "Path"},
    {"friends-ref", DJ_REFS, "Friends"},
    {"picture-file", DJ_ASSET, "Picture", .extensions = "png"},
};

static const DjPartType sampler = {"test.sampler", "Sampler", DJ_PROPERTIES(properties)};
static const DjPartType *const types[] = {&sampler, NULL};

DJ_PLUGIN(.label = "Sampler & Co", .types = types);
