/* The Rules page: what players may build, how they win, and the help that they get. A rule that
 * would have no effect on this level is left out, unless it has been set.
 *
 * Signals:
 *   "reveal-selection"  the canvas should bring the selection into view
 */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_RULES_PAGE (dj_rules_page_get_type())
G_DECLARE_FINAL_TYPE(DjRulesPage, dj_rules_page, DJ, RULES_PAGE, AdwBin)

GtkWidget *dj_rules_page_new(DjDocument *document);
