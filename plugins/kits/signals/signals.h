/* The signals kit: wires, their sources, and the logic between them. */
#pragma once

#include "../wiring.h"

#include <string.h>

extern const DjPartType wire_type, key_type, switch_type, sensor_type, gate_type, scale_type,
    latch_type, counter_type, delay_type;

/* Whether the part is a pair of keys that means left and right. */
bool is_steering(DjActor source);

/* ---- Chips: the parts that are only a mark on the canvas, with an output ---- */

/* The engine sees to it that a run goes on while any wired input is changing. */
#define CHIP_FIELDS .flags = DJ_HAS_OUTPUT | DJ_IS_WIRING, .depth = DJ_DEPTH_FRONT

/* How many of an input's wires are on. */
int count_on(DjActor self, const char *input);
/* A box with a caption, which lights up while the output is not 0. */
void paint_chip(DjActor self, DjPainter *painter, const char *caption);
/* The label, translated, of the choice that a property has. */
const char *choice_label(DjActor self, const char *name);
/* A chip with a line through `points` on it, as a tool's icon. */
void paint_chip_icon(DjPainter *painter, const DjVec *points, int count);

/* The format of a number in a caption. */
#define CAPTION_NUMBER "%.4g"
enum { CAPTION_SIZE = 96 };

/* Whether the part holds an angle at its first particle, between arms to the other two. */
static inline bool is_hinge(DjActor part)
{
    const DjPartType *type = dj_actor_type(part);

    return type && type->force_unit && strcmp(type->force_unit, "N·m") == 0 &&
           dj_actor_n_particles(part) == 3;
}

static inline bool has_choice(DjActor self, const char *name, const char *choice)
{
    return strcmp(dj_actor_text(self, name), choice) == 0;
}
