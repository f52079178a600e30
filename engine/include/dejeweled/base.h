/* Types that every other header uses. Free of GLib.
 *
 * Units are metres, kilograms and seconds, and y points up. Properties hold angles in degrees,
 * anticlockwise; functions take radians unless they say otherwise.
 *
 * These headers only grow, so that a built plugin or game keeps working. A struct that may grow
 * starts with its `size`, or ends with `reserved` fields, which must be left zero; the others never
 * change. An enum or a set of flags may gain values, so allow for one that you do not know. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DJ_BEGIN_DECLS extern "C" {
#define DJ_END_DECLS }
#else
#define DJ_BEGIN_DECLS
#define DJ_END_DECLS
#endif

#ifdef _WIN32
#define DJ_API
#define DJ_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define DJ_API __attribute__((visibility("default")))
#define DJ_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define DJ_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Each may evaluate an argument twice. */
#define DJ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DJ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define DJ_CLAMP(x, low, high) ((x) > (high) ? (high) : (x) < (low) ? (low) : (x))

/* Marks text for xgettext. The engine translates it when it is shown. It is spelt exactly as in
 * <glib/gi18n.h>, so that the two may be included in either order. */
#ifndef N_
#define N_(String) (String)
#endif

/* A part type has two halves. -DDJ_GAME_ONLY leaves out the one that only designers meet: help,
 * warnings, `schedule`, `take_pose`, and what `transform` does for any map but a move. A run, and
 * what a player sees, must not depend on it. */
#ifndef DJ_GAME_ONLY
#define DJ_GAME_ONLY 0
#endif
/* For a pointer in a table: .take_pose = DJ_FOR_DESIGNERS(take_pose) */
#define DJ_FOR_DESIGNERS(pointer) (DJ_GAME_ONLY ? NULL : (pointer))
/* N_() for the `help` of a property or a type. */
#define DJ_HELP(text) DJ_FOR_DESIGNERS(text)

#define DJ_FRAME_RATE 60
#define DJ_FRAME_TIME (1.0 / DJ_FRAME_RATE)
#define DJ_PI 3.14159265358979323846
#define DJ_DEGREE (DJ_PI / 180)

DJ_BEGIN_DECLS

/* As fmin() and fmax(), which pass over a NaN, but with no call into libm. */
static inline double dj_min(double a, double b)
{
    return a < b || isnan(b) ? a : b;
}

static inline double dj_max(double a, double b)
{
    return a > b || isnan(b) ? a : b;
}

typedef struct DjVec {
    double x, y;
} DjVec;

/* An upright box. One whose `min` lies beyond its `max` is empty. */
typedef struct DjBox {
    DjVec min, max;
} DjBox;

/* An affine map: the images of the two axes and of the origin. */
typedef struct DjTransform {
    DjVec x_axis, y_axis, origin;
} DjTransform;

/* sRGB and opacity, as 0xRRGGBBAA. */
typedef uint32_t DjColor;

/* A part in its place, on the canvas or in a run: see actor.h. Pass it by value. */
typedef struct DjActor {
    struct DjStage *stage;
    int slot;
} DjActor;

/* Names one of a world's parts for longer than a callback, as in a part's state. A removed part's
 * slot may go to another part, but with another generation. All zeros names no part. */
typedef struct DjHandle {
    int32_t slot;
    uint32_t generation;
} DjHandle;

typedef struct DjRegistry DjRegistry;
typedef struct DjPartType DjPartType;
typedef struct DjPart DjPart;
typedef struct DjLevel DjLevel;
typedef struct DjWorld DjWorld;
typedef struct DjEvent DjEvent;
typedef struct DjPack DjPack;
typedef struct DjPainter DjPainter;
typedef struct DjKernel DjKernel;
typedef struct DjFormat DjFormat;
typedef struct DjStamp DjStamp;

DJ_END_DECLS
