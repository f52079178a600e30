/* One run of a scene in one engine: its time and its errors. */
#pragma once

#include "trials.h"

typedef struct {
    double ms; /* A frame. */
    /* The deciding errors, or 0. An escape or a crossed limb makes the first infinite. */
    double errors[2];
    char text[96];
} Result;

/* A NULL engine is Dejeweled. */
Result run_particles(const Scene *scene, int frames, const Engine *engine, Effort effort);
Result run_bodies(const BodyScene *scene, int frames, const BodyEngine *engine, Effort effort);
