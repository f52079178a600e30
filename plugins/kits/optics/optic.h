/* A drawn line that acts as a mirror, a lens or both. */
#pragma once

#include "optics.h"
#include "spline.h"

/* An optic's state: the last cue that made it glow. */
typedef struct {
    double time, strength;
} Pulse;

/* dj_actor_drawn() or dj_actor_position(). */
typedef DjVec (*Locate)(DjActor self, int index);

bool optic_is_closed(DjActor self);
/* The curve through the part's particles, as spline_n_spans() spans. Free it with free(). */
Span *trace_part(DjActor self, bool closed, Locate locate);
/* The share of sparks that it reflects. It refracts the rest. */
double optic_reflectance(DjActor self);
/* 1 if the glass lies to the left of the line's direction, and -1 if to the right. */
double optic_glass_side(DjActor self);

void optic_paint(DjActor self, DjPainter *painter);
void mirror_icon(DjPainter *painter);
void lens_icon(DjPainter *painter);
void half_mirror_icon(DjPainter *painter);
