/* What the window shows when no level is open: recent files, the examples and the bundled packs.
 * Its buttons use the window's actions. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#define DJ_TYPE_START_PAGE (dj_start_page_get_type())
G_DECLARE_FINAL_TYPE(DjStartPage, dj_start_page, DJ, START_PAGE, AdwBin)

GtkWidget *dj_start_page_new(const DjRegistry *registry, GSettings *settings);
