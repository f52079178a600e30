/* Moves a constraint's length or angle to where its wires want it. A jump would be an infinite
 * speed, and a sudden start a blow, so both the speed and the acceleration are limited. */
#pragma once

#include <dejeweled/plugin.h>

#define GLIDE_SPEED_PROPERTY(help_, unit_, usual) \
    { \
        .name = "speed", .kind = DJ_NUMBER, .label = N_("Speed"), .help = (help_), \
        .unit = (unit_), .fallback = {.number = (usual)}, .max = 7200, \
        .flags = DJ_ABOVE_MIN | DJ_NEEDS_WIRE \
    }

#define DRIVABLE_LENGTH_PROPERTY(help_, as_drawn_, usual_gain_) \
    { \
        .name = "length", .kind = DJ_NUMBER, .label = N_("Length"), .help = (help_), .unit = "m", \
        .max = 1e6, .flags = DJ_LENGTH | DJ_DRIVABLE, .as_drawn = (as_drawn_), \
        .usual_gain = (usual_gain_) \
    }

typedef struct {
    double value; /* At the start of the next frame. */
    double speed; /* Through the last. */
} Glide;

/* Takes one frame's step, and never passes the target. */
void glide_towards(Glide *glide, double target, double top_speed);
/* The number as the designer gave or drew it, whatever wires add. */
double own_number(DjActor self, const char *name);

/* For a part whose state is a Glide: its `is_pending`, and for its `take_pose` a way to keep its
 * own value in the property `name`, and how far it has come from that in `offset`. */
bool is_gliding(DjActor self);
void write_glide(DjActor self, DjPart *posed, const char *name, const char *offset);
