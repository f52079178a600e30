/* Sparkles, rings, flights and confetti: decoration, which never touches a run. */
#pragma once

#include <dejeweled/shapes.h>

#include "base/memory.h"

typedef enum { DJ_MOTE_SPARKLE, DJ_MOTE_RING, DJ_MOTE_FLIGHT, DJ_MOTE_CONFETTI } DjMoteKind;

/* Its place is a function of its age, so it moves alike at every frame rate. */
typedef struct {
    DjMoteKind kind;
    DjVec from;     /* In the world; for confetti, as shares of the picture. */
    DjVec velocity; /* Pixels a second; for confetti, pictures a second. */
    DjColor color;
    double size;      /* Pixels. */
    double turn;      /* Radians. */
    double age, life; /* Seconds. It is not seen until its age reaches 0. */
} DjMote;

typedef struct {
    DJ_ARRAY(DjMote) motes;
    uint64_t random;
    bool is_reduced; /* None is added. */
} DjEffects;

void dj_effects_sparkle(DjEffects *effects, DjVec at, DjColor color);
void dj_effects_ring(DjEffects *effects, DjVec at, DjColor color);
/* A gem, of `size` 1 as a rule, that flies to the counter. */
void dj_effects_fly(DjEffects *effects, DjVec at, DjColor color, double size);
void dj_effects_celebrate(DjEffects *effects);
void dj_effects_advance(DjEffects *effects, double seconds);
/* `counter` is in pixels. */
void dj_effects_paint(const DjEffects *effects, DjShapeList *list, DjVec counter);
