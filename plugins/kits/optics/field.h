/* A round field that bends the paths of sparks, and leaves their speed alone. */
#pragma once

#include "optics.h"

typedef struct {
    int slot;
    DjVec centre;
    double radius;
    bool is_whirlpool;
    DjVec turn;   /* The cosine and sine of the most that it turns a spark in a frame. */
    DjVec spiral; /* The same for the angle from straight outwards to a whirlpool's flow. */
} Field;

Field field_of(DjActor self);
/* The velocity, after a frame, of a spark that is inside. */
DjVec field_bend(const Field *field, DjVec at, DjVec velocity);
