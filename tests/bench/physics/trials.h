/* The benchmarks' scenes, and how hard each peer works at them. */
#pragma once

#include "engine.h"

enum { BOX2D3, BOX2D2, CHIPMUNK, N_PEERS };

typedef struct {
    const char *name;
    /* One of these is NULL. */
    Scene *(*particles)(void);
    BodyScene *(*bodies)(void);
    int frames;
    /* For each peer: the least that leaves its error near Dejeweled's, or above it if none does.
     * Scenes of bodies are run only in Box2D 3. */
    Effort efforts[N_PEERS];
} Trial;

/* Ends with one that has no name. */
extern const Trial trials[];

#define TRIAL_NAMES "net chain pile ragdolls pyramid tumbler joint-grid spinner"
