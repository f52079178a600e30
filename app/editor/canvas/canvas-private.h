/* Shared by the canvas's own files. */
#pragma once

#include <adwaita.h>

#include "edit/route.h"
#include "editor/board/board.h"
#include "editor/canvas/canvas.h"
#include "editor/tools/toolbox.h"

#define DJ_CANVAS_RESOURCES "/org/dejeweled/Editor/canvas/"

struct _DjCanvas {
    GtkWidget parent_instance;
    DjBoard *board;
    GPtrArray *toolbox; /* Shared with the board. Its saved stamps are reloaded here. */
    GtkWidget *overlay, *area, *minimap, *menu;
    GArray *overlays;
    GSimpleActionGroup *actions;
    GArray *tool_commands;
    GStringChunk *tool_strings;
    char *hint;
    const char *cursor;
    /* Until the user first touches the canvas, it keeps the level in view as its size changes. */
    bool has_camera;

    GtkEventController *space_watcher, *escape_watcher; /* On the window. */
    bool space_is_held, space_has_panned;
    bool is_panning;
    bool aims_by_keys; /* The arrow keys, not the pointer, last moved the aim. */
    DjVec last_pointer;
    double pinch_scale;
    DjVec file_point; /* Where a file that is being chosen will go. */

    /* What the last Duplicate copied, or NULL; and the first slot of the copy. */
    struct {
        GArray *originals;
        int first;
    } duplicated;
    struct {
        char *folder, *own_file; /* NULL until the level has a file. */
        GFileMonitor *monitor;
        guint timer;
        DjPart *records; /* The level's root, as it would be after the last look at them. */
        bool has_fault;
    } prefabs;
    DjRoute *array_route; /* The path that was last picked for an array, or NULL. */
};

/* canvas.c */
void dj_canvas_show_state(DjCanvas *self);
/* After the saved stamps or the prefabs on disk have changed. */
void dj_canvas_reload_stamps(DjCanvas *self);
const DjToolEntry *dj_canvas_find_entry(DjCanvas *self, const char *name);

/* canvas-prefabs.c */
void dj_canvas_refresh_prefabs(DjCanvas *self);
void dj_canvas_forget_prefabs(DjCanvas *self);

/* canvas-input.c and canvas-keys.c */
void dj_canvas_add_pointer_input(DjCanvas *self);
void dj_canvas_add_key_input(DjCanvas *self);
void dj_canvas_watch_window(DjCanvas *self);
void dj_canvas_unwatch_window(DjCanvas *self);
/* A press of the first button, or of Enter in its stead. */
void dj_canvas_press(DjCanvas *self, DjVec pixels, GdkModifierType keys, int clicks);

/* canvas-files.c: asks for a file, and places it with the tool in hand. */
void dj_canvas_choose_file(DjCanvas *self, const DjProperty *asset, DjVec pixels);

/* canvas-view.c */
void dj_canvas_pan(DjCanvas *self, DjVec pixels);
void dj_canvas_zoom(DjCanvas *self, DjVec about, double factor);
/* The view that a level opens with. */
void dj_canvas_frame_level(DjCanvas *self);
/* Pans and zooms out as far as it takes to show the box. */
void dj_canvas_reveal(DjCanvas *self, DjBox bounds);
/* The pointer if it is over the canvas, or else the middle; in pixels. */
DjVec dj_canvas_focus_point(DjCanvas *self);

/* The actions, in files by subject. */
void dj_canvas_add_actions(DjCanvas *self);
void dj_canvas_add_view_actions(DjCanvas *self);
void dj_canvas_add_select_actions(DjCanvas *self);
void dj_canvas_add_edit_actions(DjCanvas *self);
void dj_canvas_add_body_actions(DjCanvas *self);
void dj_canvas_add_arrange_actions(DjCanvas *self);
void dj_canvas_add_clipboard_actions(DjCanvas *self);
void dj_canvas_add_file_actions(DjCanvas *self);
void dj_canvas_add_prefab_actions(DjCanvas *self);
/* Moves, turns or scales the selection as one edit. */
void dj_canvas_transform(DjCanvas *self, const char *label, const char *merge_key,
                         const DjTransform *map);
void dj_canvas_show_menu(DjCanvas *self, DjVec pixels);

/* canvas-prompt.c: asks for `values`, from dj_part_new_options(), which it takes. The dialog stays
 * until `accept` takes them. `preview`, which may be NULL, shows their effect after each change, in
 * an edit that it leaves open and the dialog cancels. */
typedef bool (*DjPromptFunc)(DjCanvas *self, const DjPart *values, GError **error);
void dj_canvas_prompt(DjCanvas *self, const char *heading, const char *verb, DjPart *values,
                      DjPromptFunc accept, DjPromptFunc preview);

/* options-card.c: the options of the tool in hand. */
GtkWidget *dj_options_card_new(DjCanvas *canvas);
