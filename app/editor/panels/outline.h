/* The Outline page: a searchable list of the level's parts, by group.
 *
 * Signals:
 *   "reveal-selection"  a line has been activated
 */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_OUTLINE (dj_outline_get_type())
G_DECLARE_FINAL_TYPE(DjOutline, dj_outline, DJ, OUTLINE, AdwBin)

/* `layers` goes under the list. */
GtkWidget *dj_outline_new(DjDocument *document, GtkWidget *layers);
void dj_outline_start_search(DjOutline *self);
