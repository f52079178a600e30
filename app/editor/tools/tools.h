/* The behaviours of the tools, and the drags that the select tool starts. */
#pragma once

#include "editor/board/board.h"

extern const DjBehaviour dj_select_tool;
extern const DjBehaviour dj_pose_tool;
extern const DjBehaviour dj_click_tool;
extern const DjBehaviour dj_points_tool;
extern const DjBehaviour dj_freehand_tool;
extern const DjBehaviour dj_attach_tool;
extern const DjBehaviour dj_box_tool;
extern const DjBehaviour dj_stamp_tool;
extern const DjBehaviour dj_hinge_tool;
extern const DjBehaviour dj_weld_tool;
extern const DjBehaviour dj_wire_tool;
extern const DjBehaviour dj_wired_source_tool;
/* The one click with which a motor, or the like, is put on a body. */
extern const DjBehaviour dj_drive_gesture;

/* Drags the selection by the part in `slot`. */
void dj_start_move(DjBoard *board, int slot);
void dj_start_pose(DjBoard *board, int particle);
void dj_start_box_select(DjBoard *board);

/* The frame round the selection, which turns and scales it. */
void dj_draw_frame(DjBoard *board, cairo_t *cr);
/* The cursor for the frame's handle under the pointer, or NULL if there is none. */
const char *dj_frame_cursor(DjBoard *board);
bool dj_start_frame_drag(DjBoard *board);

/* The handles of the selection's DJ_POSITION properties, and of the level's view and bounds. */
void dj_draw_position_handles(DjBoard *board, cairo_t *cr);
bool dj_is_on_position_handle(DjBoard *board);
bool dj_start_position_drag(DjBoard *board);

/* The handles that add a corner to the selected polygon, and the rim of the selected disc. */
void dj_draw_outline_handles(DjBoard *board, cairo_t *cr);
const char *dj_outline_cursor(DjBoard *board);
bool dj_start_outline_drag(DjBoard *board);
