/* What lies over the scene. Each follows the session, and hides while it has nothing to show. */
#pragma once

#include "player/session.h"

/* The tools, with their prices. */
GtkWidget *dj_tool_strip_new(DjSession *session);
/* The level's keys, as buttons to hold. */
GtkWidget *dj_key_strip_new(DjSession *session);
/* The goals, the budget and the clock. The first child is where what is collected flies to. */
GtkWidget *dj_counters_new(DjSession *session);
/* What the rules let a player change in the selected part. */
GtkWidget *dj_sliders_new(DjSession *session);
/* The hints that have been opened, and a button for the next. It never hides itself. */
GtkWidget *dj_hints_new(DjSession *session);

/* The verdict and the stars, with buttons for the "play." actions retry, share and accept. */
GtkWidget *dj_result_card_new(DjSession *session);
/* `button` has a mnemonic. Either may be NULL. They hold until the next result. */
void dj_result_card_offer(GtkWidget *card, const char *button, const char *note);
bool dj_result_card_has_offer(GtkWidget *card);
