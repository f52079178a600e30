/* The screens before a level. Each follows the session. */
#pragma once

#include "player/session.h"

/* Its buttons activate "player.continue" and "player.map". */
GtkWidget *dj_title_screen_new(DjSession *session);
/* A card for each level, which activates "player.open" with the level's index. */
GtkWidget *dj_level_map_new(DjSession *session);
/* The stars that have been earned in the whole pack. */
GtkWidget *dj_star_total_new(DjSession *session);
