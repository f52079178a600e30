/* The program: it loads the plugins and settings, and gives each file to the editor's one window
 * or, for an exported pack, to a player. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#define DJ_TYPE_APPLICATION (dj_application_get_type())
G_DECLARE_FINAL_TYPE(DjApplication, dj_application, DJ, APPLICATION, AdwApplication)

DjApplication *dj_application_new(void);
