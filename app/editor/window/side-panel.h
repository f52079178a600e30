/* The editor's side panel: Inspect, Outline, Pack, Rules and Solve. A window has one, for whichever
 * tab is in front.
 *
 * Signals:
 *   "open-trial" (const DjTrial *trial)  show one of the verifier's runs of the document's level
 *   "layer-chosen" (char *name)          new parts are to go into this layer; "" for none
 *   "reveal"                             a command needs the panel to be on screen
 *   "reveal-selection"                   the panel has selected parts that may be out of view
 */
#pragma once

#include "common/command.h"
#include "editor/document/document.h"
#include "editor/pack/pack-panel.h"
#include "editor/search/finder.h"

#define DJ_TYPE_SIDE_PANEL (dj_side_panel_get_type())
G_DECLARE_FINAL_TYPE(DjSidePanel, dj_side_panel, DJ, SIDE_PANEL, AdwBin)

/* The string property "page" is "inspect", "outline", "pack", "rules" or "solve". */
GtkWidget *dj_side_panel_new(const DjRegistry *registry);
/* `plot` goes under the selected part's properties. Either may be NULL. */
void dj_side_panel_set_document(DjSidePanel *self, DjDocument *document, GtkWidget *plot);
/* That of the same document, or NULL. */
void dj_side_panel_set_finder(DjSidePanel *self, DjFinder *finder);
DjPackPanel *dj_side_panel_pack(DjSidePanel *self);
/* Applies what is typed but not yet entered. */
void dj_side_panel_apply(DjSidePanel *self);

/* The panel owns the group; insert it in the window as "panel". */
GActionGroup *dj_side_panel_actions(DjSidePanel *self);
extern const DjCommand dj_panel_commands[];
