/* The editor's window: a header bar over a workspace. Its commands are the actions named "win". */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#define DJ_TYPE_WINDOW (dj_window_get_type())
G_DECLARE_FINAL_TYPE(DjWindow, dj_window, DJ, WINDOW, AdwApplicationWindow)

DjWindow *dj_window_new(GtkApplication *application, const DjRegistry *registry,
                        GSettings *settings);
/* Opens each GFile in the background: a level, a project, an exported pack or any readable format.
 * The user is told of those that fail. */
void dj_window_open_files(DjWindow *self, GPtrArray *files);
/* Asks about any unsaved levels that an earlier run left behind. */
void dj_window_offer_recovery(DjWindow *self);

/* For plugins that are reloaded or set aside: see editor/plugins/loader.h. */
const DjPartType *dj_window_find_misfit(DjWindow *self, const DjRegistry *registry, GError **error);
void dj_window_set_registry(DjWindow *self, const DjRegistry *registry);
/* Bad news stays until it is dismissed or replaced. */
void dj_window_tell_of_plugin(DjWindow *self, const char *news, bool is_bad);
