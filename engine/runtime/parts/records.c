/* Declares the elements of levels, projects and packs that are not parts. A property with
 * `absent` is written whenever it is set, even to its default. */
#include <string.h>

#include "parts/builtin.h"
#include "parts/look-properties.h"
#include "parts/part-struct.h"

static const DjProperty level[] = {
    {"title", DJ_TEXT, N_("Title"), DJ_HELP("What players see the level called.")},
};

static const DjProperty physics[] = {
    {"gravity", DJ_VECTOR, N_("Gravity"), DJ_HELP("The pull on every particle."), "m/s²",
     .fallback.vector = {0, -9.81}},
    {"substeps", DJ_INTEGER, N_("Substeps"),
     DJ_HELP("Steps in a frame. More are stiffer but slower."), .fallback.number = 32, .min = 1,
     .max = DJ_MAX_SUBSTEPS},
    {"drag", DJ_NUMBER, N_("Drag"), DJ_HELP("How quickly the air slows things."), "1/s",
     .max = INFINITY},
    {"sleep", DJ_FLAG, N_("Sleep"), DJ_HELP("Things at rest stop being simulated until disturbed."),
     .fallback.flag = true},
};

static const DjChoice axes[] = {{"both", N_("Both axes")},
                                {"horizontal", N_("Horizontal")},
                                {"vertical", N_("Vertical")},
                                {NULL}};

static const DjProperty view[] = {
    {"from", DJ_VECTOR, N_("View from"), DJ_HELP("One corner of what players see."), "m",
     .flags = DJ_POSITION, .absent = N_("Whole level")},
    {"to", DJ_VECTOR, N_("View to"), DJ_HELP("The opposite corner of what players see."), "m",
     .flags = DJ_POSITION, .absent = N_("Whole level")},
    {"follow-ref", DJ_REFS, N_("Follow"), DJ_HELP("The view keeps this part in its middle.")},
    {"follow-lag", DJ_NUMBER, N_("Smoothing"),
     DJ_HELP("How long the view takes to match a change in that part’s motion."), "s",
     .fallback.number = 0.4, .max = 60},
    {"follow-axes", DJ_CHOICE, N_("Follow along"),
     DJ_HELP("Otherwise the view stays as it is drawn."), .choices = axes},
    {"bounds-from", DJ_VECTOR, N_("Bounds from"),
     DJ_HELP("One corner of the area outside which a particle is lost."), "m", .flags = DJ_POSITION,
     .absent = N_("No bounds")},
    {"bounds-to", DJ_VECTOR, N_("Bounds to"), DJ_HELP("The opposite corner of the bounds."), "m",
     .flags = DJ_POSITION, .absent = N_("No bounds")},
};

static const DjProperty rules[] = {
    {"time-limit", DJ_NUMBER, N_("Time limit"),
     DJ_HELP("The level is lost unless it is won by then."), "s", .fallback.number = INFINITY,
     .max = DJ_MAX_SECONDS, .flags = DJ_ABOVE_MIN, .absent = N_("No limit")},
    {"budget", DJ_NUMBER, N_("Budget"), DJ_HELP("The most that a player's parts may cost."),
     .fallback.number = INFINITY, .max = INFINITY, .absent = N_("No limit")},
    {"par", DJ_NUMBER, N_("Par"),
     DJ_HELP("The most that a build may cost to earn all three stars."),
     .fallback.number = INFINITY, .max = INFINITY, .absent = N_("The solution’s cost")},
    {"hint", DJ_TEXT, N_("Hint"), DJ_HELP("A nudge for a player who is stuck.")},
    {"second-hint", DJ_TEXT, N_("Second hint"), DJ_HELP("More help, for a player who asks again.")},
    {"third-hint", DJ_TEXT, N_("Third hint"), DJ_HELP("The last help, which may give it away.")},
    {"demo-tool", DJ_TEXT, N_("Demonstrated tool"),
     DJ_HELP("The tool that the hand uses. Without one, it is the first that is allowed.")},
    {"demo", DJ_POINTS, N_("Demonstration"),
     DJ_HELP("Points that a hand drags through, or taps, until the player has built something."),
     "m", .flags = DJ_POSITION},
    {"anchors-ref", DJ_REFS, N_("Anchors"),
     DJ_HELP("The level's particles that players may build on.")},
};

static const DjProperty allow[] = {
    {"name", DJ_TEXT, N_("Tool"), DJ_HELP("A tool, stamp or material that players may use."),
     .flags = DJ_REQUIRED},
    {"pattern-ref", DJ_REFS, N_("Pattern"),
     DJ_HELP("Parts that only you see, of which players place copies."), .flags = DJ_PATTERN},
    {"cost", DJ_NUMBER, N_("Cost"),
     DJ_HELP("The price of each part, or of each metre of a long one."), .max = INFINITY},
    {"most", DJ_INTEGER, N_("At most"), DJ_HELP("How many a player may place."),
     .fallback.number = INFINITY, .max = INFINITY, .absent = N_("No limit")},
};

static const DjProperty range[] = {
    {"name", DJ_TEXT, N_("Property"),
     DJ_HELP("What players may change, such as \"particle.mass\"."), .flags = DJ_REQUIRED},
    {"min", DJ_NUMBER, N_("Least"), .fallback.number = -INFINITY, .absent = N_("No limit")},
    {"max", DJ_NUMBER, N_("Most"), .fallback.number = INFINITY, .absent = N_("No limit")},
};

static const DjProperty input[] = {
    {"frame", DJ_INTEGER, N_("Frame"), .max = INFINITY, .flags = DJ_REQUIRED},
    {"action", DJ_TEXT, N_("Action"), .flags = DJ_REQUIRED},
    {"at", DJ_VECTOR, N_("Position"), .unit = "m"},
    {"value", DJ_NUMBER, N_("Value")},
};

static const DjProperty layer[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
    {"hidden", DJ_FLAG, N_("Hidden"),
     DJ_HELP("Its parts are not shown on the canvas, but still run.")},
    {"locked", DJ_FLAG, N_("Locked"), DJ_HELP("Its parts cannot be selected on the canvas.")},
};

/* From `strength` on, a part takes each value that is set for its own property of that name. */
static const DjProperty material[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
    {"tool", DJ_TEXT, N_("Drawn as"), DJ_HELP("The tool that a player’s parts are made with.")},
    {"weight", DJ_NUMBER, N_("Weight"), DJ_HELP("A part’s ends share what it weighs."), "kg/m",
     .fallback.number = 1, .min = 1e-3, .max = 1e6},
    {"longest", DJ_NUMBER, N_("Longest"), DJ_HELP("The greatest length of a player’s part."), "m",
     .fallback.number = INFINITY, .min = 0.1, .max = 1e6, .absent = N_("No limit")},
    {"strength", DJ_NUMBER, N_("Strength"), DJ_HELP("It breaks under a greater load than this."),
     "N", .fallback.number = INFINITY, .max = 1e12, .flags = DJ_ABOVE_MIN,
     .absent = N_("Unbreakable")},
    {"stiffness", DJ_NUMBER, N_("Stiffness"),
     DJ_HELP("How hard it springs back. Without this it does not give at all."), "N/m",
     .fallback.number = INFINITY, .max = 1e12, .absent = N_("Usual")},
    {"damping", DJ_NUMBER, N_("Damping"), DJ_HELP("How much it resists moving quickly."), "N·s/m",
     .max = 1e12, .absent = N_("Usual")},
    {"density", DJ_NUMBER, N_("Density"), DJ_HELP("Of a body, which has no weight by length."),
     "kg/m²", .fallback.number = 10, .min = 1e-6, .max = 1e9, .absent = N_("Usual")},
    {"solid", DJ_FLAG, N_("Solid"), DJ_HELP("Whether things strike it, or pass through."),
     .absent = N_("Usual")},
    {"thickness", DJ_NUMBER, N_("Thickness"), DJ_HELP("From one face to the other."), "m",
     .max = 1e3, .absent = N_("Usual")},
    {"friction", DJ_NUMBER, N_("Friction"), DJ_HELP("0 is ice; 1 is rubber."), .max = 100,
     .absent = N_("Usual")},
    {"bounce", DJ_NUMBER, N_("Bounce"),
     DJ_HELP("The share of its speed that a thing keeps when it rebounds."), .max = 1,
     .absent = N_("Usual")},
    DJ_LOOK_PROPERTIES,
};

static const DjProperty group[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
};

#if !DJ_GAME_ONLY
static const DjProperty prefab[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
    {"source-file", DJ_ASSET, N_("File"), .flags = DJ_REQUIRED, .extensions = "djlevel"},
};
#endif

static const DjProperty property[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
    {"type", DJ_TEXT, N_("Type"), .fallback.text = "text", .absent = N_("Text")},
    {"value", DJ_TEXT, N_("Value"), .absent = N_("Empty")},
};

static const DjProperty project[] = {
    {"id", DJ_TEXT, N_("Id"), .flags = DJ_HIDDEN},
    {"title", DJ_TEXT, N_("Title"), DJ_HELP("What players see the pack called.")},
    {"author", DJ_TEXT, N_("Author"), DJ_HELP("Who made it.")},
    {"demote", DJ_FLAG, N_("A loss moves down"),
     DJ_HELP("Losing a level sends the player back one.")},
    {"physics", DJ_INTEGER, N_("Physics version"), .max = INFINITY, .flags = DJ_HIDDEN},
    {"solutions", DJ_FLAG, N_("With solutions"), .flags = DJ_HIDDEN}, /* Of a baked pack. */
};

static const DjProperty entry[] = {
    {"id", DJ_TEXT, N_("Id"), .flags = DJ_HIDDEN},
    {"file", DJ_TEXT, N_("File"), .flags = DJ_REQUIRED | DJ_HIDDEN},
    {"thumbnail", DJ_TEXT, N_("Thumbnail"), .flags = DJ_HIDDEN},
    {"unlocks", DJ_TEXT, N_("Unlocks"), DJ_HELP("Tools that players get by winning this level.")},
    {"win-text", DJ_TEXT, N_("After a win"), DJ_HELP("A line to show when the level is won.")},
    {"loss-text", DJ_TEXT, N_("After a loss"), DJ_HELP("A line to show when the level is lost.")},
};

static const DjPartType records[] = {
    {"level", N_("Level"), DJ_PROPERTIES(level)},
    {"physics", N_("Physics"), DJ_PROPERTIES(physics)},
    {"view", N_("View"), DJ_PROPERTIES(view)},
    {"rules", N_("Rules"), DJ_PROPERTIES(rules)},
    {"allow", N_("Allowed tool"), DJ_PROPERTIES(allow)},
    {"range", N_("Range"), DJ_PROPERTIES(range)},
    {"solution", N_("Solution")},
    {"input", N_("Input"), DJ_PROPERTIES(input)},
    {"layer", N_("Layer"), DJ_PROPERTIES(layer)},
    {"group", N_("Group"), DJ_PROPERTIES(group)},
    {"material", N_("Material"), DJ_PROPERTIES(material)},
    {"property", N_("Property"), DJ_PROPERTIES(property)},
    {"project", N_("Pack"), DJ_PROPERTIES(project)},
    {"entry", N_("Level"), DJ_PROPERTIES(entry)},
#if !DJ_GAME_ONLY
    {"prefab", N_("Prefab"), DJ_PROPERTIES(prefab)},
#endif
};

const DjPartType *dj_record_type(const char *element)
{
    for (int i = 0; i < DJ_COUNT(records); i++)
        if (strcmp(records[i].name, element) == 0)
            return &records[i];
    return NULL;
}

const DjPartType *dj_child_record_type(const DjPart *parent, const char *element)
{
    const char *within = parent->type && !parent->is_part ? parent->type_name : "";
    const char *allowed = "";

    if (dj_text_equal(within, "level"))
        allowed = "property physics view rules solution layer group material prefab";
    else if (dj_text_equal(within, "solution"))
        allowed = "input";
    else if (dj_text_equal(within, "rules"))
        allowed = "property allow range";
    else if (parent->is_part || parent->type)
        allowed = "property";
    return dj_words_contain(allowed, element) ? dj_record_type(element) : NULL;
}
