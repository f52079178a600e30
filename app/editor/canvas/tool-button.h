/* One tool of the palette: a toggle button with its icon and label, and its name as the widget's.
 */
#pragma once

#include <dejeweled/render.h>
#include <gtk/gtk.h>

#include "editor/board/tool-entry.h"

/* Borrows the registry and the renderer, and keeps nothing of the entry. */
GtkWidget *dj_tool_button_new(const DjToolEntry *entry, const DjRegistry *registry,
                              DjRenderer *renderer);
