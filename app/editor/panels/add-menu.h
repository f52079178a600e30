/* A button that opens a searchable list of things to add. */
#pragma once

#include <gtk/gtk.h>

/* `fill` appends the items each time that it opens; choosing one calls `pick` with its key. */
typedef void (*DjMenuFillFunc)(GtkWidget *owner, GtkWidget *menu);
typedef void (*DjMenuPickFunc)(GtkWidget *owner, const char *key);

GtkWidget *dj_add_menu_new(const char *name, GtkWidget *owner, DjMenuFillFunc fill,
                           DjMenuPickFunc pick);
void dj_add_menu_append(GtkWidget *menu, const char *key, const char *label);
