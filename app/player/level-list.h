/* A pack's levels as cards, with thumbnails, locks and best scores. */
#pragma once

#include <gtk/gtk.h>

#include "player/saved-game.h"

/* Borrows the pack. A card activates "player.open" with its level's index. */
GtkWidget *dj_level_list_new(const DjPack *pack);
/* Brings the locks and scores up to date, and gives the focus to the level to play next. */
void dj_level_list_update(GtkWidget *list, const DjPack *pack, const DjSavedGame *game);

char *dj_level_heading(const DjPack *pack, int index);
char *dj_score_describe(DjScore score);
