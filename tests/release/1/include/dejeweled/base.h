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

#define DJ_API __attribute__((visibility("default")))
#define DJ_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define DJ_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Marks text for xgettext. The engine translates it when it is shown. It is spelt exactly as in
 * <glib/gi18n.h>, so that the two may be included in either order. */
#ifndef N_
#define N_(String) (String)
#endif

#define DJ_FRAME_RATE 60
#define DJ_FRAME_TIME (1.0 / DJ_FRAME_RATE)
#define DJ_PI 3.14159265358979323846
#define DJ_DEGREE (DJ_PI / 180)

DJ_BEGIN_DECLS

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

typedef struct DjRegistry DjRegistry;
typedef struct DjPartType DjPartType;
typedef struct DjPart DjPart;
typedef struct DjLevel DjLevel;
typedef struct DjWorld DjWorld;
typedef struct DjPack DjPack;
typedef struct DjPainter DjPainter;
typedef struct DjKernel DjKernel;
typedef struct DjFormat DjFormat;
typedef struct DjStamp DjStamp;

DJ_END_DECLS
