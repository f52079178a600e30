/* The small widgets that the player's screens are made of. Text is never markup. */
#pragma once

#include <dejeweled/game.h>
#include <gtk/gtk.h>

/* A box with a style class. */
GtkWidget *dj_styled_box_new(GtkOrientation orientation, int spacing, const char *style);
/* Centred text that wraps. */
GtkWidget *dj_text_new(const char *style);
/* Empties the box and gives true, unless its children were made for this same `key`. */
bool dj_box_renew(GtkWidget *box, const char *key);

/* A round button with an icon, which leaves the focus on the scene. */
GtkWidget *dj_round_button_new(GType type, const char *icon, const char *name, const char *action);
/* A row of buttons that scrolls sideways if it must. */
GtkWidget *dj_strip_new(GtkWidget *row);
/* A card that scrolls up and down if it must. */
GtkWidget *dj_sheet_new(GtkWidget *column);

GtkWidget *dj_stars_new(void);
void dj_stars_set(GtkWidget *stars, int count);

/* "3. Wrecking Ball" */
char *dj_level_heading(const DjGame *game, int level);
const char *dj_pack_heading(const DjGame *game);
