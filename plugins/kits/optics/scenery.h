/* All that sparks can meet during one frame. It lies in the world's scratch memory: what is fixed
 * is worked out once, and the rest afresh from the particles in every frame. */
#pragma once

#include "box-tree.h"
#include "crossing.h"
#include "field.h"

/* An optic, a wall or a plate's outline. */
typedef struct {
    int slot;
    int first_span, n_spans;
    unsigned n_jumps; /* As the frame began. */
    bool closed;
    bool absorbs;
    int inside; /* A plate lies to the left of its outline, 1, or to the right, -1. Otherwise 0. */
    double reflectance;
    double index_ratio; /* Of the right side's refractive index to the left's. */
} Line;

typedef struct {
    Sweep sweep;
    const Line *line;
} Surface;

typedef struct {
    int slot;
    DjVec centre;
    double radius;
} Mouth;

typedef struct {
    bool is_set_up;
    int keeper;  /* The slot of the emitter that began this frame for them all; 0 once it ends. */
    Line *lines; /* Those that can move come first. */
    int n_lines, n_moving_lines;
    Surface *surfaces;
    DjBox *boxes;          /* Each holds a surface all through the frame. */
    BoxTree still, moving; /* Their items are surfaces. */
    Mouth *portals;
    Field *fields;
    int n_portals, n_fields;
} Scenery;

/* For `build`, where all the copies of patterns can be seen. */
void scenery_build(DjActor emitter);
/* Every emitter calls the first before the solver has moved the particles, and the second after. */
void scenery_begin_frame(DjActor emitter);
const Scenery *scenery_end_frame(DjActor emitter);
