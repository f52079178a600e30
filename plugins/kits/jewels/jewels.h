/* The jewels kit: knock the jewels out of ragdolls and into a collector. */
#pragma once

#include <dejeweled/memory.h>
#include <dejeweled/plugin.h>
#include <dejeweled/runtime/level.h>
#include <string.h>

#define RUBY 0xe8337cffU
#define JEWEL_TOUGHNESS 1.5
#define JEWEL_PARTICLE "mass=0.1;friction=0.02;bounce=0.3"

extern const DjPartType blade_type, collector_type, jewel_type, limb_type, ragdoll_type;
extern const DjStamp collector_stamp, ragdoll_stamp;

static const DjStyle body_pen = {.stroke = DJ_INK, .pixels = 3, .core = DJ_WHITE};

/* A jewel's run-time state. */
typedef struct {
    enum { JEWEL_SET, JEWEL_LOOSE, JEWEL_COLLECTED } phase;
    int host;            /* The slot of the part that holds it. */
    DjVec velocities[2]; /* One frame ago, and two. */
} Jewel;

void paint_gem(DjPainter *painter, DjVec at, double size, DjColor color);
