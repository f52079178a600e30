/* A card that lists a project's levels. A double click or Enter opens one; dragging, or Alt with Up
 * or Down, moves one; Delete takes one out of the pack.
 *
 * Signals:
 *   "open-level" (char *path)
 *   "selection-changed"
 */
#pragma once

#include <adwaita.h>

#include "editor/document/project.h"
#include "editor/pack/previews.h"

#define DJ_TYPE_PACK_LEVELS (dj_pack_levels_get_type())
G_DECLARE_FINAL_TYPE(DjPackLevels, dj_pack_levels, DJ, PACK_LEVELS, AdwBin)

GtkWidget *dj_pack_levels_new(void);
void dj_pack_levels_show(DjPackLevels *self, DjProject *project, DjPreviews *previews);
/* An index in the project, or -1. */
int dj_pack_levels_selected(DjPackLevels *self);
/* `path` may be NULL. */
void dj_pack_levels_select(DjPackLevels *self, const char *path);
/* Moves the selected level by `steps`, unless that takes it past an end. */
void dj_pack_levels_move(DjPackLevels *self, int steps);
void dj_pack_levels_remove(DjPackLevels *self);
