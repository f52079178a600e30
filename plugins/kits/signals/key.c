/* A key, or a pair of keys, that a player holds. The game gives each a button on the screen. */

#include "signals.h"

#define ACTION_PREFIX "key-"

/* Either key of a pair is a bit. A single key is the positive one. */
enum { NEGATIVE = 1, POSITIVE = 2 };

typedef struct {
    int held;
    int struck; /* Pressed since the last step, so that the briefest tap lasts a frame. */
} Key;

static const DjAction actions[] = {
    {"key-left", N_("Left"), "Left"}, {"key-right", N_("Right"), "Right"},
    {"key-up", N_("Up"), "Up"},       {"key-down", N_("Down"), "Down"},
    {"key-a", N_("A key"), "a"},      {"key-d", N_("D key"), "d"},
    {"key-w", N_("W key"), "w"},      {"key-s", N_("S key"), "s"},
    {"key-z", N_("Z key"), "z"},      {"key-x", N_("X key"), "x"},
    {"key-c", N_("C key"), "c"},
};

/* Named as the actions are, less their prefix. A pair has its negative key first. */
static const DjChoice keys[] = {
    {"z", N_("Z key")},
    {"x", N_("X key")},
    {"c", N_("C key")},
    {"left-right", N_("Left and Right")},
    {"down-up", N_("Down and Up")},
    {"a-d", N_("A and D")},
    {"s-w", N_("S and W")},
    {"left", N_("Left")},
    {"right", N_("Right")},
    {"up", N_("Up")},
    {"down", N_("Down")},
    {"a", N_("A key")},
    {"d", N_("D key")},
    {"w", N_("W key")},
    {"s", N_("S key")},
    {NULL},
};

static const DjProperty properties[] = {
    MARKER_PROPERTY,
    {.name = "keys",
     .kind = DJ_CHOICE,
     .label = N_("Keys"),
     .help =
         DJ_HELP("One key gives 1 while it is held. A pair gives −1 for its first and 1 for its "
                 "second."),
     .choices = keys},
    {.name = "label",
     .kind = DJ_TEXT,
     .label = N_("Label"),
     .help = DJ_HELP("What players read on its button."),
     .flags = DJ_LABELS_KEYS},
};

bool is_steering(DjActor source)
{
    return dj_actor_type(source) == &key_type &&
           (has_choice(source, "keys", "left-right") || has_choice(source, "keys", "a-d"));
}

/* 0 if the action is not one of its keys. */
static int bit_of(DjActor self, const char *action)
{
    const char *name = action + strlen(ACTION_PREFIX), *chosen = dj_actor_text(self, "keys");
    const char *dash = strchr(chosen, '-');

    if (strcmp(name, dash ? dash + 1 : chosen) == 0)
        return POSITIVE;
    return dash == chosen + strlen(name) && strncmp(name, chosen, strlen(name)) == 0 ? NEGATIVE : 0;
}

static bool takes_action(DjActor self, const char *action)
{
    return strncmp(action, ACTION_PREFIX, strlen(ACTION_PREFIX)) == 0 && bit_of(self, action);
}

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(Key));
}

static void input(DjActor self, const DjInput *press)
{
    Key *key = dj_actor_state(self);
    int bit = bit_of(self, press->action), down = press->value > 0 ? bit : 0;

    key->held = (key->held & ~bit) | down;
    key->struck |= down;
}

static void step(DjActor self)
{
    Key *key = dj_actor_state(self);
    int down = key->held | key->struck;

    key->struck = 0;
    dj_actor_set_output(self, (down == POSITIVE) - (down == NEGATIVE));
}

static void paint(DjActor self, DjPainter *painter)
{
    paint_chip(self, painter, choice_label(self, "keys"));
}

static void key_icon(DjPainter *painter)
{
    static const DjVec letter[] = {{-4, 5}, {4, 5}, {-4, -5}, {4, -5}};

    paint_chip_icon(painter, letter, DJ_COUNT(letter));
}

static void drive_icon(DjPainter *painter)
{
    static const DjVec arrows[] = {{-4, 4}, {-8, 0}, {-4, -4}, {-8, 0},
                                   {8, 0},  {4, 4},  {8, 0},   {4, -4}};

    paint_chip_icon(painter, arrows, DJ_COUNT(arrows));
}

static const DjTool tools[] = {
    {.name = "drive",
     .label = N_("Drive with keys"),
     .hint = N_("Click a motor, and Left and Right will drive it."),
     .order = 341,
     .gesture = DJ_GESTURE_WIRE,
     .icon = drive_icon,
     .presets = "keys=left-right"},
    {.name = "key",
     .label = N_("Key"),
     .hint = N_("Click to place it, then wire it to what the key is to work."),
     .order = 342,
     .gesture = DJ_GESTURE_CLICK,
     .icon = key_icon},
};

const DjPartType key_type = {
    .name = "key",
    .label = N_("Key"),
    .help = DJ_HELP("Gives a signal while the player holds a key, or its button on the screen."),
    DJ_PROPERTIES(properties),
    WIRING_TOOLS(tools),
    DJ_ACTIONS(actions),
    CHIP_FIELDS,
    .build = build,
    .input = input,
    .step = step,
    .is_pending = dj_never_pending,
    .takes_action = takes_action,
    .paint = DJ_FOR_DESIGNERS(paint),
};
