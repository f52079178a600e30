/* A progress bar in the form of a signature that writes itself. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *dj_signature_new(void);
/* From 0, a blank page, to 1, the last stroke. */
void dj_signature_set_fraction(GtkWidget *signature, double fraction);
