/* The Rules page's buttons for the parts that players place copies of. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/document.h"

/* A menu that gives players the selection, or one of the project's prefabs. */
GtkWidget *dj_pattern_menu_new(DjDocument *document);
/* Selects the pattern that the <allow> of this name has. */
GtkWidget *dj_pattern_button_new(DjDocument *document, const char *name);
