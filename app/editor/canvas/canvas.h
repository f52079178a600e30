/* The design canvas: shows a document's level as drawn, and turns gestures into its edits.
 *
 * Properties, both read-only:
 *   "tool"  the name of the tool or stamp in hand, or DJ_SELECT_TOOL
 *   "hint"  one line of plain text on what the pointer will do now
 * Signals:
 *   "camera-changed"
 *   "tools-changed"  the tools on offer may be different now
 */
#pragma once

#include <dejeweled/render.h>
#include <gtk/gtk.h>

#include "common/command.h"
#include "editor/board/tool-entry.h"
#include "editor/document/document.h"

#define DJ_TYPE_CANVAS (dj_canvas_get_type())
G_DECLARE_FINAL_TYPE(DjCanvas, dj_canvas, DJ, CANVAS, GtkWidget)

GtkWidget *dj_canvas_new(DjDocument *document);
DjDocument *dj_canvas_document(DjCanvas *self);

const char *dj_canvas_get_tool(DjCanvas *self);
/* A tool that is not on offer is ignored. */
void dj_canvas_set_tool(DjCanvas *self, const char *name);
/* After the document has got another registry. The tool in hand stays, if it is still on offer. */
void dj_canvas_reload_tools(DjCanvas *self);
/* The layer that new parts go into; NULL or "" for none. */
void dj_canvas_set_layer(DjCanvas *self, const char *name);
/* Where prefabs are offered from and made, and the level's own file; or NULL and NULL. */
void dj_canvas_set_prefab_folder(DjCanvas *self, const char *folder, const char *own_file);

const DjCamera *dj_canvas_camera(DjCanvas *self);
/* Takes the centre and the scale; the size is the widget's own. */
void dj_canvas_set_camera(DjCanvas *self, const DjCamera *camera);
/* Pans and zooms out as far as it takes to show the selection. */
void dj_canvas_reveal_selection(DjCanvas *self);

typedef enum { DJ_CANVAS_UNDER_PARTS, DJ_CANVAS_OVER_PARTS } DjCanvasPlane;

/* Draws in the widget's pixels, each time the canvas does. gtk_widget_queue_draw() on the canvas
 * asks for that, and costs little, since the parts themselves are cached. */
typedef void (*DjCanvasOverlay)(cairo_t *cr, const DjCamera *camera, DjCanvasPlane plane,
                                void *data);
void dj_canvas_add_overlay(DjCanvas *self, DjCanvasOverlay draw, void *data);

/* To be inserted as "canvas". It belongs to the canvas. "canvas.tool" takes a tool's name. */
GActionGroup *dj_canvas_actions(DjCanvas *self);
/* The commands that every canvas has. */
const DjCommand *dj_canvas_commands(void);
/* One command for each tool and stamp on offer, with its key; the labels are already translated.
 * It lasts until "tools-changed". */
const DjCommand *dj_canvas_tool_commands(DjCanvas *self);

/* While Space is held, a drag pans. The canvas watches the key wherever the focus is in its
 * window, and never keeps it from anything else. */
bool dj_canvas_space_is_held(DjCanvas *self);
/* Whether the present or last hold of Space panned, and so was no tap. */
bool dj_canvas_space_has_panned(DjCanvas *self);

/* Places the file, at a point in the widget's pixels, with a tool that takes files of its kind.
 * False if no tool does. */
bool dj_canvas_drop_file(DjCanvas *self, GFile *file, double x, double y);
