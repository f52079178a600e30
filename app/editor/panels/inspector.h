/* The Inspect page: the selection's properties, type by type, or the level's own when nothing is
 * selected. */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_INSPECTOR (dj_inspector_get_type())
G_DECLARE_FINAL_TYPE(DjInspector, dj_inspector, DJ, INSPECTOR, AdwBin)

/* `plot`, which may be NULL, and `checks` go under the main properties. */
GtkWidget *dj_inspector_new(DjDocument *document, GtkWidget *plot, GtkWidget *checks);
