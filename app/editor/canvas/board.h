/* All of the canvas that is not a widget: the camera, the tool in hand and the gesture under way.
 * The widget passes it the pointer and asks it to draw, and so can a test or a benchmark.
 *
 * A gesture holds an edit open from start to end. Whatever else wants the document, such as Undo,
 * interrupts that edit, and the gesture ends with it. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/canvas/picture.h"
#include "editor/canvas/toolbox.h"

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

/* Where the pointer has snapped to. */
typedef struct {
    DjVec at;
    int particle; /* Or -1. */
    int line;     /* The part on two particles that it lies on, or -1. */
} DjSpot;

struct DjBoard {
    DjDocument *document;
    const DjLevel *level;
    DjPicture *picture;
    DjCamera camera;
    bool show_grid, snap_to_grid;
    char *layer;

    GPtrArray *toolbox;
    const DjOffer *offer;
    const char *file; /* Borrowed, during a click with a tool that takes one. */

    /* A player's rules. `first_slot` is 0 for a designer. */
    int first_slot;
    GStrv locked;
    DjLevel *before_edit;
    DjLevel *edited; /* The document's own level, for as long as an edit is open. */

    DjPointer pointer;
    const char *cursor;
    int hovered;
    DjSpot spot;

    const DjBehaviour *gesture; /* Or NULL. */
    void *state;                /* The gesture's own. */
    GArray *spots;              /* DjSpot, that the gesture has gathered. */
    DjLevel *draft;             /* The level with what is about to be made, or NULL. */
    char *objection;            /* Why the rules forbid that, or NULL. */

    DjBox selection_extent; /* Use dj_board_selection_extent(). */
    bool extent_is_known;

    /* Called when the board may look different, or have another hint or cursor. */
    void (*changed)(void *data);
    void *data;
};

/* Keeps a reference to the document. `changed` may be NULL. */
DjBoard *dj_board_new(DjDocument *document, void (*changed)(void *data), void *data);
void dj_board_free(DjBoard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjBoard, dj_board_free)

/* ---- Input. Positions are in pixels. ---- */

void dj_board_press(DjBoard *board, DjVec pixels, GdkModifierType keys, int clicks);
void dj_board_move(DjBoard *board, DjVec pixels, GdkModifierType keys);
void dj_board_release(DjBoard *board, DjVec pixels, GdkModifierType keys);
void dj_board_leave(DjBoard *board);
/* After a change to the camera, an option or the level, which may move what the pointer is on. */
void dj_board_refresh(DjBoard *board);
/* Ends any gesture, keeping what it has made if that is whole. */
void dj_board_finish(DjBoard *board);
/* Ends any gesture without trace. */
void dj_board_cancel(DjBoard *board);
/* Forgets the last spot that the gesture gathered. False if there is no gesture. */
bool dj_board_take_back(DjBoard *board);
void dj_board_take_tool(DjBoard *board, const DjOffer *offer);
const char *dj_board_hint(DjBoard *board);

/* ---- Edits ---- */

/* Takes `state`. */
void dj_board_start(DjBoard *board, const DjBehaviour *gesture, void *state, const char *label);
/* For an edit that is no gesture. */
DjLevel *dj_board_begin(DjBoard *board, const char *label, const char *merge_key);
/* Takes back the open edit's changes, and transforms these parts instead. */
void dj_board_transform(DjBoard *board, const GArray *slots, const DjTransform *map);
/* Ends the gesture or the edit. If the rules forbid it, says why, cancels and returns false. */
bool dj_board_commit(DjBoard *board);
/* The same, as the `release` of a drag. */
void dj_board_drop(DjBoard *board);
/* The same, for an edit that has added the slots from `first` on: they go into the present layer
 * and become the selection. */
bool dj_board_commit_new(DjBoard *board, int first);

/* ---- Parts ---- */

static inline double dj_board_pixel(const DjBoard *board)
{
    return 1 / board->camera.scale;
}

/* The parts under the pointer that may be selected, topmost first. */
GArray *dj_board_pick(DjBoard *board);
/* Leaves in `slots` only those that may be changed, and returns it. */
GArray *dj_board_keep_editable(DjBoard *board, GArray *slots);
/* The selected parts that may be changed. */
GArray *dj_board_selection(DjBoard *board);
/* Those, and all that must move with them. */
GArray *dj_board_moving(DjBoard *board);
DjBox dj_board_selection_extent(DjBoard *board);
/* Takes `slots`. */
void dj_board_select(DjBoard *board, GArray *slots);

/* ---- A player's rules: board-rules.c ---- */

void dj_board_restrict(DjBoard *board, int first_slot, const char *const *locked);
bool dj_board_offers(const DjBoard *board, const DjOffer *offer);
bool dj_board_may_edit(const DjBoard *board, int slot);
bool dj_board_may_build_on(const DjBoard *board, int particle);
/* Takes out the ends that an edit has left loose, where a player may have no loose particles. */
void dj_board_sweep_loose_ends(const DjBoard *board, DjLevel *level);
/* Why `after` may not follow `before`, or NULL. */
char *dj_board_find_objection(const DjBoard *board, const DjLevel *before, const DjLevel *after);

/* ---- Drawing: board-draw.c ---- */

/* An overlay goes between each of these and the next. */
void dj_board_draw_field(DjBoard *board, cairo_t *cr);
void dj_board_draw_parts(DjBoard *board, cairo_t *cr, int density);
void dj_board_draw_marks(DjBoard *board, cairo_t *cr);
void dj_board_draw_halo(DjBoard *board, cairo_t *cr, const int *slots, int count);
