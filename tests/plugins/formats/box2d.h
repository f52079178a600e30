/* A small loader of R.U.B.E.'s JSON for Box2D 2.4. It shares no code with the format's plugin. */
#pragma once

#include <dejeweled/base.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct {
    char *name;
    bool moves;
    DjVec from, to; /* Its centre of mass. */
    double turn;    /* Radians. */
} Box2dTrack;

/* A Box2dTrack for each body, in order. Each frame is taken in so many steps. */
GArray *box2d_run(const char *path, double seconds, int steps_a_frame);

G_END_DECLS
