/* Makes bodies of a shape's closed runs: a disc of a circle, and otherwise polygons. */
#pragma once

#include <dejeweled/region.h>

#include "importing.h"
#include "outlines.h"

/* How many shapes the user should hear of, for each reason. */
typedef struct {
    int n_tangled, n_holed, n_divided, n_flat, n_intricate;
} PlateNotes;

typedef struct {
    DjVec centre; /* With a radius above 0, it is a disc. */
    double radius;
    GArray *pieces; /* DjRegionPiece, or NULL. */
} Plates;

/* All zeros if no run is closed, or they cannot be made bodies, which is noted. */
Plates plates_plan(const Outlines *outlines, guint first_run, guint end_run, DjFillRule rule,
                   PlateNotes *notes);
void plates_clear(Plates *self);
/* How many discs and polygons there are; and with `with_particles`, how many parts in all. */
guint plates_count(const Plates *self, bool with_particles);
/* Each plate has the names, the surface and the designer's properties of `wall`. Of those, a
 * density or a mass becomes the body's own. Returns the id of the first plate, or NULL. */
const char *plates_add(const Plates *self, DjLevel *level, const DjPart *wall, bool fixed);
void plates_report(const PlateNotes *notes, DjJob *job);
