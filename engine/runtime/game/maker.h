/* Makes a tool's parts at the spots that a gesture has gathered, for the editor and the game. */
#pragma once

#include "game/place.h"

/* A place, and the slot of the particle, else of the line, else of the plate that is there. The
 * others are -1. */
typedef struct {
    DjVec at;
    int particle, line, plate;
} DjSpot;

static inline DjSpot dj_bare_spot(DjVec at)
{
    return (DjSpot){at, -1, -1, -1};
}

static inline DjSpot dj_particle_spot(const DjLevel *level, int particle)
{
    return (DjSpot){dj_particle_at(level, particle), particle, -1, -1};
}

typedef struct {
    DjLevel *level;        /* Gets the parts. */
    const DjLevel *before; /* The same without them. */
    DjTypedTool with;
    DjTypedTool tie;  /* Attaches a new particle to the line that it lies on. */
    DjTypedTool link; /* Makes the arms of a hinge. */
    bool is_designer; /* Who may fix the particles that are made, and join a host's group. */
    /* The slot of a part, other than `except`, that this one would repeat; or -1. */
    int (*find_twin)(const DjLevel *level, const DjPart *part, int except);
    /* Whether something holds these two parts together. NULL takes it that something does. */
    bool (*are_joined)(const DjLevel *level, int first, int second);
} DjMaker;

/* Takes the tool as `tie` or `link` if it is the first that can serve as such. */
DJ_PRIVATE void dj_maker_offer(DjMaker *maker, DjTypedTool offered);
/* The slot of the spot's particle, or of a new one, which the spot's plate carries. With `join`, it
 * is tied to the spot's line. */
DJ_PRIVATE int dj_maker_particle(const DjMaker *maker, DjSpot spot, bool join);
/* The tool's part on these particles, unless it would repeat another. */
DJ_PRIVATE void dj_maker_add(const DjMaker *maker, const int *particles, int count);
/* A particle, a part on one or a part on none. `host` is the slot of the part that it sits in, or
 * -1. `file` is for a tool that needs one. */
DJ_PRIVATE void dj_maker_click(const DjMaker *maker, DjSpot spot, int host, const char *file);
/* Whether these give a box tool's part a size. Otherwise it has the size that it has by default. */
DJ_PRIVATE bool dj_tool_spans(const DjTool *tool, DjVec from, DjVec to);
DJ_PRIVATE void dj_maker_box(const DjMaker *maker, DjSpot start, DjVec to);
/* Only the particle, if `line` is -1. */
DJ_PRIVATE void dj_maker_attach(const DjMaker *maker, DjSpot spot, int line);
/* Only the particles, if the spots are too few. With `is_loop`, a chain returns to its start. */
DJ_PRIVATE void dj_maker_points(const DjMaker *maker, const DjSpot *spots, int count, bool is_loop);
/* The same for a freehand line, whose last spot, with `is_loop`, stands for its first. */
DJ_PRIVATE void dj_maker_stroke(const DjMaker *maker, const DjSpot *spots, int count, bool is_loop);
/* The slot of the first particle from `first` on that lies at this point, or -1. */
DJ_PRIVATE int dj_find_new_particle_at(const DjLevel *level, int first, DjVec at);
/* Moves the parts from `first` on. */
DJ_PRIVATE void dj_move_new_parts(DjLevel *level, int first, DjVec offset);

/* ---- maker-bodies.c ---- */

void dj_maker_circle(const DjMaker *maker, DjSpot centre, DjVec rim);
void dj_maker_rectangle(const DjMaker *maker, DjVec from, DjVec to);
void dj_maker_outline(const DjMaker *maker, const DjSpot *corners, int count);
/* Whether a body can turn about this particle, against another body or the world. */
DJ_PRIVATE bool dj_is_pivot(const DjLevel *level, int particle);
/* Whether the tool's part holds an angle, and needs no more than this pivot, which may be -1. */
DJ_PRIVATE bool dj_maker_can_drive(const DjMaker *maker, int hub);
/* Adds that part, with an arm to a point of each body. */
DJ_PRIVATE void dj_maker_drive(const DjMaker *maker, int hub);
/* The end of a drag that aims, which belongs to the body that the drag started on, if any. */
DjSpot dj_maker_aimed_end(const DjMaker *maker, DjSpot start, DjSpot end);
/* Finds the hub and a point of the rim of the wheel at a spot: a disc, a body with a pivot, or a
 * particle with a spoke. False if there is none. */
DJ_PRIVATE bool dj_find_wheel(const DjLevel *level, DjSpot spot, int wheel[2]);
/* The tool's part on the wheels at two spots, if they are two wheels. */
void dj_maker_mesh(const DjMaker *maker, const DjSpot spots[2]);
