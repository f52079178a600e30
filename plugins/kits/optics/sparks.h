/* An emitter's state. */
#pragma once

#include <dejeweled/base.h>

typedef struct {
    DjVec at, velocity;
    int64_t frames_left; /* 0 once it has gone out. */
} Spark;

typedef struct {
    int64_t n_sent;
    double owed; /* The part of a spark that the stream is behind by. */
    uint16_t is_on;
    uint16_t has_stepped; /* One that is spawned late in a frame begins with the next. */
    int32_t capacity;
    Spark sparks[]; /* A ring, with room for all that can be alight at once. */
} Emitter;
