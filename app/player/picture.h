/* Pictures of a game's levels, and the pixels that they and the scene are drawn on. */
#pragma once

#include "player/session.h"

/* White, of the widget's size and as dense as its screen. */
cairo_t *dj_page_begin(GtkWidget *widget);
/* Takes `cr`. */
GdkTexture *dj_page_finish(cairo_t *cr);
void dj_page_show(GtkWidget *widget, GtkSnapshot *snapshot, GdkTexture *page);

#define DJ_TYPE_LEVEL_PICTURE (dj_level_picture_get_type())
G_DECLARE_FINAL_TYPE(DjLevelPicture, dj_level_picture, DJ, LEVEL_PICTURE, GtkWidget)

/* It takes the size that it is given, and must be inside a widget that is bound to a session. In a
 * scrolled window it is drawn only once it comes into view. */
GtkWidget *dj_level_picture_new(int level);
void dj_level_picture_set_level(DjLevelPicture *self, int level);
