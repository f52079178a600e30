/* The pictures that levels name. */
#pragma once

#include <dejeweled/level.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "base/private.h"

/* The sizes that have been found so far. A level shares them with its copies, on any thread. */
typedef struct DjPictureSizes DjPictureSizes;

DjPictureSizes *dj_picture_sizes_new(void);
DjPictureSizes *dj_picture_sizes_ref(DjPictureSizes *sizes);
void dj_picture_sizes_unref(DjPictureSizes *sizes);

/* Names the picture among those of all levels. */
char *dj_picture_key(const DjLevel *level, const char *asset);
/* A number that changes when the file with this key does. */
gint64 dj_picture_stamp(const DjLevel *level, const char *key);
/* Upright, and scaled down if it is very large. NULL if it cannot be read, or if the level is being
 * exported and may not show it. */
DJ_PRIVATE GdkPixbuf *dj_picture_decode(const DjLevel *level, const char *asset);
/* Upright, at its full size; or NULL. */
GdkPixbuf *dj_picture_decode_whole(GBytes *file);
/* Whether the file decodes. `orientation` gets its Exif orientation, from 1 (upright) to 8. */
bool dj_picture_check(GBytes *file, const char *name, int *orientation, GError **error);
