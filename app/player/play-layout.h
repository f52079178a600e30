/* Where the controls lie over the scene, from a phone's window to a wide one. */
#pragma once

#include <dejeweled/geometry.h>
#include <gtk/gtk.h>

typedef struct {
    GtkWidget *scene;
    GtkWidget *handle, *start, *title, *counters, *end; /* Along the top. */
    GtkWidget *edits, *strips, *run;                    /* Along the bottom. */
    GtkWidget *prompt, *message, *sliders, *hints, *result;
    bool has_tools; /* And so there may be a prompt and sliders. */
} DjPlayLayout;

/* Allocates all that are visible. Returns the part of the scene that stays clear. It depends only
 * on the window and the level, so that the view keeps still while cards come and go. */
DjBox dj_play_layout_allocate(const DjPlayLayout *self, int width, int height);
