/* The level's layers: add, rename, remove, hide, lock, and move the selection to one.
 *
 * Signals:
 *   "layer-chosen" (char *name)  new parts are to go into this layer; "" for none
 */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_LAYERS_LIST (dj_layers_list_get_type())
G_DECLARE_FINAL_TYPE(DjLayersList, dj_layers_list, DJ, LAYERS_LIST, AdwBin)

GtkWidget *dj_layers_list_new(DjDocument *document);
/* Adds one, chooses it, and offers its name for typing over. */
void dj_layers_list_add(DjLayersList *self);
