/* Declared properties. One declaration gives a property its XML attribute, its validation, its
 * inspector row, its place in the schema and its help. Free of GLib. */
#pragma once

#include <dejeweled/base.h>

DJ_BEGIN_DECLS

typedef enum DjKind {
    DJ_NUMBER,  /* number */
    DJ_INTEGER, /* number, whole */
    DJ_FLAG,    /* flag: "true" or "false" */
    DJ_TEXT,    /* text */
    DJ_CHOICE,  /* text: the name of one of the choices */
    DJ_COLOR,   /* color: "#rrggbb" or "#rrggbbaa" */
    DJ_VECTOR,  /* vector: "x y" */
    DJ_POINTS,  /* points and count: "x y x y" */
    DJ_REFS,    /* refs and count: ids of other parts. The name must end in "-ref". */
    DJ_ASSET,   /* text: a file's relative path. The name must end in "-file". */
} DjKind;

/* The kind says which member holds the value. Pointers are borrowed from whatever gave it.
 * References that are set on a part also end with NULL. */
typedef struct DjValue {
    union {
        double number;
        bool flag;
        const char *text;
        DjColor color;
        DjVec vector;
        const DjVec *points;
        const char *const *refs;
    };
    int count;
} DjValue;

typedef enum DjPropertyFlags {
    DJ_REQUIRED = 1 << 0,  /* Must be given; has no default. */
    DJ_ABOVE_MIN = 1 << 1, /* `min` itself is not allowed. */
    DJ_HIDDEN = 1 << 2,    /* Has no inspector row. */
    /* How the value follows a move, turn, flip or scale of its part: */
    DJ_POSITION = 1 << 3,  /* A vector or points in the world. The canvas gives each a handle. */
    DJ_DIRECTION = 1 << 4, /* A vector that turns and flips but does not move. */
    DJ_LENGTH = 1 << 5,    /* A number that scales. */
    DJ_HANDED = 1 << 6,    /* A number that changes sign in a mirror. */
    DJ_HEADING = 1 << 7,   /* Degrees from the x axis. */
    /* For the options of a format that both reads and writes: */
    DJ_IMPORT_ONLY = 1 << 8,
    DJ_EXPORT_ONLY = 1 << 9,
    DJ_SOUNDTRACK = 1 << 10, /* An asset that is heard while the level plays, from time 0. */
    /* A split divides each of these by a piece's share of the length, so that the pieces in series
     * act as the whole did: */
    DJ_STIFFNESS = 1 << 11, /* Force for each unit of stretch. */
    DJ_DAMPING = 1 << 12,   /* Force for each unit of speed. */
    /* References or text that say what the part answers to. With none of its filters set it is not
     * restricted at all, so no edit deletes the last part that they name. */
    DJ_FILTER = 1 << 13,
    DJ_CARRIES = 1 << 14,  /* A plate's references to the particles that are its other points. */
    DJ_DRIVABLE = 1 << 15, /* A number or a flag that wires may drive: see dj_actor_connect(). */
    DJ_PATTERN = 1 << 16,  /* References to a pattern: see dj_actor_is_pattern(). One to a type. */
    /* How many copies of that pattern a world holds for the part. Of several, the least counts. */
    DJ_COPIES = 1 << 17,
    /* A reference to the part that this one rides on. In the editor it moves, is copied and is
     * deleted with that part. */
    DJ_RIDES = 1 << 18,
    /* It only matters while a wire drives the part, and has no inspector row until then. */
    DJ_NEEDS_WIRE = 1 << 24,
    DJ_LABELS_KEYS = 1 << 25, /* Text that, if set, players see in place of its actions' labels. */
    /* Flags of a part with a DJ_SOUNDTRACK, which then: */
    DJ_LOOPS_SOUNDTRACK = 1 << 26, /* starts again whenever it ends; */
    DJ_FREES_SOUNDTRACK = 1 << 27, /* plays for as long as the level shows, untimed by the run. */
} DjPropertyFlags;

typedef struct DjChoice {
    const char *name;
    const char *label;
    void *reserved[2];
} DjChoice;

/* Mark `label` and `absent` with N_(), and `help` with that or DJ_HELP(). */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that authors write.
typedef struct DjProperty {
    const char *name;
    DjKind kind;
    const char *label;
    const char *help;
    const char *unit;
    DjValue fallback; /* The default. A choice's is the first choice. */
    double min, max;  /* A number's range; none if both are 0. */
    unsigned flags;   /* DjPropertyFlags */
    /* For a number that may be left out, what that means: "Rigid". `fallback` may be infinite. */
    const char *absent;
    /* For a number that defaults to what was drawn. Use dj_actor_drawn() for positions. It runs on
     * any thread, on the canvas or in a run, and must give the same in both. */
    double (*as_drawn)(DjActor self);
    const DjChoice *choices; /* Ends with a NULL name. */
    const char *extensions;  /* An asset's, in lower case: "png jpg". */
    const char *needs;       /* A flag property, without which this one has no effect. */
    /* For a DJ_DRIVABLE number: the gain of a wire that names none. Without this it is the part's
     * own value, or 1 if that is 0 or left as drawn. It is under the same rules as `as_drawn`. */
    double (*usual_gain)(DjActor self);
    void *reserved[3];
} DjProperty;

/* Fills the `properties` and `n_properties` of a part type, a stamp or a format. */
#define DJ_PROPERTIES(array) .properties = (array), .n_properties = DJ_COUNT(array)

DJ_END_DECLS
