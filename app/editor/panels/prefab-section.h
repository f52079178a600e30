/* The inspector's section on the selected instances: their prefab, overrides and commands. */
#pragma once

#include <dejeweled/level.h>
#include <gtk/gtk.h>

GtkWidget *dj_prefab_section_new(void);
/* It hides itself if none of these parts is linked. */
void dj_prefab_section_show(GtkWidget *section, const DjLevel *level, const GArray *slots);
