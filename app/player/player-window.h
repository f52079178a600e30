/* The player: a pack's title screen, its level map and its levels. It stores the progress. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#define DJ_TYPE_PLAYER_WINDOW (dj_player_window_get_type())
G_DECLARE_FINAL_TYPE(DjPlayerWindow, dj_player_window, DJ, PLAYER_WINDOW, AdwApplicationWindow)

/* Loads the pack at `path` in the background, and says so itself if it cannot. */
GtkWidget *dj_player_window_new(GtkApplication *application, const DjRegistry *registry,
                                GSettings *settings, const char *path);
