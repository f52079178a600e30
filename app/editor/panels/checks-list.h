/* The level's problems and the verifier's verdict, kept up to date while they are on screen.
 *
 * Signals:
 *   "open-trial" (const DjTrial *trial)
 *   "reveal-selection"                   a culprit has been selected
 */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_CHECKS_LIST (dj_checks_list_get_type())
G_DECLARE_FINAL_TYPE(DjChecksList, dj_checks_list, DJ, CHECKS_LIST, AdwBin)

GtkWidget *dj_checks_list_new(DjDocument *document);
