/* What the tools that make parts share. Such a tool gathers spots, and its `make` turns them into
 * parts: in a draft of the level while the pointer moves, which is the preview, and at last in the
 * level itself. So what the user sees is just what will be made. */
#pragma once

#include "editor/board/snap.h"

static inline const DjSpot *dj_nth_spot(const DjBoard *board, guint index)
{
    return &g_array_index(dj_board_spots(board), DjSpot, index);
}

/* Opens the edit, with a gesture that need not be the tool's own behaviour. */
void dj_making_start(DjBoard *board, const DjBehaviour *gesture, void *state);
/* Makes the parts, and selects them. If there is an objection it says so instead, and only a
 * gesture that gathers any number of spots goes on. */
void dj_making_commit(DjBoard *board);
/* The `press` of a tool that needs no more than a click. */
void dj_making_click(DjBoard *board);
/* A `draw` that shows what the pointer has snapped to. */
void dj_making_draw_spot(DjBoard *board, cairo_t *cr);

/* For making parts in `level` with the board's tool. */
DjMaker dj_making_maker(const DjBoard *board, DjLevel *level);
