/* The board's state. Only the board's own files include this. */
#pragma once

#include "editor/board/board.h"

struct DjBoard {
    DjDocument *document;
    const DjLevel *level;
    DjPicture *picture;
    DjCamera camera;
    bool show_grid, snap_to_grid;
    char *layer;

    GPtrArray *toolbox;
    const DjToolEntry *entry; /* The one in hand. */
    const char *file;         /* Borrowed, during a click with a tool that takes one. */

    DjLevel *edited; /* The document's own level, for as long as an edit is open. */

    DjPointer pointer;
    const char *cursor;
    int hovered;
    DjSpot spot;

    const DjBehaviour *gesture; /* Or NULL. */
    void *state;                /* The gesture's own. */
    GArray *spots;              /* DjSpot, that the gesture has gathered. */
    DjLevel *draft;             /* The level with what is about to be made, or NULL. */
    char *objection;            /* Why that cannot be made, or NULL. */
    int spoiled; /* The plate to which the open edit gives an impossible shape, or -1. */

    DjBox selection_extent; /* Valid if `extent_is_known`. */
    bool extent_is_known;

    void (*changed)(void *data);
    void *data;
};

void dj_board_end_gesture(DjBoard *board);
