/* The one part type that the engine knows, and the properties that every part has. */
#include "parts/builtin.h"

static const DjProperty core_properties[] = {
    {"name", DJ_TEXT, N_("Name"),
     DJ_HELP("What you call it. Unlike the id, it need not be unique.")},
    {"group", DJ_TEXT, N_("Group"), DJ_HELP("Parts of one group are selected together.")},
    {"layer", DJ_TEXT, N_("Layer"), DJ_HELP("A layer can be hidden or locked while you edit.")},
    {"tags", DJ_TEXT, N_("Tags"), DJ_HELP("Words by which goals and games find the part.")},
    {"family", DJ_TEXT, N_("Family"), DJ_HELP("Parts of one family pass through each other.")},
#if !DJ_GAME_ONLY
    {"prefab-part", DJ_TEXT, N_("Part of a prefab"), .flags = DJ_HIDDEN},
#endif
};

const DjProperty *dj_core_properties(int *count)
{
    *count = DJ_COUNT(core_properties);
    return core_properties;
}

static const DjProperty properties[] = {
    {"at", DJ_VECTOR, N_("Position"), DJ_HELP("Where it starts."), "m",
     .flags = DJ_REQUIRED | DJ_POSITION},
    {"velocity", DJ_VECTOR, N_("Velocity"), DJ_HELP("How it is moving at the start."), "m/s",
     .flags = DJ_DIRECTION},
    {"mass", DJ_NUMBER, N_("Mass"),
     DJ_HELP("Rods and walls weigh nothing: all mass is in particles."), "kg", .fallback.number = 1,
     .max = INFINITY, .flags = DJ_ABOVE_MIN},
    {"radius", DJ_NUMBER, N_("Radius"), DJ_HELP("The size of its disc."), "m",
     .fallback.number = 0.05, .max = INFINITY, .flags = DJ_LENGTH},
    {"fixed", DJ_FLAG, N_("Fixed"), DJ_HELP("Nothing can move it.")},
    {"solid", DJ_FLAG, N_("Solid"), DJ_HELP("Its disc collides."), .fallback.flag = true},
    {"friction", DJ_NUMBER, N_("Friction"), DJ_HELP("0 is ice, and 1 is rubber."),
     .fallback.number = 0.5, .max = INFINITY, .needs = "solid"},
    {"bounce", DJ_NUMBER, N_("Bounce"),
     DJ_HELP("The share of its speed that it keeps in a collision."), .max = 1, .needs = "solid"},
};

static void paint_icon(DjPainter *painter)
{
    const DjStyle ring = {.stroke = DJ_BLUE, .fill = DJ_WHITE, .pixels = 2};

    dj_paint_disc(painter, dj_vec(0, 0), 5, &ring);
}

static const DjTool tools[] = {
    {"particle", N_("Particle"), N_("Click to place a particle."), 'p', 10, DJ_GESTURE_CLICK,
     paint_icon},
};

const DjPartType dj_particle_type = {
    .name = "particle",
    .label = N_("Particle"),
    .help = DJ_HELP("A point with a mass and a disc. Every other part hangs on particles."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_PARTICLE,
};
