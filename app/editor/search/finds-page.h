/* The side panel's Solve page: starts and stops a finder, and lists its finds. */
#pragma once

#include <adwaita.h>

#include "editor/search/finder.h"

#define DJ_TYPE_FINDS_PAGE (dj_finds_page_get_type())
G_DECLARE_FINAL_TYPE(DjFindsPage, dj_finds_page, DJ, FINDS_PAGE, AdwBin)

GtkWidget *dj_finds_page_new(DjFinder *finder);
DjFinder *dj_finds_page_finder(DjFindsPage *self);
