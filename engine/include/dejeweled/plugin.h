/* What a module exports: constant tables of part types, stamps and formats. Free of GLib.
 *
 * Tables and the text in them must last as long as the program; mark text for people with N_().
 * Callbacks are optional. They run on any thread, several worlds at once, so they may keep
 * nothing in variables of their own. All that they are given is lent until they return. */
#pragma once

#include <dejeweled/actor.h>
#include <dejeweled/paint.h>
#include <dejeweled/polygon.h>
#include <dejeweled/trig.h>

DJ_BEGIN_DECLS

#define DJ_ABI 1
#define DJ_ANY_NUMBER INT32_MAX

/* How a tool gathers a part's particles. Where there is none under the pointer, it makes one. */
typedef enum DjGesture {
    DJ_GESTURE_CLICK,  /* One particle; for a type on none, its first DJ_POSITION. */
    DJ_GESTURE_DRAG,   /* From one particle to another. */
    DJ_GESTURE_CHAIN,  /* As a drag, or a run of parts end to end, by clicks or freehand. */
    DJ_GESTURE_PICK,   /* Each particle in turn. */
    DJ_GESTURE_ATTACH, /* A particle, then a part on two, whose ends follow it in `on`. */
    DJ_GESTURE_BOX,    /* A rectangle, whose corners are the first two DJ_POSITION vectors. */
    DJ_GESTURE_STROKE, /* A freehand line, with particles spaced along it. */
    DJ_GESTURE_FILE,   /* A click, after choosing a file for the first asset. So is a drop. */
    /* For plates. Their corners and rims are always new particles, so that two that are drawn side
     * by side are not joined. */
    DJ_GESTURE_CIRCLE,    /* From a centre, which may be on something, to a rim. */
    DJ_GESTURE_RECTANGLE, /* From a corner to its opposite, which gives four particles. */
    DJ_GESTURE_OUTLINE,   /* A closed outline, by clicks or freehand. */
    /* From a part with an output to a part that it is to drive. These fill the type's first two
     * DJ_REFS properties, and the input's name fills its first DJ_TEXT. For a type that has an
     * output itself, it is one click on the part to drive, which makes both that and its wire. */
    DJ_GESTURE_WIRE,
    /* As a drag. If it starts on a body, its end becomes a point of that body too. */
    DJ_GESTURE_AIM,
    /* Two wheels, for a type on the hub and rim of each. For a designer, its first property, if it
     * is a number, becomes the ratio at which their rims roll on each other. */
    DJ_GESTURE_WHEELS,
} DjGesture;

/* Paints within 14 units of the origin, at one unit to a pixel, y up. */
typedef void (*DjIconFunc)(DjPainter *painter);

typedef struct DjTool {
    const char *name; /* Unique among all tools and stamps. */
    const char *label;
    const char *hint; /* One sentence on how to use it. */
    char key;         /* A lower-case letter, or 0. */
    int order;        /* The palette sorts by it; 0 comes last. */
    DjGesture gesture;
    DjIconFunc icon;
    const char *presets;          /* For the new part: "stiffness=200;damping=1". */
    const char *particle_presets; /* For the particles that the tool makes: "fixed=true". */
    /* A DJ_REFS property. A click makes a new particle and names the part under it here. */
    const char *host;
    /* For DJ_GESTURE_PICK and DJ_GESTURE_AIM: whether the particle at `index` of `count` holds the
     * others up. One that a designer places in empty space is fixed. */
    bool (*is_support)(int index, int count);
    void *reserved[3];
} DjTool;

/* Something a player can do, on a key that is named as in X11: "Left", "Tab", "e". */
typedef struct DjAction {
    const char *name;
    const char *label;
    const char *key;
    void *reserved[2];
} DjAction;

/* The pointer's actions, for types with DJ_TAKES_POINTER. */
#define DJ_INPUT_PRESS "press"
#define DJ_INPUT_MOVE "move"
#define DJ_INPUT_RELEASE "release"
#define DJ_INPUT_SECONDARY "secondary"

/* Whoever is given one may use it only during the call; the engine keeps a copy. */
typedef struct DjInput {
    int frame; /* It takes effect in the step that leaves this frame. */
    const char *action;
    DjVec at;     /* The pointer, in the world. */
    double value; /* A key's is 1 when pressed and 0 when let go. */
    void *reserved[2];
} DjInput;

typedef void (*DjInputFunc)(const DjInput *input, void *data);

/* Parts are painted in this order, and within it plates first and then in the level's. */
typedef enum DjDepth {
    DJ_DEPTH_BACKDROP = -2,
    DJ_DEPTH_AREA = -1, /* And plates, so that what is attached to them shows. */
    DJ_DEPTH_LINE = 0,
    DJ_DEPTH_BODY = 1, /* Limbs and other things that lie over rods. Not for plates. */
    DJ_DEPTH_PARTICLE = 2,
    DJ_DEPTH_FRONT = 3,
} DjDepth;

typedef enum DjPartFlags {
    DJ_IS_GOAL = 1 << 0,         /* The level is not won until this part decides DJ_WON. */
    DJ_IS_BUILD_ZONE = 1 << 1,   /* Players build between its first two DJ_POSITION vectors. */
    DJ_TAKES_POINTER = 1 << 2,   /* `input` gets the pointer, in place of grabbing. */
    DJ_HIDES_PARTICLES = 1 << 3, /* It stands for its particles: only designers see those. */
    DJ_PAINTS_BROKEN = 1 << 4,   /* `paint` is still called once the part has broken. */
    DJ_CAN_SPLIT = 1 << 5,       /* On two particles, and may be cut into two of its kind. */
    /* A DJ_INPUT_MOVE only shows a drag on its way: the other input alone gives the same outcome.
     * Moves are then sent only while the button is down, and are not saved. */
    DJ_NEEDS_NO_MOVES = 1 << 6,
    /* It is a plate of a rigid body: see dj_actor_add_body(). The engine checks its outline, and
     * shows players only those of its points that are joints. */
    DJ_IS_POLYGON = 1 << 7, /* On 3 to DJ_MAX_CORNERS corners. */
    DJ_IS_DISC = 1 << 8,    /* On its centre, then a point of its rim. */
    DJ_HAS_OUTPUT = 1 << 9, /* Wires may start at it: see dj_actor_set_output(). */
    /* It paints only for designers, who also see it in a run. Players never get its tools. */
    DJ_IS_WIRING = 1 << 14,
    DJ_STEPS_IF_WIRED =
        1 << 15, /* `step` is left out unless a wire drives one of its properties. */
} DjPartFlags;

/* How far a goal has come, for the player to see: "Jewels 1 / 3". */
typedef struct DjProgress {
    const char *label; /* A constant, marked N_(). */
    double reached, wanted;
    void *reserved[2];
} DjProgress;

/* Something planned for a set time. Its text need only last for the call that it is given to. */
typedef struct DjMoment {
    double time, duration; /* Seconds. */
    const char *label;     /* Plain text, as it is to be shown. */
    DjColor color;
    void *reserved[2];
} DjMoment;

typedef void (*DjMomentFunc)(const DjMoment *moment, void *data);

/* Takes a line through `points`, in the world, which need only last for the call. */
typedef void (*DjTraceFunc)(const DjVec *points, int count, DjColor color, void *data);

/* An `is_pending` for a part that only ever responds to motion, input or other parts. */
static inline bool dj_never_pending(DjActor self)
{
    (void)self;
    return false;
}

struct DjPartType {   // NOLINT(clang-analyzer-optin.performance.Padding): the order is the ABI.
    const char *name; /* The element's. A stranger's should carry a prefix: "acme.winch". */
    const char *label;
    const char *help;
    int min_particles, max_particles;
    const DjProperty *properties;
    int n_properties;
    const DjTool *tools;
    int n_tools;
    const DjAction *actions;
    int n_actions;
    unsigned flags; /* DjPartFlags */
    DjDepth depth;
    const char *force_unit; /* "N" if NULL. */

    /* ---- On the part as drawn, with no state ---- */

    /* Reports what is wrong with it. All the parts that it is on or refers to exist. */
    void (*check)(DjActor self);
    /* Adjusts `moved`, a copy whose properties have already followed `map` by their flags. */
    void (*transform)(DjActor self, const DjTransform *map, DjPart *moved);
    /* How many units a player pays for: for a plate square metres, and otherwise metres of length.
     * Without it, one. */
    double (*cost)(DjActor self);
    /* Lists what it has planned for set times, for the timeline to show. */
    void (*schedule)(DjActor self, DjMomentFunc add, void *data);

    /* ---- In a world, one at a time and in the level's order ---- */

    /* Adds constraints, shapes and state, once for each world, after `check` has passed. */
    void (*build)(DjActor self);
    /* Gets the type's own actions, and the pointer's if it takes them, before any `step`. */
    void (*input)(DjActor self, const DjInput *input);
    /* Acts once a frame, before the solver, even once the part has broken. */
    void (*step)(DjActor self);
    /* The same after the solver. It sees the particles where the coming frame will show them. */
    void (*follow)(DjActor self);
    /* Another part has set this one off. */
    void (*start)(DjActor self);
    /* Gives the input that meets this goal, for a level with no solution. The world is at frame 0,
     * and must not be changed. */
    void (*solve)(DjActor self, DjInputFunc add, void *data);

    /* ---- As drawn or in a frame, which other threads may be reading: change nothing ---- */

    /* Without it, the part is a thin line through its particles. */
    void (*paint)(DjActor self, DjPainter *painter);
    /* How far this goal has come. It is asked only in a run or a frame. */
    DjProgress (*progress)(DjActor self);

    /* ---- In a frame that the designer makes the level's new start ---- */

    /* Writes into `posed`, a copy of the part, what the run has changed for good, such as that it
     * has been started. Returns whether the part stays in the level. Without this, it stays unless
     * it has broken. */
    bool (*take_pose)(DjActor self, DjPart *posed);

    /* ---- For the game that players see ---- */

    /* Whether the part may yet act by itself, if nothing moves and no input comes: a timer that is
     * running. A run with no motion and nothing pending ends early, as lost. Without this, a part
     * with `step`, `follow` or `input` is always pending. It must change nothing. */
    bool (*is_pending)(DjActor self);
    /* Whether this part, as drawn, answers to one of its type's actions. Without this, to all. */
    bool (*takes_action)(DjActor self, const char *action);
    /* Gives lines for a player to aim by while building, such as the rays of a beam. The world has
     * run for one frame and is then thrown away, so it may be changed. */
    void (*trace)(DjActor self, DjTraceFunc add, void *data);

    /* ---- In a world ---- */

    /* Wires have changed one of its properties. It comes just before the part's `step` would, and
     * always in the first frame of a part that is wired. */
    void (*drive)(DjActor self);
    /* Gets each of a frame's events, once the frame is judged. It does not get those that a `react`
     * emits. */
    void (*react)(DjActor self, const DjEvent *event);
    /* How far this goal is from being met, for the search for solutions: 0 when it is met, and
     * otherwise roughly the metres that things have still to go. It must change nothing. */
    double (*distance)(DjActor self);

    void *reserved[1];
};

#define DJ_TOOLS(array) .tools = (array), .n_tools = DJ_COUNT(array)
#define DJ_ACTIONS(array) .actions = (array), .n_actions = DJ_COUNT(array)

/* A ready-made group of parts. */
struct DjStamp {
    const char *name; /* Unique among all tools and stamps. */
    const char *label;
    const char *hint;
    char key;
    int order;
    DjIconFunc icon;
    const DjProperty *properties; /* Its options. */
    int n_properties;
    const char *needs; /* The part types that it uses, "a b"; without them it is not offered. */
    /* Adds the parts to an empty level (see runtime/level.h), around the origin. */
    void (*make)(DjLevel *level, const DjPart *options);
    void *reserved[4];
};

typedef struct DjPlugin {
    uint32_t abi;
    uint32_t size;
    const char *label;
    /* Each list ends with NULL, and may itself be NULL. */
    const DjPartType *const *types;
    const DjStamp *const *stamps;
    const DjFormat *const *formats;
    const char *text_domain; /* For gettext, in the system's folder. NULL is Dejeweled's own. */
} DjPlugin;

/* Defines the module's one symbol: DJ_PLUGIN(.label = N_("Rod"), .types = types);
 *
 * To link the plugin into a game, compile it with -DDJ_PLUGIN_SYMBOL=some_name, and pass that
 * `extern const DjPlugin` to dj_registry_add(). */
#ifndef DJ_PLUGIN_SYMBOL
#define DJ_PLUGIN_SYMBOL dj_plugin
#endif
#ifdef __cplusplus
#define DJ_PLUGIN_LINKAGE extern "C" DJ_API
#else
#define DJ_PLUGIN_LINKAGE DJ_API
#endif
#define DJ_PLUGIN(...) \
    DJ_PLUGIN_LINKAGE const DjPlugin DJ_PLUGIN_SYMBOL = { \
        .abi = DJ_ABI, .size = sizeof(DjPlugin), __VA_ARGS__}

DJ_END_DECLS
