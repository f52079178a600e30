/* All of the canvas that is not a widget: the camera, the tool in hand and the gesture under way.
 * Its canvas owns it, passes it the pointer and asks it to draw. Tools are handed it, and
 * change it only through these functions.
 *
 * A gesture holds an edit open from start to end. Whatever else wants the document, such as Undo,
 * interrupts that edit, and the gesture ends with it. */
#pragma once

#include <gtk/gtk.h>

#include "editor/board/picture.h"
#include "editor/board/tool-entry.h"
#include "game/maker.h"

/* Pixels within which the pointer has hit something. */
#define DJ_REACH 7.0

typedef struct DjBoard DjBoard;

/* What a tool, or a gesture that it started, does with the pointer. Each member is optional. */
struct DjBehaviour {
    const char *hint; /* Marked N_(). Stands in for the tool's while this is the gesture. */
    void (*press)(DjBoard *board);
    void (*move)(DjBoard *board);
    void (*release)(DjBoard *board);
    /* Ends a gesture that has no last step of its own, keeping what it has made. */
    void (*finish)(DjBoard *board);
    void (*draw)(DjBoard *board, cairo_t *cr);
    /* Adds what the tool would make now, to a draft or to the level itself: see making.h. */
    void (*make)(DjBoard *board, DjLevel *level);
    GDestroyNotify free_state;
};

typedef struct {
    DjVec pixels, at;
    DjVec pressed_at;
    GdkModifierType keys;
    int clicks;   /* 2 for a double click. */
    bool present; /* Over the canvas. */
    bool down;
    bool dragged; /* It has left the place of the press. */
} DjPointer;

/* Keeps a reference to the document, and takes `toolbox`, an array of DjToolEntry that includes the
 * select tool. `changed`, which may be NULL, is called when the board may look different or have
 * another hint or cursor. */
DjBoard *dj_board_new(DjDocument *document, GPtrArray *toolbox, void (*changed)(void *data),
                      void *data);
void dj_board_free(DjBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjBoard, dj_board_free)

DjDocument *dj_board_document(const DjBoard *board);
const DjLevel *dj_board_level(const DjBoard *board);
DjPicture *dj_board_picture(const DjBoard *board);
const DjCamera *dj_board_camera(const DjBoard *board);
const DjPointer *dj_board_pointer(const DjBoard *board);
const GPtrArray *dj_board_toolbox(const DjBoard *board);
/* The one in hand. */
const DjToolEntry *dj_board_tool(const DjBoard *board);
/* During dj_board_place_file(); otherwise NULL. */
const char *dj_board_file(const DjBoard *board);
bool dj_board_snaps_to_grid(const DjBoard *board);

/* Call dj_board_refresh() afterwards if the pointer may now be on something else. */
void dj_board_set_camera(DjBoard *board, const DjCamera *camera);
void dj_board_show_grid(DjBoard *board, bool show);
void dj_board_snap_to_grid(DjBoard *board, bool snap);
/* The layer that new parts go into; NULL or "" for none. */
void dj_board_set_layer(DjBoard *board, const char *name);

/* ---- Input. Positions are in pixels. ---- */

void dj_board_press(DjBoard *board, DjVec pixels, GdkModifierType keys, int clicks);
void dj_board_move(DjBoard *board, DjVec pixels, GdkModifierType keys);
void dj_board_release(DjBoard *board, DjVec pixels, GdkModifierType keys);
void dj_board_leave(DjBoard *board);
/* The pointer has moved along with a pan, which is no drag. */
void dj_board_carry_pointer(DjBoard *board, DjVec pixels);
void dj_board_set_keys(DjBoard *board, GdkModifierType keys);
/* Cancels any gesture, and ignores the release of a button that is down. */
void dj_board_abandon_press(DjBoard *board);
/* One click with a tool that takes a file. The tool in hand stays. */
void dj_board_place_file(DjBoard *board, const DjToolEntry *entry, const char *path, DjVec pixels);
/* After a change to the camera, an option or the level, which may move what the pointer is on. */
void dj_board_refresh(DjBoard *board);
/* Ends any gesture, keeping what it has made if that is whole. */
void dj_board_finish(DjBoard *board);
/* Ends any gesture without trace. */
void dj_board_cancel(DjBoard *board);
/* Forgets the last spot that the gesture gathered. False if there is no gesture. */
bool dj_board_take_back(DjBoard *board);
void dj_board_take_tool(DjBoard *board, const DjToolEntry *entry);
/* Takes `toolbox`, and its tool for selecting. */
void dj_board_set_toolbox(DjBoard *board, GPtrArray *toolbox);
const char *dj_board_hint(DjBoard *board);

/* ---- What a tool shows. Each refresh clears it, and the tool's `move` sets it again. ---- */

/* Where the pointer has snapped to. */
DjSpot dj_board_spot(const DjBoard *board);
/* The highlighted part, or -1. */
int dj_board_hovered(const DjBoard *board);
/* A CSS name, or NULL. */
const char *dj_board_cursor(const DjBoard *board);
/* The level with what is about to be made, or NULL. */
const DjLevel *dj_board_draft(const DjBoard *board);
/* Why that may not be made, or NULL. */
const char *dj_board_objection(const DjBoard *board);
void dj_board_set_spot(DjBoard *board, DjSpot spot);
void dj_board_set_hovered(DjBoard *board, int slot);
/* `name` must be a constant. */
void dj_board_set_cursor(DjBoard *board, const char *name);
/* The first reason since the last refresh or preview stands. */
void dj_board_object(DjBoard *board, const char *reason);
void dj_board_withdraw_objection(DjBoard *board);
/* Makes the draft with the behaviour's `make`, and objects to a plate of an impossible shape. */
void dj_board_preview(DjBoard *board, const DjBehaviour *behaviour);

/* ---- Gestures and edits ---- */

/* NULL if none is under way. */
const DjBehaviour *dj_board_gesture(const DjBoard *board);
void *dj_board_gesture_state(const DjBoard *board);
/* The DjSpot that the gesture has gathered. */
const GArray *dj_board_spots(const DjBoard *board);
/* Adds a spot to those gathered. */
void dj_board_gather(DjBoard *board, DjSpot spot);
/* The level to change, while an edit is open. */
DjLevel *dj_board_edited(DjBoard *board);

/* Takes `state`. */
void dj_board_start(DjBoard *board, const DjBehaviour *gesture, void *state, const char *label);
/* For an edit that is no gesture. */
DjLevel *dj_board_begin(DjBoard *board, const char *label, const char *merge_key);
/* Takes back the open edit's changes, and transforms these parts instead. */
void dj_board_transform(DjBoard *board, const GArray *slots, const DjTransform *map);
/* Objects if the open edit has given a plate an impossible shape. dj_board_transform() calls it. */
void dj_board_vet_plates(DjBoard *board, const DjLevel *before);
/* Ends the gesture or the edit. While the user is picking, or a plate has such a shape, it says
 * why, cancels and returns false. */
bool dj_board_commit(DjBoard *board);
/* The same, as the `release` of a drag. */
void dj_board_drop(DjBoard *board);
/* The same, for an edit that has added the slots from `first` on: they go into the present layer
 * and become the selection. */
bool dj_board_commit_new(DjBoard *board, int first);
/* Takes back the open edit or gesture, if any, and shows the reason. */
void dj_board_refuse(DjBoard *board, const GError *reason);
/* Refuses, and returns false, if a lock protects one of these parts. */
bool dj_board_require_unlocked(DjBoard *board, const int *slots, int count);
/* The same for these parts and the bodies that would move with them. */
bool dj_board_may_move(DjBoard *board, const GArray *slots);
/* Shows what dj_explain_new_point() has to say. */
void dj_board_tell_of_new_point(DjBoard *board, const DjLevel *before, int particle);

/* ---- Parts ---- */

/* Metres to a pixel. */
double dj_board_pixel(const DjBoard *board);
/* Whether its parts are rectangles that are dragged out, and on no particles. */
bool dj_type_is_area(const DjPartType *type);
/* The parts under the pointer that may be selected, topmost first, but areas after what is in them.
 */
GArray *dj_board_pick(DjBoard *board);
GArray *dj_board_pick_at(DjBoard *board, DjVec at);
/* Leaves in `slots` only those that may be changed, and returns it. */
GArray *dj_board_keep_editable(DjBoard *board, GArray *slots);
/* The selected parts that may be changed. */
GArray *dj_board_selection(DjBoard *board);
/* Those, and all that must move with them. */
GArray *dj_board_moving(DjBoard *board);
DjBox dj_board_selection_extent(DjBoard *board);
/* Takes `slots`. */
void dj_board_select(DjBoard *board, GArray *slots);

/* ---- Drawing: board-draw.c ---- */

/* An overlay goes between each of these and the next. */
void dj_board_draw_field(DjBoard *board, cairo_t *cr);
void dj_board_draw_parts(DjBoard *board, cairo_t *cr, int density);
void dj_board_draw_marks(DjBoard *board, cairo_t *cr);
void dj_board_draw_halo(DjBoard *board, cairo_t *cr, const int *slots, int count);
