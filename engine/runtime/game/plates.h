/* Plates as drawn: where they lie, what they carry, and what moves with them. */
#pragma once

#include <dejeweled/physics.h>
#include <dejeweled/polygon.h>

#include "parts/bodies.h"
#include "parts/ends.h"

/* Metres within which a point is on an outline. A player's points are rounded to a millimetre. */
#define DJ_ON_THE_EDGE 1e-3

/* A disc has one corner, its centre, and a radius. */
typedef struct {
    DjVec corners[DJ_MAX_CORNERS];
    int count;
    double radius;
} DjPlateOutline;

/* `part` may be NULL. */
static inline bool dj_part_is_disc(const DjPart *part)
{
    return dj_part_is_plate(part) && (dj_part_type(part)->flags & DJ_IS_DISC);
}

static inline bool dj_part_is_polygon(const DjPart *part)
{
    return dj_part_is_plate(part) && !dj_part_is_disc(part);
}

/* Whether it runs between two particles, as a rod does and a disc does not. */
static inline bool dj_part_is_line(const DjPart *part)
{
    return dj_part_n_on(part) == 2 && !dj_part_is_plate(part);
}

static inline int dj_point_slot(const DjLevel *level, const DjPart *part, int index)
{
    return dj_level_find(level, dj_part_point(part, index));
}

DJ_PRIVATE DjPlateOutline dj_plate_outline(const DjLevel *level, int plate);
/* To its outline; negative inside. */
DJ_PRIVATE double dj_plate_distance(const DjLevel *level, int plate, DjVec at);
/* The nearest point of its outline. */
DJ_PRIVATE DjVec dj_plate_nearest(const DjLevel *level, int plate, DjVec at);
/* Why no body can have its outline, translated and to be freed; or NULL. */
DJ_PRIVATE char *dj_plate_fault(const DjLevel *level, int plate);

static inline bool dj_plate_covers(const DjLevel *level, int plate, DjVec at)
{
    return dj_plate_distance(level, plate, at) <= DJ_ON_THE_EDGE;
}

DJ_PRIVATE bool dj_part_has_point(const DjPart *part, const char *id);
/* The slots of the plates of which this particle is a point, the topmost first. */
DJ_PRIVATE DjInts dj_plates_of(const DjLevel *level, int particle);
/* Makes the particle a point of the plate, unless it is one, or the type can carry nothing. */
DJ_PRIVATE void dj_plate_attach(DjLevel *level, int plate, int particle);
/* Whether a particle that is put here is meant for the plate. A fixed one on its outline is not: a
 * wall that only ends against a plate does not nail it. */
bool dj_plate_takes(const DjLevel *level, int plate, const DjPart *particle);
/* Makes the plate stop carrying it. */
DJ_PRIVATE void dj_plate_detach(DjLevel *level, int plate, int particle);

/* Marks, in `moves`, which is by slot, the plates that move whole when the marked parts do, and all
 * their points. Those are the plates whose outlines are marked, and all that are welded to them.
 * `with_hinged` adds the discs whose centres move, and plates that have a corner on a plate that
 * moves whole: left behind, these would change shape. */
DJ_PRIVATE void dj_plates_follow(const DjLevel *level, bool *moves, bool with_hinged);
/* Detaches each particle that has moved off a plate from `first` on since `before`. Returns the
 * slot of one such plate, or -1. */
DJ_PRIVATE int dj_plates_let_go(DjLevel *level, const DjLevel *before, int first);
/* Attaches a particle that has been dragged on to a plate. It does not if another carries it, if it
 * shapes an outline, or if it holds a part that sits in a host. Returns whether it did. */
DJ_PRIVATE bool dj_plate_catch(DjLevel *level, int plate, int particle);
