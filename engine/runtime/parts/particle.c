/* The one part type that the engine knows, and the properties that every part has. */
#include "parts/builtin.h"
#include "parts/core.h"
#include "parts/look-properties.h"
#include "parts/part-struct.h"

/* In the order of DjCoreProperty. */
static const DjProperty core_properties[] = {
    DJ_LOOK_PROPERTIES,
    {"material", DJ_TEXT, N_("Material"),
     DJ_HELP("The material that gives it the values which it does not set.")},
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

bool dj_part_has_core(const DjPart *part, DjCoreProperty which)
{
    return dj_part_declaration(part, core_properties[which].name) == &core_properties[which];
}

/* This is asked of each part in each picture, so it compares addresses and not names. */
bool dj_part_may_have_look(const DjPart *part)
{
    for (int i = 0; i < part->n_attributes; i++)
        if ((uintptr_t)part->attributes[i].property - (uintptr_t)core_properties <
            DJ_CORE_FIRST_NAME * sizeof(DjProperty))
            return true;
    return false;
}

static const DjProperty properties[] = {
    {"at", DJ_VECTOR, N_("Position"), DJ_HELP("Where it starts."), "m",
     .flags = DJ_REQUIRED | DJ_POSITION},
    {"velocity", DJ_VECTOR, N_("Velocity"), DJ_HELP("How it is moving at the start."), "m/s",
     .flags = DJ_DIRECTION},
    {"mass", DJ_NUMBER, N_("Mass"),
     DJ_HELP("Rods and walls weigh nothing, unless they are of a material."), "kg",
     .fallback.number = 1, .max = INFINITY, .flags = DJ_ABOVE_MIN},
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
