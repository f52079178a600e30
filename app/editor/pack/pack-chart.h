/* A bar for each of a project's levels, by how hard the search found it to win, with what else the
 * search has against the level.
 *
 * Signals:
 *   "changed"                  it needs dj_pack_chart_show() again
 *   "open-level" (char *path)
 */
#pragma once

#include <adwaita.h>

#include "editor/pack/pack-search.h"

#define DJ_TYPE_PACK_CHART (dj_pack_chart_get_type())
G_DECLARE_FINAL_TYPE(DjPackChart, dj_pack_chart, DJ, PACK_CHART, AdwBin)

/* Its button is for the action "panel.search-pack". */
GtkWidget *dj_pack_chart_new(void);
/* Takes `listing`. */
void dj_pack_chart_start(DjPackChart *self, DjListing *listing);
/* The levels that have been rated keep their bars. */
void dj_pack_chart_stop(DjPackChart *self);
void dj_pack_chart_show(DjPackChart *self, DjProject *project, DjPreviews *previews);
