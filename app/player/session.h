/* A game that is being played, with its sound. The player's widgets all share one: each calls the
 * game itself and then dj_session_sync(), and all follow the signals.
 *
 * Signals:
 *   "revised"  the phase, the tools, the settings, the hints or the level map may be different
 *   "changed"  anything may be different, such as the picture; it follows each "revised"
 */
#pragma once

#include <dejeweled/game.h>
#include <gtk/gtk.h>

#define DJ_PLAYER_STYLE "/org/dejeweled/Editor/player/player.css"

#define DJ_TYPE_SESSION (dj_session_get_type())
G_DECLARE_FINAL_TYPE(DjSession, dj_session, DJ, SESSION, GObject)

/* Takes `pack`. `settings` remember whether the sound is off. */
DjSession *dj_session_new(DjPack *pack, GSettings *settings);
DjGame *dj_session_game(DjSession *self);
GSettings *dj_session_settings(DjSession *self);
/* Plays the sounds that are due, and emits the signals. */
void dj_session_sync(DjSession *self);
/* Whether the level is on the screen, for its music. */
void dj_session_set_shown(DjSession *self, bool is_shown);
/* The sound of a button that the game does not know of, such as a menu's. */
void dj_session_click(DjSession *self);

/* Keeps the session alive as long as `widget`, and calls `update` now and on each `signal`. */
void dj_session_bind(DjSession *self, GtkWidget *widget, const char *signal,
                     void (*update)(GtkWidget *widget));
/* Those of the widget that was bound, or of the nearest such ancestor. */
DjSession *dj_session_of(GtkWidget *widget);
DjGame *dj_game_of(GtkWidget *widget);
