/* Built once for each way in which a module can be wrong. */
#include <dejeweled/plugin.h>

#if defined(FAULT_no_symbol)
DJ_API const int dj_something_else = 1;
#elif defined(FAULT_wrong_abi)
DJ_API const DjPlugin dj_plugin = {.abi = DJ_ABI + 1, .size = sizeof(DjPlugin)};
#else

static const DjProperty misnamed[] = {{"target", DJ_REFS}};
static const DjPartType sound = {"acme.sound"};
static const DjPartType faulty = {
#if defined(FAULT_clash)
    "particle",
#elif defined(FAULT_reserved)
    "physics",
#else
    "acme.faulty",
#endif
    DJ_PROPERTIES(misnamed),
};
static const DjPartType *const types[] = {&sound, &faulty, NULL};

DJ_PLUGIN(.label = "Faulty", .types = types);
#endif
