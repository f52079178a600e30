/* Style sheets, textures and thumbnails. */
#pragma once

#include <dejeweled/level.h>
#include <gtk/gtk.h>

/* Applies the style sheet at this resource path to the display, the first time only. The
 * program's own style.css overrides it. */
void dj_load_style(const char *resource);
/* Takes the surface, an ARGB32 image, and shares its pixels. */
GdkTexture *dj_texture_from_surface(cairo_surface_t *surface);
/* An ARGB32 image of the level as a player first sees it. Any thread may draw one. */
cairo_surface_t *dj_level_thumbnail_new(const DjLevel *level, int width, int height);
