/* Built once for each way in which a module can be wrong. */
#include <dejeweled/plugin.h>

#if defined(FAULT_no_symbol)
DJ_API const int dj_something_else = 1;
#elif defined(FAULT_wrong_abi)
DJ_API const DjPlugin dj_plugin = {.abi = DJ_ABI + 1, .size = sizeof(DjPlugin)};
#else

static const DjProperty properties[] = {
#if defined(FAULT_misnamed)
    {"target", DJ_REFS},
#elif defined(FAULT_needs)
    {"grip", DJ_NUMBER, .needs = "solid"},
#endif
    {"speed", DJ_NUMBER},
};
static const DjTool tools[] = {
#if defined(FAULT_gesture)
    {"acme.tool", .gesture = DJ_GESTURE_WHEELS + 1},
#elif defined(FAULT_host)
    {"acme.tool", .host = "speed"},
#else
    {"acme.tool"},
#endif
};
static const DjPartType sound = {"acme.sound"};
static const DjPartType faulty = {
#if defined(FAULT_clash)
    "particle",
#elif defined(FAULT_reserved)
    "physics",
#else
    "acme.faulty",
#endif
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
};
static const DjPartType *const types[] = {&sound, &faulty, NULL};

DJ_PLUGIN(.label = "Faulty", .types = types);
#endif
