/* The picture of the level that is being played. It moves the game's time on, by the frame clock,
 * and passes the pointer and the keys to it. */
#pragma once

#include "player/session.h"

#define DJ_TYPE_PLAY_SCENE (dj_play_scene_get_type())
G_DECLARE_FINAL_TYPE(DjPlayScene, dj_play_scene, DJ, PLAY_SCENE, GtkWidget)

GtkWidget *dj_play_scene_new(DjSession *session);
/* Shows a cross at the point that the arrow keys move. NULL hides it. */
void dj_play_scene_show_cursor(DjPlayScene *self, const DjVec *at);

/* scene-pointer.c and scene-keys.c */
void dj_play_scene_add_pointer(DjPlayScene *self);
void dj_play_scene_add_keys(DjPlayScene *self);
