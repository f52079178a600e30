/* A field that shows the name of a group, a layer or a designer's own tool, and renames it on
 * Enter or on being left. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/document.h"

/* `kind` is DJ_GROUP, DJ_LAYER, DJ_MATERIAL or DJ_ALLOW. */
GtkWidget *dj_collection_name_new(DjDocument *document, const char *kind);
void dj_collection_name_set(GtkWidget *field, const char *name);
/* The name that it now has in the level. */
const char *dj_collection_name_get(GtkWidget *field);
