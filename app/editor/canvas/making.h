/* What the tools that make parts share. Such a tool gathers spots, and its `make` turns them into
 * parts: in a draft of the level while the pointer moves, which is the preview, and at last in the
 * level itself. So what the user sees is just what will be made. */
#pragma once

#include "editor/canvas/snap.h"

static inline DjSpot *dj_nth_spot(const DjBoard *board, guint index)
{
    return &g_array_index(board->spots, DjSpot, index);
}

/* Opens the edit, with a gesture that need not be the tool's own behaviour. */
void dj_making_start(DjBoard *board, const DjBehaviour *gesture, void *state);
/* Makes the draft, from the board's present spot. */
void dj_making_preview(DjBoard *board, const DjBehaviour *behaviour);
/* Makes the parts, and selects them. */
void dj_making_commit(DjBoard *board);
/* The `press` of a tool that needs no more than a click. */
void dj_making_click(DjBoard *board);
/* A `draw` that shows what the pointer has snapped to. */
void dj_making_draw_spot(DjBoard *board, cairo_t *cr);

/* The slot of the spot's particle, made if there is none. With `join`, one that is made on a line
 * is tied to it. */
int dj_make_particle(DjBoard *board, DjLevel *level, DjSpot spot, bool join);
/* One part of the tool's type on all the particles, or with `chain` one between each pair. */
void dj_make_parts(DjBoard *board, DjLevel *level, const GArray *particles, bool chain);
/* Makes a part of the offer's type on a particle and the ends of a line. */
void dj_make_attachment(DjBoard *board, DjLevel *level, const DjOffer *offer, int particle,
                        int line);
/* Takes `part`. Returns its slot, or -1 if it only repeats a part that is there already. */
int dj_make_unless_twin(DjBoard *board, DjLevel *level, DjPart *part);
/* Moves a part's positions together, so that the first is at `at`. */
void dj_move_first_position(DjLevel *level, int slot, DjVec at);
