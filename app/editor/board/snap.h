/* Snapping: to a particle if there is one, else to a step of 15° while Shift is held, else to a
 * point along a line, else to a plate's middle or edge, else to the grid. Holding Ctrl turns it all
 * off. */
#pragma once

#include "editor/board/board.h"

#define DJ_ANGLE_STEP 15.0

typedef struct {
    const DjVec *from;     /* Where angles are measured from, or NULL. */
    const GArray *ignored; /* Slots that are being moved, or NULL. */
    bool no_particles, no_lines, no_plates;
} DjSnapRequest;

/* Metres between the grid's dots. */
double dj_grid_step(const DjCamera *camera);
/* To as many decimals as a pixel is worth. */
DjVec dj_snap_to_pixel(const DjBoard *board, DjVec at);
/* Ten times as finely, so that a curve keeps no steps. */
DjVec dj_snap_within_pixel(const DjBoard *board, DjVec at);
/* To the grid alone, or with that off, to the pixel. */
DjVec dj_snap_to_grid(const DjBoard *board, DjVec at);
DjSpot dj_snap(DjBoard *board, DjVec at, DjSnapRequest request);
/* The same for the nearest line alone, even while Ctrl is held. */
DjSpot dj_snap_to_line(DjBoard *board, DjVec at, const GArray *ignored);
/* The particle that lies on this very point and is not among `ignored`, or -1. */
int dj_find_particle_at(DjBoard *board, DjVec at, const GArray *ignored);
/* The topmost plate at this point to which a particle may be attached, or -1. */
int dj_find_plate_at(DjBoard *board, DjVec at, const GArray *ignored);
/* Shows what the spot has snapped to. */
void dj_draw_spot(DjBoard *board, cairo_t *cr, DjSpot spot);
