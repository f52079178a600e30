/* The inspector's list of the wires into and out of the selected part. A click selects one. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/document.h"

GtkWidget *dj_wires_section_new(void);
/* It hides unless `slots` is one part that has wires. */
void dj_wires_section_show(GtkWidget *section, DjDocument *document, const GArray *slots);
