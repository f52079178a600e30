/* A level being played: one scene that fills the widget, under the game's controls. The player's
 * window and the editor's play-test both show it. Its actions are in the group "play".
 *
 * Signals:
 *   "accepted"  the user has pressed the button of dj_play_view_offer()
 */
#pragma once

#include "player/session.h"

#define DJ_TYPE_PLAY_VIEW (dj_play_view_get_type())
G_DECLARE_FINAL_TYPE(DjPlayView, dj_play_view, DJ, PLAY_VIEW, GtkWidget)

DjPlayView *dj_play_view_new(DjSession *session);
/* For a view that is all of its window: adds widgets at the two top corners, the level's heading,
 * and a section to the menu. */
void dj_play_view_add_frame(DjPlayView *self, GtkWidget *start, GtkWidget *end, GMenuModel *menu);
GActionGroup *dj_play_view_actions(DjPlayView *self);
/* Adds a button, with a mnemonic, and a note to the result on show. Either may be NULL. */
void dj_play_view_offer(DjPlayView *self, const char *button, const char *note);
/* Shows plain text for a few seconds. */
void dj_play_view_tell(DjPlayView *self, const char *text);

/* A toggle for the action "play.muted". */
GtkWidget *dj_mute_button_new(void);
