/* The Rules page's lists of what players may do. Each follows the document. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/document.h"

/* The tools that they may use, with what each costs and how many they get. */
GtkWidget *dj_allowed_tools_new(DjDocument *document);
/* The properties that they may change, and within what range. */
GtkWidget *dj_allowed_ranges_new(DjDocument *document);
