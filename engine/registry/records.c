/* Declares the elements of levels, projects and packs that are not parts. A property with
 * `absent` is written whenever it is set, even to its default. */
#include <string.h>

#include "private.h"
#include "registry/builtin.h"

static const DjProperty level[] = {
    {"title", DJ_TEXT, N_("Title"), N_("What players see the level called.")},
};

static const DjProperty physics[] = {
    {"gravity", DJ_VECTOR, N_("Gravity"), N_("The pull on every particle."), "m/s²",
     .fallback.vector = {0, -9.81}},
    {"substeps", DJ_INTEGER, N_("Substeps"), N_("Steps in a frame. More are stiffer but slower."),
     .fallback.number = 32, .min = 1, .max = DJ_MAX_SUBSTEPS},
    {"drag", DJ_NUMBER, N_("Drag"), N_("How quickly the air slows things."), "1/s",
     .max = INFINITY},
    {"sleep", DJ_FLAG, N_("Sleep"), N_("Things at rest stop being simulated until disturbed."),
     .fallback.flag = true},
};

static const DjProperty view[] = {
    {"from", DJ_VECTOR, N_("View from"), N_("One corner of what players see."), "m",
     .flags = DJ_POSITION, .absent = N_("Whole level")},
    {"to", DJ_VECTOR, N_("View to"), N_("The opposite corner of what players see."), "m",
     .flags = DJ_POSITION, .absent = N_("Whole level")},
    {"follow-ref", DJ_REFS, N_("Follow"), N_("The view keeps this part in its middle.")},
    {"bounds-from", DJ_VECTOR, N_("Bounds from"),
     N_("One corner of the area outside which a particle is lost."), "m", .flags = DJ_POSITION,
     .absent = N_("No bounds")},
    {"bounds-to", DJ_VECTOR, N_("Bounds to"), N_("The opposite corner of the bounds."), "m",
     .flags = DJ_POSITION, .absent = N_("No bounds")},
};

static const DjProperty rules[] = {
    {"time-limit", DJ_NUMBER, N_("Time limit"), N_("The level is lost unless it is won by then."),
     "s", .fallback.number = INFINITY, .max = DJ_MAX_SECONDS, .flags = DJ_ABOVE_MIN,
     .absent = N_("No limit")},
    {"budget", DJ_NUMBER, N_("Budget"), N_("The most that a player's parts may cost."),
     .fallback.number = INFINITY, .max = INFINITY, .absent = N_("No limit")},
    {"hint", DJ_TEXT, N_("Hint"), N_("A nudge for a player who is stuck.")},
    {"anchors-ref", DJ_REFS, N_("Anchors"), N_("The level's particles that players may build on.")},
};

static const DjProperty allow[] = {
    {"name", DJ_TEXT, N_("Tool"), N_("A tool or stamp that players may use."),
     .flags = DJ_REQUIRED},
    {"cost", DJ_NUMBER, N_("Cost"), N_("The price of each part, or of each metre of a long one."),
     .max = INFINITY},
    {"most", DJ_INTEGER, N_("At most"), N_("How many a player may place."),
     .fallback.number = INFINITY, .max = INFINITY, .absent = N_("No limit")},
};

static const DjProperty range[] = {
    {"name", DJ_TEXT, N_("Property"), N_("What players may change, such as \"particle.mass\"."),
     .flags = DJ_REQUIRED},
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
    {"hidden", DJ_FLAG, N_("Hidden"), N_("Its parts are not shown on the canvas, but still run.")},
    {"locked", DJ_FLAG, N_("Locked"), N_("Its parts cannot be selected on the canvas.")},
};

static const DjProperty group[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
};

static const DjProperty property[] = {
    {"name", DJ_TEXT, N_("Name"), .flags = DJ_REQUIRED},
    {"type", DJ_TEXT, N_("Type"), .fallback.text = "text", .absent = N_("Text")},
    {"value", DJ_TEXT, N_("Value"), .absent = N_("Empty")},
};

static const DjProperty project[] = {
    {"title", DJ_TEXT, N_("Title"), N_("What players see the pack called.")},
    {"author", DJ_TEXT, N_("Author"), N_("Who made it.")},
    {"demote", DJ_FLAG, N_("A loss moves down"), N_("Losing a level sends the player back one.")},
    {"physics", DJ_INTEGER, N_("Physics version"), .max = INFINITY, .flags = DJ_HIDDEN},
};

static const DjProperty entry[] = {
    {"file", DJ_TEXT, N_("File"), .flags = DJ_REQUIRED | DJ_HIDDEN},
    {"thumbnail", DJ_TEXT, N_("Thumbnail"), .flags = DJ_HIDDEN},
    {"unlocks", DJ_TEXT, N_("Unlocks"), N_("Tools that players get by winning this level.")},
    {"win-text", DJ_TEXT, N_("After a win"), N_("A line to show when the level is won.")},
    {"loss-text", DJ_TEXT, N_("After a loss"), N_("A line to show when the level is lost.")},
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
    {"property", N_("Property"), DJ_PROPERTIES(property)},
    {"project", N_("Pack"), DJ_PROPERTIES(project)},
    {"entry", N_("Level"), DJ_PROPERTIES(entry)},
};

const DjPartType *dj_record_type(const char *element)
{
    for (int i = 0; i < DJ_COUNT(records); i++)
        if (strcmp(records[i].name, element) == 0)
            return &records[i];
    return NULL;
}
